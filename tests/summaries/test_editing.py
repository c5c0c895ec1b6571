"""What an editor would cut: captions, teasers, retellings and sentences out of their context."""

import pytest

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.coreference import borrowed_nouns, is_corroborated
from newsloom.extracts.flaws import Flaw, find_flaws
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.summaries import summarize
from newsloom.summaries.reporting import is_hollow

LEAD = "A ferry sank off Kestrel Island on Monday, killing 8 people, the coast guard said."
PICTURE = "Divers marked the place where the ferry sank off Kestrel Island."


def pool_of(*texts):
    articles = [Article(text) for text in texts]
    return Pool(articles, find_candidates(articles))


@pytest.mark.parametrize(
    "page",
    [
        f"{PICTURE} Two buoys were left. (Ann Vale/Staff)\n\n{LEAD}",
        f"{PICTURE}\n\nMARLOW, Norway -- {LEAD}",
        f"{PICTURE}\n\nBy Ann Vale\n\n{LEAD}",
    ],
)
def test_a_caption_is_known_by_its_place_on_the_page(page):
    assert pool_of(page).flaws(0) & Flaw.BOILERPLATE
    assert summarize([Article(page)]).text == LEAD


def test_an_update_above_the_dateline_is_no_caption():
    page = f"UPDATE: Police arrested the ferry's captain on Tuesday.\n\nMARLOW -- {LEAD}"
    assert not pool_of(page).flaws(0)


def test_a_sentence_inside_a_long_quotation_has_no_speaker():
    pool = pool_of(f'{LEAD}\n"Waves came over the deck. Nobody had a jacket.\n"Boats came late."')
    assert pool.flaws(pool.texts.index("Nobody had a jacket.")) & Flaw.SPEAKERLESS


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("遗憾的是，青河大桥至今未能通车。", Flaw.CONNECTIVE),
        ("在此背景下，青河市宣布封闭大桥。", Flaw.CONNECTIVE),
        ("问：青河大桥将于周一封闭，请介绍有关情况。", Flaw.CHATTER),
        ("The Marlow Bureau of Investigation identified him as Tom Reed.", Flaw.ORPHAN),
        ("Tom Reed, who pleaded guilty on Monday in the sinking of a ferry.", Flaw.FRAGMENT),
        ("Ferry sinks Updated: March 3 A ferry sank off Kestrel Island.", Flaw.FRAGMENT),
    ],
)
def test_a_sentence_that_cannot_open_is_flagged(text, flaw):
    assert find_flaws(text) & flaw


def test_a_definite_noun_is_traced_to_the_sentence_that_brought_it_in():
    pool = pool_of("A tug reached Marlow at noon. Police searched the tug, and the harbour.")
    assert borrowed_nouns(pool, 1, subject_only=False) == ["tug"]


def test_only_an_independent_report_corroborates():
    pool = pool_of(
        f"{LEAD} Bakers in Marlow sold out of rye bread.",
        "Eight people were killed on Monday when a ferry sank near Kestrel Island.",
    )
    assert [is_corroborated(pool, index) for index in (0, 1)] == [True, False]


def test_a_teaser_is_hollow_and_a_report_that_mentions_the_stir_is_not():
    assert is_hollow("近日，青河大桥坍塌事件持续发酵。")
    assert not is_hollow("3月3日，青河大桥一段桥面坍塌并导致三辆货车坠河，引发网友关注。")


def test_another_reports_lead_does_not_start_the_story_over():
    other = "A passenger boat went down in rough water near Marlow. Rain fell. Roads were wet."
    articles = [Article(f"{LEAD} The ferry had left Marlow at dawn."), Article(other)]
    text = summarize(articles).text
    assert ("A ferry sank" in text) != ("A passenger boat" in text)
