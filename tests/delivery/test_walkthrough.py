"""The manual's walk-through, command for command."""

import re
import shlex
from pathlib import Path

from news import SAMPLE

import newsloom as nl
from newsloom.render.data import write_csv

PAGE = Path(__file__).parents[2] / "docs" / "monitoring.md"
COLUMNS = ("title", "text", "date", "source", "url")
NEWS = nl.Article(
    title="Sorrel Line sold to Tidewater Group for $48 million",
    text="Sorrel Line agreed on Monday to be bought by Tidewater Group for $48 million. "
    "Sorrel Line will keep its six ships and its staff, the two companies said.",
    date="2025-09-22",
)


def export(name, articles):
    with Path(name).open("w", encoding="utf-8", newline="") as out:
        write_csv(out, COLUMNS, ({c: getattr(each, c) for c in COLUMNS} for each in articles))


def test_an_export_becomes_a_daily_company_brief_in_the_inbox(cli, smtp):
    articles = nl.read(SAMPLE)
    export("export.csv", articles)
    export("today.csv", [*articles[-10:], NEWS])
    lines = re.findall(r"^newsloom (.*)$", PAGE.read_text("utf-8"), re.M)
    for line in [*lines, lines[-2]]:
        outcome = cli(*shlex.split(line.replace("$BRIEF_URL", smtp.url)))
        assert outcome.code == 0, (line, outcome.err)
    first, second = (mail.get_body(["html"]).get_content() for mail in smtp.inbox)
    assert "Haldane" in first and "Harrowfield" not in first
    assert "$48 million" in second and "Haldane" not in second
