"""What an editor would cut: captions, teasers, retellings and sentences out of their context."""

import pytest

from newsloom.models import Article
from newsloom.summaries import summarize

LEAD = "A ferry sank off Kestrel Island on Monday, killing 8 people, the coast guard said."
PICTURE = "Divers marked the place where the ferry sank off Kestrel Island."


@pytest.mark.parametrize(
    "page",
    [
        f"{PICTURE} Two buoys were left. (Ann Vale/Staff)\n\n{LEAD}",
        f"{PICTURE}\n\nMARLOW, Norway -- {LEAD}",
        f"{PICTURE}\n\nBy Ann Vale\n\n{LEAD}",
    ],
)
def test_a_caption_is_known_by_its_place_on_the_page(page):
    assert summarize([Article(page)]).text == LEAD


def test_an_update_above_the_dateline_is_no_caption():
    page = f"UPDATE: Police arrested the ferry's captain on Tuesday.\n\nMARLOW -- {LEAD}"
    assert "Police arrested" in summarize([Article(page)], query=["captain"]).text


def test_a_sentence_inside_a_long_quotation_is_not_quoted_without_its_speaker():
    page = f'{LEAD}\n"Waves came over the deck. Nobody had a jacket.\n"Boats came late."'
    assert summarize([Article(page)]).text == LEAD


def test_a_report_of_what_happened_opens_before_one_that_says_it_drew_attention():
    report = "3月3日，青河大桥一段桥面坍塌，导致三辆货车坠河。"
    articles = [Article("近日，青河大桥坍塌事件持续发酵，引发广泛关注。"), Article(report)]
    assert summarize(articles).sentences[0].text == report


def test_another_reports_lead_does_not_start_the_story_over():
    other = "A passenger boat went down in rough water near Marlow. Rain fell. Roads were wet."
    articles = [Article(f"{LEAD} The ferry had left Marlow at dawn."), Article(other)]
    text = summarize(articles).text
    assert ("A ferry sank" in text) != ("A passenger boat" in text)
