import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.evaluation.corpora import Example, read_examples
from newsloom.evaluation.corpora.writing import examples_from_events, split_examples, write_corpus
from newsloom.models import Article
from newsloom.text.quotas import share_tokens

FLOOD = Example(
    "flood",
    (Article("Rain fell all night.\nThe U.S. road is shut."), Article("Boats ||||| came at 5.30.")),
    ("The U.S. road is shut.",),
)


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("lengths", "quotas"),
    [
        ([100, 1000, 1000], [100, 200, 200]),
        ([1000, 1000, 1000], [168, 166, 166]),
        ([0, 20, 30], [0, 20, 30]),
    ],
)
def test_sources_share_500_tokens_as_in_the_paper(lengths, quotas):
    assert share_tokens(lengths, 500) == quotas


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40)), st.integers(0, 100))
def test_shares_use_the_whole_budget_and_no_more_than_a_source_has(lengths, total):
    quotas = share_tokens(lengths, total)
    assert sum(quotas) == min(total, sum(lengths))
    assert all(quota <= length for quota, length in zip(quotas, lengths, strict=True))


def test_cutting_keeps_line_breaks_and_counts_chinese_characters():
    example = Example("x", (Article("a\nb c d"), Article("台风登陆福建")), ("r",))
    assert example.truncated(6).texts() == ["a\nb c", "台风登"]


def test_raw_multi_news_loses_its_markup_and_splits_on_line_feeds_only(tmp_path):
    source = "Rain fell. NEWLINE_CHAR Roads\u2028shut. |||||  ||||| Boats came. |||||\n"
    put(tmp_path, {"test.src.cleaned": source, "test.tgt": "– It rained.\n"})
    assert list(read_examples(tmp_path)) == [
        Example(
            "test-0",
            (Article("Rain fell.\nRoads\u2028shut."), Article("Boats came.")),
            ("It rained.",),
        )
    ]


def test_preprocessed_multi_news_keeps_its_sentences_apart(tmp_path):
    source = "rain fell . '' roads shut ! story_separator_special_tag boats came .\n"
    put(tmp_path, {"val.txt.src.final": source, "val.txt.tgt.final": "- it rained . a lot .\n"})
    (example,) = read_examples(tmp_path, split="dev")
    assert example.sentences() == ["rain fell . ''", "roads shut !", "boats came ."]
    assert example.references == ("it rained .\n\na lot .",)


def test_cnewsum_prefers_its_annotated_file_and_drops_word_spaces(tmp_path):
    row = {"id": 7, "article": ["台风 登陆 福建 。", "GDP 3 % 受损"], "summary": "台风 登陆"}
    annotated = json.dumps(row | {"adequacy": 0, "deducibility": 1})
    put(tmp_path, {"test.simple.label.jsonl": "{}", "test.simple.anno.label.jsonl": annotated})
    (example,) = read_examples(tmp_path)
    assert example.sentences() == ["台风登陆福建。", "GDP 3 %受损"]
    assert (example.id, example.references) == ("7", ("台风登陆",))
    assert (example.adequacy, example.deducibility) == (0, 1)


