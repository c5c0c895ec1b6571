import csv
import json
from pathlib import Path

import pytest

FIRST, SECOND = "Heavy rain flooded the valley on Monday.", "Rescue boats reached forty homes."


@pytest.fixture(autouse=True)
def corpus(cli):
    rows = (
        {"id": n, "article": [FIRST, SECOND], "summary": SECOND, "adequacy": n % 2}
        | {"deducibility": 1}
        for n in range(12)
    )
    Path("data.jsonl").write_text("\n".join(map(json.dumps, rows)))
    Path("mine.txt").write_text(f"{FIRST}\n{SECOND}\n" * 6)


def table(cli, *options):
    outcome = cli("eval", "summaries", "data.jsonl", *options, "--format", "json")
    assert outcome.code == 0, outcome.err
    return {(row["system"], row["group"]): row for row in json.loads(outcome.out)}


def test_methods_are_tested_against_the_first(cli):
    rows = table(cli, "--method", "first-1,oracle", "--words", "20")
    first, oracle = rows["first-1", "all"]["rouge1"], rows["oracle", "all"]["rouge1"]
    assert (first["f1"], first["p_value"]) == (0, None)
    assert (oracle["f1"], oracle["difference"]) == (1, 1)
    assert oracle["p_value"] < 0.05


def test_outside_predictions_are_split_by_the_labels(cli):
    rows = table(cli, "--predictions", "mine.txt")
    scores = {group: (row["examples"], row["rouge2"]["f1"]) for (_, group), row in rows.items()}
    assert scores == {"all": (12, 0.5), "A1D1": (6, 1), "A0D1": (6, 0)}


def test_predictions_of_another_count_are_an_error_even_with_a_limit(cli):
    Path("short.txt").write_text("Rain\n" * 3)
    outcome = cli("eval", "summaries", "data.jsonl", "--predictions", "short.txt", "--limit", "3")
    assert outcome.code == 2
    assert "(3) and examples (12) differ" in outcome.err


def test_tables_for_people_and_spreadsheets_carry_the_signature(cli):
    command = ("eval", "summaries", "data.jsonl", "--predictions", "mine.txt")
    text = cli(*command).out
    assert "100.00 ±0.00" in text
    assert "newsloom-rouge:" in text
    row = next(csv.DictReader(cli(*command, "-f", "csv").out.splitlines()))
    assert row["rouge1_f1"] == "0.5"
    assert row["signature"].startswith("newsloom-rouge:")


def test_an_unknown_method_is_named(cli):
    outcome = cli("eval", "summaries", "data.jsonl", "--method", "guess")
    assert outcome.code == 2
    assert "guess" in outcome.err


def test_a_table_with_no_ceiling_gives_the_length_of_the_references(cli):
    command = ("eval", "summaries", "data.jsonl", "--method", "lead")
    assert "references average" in cli(*command).err
    assert cli(*command, "--words", "20").err == ""


def test_empty_summaries_are_counted_aloud(cli):
    Path("gaps.jsonl").write_text(
        "".join(json.dumps({"id": n, "text": SECOND * (n % 4 > 0)}) + "\n" for n in range(12))
    )
    outcome = cli("eval", "summaries", "data.jsonl", "--predictions", "gaps.jsonl")
    assert "3 empty summaries of 12" in outcome.err


def test_first_k_cuts_a_first_sentence_that_is_too_long_rather_than_say_nothing(cli):
    Path("flood.txt").write_text(f"{FIRST} {SECOND}")
    outcome = cli("summarize", "flood.txt", "--method", "first-1", "--words", 5, "--format", "json")
    assert json.loads(outcome.out)["text"] == "Heavy rain flooded the valley"
