from dataclasses import replace
from datetime import date
from email import message_from_bytes

import pytest
from affairs import CLAIM, DENIAL, TAKEOVER

from newsloom.developments.ranking import find_developments
from newsloom.digests.latest import latest_news
from newsloom.digests.selection import WORDS, choose_news, period_coverage
from newsloom.evaluation.digests import score_digests
from newsloom.models import Article
from newsloom.render.interface import interface
from newsloom.render.mail import digest_mail
from newsloom.render.markdown import digest_markdown
from newsloom.text.tokens import count_words

SINKING = "A ferry sank off Kestrel Island on Monday, killing {} people, the coast guard said."
ARREST = "Police arrested the captain of the Kestrel Island ferry on suspicion of negligence."
FEATURE = Article(
    "When I was a child, my grandmother kept bees. Have you ever wondered what they dream of?",
    "The secret life of bees",
    "2031-11-04",
    storyline="bees",
)


def news(fresh, known=(), **options):
    return choose_news(find_developments(period_coverage(fresh, known)), **options)


def told(fresh, known=(), **options):
    items = news(fresh, known, **options).items
    return [sentence.text for item in items for sentence in item.summary.sentences]


def under(storyline, *articles):
    return [replace(article, storyline=storyline) for article in articles]


def busy_week():
    """One affair with many reports of many deeds, and thirty lone items."""
    bodies = ["court", "senate", "council", "union", "bank"] * 2
    deeds = ["approved", "rejected", "blocked", "signed", "banned"] * 2
    articles = []
    for number in range(60):
        body, deed, step = bodies[number % 10], deeds[number % 10], number % 20
        things = " ".join(f"{step}{side}" for side in "abcdefghijkl")
        text = f"Belmark's {body} {deed} a law on {things}, officials{number} said."
        articles.append(Article(text, date=f"2031-11-0{3 + step % 7}", storyline="crisis"))
    for number in range(30):
        text = (
            f"The council of Town{number} on Wednesday opened a new library in Place{number} to"
            f" house its books on a{number} b{number} c{number} d{number} e{number} f{number}"
            f" g{number} h{number} i{number} j{number} k{number} l{number} and more."
        )
        articles.append(Article(text, date="2031-11-05", storyline=f"lone{number}"))
    return articles


def test_a_dominant_affair_leads_with_at_most_a_third_of_the_room():
    items = news(busy_week()).items
    lengths = [count_words(item.summary.text) for item in items]
    assert items[0].storyline == "crisis"
    assert 2 * max(lengths[1:]) < lengths[0] <= WORDS / 3
    assert 0.9 * WORDS < sum(lengths) <= WORDS


def test_what_is_new_covers_every_storyline_however_long_that_makes_it():
    assert len(news(busy_week(), complete=True).items) == 31


def test_a_lone_feature_is_only_named():
    result = news([*under("sale", *TAKEOVER[-2:]), FEATURE], complete=True)
    assert [item.storyline for item in result.items] == ["sale"]
    assert result.others == ("bees",)


def test_an_item_leads_with_the_fact_and_drops_its_forecast():
    said = told(under("sale", *TAKEOVER[-3:]))
    assert "abandoned" in said[0]
    assert not any("expected to" in text for text in said)


def test_latest_is_a_cited_sentence_of_the_storylines_last_day():
    sinking = [
        Article(SINKING.format(8), date="2031-03-03"),
        Article(
            "Eight people died on Monday when a ferry sank off Kestrel Island.", date="2031-03-03"
        ),
        Article(
            "A ferry sank near Kestrel Island on Monday and 8 people drowned.", date="2031-03-03"
        ),
    ]
    arrest = "Police on Thursday charged Ivo Marten, owner of the Kestrel ferry, with manslaughter."
    (item,) = news([*sinking, Article(arrest, date="2031-03-06")]).items
    assert "sank" in item.summary.sentences[0].text
    assert (item.latest.text, item.latest.date) == (arrest, "2031-03-06")
    assert item.latest == item.summary.sentences[-1]
    assert item.latest.citations[0].article == 3


def test_a_front_pages_latest_passes_over_a_day_of_comment():
    column = replace(TAKEOVER[2], date="2031-11-06")
    newest_first = under("sale", column, *TAKEOVER[-2::-1])
    (sentence,) = latest_news(newest_first, sentences={"sale": 1})["sale"].sentences
    assert "abandoned" in sentence.text


