import json
import math
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from newsloom.errors import InputError, MissingExtraError
from newsloom.evaluation.checks import roc_auc
from newsloom.neural import entailment
from newsloom.neural.entailment import CrossEncoder, load_entailment

SOURCE = "A fire in Leeds killed 4 people and injured 23. <b>Roads</b> were closed."


@pytest.fixture
def source(cli):
    Path("source.txt").write_text(SOURCE)
    return "source.txt"


def write_rows(*rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return "rows.jsonl"


def test_a_problem_is_marked_and_exits_with_1(cli, source):
    outcome = cli("check", "The fire killed 23 people.", "--sources", source)
    assert outcome.code == 1
    assert "⟦23⟧1" in outcome.out
    assert "Contradicted" in outcome.out


def test_a_sentence_to_read_exits_with_3_and_the_last_line_counts_all_three(cli):
    Path("cut.txt").write_text("A fire broke out in Leeds on…")
    outcome = cli("check", "The fire in Leeds killed three people.", "--sources", "cut.txt")
    assert outcome.code == 3
    assert "1 sentence: 0 verified, 0 with a problem, 1 to read." in outcome.out
    assert "dequacy" not in outcome.out


def test_markdown_lists_the_sources_that_it_cites(cli, source):
    written = cli("check", "The fire killed 23 people.", "-s", source, "-f", "md").out
    assert "  - [1] A fire in Leeds killed 4" in written
    assert "\n- [1] " in written.partition("## Sources")[2]


def test_a_draft_file_that_holds_exits_with_0(cli, source):
    Path("draft.md").write_text("Four people died in a Leeds fire.")
    outcome = cli("check", "draft.md", "--sources", source, "--format", "json")
    assert (outcome.code, json.loads(outcome.out)["verdict"]) == (0, "stated")


@pytest.mark.parametrize("arguments", [("darft.md",), ("",), ()])
def test_a_missing_or_empty_draft_is_bad_input(cli, source, arguments):
    outcome = cli("check", *arguments, "--sources", source)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_the_page_shows_draft_and_evidence_as_text(cli, source):
    page = cli("check", "<b>Roads</b> were closed by <script>.", "-s", source, "-f", "html").out
    assert "&lt;b&gt;Roads&lt;/b&gt; were closed." in page
    assert "<script>" not in page


def test_a_batch_answers_every_row_in_order(cli):
    rows = write_rows(
        {"id": 1, "documents": [{"title": None, "text": SOURCE}], "summary": "Four people died."},
        {"id": 2, "documents": [], "summary": "Four people died."},
        {"id": 3, "article": ["南瓜 重 4000 克 。", "村民 围观 。"], "summary": "南瓜 重 4 千克"},
    )
    outcome = cli("check", "--batch", rows)
    first, second, third = map(json.loads, outcome.out.splitlines())
    assert (outcome.code, first["id"], first["verdict"]) == (0, 1, "stated")
    assert set(second) == {"id", "error"}
    assert (third["adequacy"], third["deducibility"]) == (0, 1)


def test_eval_uses_the_labels_that_it_finds(cli):
    rows = write_rows(
        {"documents": [SOURCE], "summary": "Four people died.", "faithful": 1, "verdict": "stated"},
        {"documents": [SOURCE], "summary": "Nine people died.", "faithful": 0, "verdict": "stated"},
    )
    table = json.loads(cli("eval", "checks", rows, "--format", "json").out)
    values = {row["measure"]: row["value"] for row in table}
    assert (values["verdict accuracy"], values["ROC-AUC"]) == (0.5, 1.0)
    assert (values["unfaithful passed"], values["cannot tell"]) == (0, 0)


def test_ties_count_half_in_the_area_under_the_curve():
    assert roc_auc([(True, 0.9), (True, 0.4), (False, 0.4), (False, 0.1)]) == 0.875


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "newsloom.neural.hub", raising=False)
    with pytest.raises(MissingExtraError, match="neural"):
        load_entailment("any/model")


class FakeTokenizer:
    def get_vocab(self):
        return {"a": 0}

    def __call__(self, evidence, claims, **options):
        held = [claim in text for text, claim in zip(evidence, claims, strict=True)]
        return SimpleNamespace(to=lambda device: {"held": held})


class FakeModel:
    device = "cpu"

    def __init__(self, *labels):
        self.config = SimpleNamespace(id2label=dict(enumerate(labels)))

    def eval(self):
        return self

    def __call__(self, held):
        import torch

        return SimpleNamespace(logits=torch.tensor([[0.0, 9.0 if h else -9.0] for h in held]))


def test_an_english_model_answers_in_order_and_declines_chinese():
    pytest.importorskip("torch")
    model = CrossEncoder(FakeTokenizer(), FakeModel("neutral", "ENTAILMENT"))
    yes, chinese, no = model.entails([("a long text", "long"), ("台风", "台风"), ("text", "long")])
    assert yes > 0.99 > 0.01 > no
    assert math.isnan(chinese)


def test_auto_asks_the_model_for_each_language(monkeypatch):
    def load(name, size):
        chance = 0.9 if name == entailment.RECOMMENDED["en"][0] else 0.1
        return SimpleNamespace(entails=lambda pairs: [chance] * len(pairs))

    monkeypatch.setattr(entailment, "_cross_encoder", load)
    pairs = [("台风登陆福建。", "台风来了。"), (SOURCE, "People died."), (SOURCE, "有人死亡。")]
    assert entailment.Recommended().entails(pairs) == [0.1, 0.9, 0.1]


def test_a_model_without_an_entailment_label_is_refused():
    with pytest.raises(InputError, match="not an entailment model"):
        CrossEncoder(FakeTokenizer(), FakeModel("negative", "positive"))


def test_the_terminal_shows_the_evidence_for_a_pass(cli, source):
    outcome = cli("check", "Four people died in a Leeds fire.", "--sources", source)
    assert outcome.code == 0
    assert "[1] A fire in Leeds killed 4 people" in outcome.out


def test_the_page_has_a_key_to_the_colours_that_it_uses(cli, source):
    page = cli("check", "The fire killed 23 people.", "-s", source, "-f", "html").out
    assert "a source says otherwise" in page
    assert "follows by a rule" not in page
