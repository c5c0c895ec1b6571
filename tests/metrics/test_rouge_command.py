import json
from pathlib import Path

import pytest


def write(name, *lines):
    rows = (json.dumps(line) if name.endswith("jsonl") else line for line in lines)
    Path(name).write_text("".join(row + "\n" for row in rows), encoding="utf-8")
    return name


def scored(cli, *arguments):
    outcome = cli("rouge", *arguments, "--format", "json")
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


def test_json_has_every_metric_and_a_signature(cli):
    result = scored(cli, write("c.txt", "台风登陆福建", ""), write("r.txt", "台风登陆福建", "Rain"))
    assert list(result) == ["rouge1", "rouge2", "rougeL", "rougeLsum", "rougeSU4", "signature"]
    assert result["rouge1"] == {"precision": 0.5, "recall": 0.5, "f1": 0.5}


def test_options_choose_metrics_and_stemming(cli):
    files = write("c.txt", "roads"), write("r.txt", "road")
    assert scored(cli, *files)["rouge1"]["f1"] == 1
    result = scored(cli, *files, "--no-stem", "--metrics", "rouge1")
    assert (list(result), result["rouge1"]["f1"]) == (["rouge1", "signature"], 0)


@pytest.mark.parametrize(
    ("candidate", "reference"),
    [
        ("Rain fell. Roads shut.", ["Roads shut", "Rain fell"]),
        (["Rain fell", "Roads shut"], [["Roads shut", "Rain fell"]]),
        ({"text": "Rain fell. Roads shut."}, {"references": ["Roads shut. Rain fell."] * 2}),
        ({"candidate": ["Rain fell", "Roads shut"]}, {"references": [["Roads shut", "Rain fell"]]}),
        ({"sentences": [{"text": "Rain fell"}]}, {"summary": "Rain fell", "text": "The article"}),
    ],
)
def test_json_lines_come_in_many_shapes(cli, candidate, reference):
    result = scored(cli, write("c.jsonl", candidate), write("r.jsonl", reference))
    assert result["rougeLsum"]["f1"] == 1


def test_rows_are_matched_by_id_and_a_failed_row_scores_zero(cli):
    write("c.jsonl", {"id": 2, "error": "no documents"}, {"id": 1, "text": "rain"})
    write("r.jsonl", {"id": "1", "text": "rain"}, {"id": "2", "text": "snow"})
    outcome = cli("rouge", "c.jsonl", "r.jsonl", "--each", "-f", "jsonl")
    rows = map(json.loads, outcome.out.splitlines())
    assert [(row["id"], row["rouge1"]["f1"]) for row in rows] == [("1", 1), ("2", 0)]
    assert "count as empty" in outcome.err


def test_each_further_file_adds_a_reference(cli):
    result = scored(cli, write("c.txt", "rain"), write("a.txt", "rain"), write("b.txt", "snow"))
    assert result["rouge1"]["f1"] == 0.5
    assert "refs:2" in result["signature"]


def test_a_paired_test_compares_two_systems(cli):
    good, bad = write("c.txt", *["rain"] * 20), write("b.txt", *["snow"] * 20)
    result = scored(cli, good, good, "--against", bad)["rouge1"]
    assert (result["f1_low"], result["difference"]) == (1, 1)
    assert result["p_value"] < 0.01


def test_text_output_carries_the_signature(cli):
    assert "newsloom-rouge:" in cli("rouge", write("c.txt", "rain"), "c.txt").out


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [("c.txt", ["a", "b"], "(2) and references (1)"), ("c.jsonl", [{"x": 1}], "c.jsonl:1")],
)
def test_bad_files_give_one_line(cli, name, rows, cause):
    outcome = cli("rouge", write(name, *rows), write("r.txt", "a"))
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("after", "after_references"), [("\n\n", ""), ("", "\n \n"), ("\n", "\n\n")]
)
def test_blank_lines_at_the_end_of_a_file_are_no_summaries(cli, after, after_references):
    Path("made.txt").write_text(f"Rain fell.\n\n{after}")
    Path("true.txt").write_text(f"Rain fell.\nRoads shut.\n{after_references}")
    assert json.loads(cli("rouge", "made.txt", "true.txt", "-f", "json").out)["rouge1"]["f1"] == 0.5