def test_duc_topics_find_their_references_and_lose_their_sgml(tmp_path):
    sgml = "<DOC><HEADLINE> Flood </HEADLINE><TEXT><P>Rain &amp;\nwind.</P><P>Shut.</P></TEXT>"
    files = {
        "docs/d30001t/APW1": sgml,
        "docs/d30001t/NYT2": "Boats came.",
        "models/D30001.M.100.T.A": "It rained.\n",
        "models/D30001.M.100.T.B": "It flooded.\n",
        "models/D30001.P.10.T.A.APW1": "Rain",
        "models/D300011.M.100.T.A": "Another topic.",
    }
    (example,) = read_examples(put(tmp_path, files))
    assert example.documents == (Article("Rain & wind.\n\nShut.", "Flood"), Article("Boats came."))
    assert example.references == ("It rained.", "It flooded.")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"test.src": "A\nB\n", "test.tgt": "A\n"}, "different numbers of lines"),
        ({"test.src": "A\n"}, "test.tgt"),
        ({"test.jsonl": ""}, "no examples"),
        ({"test.jsonl": '{"documents": ["A"]}'}, "row 1: expected references"),
        ({"test.jsonl": '{"summary": "A"}'}, "row 1: expected documents"),
        ({"test.jsonl": '{"article": "A", "summary": "A", "adequacy": 2}'}, "0 or 1"),
        ({"test.jsonl": "", "test.src": ""}, "several test files"),
        ({"notes.txt": ""}, "test split"),
        ({"docs/d1/a": "A", "models/d2.a": "A"}, "topic d1"),
    ],
)
def test_a_broken_corpus_names_its_fault(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        list(read_examples(put(tmp_path, files)))


def test_splits_depend_on_the_seed_and_not_on_the_order():
    examples = [Example(str(number), (), ("r",)) for number in range(50)]
    splits = split_examples(examples)
    assert [len(part) for part in splits] == [40, 5, 5]
    assert splits == split_examples(examples[::-1]) != split_examples(examples, seed=1)


@pytest.mark.parametrize("layout", ["multi-news", "multi-news-preprocessed", "cnewsum", "jsonl"])
def test_a_written_corpus_reads_back_with_labels_that_fit(tmp_path, layout):
    paths = write_corpus([[], [], [FLOOD]], tmp_path, layout=layout)
    (example,) = read_examples(tmp_path)
    (label,) = json.loads(paths["test"][-1].read_text("utf-8"))["label"]
    assert example.sentences()[label] == example.references[0]
    assert len(example.documents) == (1 if layout == "cnewsum" else 2)


def test_the_preprocessed_layout_is_cut_to_500_tokens(tmp_path):
    long = Example("x", (Article("Rain fell. " * 400),) * 2, ("Rain.",))
    write_corpus([[], [], [long]], tmp_path, layout="multi-news-preprocessed")
    (example,) = read_examples(tmp_path)
    assert [len(text.split()) for text in example.texts()] == [250, 250]


def test_events_gather_their_references_and_leave_reprints_out(tmp_path):
    put(tmp_path, {"r.jsonl": '{"id": "e1", "summary": "A"}\n{"event": "e1", "references": ["B"]}'})
    articles = [Article("Rain", id="a1"), Article("Rain", id="a2", copy_of="a1")]
    examples = examples_from_events(tmp_path / "r.jsonl", {"e1": articles}.__getitem__)
    assert list(examples) == [Example("e1", (articles[0],), ("A", "B"))]


def test_the_corpus_command_does_not_overwrite_unasked(cli):
    rows = ({"id": n, "documents": ["Rain fell."], "references": ["Rain."]} for n in range(10))
    put(Path(), {"data.jsonl": "\n".join(map(json.dumps, rows))})
    outcome = cli("corpus", "data.jsonl", "-o", "out", "-f", "json")
    assert [row["examples"] for row in json.loads(outcome.out)] == [8, 1, 1]
    assert "exists" in cli("corpus", "data.jsonl", "-o", "out").err
    assert cli("corpus", "data.jsonl", "-o", "out", "--overwrite").code == 0
    assert "three shares" in cli("corpus", "data.jsonl", "-o", "new", "--splits", "9,1").err


def test_the_corpus_command_reads_an_archive(cli):
    put(Path(), {"a.txt": "Rain fell all night.", "r.jsonl": '{"id": "e1", "summary": "Rain."}'})
    assert cli("add", "a.txt").code == 0
    assert cli("corpus", "--references", "r.jsonl", "-o", "out", "--layout", "jsonl").code == 0
    (example,) = read_examples("out", split="train")
    assert (example.texts(), example.references) == (["Rain fell all night."], ("Rain.",))


def test_multi_news_rows_read_like_its_parallel_files(tmp_path):
    row = {"document": "Rain fell. NEWLINE_CHAR It rose. ||||| Boats came.", "summary": "– Floods."}
    put(tmp_path, {"a.jsonl": json.dumps(row), "a.src": row["document"], "a.tgt": row["summary"]})
    (rows,), (lines,) = read_examples(tmp_path / "a.jsonl"), read_examples(tmp_path / "a.src")
    assert (len(rows.documents), rows.references) == (2, ("Floods.",))
    assert rows.documents == lines.documents


def test_tac_sets_and_references_of_several_lengths_are_kept_apart(tmp_path):
    files = {
        "docs/D0801A/D0801A-A/AFP1": "Rain fell.",
        "docs/D0801A/D0801A-B/AFP2": "Boats came.",
        "models/D0801-A.M.100.A.A": "It rained.",
        "models/D0801-B.M.050.A.A": "Boats.",
        "models/D0801-B.M.100.A.A": "Boats came to help.",
    }
    examples = read_examples(put(tmp_path, files))
    assert [(each.id, each.texts(), each.references) for each in examples] == [
        ("D0801A-A", ["Rain fell."], ("It rained.",)),
        ("D0801A-B.50", ["Boats came."], ("Boats.",)),
        ("D0801A-B.100", ["Boats came."], ("Boats came to help.",)),
    ]
