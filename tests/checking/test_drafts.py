"""Drafts as files, and Newsloom's own exports as drafts."""

import json
from pathlib import Path

import docx
import pytest

import newsloom as nl

SOURCE = "A fire in Leeds killed 4 people and injured 23. Roads were closed."
WRONG = "The fire in Leeds killed 9 people."


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The sample's archive, and its largest storyline in each language."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    with nl.Archive(path) as archive:
        archive.add(Path(nl.__file__).parent / "sample/articles.jsonl")
        largest = {
            lang: max(archive.storylines(lang=lang), key=lambda each: each.articles).id
            for lang in ("en", "zh")
        }
    return str(path), largest


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("draft.docx", WRONG),
        ("draft.rtf", rf"{{\rtf1\ansi {WRONG}\par}}"),
        ("draft.html", f"<!doctype html><html><body><p>{WRONG}</p></body></html>"),
        (
            "draft.eml",
            f"From: a@example.org\nTo: b@example.org\nSubject: Roads were closed\n\n{WRONG}",
        ),
        ("draft.csv", f"title,text\nRoads were closed,{WRONG}\n"),
        ("draft.jsonl", json.dumps({"text": WRONG})),
    ],
)
def test_a_draft_is_read_from_any_format(cli, name, content):
    Path("source.txt").write_text(SOURCE)
    if name.endswith("docx"):
        document = docx.Document()
        document.add_paragraph(content)
        document.save(name)
    else:
        Path(name).write_text(content)
    outcome = cli("check", name, "--sources", "source.txt")
    assert outcome.code == 1
    assert "⟦9⟧" in outcome.out


@pytest.mark.parametrize("name", ["final.docx", "my final draft.pdf", "drafts/final", "终稿.docx"])
def test_a_missing_file_is_refused_and_not_checked_as_text(cli, name):
    Path("source.txt").write_text(f"The file {name} is final.")
    outcome = cli("check", name, "--sources", "source.txt")
    assert (outcome.code, outcome.out) == (2, "")
    assert "no such file" in outcome.err


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("form", ["md", "text", "html", "json"])
@pytest.mark.parametrize("command", ["summarize", "timeline"])
def test_an_export_passes(cli, demo, command, form, lang):
    db, largest = demo
    name = f"export.{form.replace('text', 'txt')}"
    Path(name).write_text(cli(command, largest[lang], "--db", db, "--format", form).out)
    outcome = cli("check", name, "--sources", largest[lang], "--db", db)
    assert outcome.code == 0, outcome.out


def listed(*lines):
    sources = [
        nl.Article("Roads were closed.", "Traffic in Leeds is diverted", "2024-05-10"),
        nl.Article(SOURCE, "Four die in a fire in Leeds", "2024-05-09"),
    ]
    return nl.check(
        "\n\n".join([*lines, "## Sources", "- [1] Four die in a fire in Leeds"]), sources
    )


def test_a_drafts_own_list_says_what_its_markers_cite():
    assert listed("*(2024-05-09)* A fire in Leeds killed 4 people and injured 23. [1]").is_verified
    assert listed("Roads were closed. [2]").has_problem


@pytest.mark.parametrize("day", ["9 May 2024", "9 May", "5月9日"])
def test_a_word_files_days_rubrics_and_headlines_are_no_claims(day):
    told = "Latest: ({}) A fire in Leeds killed 4 people and injured 23. [1]"
    assert listed(told.format(day), "Council scraps its bus routes!").is_verified
    assert listed(told.format(day.replace("9", "1"))).verdict == "cannot_tell"


def test_an_export_that_was_edited_is_still_checked():
    assert listed(f"{WRONG} [1]").has_problem
    assert listed("Roads were closed. [1]", "Police arrested the owner for arson.").has_problem
    assert listed("*(2024-02-01)* Roads were closed. [1]").verdict == "cannot_tell"
