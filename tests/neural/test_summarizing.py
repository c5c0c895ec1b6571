import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from tiny_task import TINY, example, write_corpus

from newsloom import methods
from newsloom.errors import InputError
from newsloom.extracts.budget import Budget
from newsloom.models import Article
from newsloom.neural import building, checkpoints

ARTICLES = example("Ada", Random(0)).articles
TINY_OPTIONS = [f"--set={name}={value}" for name, value in TINY.items()]


def quoted(citation, articles=ARTICLES):
    return getattr(articles[citation.article], citation.field)[citation.start : citation.end]


def one_line(outcome):
    assert (outcome.code, outcome.out) == (2, "")
    [line] = outcome.err.splitlines()
    return line


@pytest.mark.parametrize("method", ["neusum", "transformer-ext", "bert-ext"])
def test_an_extractor_fills_a_budget_with_sentences_that_it_cites_exactly(trained, method):
    summary = methods.summarize(ARTICLES, method=method, model=trained(method), words=50)
    assert len(summary.sentences) == 3
    assert all(each.text == quoted(each.citations[0]) for each in summary.sentences)


@pytest.mark.parametrize("method", ["neusum", "hi-map", "transformer-abs"])
@pytest.mark.parametrize("budget", [{"words": 1}, {"words": 9}, {"chars": 2}, {"chars": 7}])
def test_a_budget_is_a_ceiling(trained, method, budget):
    summary = methods.summarize(ARTICLES, method=method, model=trained(method), **budget)
    assert Budget(**budget).fits(summary.text)
    assert summary.text or summary.note


@pytest.mark.parametrize("method", ["neusum", "bert-ext", "pg-mmr", "hi-map", "bert-abs"])
@pytest.mark.parametrize(
    "text", ["", "?!", "台风登陆福建。", "[SEP] <end> x", "word " * 3000], ids=len
)
def test_odd_input_gives_a_summary_or_a_note(trained, method, text):
    summary = methods.summarize([Article(text)], method=method, model=trained(method))
    assert summary.text or summary.note


def test_a_generated_sentence_cites_the_checkers_evidence(trained):
    [sentence] = methods.summarize(ARTICLES, method="hi-map", model=trained("hi-map")).sentences
    assert sentence.text == "Ada won."
    assert any("Ada" in quoted(citation) for citation in sentence.citations)


@pytest.mark.parametrize("method", ["neusum", "hi-map"])
def test_a_query_limits_what_the_model_reads(trained, method):
    articles = [Article("Then Ada won the prize."), Article("Then Zork won the prize.")]
    options = {"method": method, "model": trained(method)}
    for name in ("Ada", "Zork"):
        assert name in methods.summarize(articles, query=[name], **options).text
    assert "query" in methods.summarize(articles, query=["volcano"], **options).note


def test_a_bert_model_needs_only_its_own_folder(trained, tmp_path):
    folder = Path(shutil.copytree(trained("bert-ext"), tmp_path / "moved"))
    content = json.loads((folder / checkpoints.DESCRIPTION).read_text())
    content["settings"]["encoder"] = str(tmp_path / "gone")
    (folder / checkpoints.DESCRIPTION).write_text(json.dumps(content))
    assert "prize" in methods.summarize(ARTICLES, method="bert-ext", model=str(folder)).text


def test_a_batch_loads_its_model_once(cli, trained, tmp_path, monkeypatch):
    shutil.copytree(trained("hi-map"), "model")
    loads, load = [], building.load
    monkeypatch.setattr(building, "load", lambda *given: loads.append(given) or load(*given))
    corpus = write_corpus(tmp_path / "rows.jsonl", 3)
    outcome = cli("summarize", "--batch", corpus, "--method", "hi-map", "--model", "model")
    assert [json.loads(line)["text"][-4:] for line in outcome.out.splitlines()] == ["won."] * 3
    assert len(loads) == 1


def test_train_then_summarize_then_score(cli, tmp_path):
    corpus = write_corpus(tmp_path / "rows.jsonl")
    outcome = cli(
        "train", "hi-map", corpus, "-o", "model", "--steps", 60, "-f", "json", *TINY_OPTIONS
    )
    assert json.loads(outcome.out)["steps"] == 60
    assert "Step 30" in outcome.err
    Path("news.txt").write_text("Rain fell all day. Then Bo won the prize. Roads were quiet.")
    model = ("--model", "model")
    assert "Bo won." in cli("summarize", "news.txt", "--method", "hi-map", *model).out
    table = cli(
        "eval", "summaries", corpus, "--methods", "lead,hi-map", "-n", 5, "-f", "json", *model
    )
    lead, hi_map = (row["rouge1"]["f1"] for row in json.loads(table.out))
    assert lead < hi_map == 1


