import pytest
from browsing import texts
from lxml import html

from newsloom.cli.output import show
from newsloom.models import Citation, Reference, Sentence, Summary, Timeline, TimelineEntry
from newsloom.render.html import summary_page, timeline_page
from newsloom.render.markdown import summary_markdown, timeline_markdown
from newsloom.render.terminal import summary_view, timeline_view
from newsloom.render.wording import dated_text

REFERENCES = [Reference("a1", "Ferry sinks", "Harbour Notes", None, None)]
TOLD = [
    ("The ferry sank.", "2024-12-30"),
    ("Nine died.", "2024-12-30"),
    ("Divers reached it.", "2024-12-31"),
    ("Its captain was charged.", "2025-01-06"),
    ("It was built in Tessmoor.", None),
]
SENTENCES = tuple(
    Sentence(text, (Citation("a1", 1, "text", 0, len(text)),), date=day) for text, day in TOLD
)
SUMMARY = Summary(" ".join(text for text, _ in TOLD), SENTENCES)


def test_a_day_stands_before_the_first_of_its_sentences_in_plain_text():
    assert dated_text(SENTENCES) == (
        "(2024-12-30) The ferry sank. Nine died. (2024-12-31) Divers reached it."
        " (2025-01-06) Its captain was charged. (undated) It was built in Tessmoor."
    )


def test_markdown_and_the_terminal_give_each_day_once(capsys):
    assert summary_markdown(SUMMARY, REFERENCES).startswith(
        "*(2024-12-30)* The ferry sank. [1] Nine died. [1] *(2024-12-31)* Divers"
    )
    show(*summary_view(SUMMARY, REFERENCES))
    assert capsys.readouterr().out.startswith(
        "2024-12-30 The ferry sank.[1] Nine died.[1]\n2024-12-31 Divers"
    )


def test_a_page_gives_the_year_only_where_it_changes():
    page = html.fromstring(summary_page(SUMMARY, REFERENCES))
    assert texts(page, "//time[@class='day']") == ["30 Dec 2024", "31 Dec", "6 Jan 2025", "Undated"]
    assert texts(page, "//a[@class='cited']") == [text for text, _ in TOLD]


def test_sentences_without_days_get_no_labels():
    assert dated_text(SENTENCES[-1:]) == "It was built in Tessmoor."


@pytest.mark.parametrize("write", [timeline_markdown, timeline_page, timeline_view])
def test_a_timelines_entry_does_not_repeat_its_day(write, capsys):
    timeline = Timeline((TimelineEntry("2024-12-30", "", SENTENCES[:2]),))
    written = write(timeline, REFERENCES)
    if not isinstance(written, str):
        show(*written)
        written = capsys.readouterr().out
    assert written.count("2024-12-30") == 1