@pytest.mark.parametrize("words", [None, 30, 45])
def test_a_claim_is_not_told_without_its_denial(words):
    text = " ".join(told([CLAIM, DENIAL], words=words))
    assert "denied" in text


def test_a_deal_is_not_told_twice_under_two_storylines():
    said = told([*under("one", TAKEOVER[4]), *under("other", TAKEOVER[5])], complete=True)
    assert sum("$2.1 billion" in text for text in said) == 1


def test_a_deal_told_yesterday_is_not_told_again_under_another_storyline(archive):
    archive.add(TAKEOVER[4])
    assert "$2.1 billion" in archive.digest(new=True).items[0].summary.text
    archive.add(TAKEOVER[5])
    if len(archive.events()) == 1:
        archive.split("e1", ["a2"])
    if len(archive.storylines()) == 1:
        archive.split("s1", [archive.article("a2").event])
    digest = archive.digest(new=True)
    assert not any("$2.1 billion" in item.summary.text for item in digest.items)
    assert len(digest.items) + len(digest.others) == digest.storylines == 1


def test_earlier_articles_are_never_cited_and_only_what_they_lack_is_told():
    background = "Eight people died on Monday when a ferry sank off Kestrel Island."
    known = [Article(SINKING.format(8), date="2031-03-03")]
    (item,) = news([Article(f"{ARREST} {background}", date="2031-03-05")], known).items
    assert item.summary.text == ARREST
    assert [each.article for each in item.summary.sentences[0].citations] == [0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SINKING.format(8), SINKING.format(21)),
        ("The port of Marlow closed to all ships.", "The port of Marlow reopened to all ships."),
        ("青河化工厂爆炸已造成5人死亡。", "青河化工厂爆炸已造成12人死亡。"),
        (
            "The senate is expected to approve the Belmark pension bill on Tuesday.",
            "The senate approved the Belmark pension bill on Tuesday.",
        ),
    ],
)
def test_a_changed_figure_or_sense_or_a_forecast_come_true_is_news(old, new):
    assert told([Article(new, date="2031-03-04")], [Article(old, date="2031-03-04")]) == [new]


@pytest.mark.parametrize("day", [None, "2031-03-05"])
def test_a_rewrite_under_a_new_headline_is_no_news(day):
    rewrite = "The coast guard said 8 people died when a ferry capsized off Kestrel Island Monday."
    assert (
        told([Article(rewrite, "Tragedy at sea", day)], [Article(SINKING.format(8), date=day)])
        == []
    )


def test_headlines_are_quoted_only_for_articles_without_text():
    bare = Article(title="Valdora earthquake kills 12", date="2031-11-04", storyline="quake")
    items = news([*under("sale", *TAKEOVER[-2:]), bare]).items
    fields = {
        item.storyline: {s.citations[0].field for s in item.summary.sentences} for item in items
    }
    assert fields == {"sale": {"text"}, "quake": {"title"}}


def test_a_digest_shows_each_sentence_once_with_its_day(sample):
    digest = sample.digest()
    page = digest_markdown(digest, interface("en"))
    for item in digest.items:
        assert f"({item.summary.sentences[0].date})" in page
        assert [*item.before_latest, *filter(None, [item.latest])] == list(item.summary.sentences)


def test_a_digest_as_mail_has_the_headers_and_line_ends_that_mail_demands(sample):
    raw = digest_mail(sample.digest(), interface("en"))
    assert all(message_from_bytes(raw)[name] for name in ("Date", "From", "Subject"))
    assert raw.count(b"\n") == raw.count(b"\r\n")


def test_scoring_counts_the_recorded_events_that_articles_report_and_the_digest_tells(archive):
    archive.add([*TAKEOVER[-2:], DENIAL])
    record = [
        (
            date(2031, 11, 3),
            "Corvane abandons its sale to Halloran Partners and ousts its chief executive.",
        ),
        (date(2031, 11, 3), "Norland Air denies having asked for 5,000 job cuts at Aurelia."),
        (date(2031, 11, 4), "A volcano erupts in Valdora."),
    ]
    scores = score_digests(archive, record, since=None, until=None)
    assert scores == {"weeks": 1, "recorded": 2, "told": 2, "share": 1}