def test_a_killed_training_resumes_to_the_weights_of_an_unbroken_one(cli, tmp_path):
    corpus = write_corpus(tmp_path / "rows.jsonl")
    line = ["train", "neusum", corpus, "--steps=150", *TINY_OPTIONS, "--set=validations=10", "-o"]
    command = [sys.executable, "-m", "newsloom", *line, "killed"]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=one_thread) as process:
        assert any(report.startswith("Step 15 ") for report in process.stderr)
        process.kill()
    resumed = cli(*line, "killed").err
    assert "Step 15 " not in resumed
    assert "Step 150 " in resumed
    cli(*line, "whole")
    killed, whole = (Path(name, checkpoints.WEIGHTS).read_bytes() for name in ("killed", "whole"))
    assert killed == whole


@pytest.mark.parametrize("form", ["text", "md", "html", "json"])
def test_a_sentence_without_evidence_gives_way_to_the_source(cli, trained, form):
    Path("news.txt").write_text("Volcanic ash grounded flights across Iceland.")
    model = ("--method", "transformer-abs", "--model", trained("transformer-abs"))
    outcome = cli("summarize", "news.txt", *model, "--format", form)
    assert outcome.code == 0
    assert "won." not in outcome.out and "Volcanic ash" in outcome.out
    assert "Nothing that the model wrote passed the check" in outcome.out + outcome.err


@pytest.mark.parametrize(
    ("method", "model", "cause"),
    [
        ("hi-map", None, "needs a model"),
        ("hi-map", "nowhere", "nowhere holds no trained model"),
        ("lead", "nowhere", "takes no model"),
        ("himap", None, "unknown method 'himap'.*hi-map"),
    ],
)
def test_a_missing_model_is_named(method, model, cause):
    with pytest.raises(InputError, match=cause):
        methods.summarize(ARTICLES, method=method, model=model)


def test_another_methods_model_is_named(trained):
    with pytest.raises(InputError, match="holds a pointer-generator model, not pg-mmr"):
        methods.summarize(ARTICLES, method="pg-mmr-learned", model=trained("pointer-generator"))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        (checkpoints.WEIGHTS, lambda content: content[:-9], "is damaged"),
        (checkpoints.DESCRIPTION, lambda content: content[:-9], "is damaged"),
        (checkpoints.DESCRIPTION, lambda content: b"[]", "is damaged"),
        (checkpoints.DESCRIPTION, lambda c: c.replace(b'"width": 32', b'"width": 8'), "not match"),
        (checkpoints.DESCRIPTION, lambda c: c.replace(b'"format": 1', b'"format": 9'), "version"),
    ],
)
def test_a_damaged_model_is_named(trained, tmp_path, name, damage, cause):
    path = Path(shutil.copytree(trained("hi-map"), tmp_path / "model")) / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        methods.summarize(ARTICLES, method="hi-map", model=str(path.parent))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lead"], "cannot train 'lead'"),
        (["hi-map", "--set", "depth=3"], "unknown setting 'depth'"),
        (["hi-map", "--set", "width=wide"], "width takes int"),
        (["hi-map", "--set", "dropout=2"], "dropout must be"),
        (["hi-map", "--set", "attention=none"], "additive or bilinear"),
        (["hi-map", "--minutes", "0"], "above 0"),
        (["hi-map", "--device", "cuda:99"], "no device 'cuda:99'"),
        (["hi-map", "--encoder", "bert"], "only bert-ext and bert-abs"),
        (["bert-ext", "--encoder", "."], "cannot load the encoder"),
        (["punctuation"], "no punctuated Chinese text"),
    ],
)
def test_bad_training_options_get_one_line(cli, tmp_path, arguments, cause):
    corpus = write_corpus(tmp_path / "rows.jsonl", 4)
    assert cause in one_line(cli("train", arguments[0], corpus, "-o", "model", *arguments[1:]))


@pytest.mark.parametrize(
    "command", ["train hi-map rows.jsonl -o model", "summarize news.txt --method hi-map --model m"]
)
def test_without_pytorch_the_install_command_is_given(cli, monkeypatch, command):
    Path("news.txt").write_text("Rain fell all day.")
    for name in ("summarizing", "punctuating", "training", "trainer"):
        monkeypatch.delitem(sys.modules, f"newsloom.neural.{name}", raising=False)
        monkeypatch.delattr(f"newsloom.neural.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    assert 'pip install ".[neural]"' in one_line(cli(*command.split()))
