import json
from pathlib import Path

TEXT = "Maria Lopez said the strike in Oslo would go on."


def test_a_batch_answers_every_row_in_order(cli):
    rows = [{"id": 1, "text": TEXT}, {"id": 2, "text": 5}, {"id": "c", "text": ""}]
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    outcome = cli("elements", "--batch", "rows.jsonl")
    assert outcome.code == 0
    assert list(map(json.loads, outcome.out.splitlines())) == [
        {
            "id": 1,
            "entities": [
                {"start": 0, "end": 11, "type": "person"},
                {"start": 31, "end": 35, "type": "location"},
            ],
            "keywords": ["strike"],
        },
        {"id": 2, "error": 'the row needs a "text" that is a string'},
        {"id": "c", "entities": [], "keywords": []},
    ]


def test_a_file_needs_no_archive(cli):
    Path("note.txt").write_text(TEXT)
    assert "Persons: Maria Lopez" in cli("elements", "note.txt").out
    assert json.loads(cli("elements", "note.txt", "--format", "json").out)["locations"] == ["Oslo"]
    assert not Path("news.db").exists()


def test_a_target_or_a_batch_is_required(cli):
    outcome = cli("elements")
    assert outcome.code == 2
    assert "TARGET" in outcome.err
