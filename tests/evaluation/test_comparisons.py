import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

FIRST = "Heavy rain flooded {} homes in the valley on Monday, officials said."
REFERENCE = "Floods struck the valley."


@pytest.fixture
def rows(cli):
    examples = ({"article": FIRST.format(n + 20), "summary": REFERENCE} for n in range(12))
    Path("data.jsonl").write_text("\n".join(map(json.dumps, examples)))
    outcome = cli("eval", "sheet", "data.jsonl", "--methods", "lead,reference", "--key", "key.json")
    assert outcome.code == 0, outcome.err
    assert "lead" not in outcome.out
    return list(csv.DictReader(io.StringIO(outcome.out.lstrip("\ufeff"))))


def save(rows, name="filled.csv"):
    with Path(name).open("w", newline="", encoding="utf-16") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return name


def test_sides_are_shuffled_and_the_key_finds_the_winner_again(cli, rows):
    sides = ["A" if row["A"] == REFERENCE else " b" for row in rows]
    assert 2 < sides.count("A") < 10
    filled = [
        row | {"fluent": side, "informative": "Tie"} for row, side in zip(rows, sides, strict=True)
    ]
    book = Workbook()
    for cells in (list(filled[0]), *(list(row.values()) for row in filled)):
        book.active.append(cells)
    book.save("second.xlsx")
    outcome = cli(
        "eval", "votes", save(filled), "second.xlsx", "--key", "key.json", "--format", "json"
    )
    table = {(row["system"], row["question"]): row for row in json.loads(outcome.out)}
    assert (table["reference", "fluent"]["wins"], table["lead", "fluent"]["losses"]) == (24, 24)
    assert table["lead", "informative"]["share"] == 0.5
    assert table["lead", "non_redundant"]["share"] is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"fluent": "both"}, "write A, B or tie"),
        ({"fluent": "A", "pair": "p1-000000"}, "another sheet's"),
        ({}, "no answers"),
    ],
)
def test_a_sheet_that_cannot_be_scored_is_refused(cli, rows, change, message):
    outcome = cli("eval", "votes", save([rows[0] | change, *rows[1:]]), "--key", "key.json")
    assert outcome.code == 2
    assert message in outcome.err


def test_a_key_is_never_overwritten(cli, rows):
    outcome = cli("eval", "sheet", "data.jsonl", "--methods", "lead,mmr", "--key", "key.json")
    assert "exists" in outcome.err
    assert len(json.loads(Path("key.json").read_text())) == len(rows)
