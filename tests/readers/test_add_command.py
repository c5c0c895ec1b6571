import json
from pathlib import Path

import pytest

EXPORT = (
    "id,headline,body,date,outlet,event,note\n"
    "7,=SUM(1) stuns market,- The mill shut on Monday.,2025-03-04 09:15,Bugle,fair,@desk\n"
    "8,大桥封闭,大桥已经封闭。,2025-03-05,晚报,,\n"
    ",,,,,,\n"
)


@pytest.fixture
def export(cli):
    Path("a.csv").write_text(EXPORT, "utf-8")
    return "a.csv"


def test_the_receipt_accounts_for_every_row(cli, export):
    receipt = json.loads(cli("add", export, "--format", "json").out)
    assert {name: receipt[name] for name in ("added", "updated", "unchanged", "skipped")} == {
        "added": 2,
        "updated": 0,
        "unchanged": 0,
        "skipped": [{"where": "a.csv:4", "reason": "no title or text"}],
    }
    again = cli("add", export)
    assert again.out == "0 added, 0 updated, 2 unchanged, 1 skipped.\n"
    assert again.err == "Skipped a.csv:4: no title or text\n"


def test_a_dry_run_shows_the_mapping_and_creates_nothing(cli, export):
    shown = cli("add", export, "--dry-run", "--column", "source=note", "--timezone", "+08:00").out
    for expected in ("← headline", "← note", "← outlet, event", "大桥封闭", "T09:15:00+08:00"):
        assert expected in shown
    assert not Path("news.db").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "absent.csv: no such file"),
        (["--strict"], "a.csv:4: no title or text"),
        (["--column", "title"], "FIELD=COLUMN"),
        (["--column", "colour=note"], "no field is called 'colour'"),
        (["--timezone", "Mars/Base"], "unknown time zone"),
        (["--encoding", "rot13"], "unknown encoding"),
    ],
)
def test_a_failed_add_gives_one_line_and_leaves_no_archive(cli, export, arguments, cause):
    outcome = cli("add", export, *arguments)
    assert (outcome.code, outcome.err.count("\n"), cause in outcome.err) == (2, 1, True)
    assert not list(Path().glob("news.db*"))


def test_a_file_with_no_good_row_is_a_failure(cli):
    Path("a.jsonl").write_text("one\ntwo\n")
    outcome = cli("add", "a.jsonl")
    assert (outcome.code, "a.jsonl:1: not valid JSON" in outcome.err) == (2, True)
    assert not Path("news.db").exists()


@pytest.mark.parametrize("form", ["jsonl", "json", "csv"])
def test_an_export_reads_back_whole(cli, export, form):
    cli("add", export)
    Path(f"out.{form}").write_text(cli("articles", "--format", form).out, "utf-8", newline="")
    cli("add", f"out.{form}", "--db", "copy.db")
    original = cli("articles", "--format", "jsonl").out
    assert '"extra":{"event":"fair","note":"@desk"}' in original
    assert cli("articles", "--format", "jsonl", "--db", "copy.db").out == original
