"""Which rows are one article, which version is current, and what a second import mends."""

from pathlib import Path

import pytest
from archive_state import feed
from news import ELECTION, MILL, QUAKE, SAMPLE

import newsloom as nl
from newsloom.archive.importing import analysis, identity

FIRE = {
    "title": "Mill fire in Harlow",
    "text": "A fire at the Harlow paper mill killed 12 people on Monday, police said. The blaze"
    " began in a storage hall shortly after dawn and spread to two other buildings before crews"
    " brought it under control. Police named the manager, John Carter, as a suspect and said he"
    " had been arrested at his home.",
    "date": "2025-03-04T09:00:00",
    "url": "https://herald.example/fire",
    "source": "Herald",
}
FLOOD = {
    "title": "临川暴雨致12人遇难",
    "text": "记者从临川市应急管理局获悉，3日夜间的暴雨已造成12人遇难。洪水冲毁了城北的两座桥梁，"
    "三千多名居民被转移到学校和体育馆。警方表示，水库管理员周某因擅离职守已被刑事拘留。"
    "气象部门预计，未来两天当地仍有强降雨。",
    "date": "2025-03-04T09:00:00",
    "url": "https://linchuan.example/flood",
    "source": "临川日报",
}
LATER = "2025-03-04T15:00:00"
NOTICES = [
    "This one is for our paying readers. Log in, or pick a plan to see the whole of it.",
    "Our site relies on cookies. Tell us which you accept before you go on.",
    "Something broke on our side (error 503). Please reload in a minute.",
    "本文仅限订阅会员阅读，请登录或购买后查看。",
    "抱歉，您访问的网页出错了，请稍后刷新。",
]


def texts(archive):
    return [article.text for article in archive.articles()]


@pytest.mark.parametrize("date", [LATER, "2025-03-04", "2025-03-09"])
@pytest.mark.parametrize(
    ("story", "text"),
    [
        (FIRE, "This story has been withdrawn. Nobody died and nobody was arrested."),
        (FIRE, "We have pulled our account, which was wrong."),
        (FIRE, "A fire at the Harlow paper mill killed two people on Monday, police said."),
        (FIRE, "The Harlow mill fire killed 12 people. The manager has not been arrested."),
        (FIRE, "Police have released the manager, John Carter."),
        (FIRE, "The Harlow mill fire injured 12 people."),
        (
            FIRE,
            FIRE["text"][:73] + "Sign up for our newsletter. The fire has now killed 15 people.",
        ),
        (FIRE, FIRE["text"][:73] + "(This story was refiled to drop the name of a suspect.)"),
        (FIRE, "The manager of the Harlow paper mill has been cleared, police said."),
        (FIRE, "Police dropped the case against John Carter."),
        (FLOOD, "水库管理员周某已获释。"),
        (FLOOD, "临川暴雨造成12人受伤。"),
        (FLOOD, "本文内容有误，现已撤回。"),
        (FLOOD, "临川暴雨造成2人遇难。"),
        (FLOOD, "临川警方表示，水库管理员并未被拘留。"),
    ],
)
def test_a_correction_is_current_however_short(archive, story, text, date):
    archive.add(story)
    assert archive.add(story | {"text": text, "date": date}).updated == 1
    assert archive.add(story).unchanged == 1
    assert texts(archive) == [text]
    assert archive.article("a1", revision=1).text == story["text"]


def test_one_changed_word_in_a_later_opening_is_a_correction(archive):
    text = "A fire at the Harlow paper mill injured 12 people on Monday, police said."
    archive.add(FIRE)
    archive.add(FIRE | {"text": text, "date": LATER})
    assert texts(archive) == [text]


def test_a_withdrawal_under_another_headline_displaces_the_story(archive):
    archive.add(FIRE)
    archive.add(FIRE | {"title": "Editor's note", "text": "This article has been retracted."})
    assert (archive.count(), archive.count(query="Carter")) == (1, 0)


@pytest.mark.parametrize("date", [FIRE["date"], LATER])
@pytest.mark.parametrize(
    ("story", "text"),
    [
        (FIRE, FIRE["text"][:97] + "…"),
        (FIRE, FIRE["text"][:250] + "..."),
        (FIRE, "Twelve are dead and a manager is under arrest after a dawn blaze at a paper mill."),
        (FIRE, FIRE["text"][:73] + "Subscribe now for $2 a week to read the rest."),
        (
            FIRE,
            FIRE["text"][:109] + " Unlimited access is $3 for 12 weeks. Cancel whenever you like.",
        ),
        (FIRE, FIRE["text"][:130] + " Sign in to keep reading. No account yet? Register for free."),
        (FIRE, "Photo: Smoke rises over the Harlow paper mill. REUTERS/Ann Vesey"),
        (FLOOD, FLOOD["text"][:42] + "全文共860字，订阅后可阅读。首月只要6元。"),
        (FIRE, ""),
        (FLOOD, "临川遭遇暴雨，十二人遇难，水库管理员被拘。"),
        (FLOOD, FLOOD["text"][:34] + "点击阅读全文"),
        *((story, notice) for story in (FIRE, FLOOD) for notice in NOTICES),
    ],
)
@pytest.mark.parametrize("first", [0, 1])
def test_a_teaser_or_a_notice_never_stands_for_the_article(archive, story, text, date, first):
    rows = [story, story | {"text": text, "date": date}]
    archive.add(rows[first])
    archive.add(rows[1 - first])
    assert texts(archive) == [story["text"]]


def test_an_error_page_with_its_own_title_is_kept_aside(archive):
    archive.add(FIRE)
    archive.add(FIRE | {"title": "403 Forbidden", "text": NOTICES[2], "date": LATER})
    assert [(each.title, each.text) for each in archive.articles()] == [
        (FIRE["title"], FIRE["text"])
    ]


@pytest.mark.parametrize("tolls", [("12", "14"), ("14", "12")])
def test_of_two_versions_with_one_date_the_later_row_is_current(archive, tolls):
    rows = [
        FIRE | {"title": f"Fire kills {n}", "text": FIRE["text"].replace("12", n)} for n in tolls
    ]
    archive.add(rows)
    assert archive.add(rows).unchanged == 2
    assert texts(archive) == [rows[1]["text"]]


def test_a_label_is_no_url(archive):
    titles = ["Apple shares rise after record quarter", "Tesla shares rise after record quarter"]
    archive.add([nl.Article(title=title, url="Read article") for title in titles])
    assert [(each.url, each.revision) for each in archive.articles()] == [(None, 1)] * 2


@pytest.mark.parametrize("text", [*NOTICES, "Bugle Media, 4 Quay Street. Established 1888."])
def test_unrelated_headlines_over_one_notice_are_two_articles(archive, text):
    for title in ("Ferry strike ends after pay deal", "Zoo welcomes twin pandas"):
        archive.add(FIRE | {"title": title, "text": text})
    assert archive.count() == 2


def test_a_feed_entry_that_keeps_its_guid_is_revised(archive):
    entry = {"source": "Herald", "guid": "7", "date": LATER}
    feed(archive, entry | {"title": "Blaze at Harlow mill", "text": "Crews are on their way."})
    feed(archive, entry | {"title": "Two dead in factory fire", "text": "Police gave the toll."})
    assert [(a.title, a.revision) for a in archive.articles()] == [("Two dead in factory fire", 2)]


def test_a_guid_that_tells_nothing_joins_nothing(archive):
    feed(archive, *(row | {"guid": "1", "source": "Bugle"} for row in (QUAKE[0], ELECTION[0])))
    feed(archive, FIRE | {"guid": "1"})
    assert archive.count() == 3


@pytest.mark.parametrize("url", [FIRE["url"], None])
def test_another_date_order_mends_the_date_and_back_again(archive, url):
    row = FIRE | {"date": "04/03/2025", "url": url}
    for order, day in (("mdy", "2025-04-03"), ("dmy", "2025-03-04"), ("mdy", "2025-04-03")):
        archive.add(row, options=nl.ReadOptions(date_order=order))
        assert [(a.id, a.date, a.revision) for a in archive.articles()] == [("a1", day, 1)]
        assert [(event.id, event.start) for event in archive.events()] == [("e1", day)]


def test_a_mended_outlet_and_new_values_are_taken(archive):
    archive.add(FIRE | {"source": "Hearld", "reach": 10})
    assert archive.add(FIRE | {"reach": 25}).updated == 1
    assert [(a.source, a.extra) for a in archive.articles()] == [("Herald", {"reach": 25})]


def test_a_vaguer_date_does_not_replace_an_exact_one(archive):
    archive.add(FIRE | {"date": f"{LATER}+01:00"})
    assert archive.add([FIRE | {"date": LATER}, FIRE | {"date": "2025-03-04"}]).unchanged == 2


def sample_rows(**changes):
    rows = [
        {"title": a.title, "text": a.text, "date": a.date[:19], "source": a.source}
        for a in nl.read(SAMPLE)
    ]
    return [{changes.get(name, name): value for name, value in row.items()} for row in rows]


def partition(archive):
    return sorted(sorted(a.title for a in archive.articles(within=e)) for e in archive.events())


def test_rows_without_urls_are_mended_by_a_zone(archive):
    rows = sample_rows()
    archive.add(rows)
    assert archive.add(rows, options=nl.ReadOptions(timezone="Asia/Shanghai")).added == 0
    assert all(a.date.endswith("+08:00") for a in archive.articles() if "T" in a.date)


@pytest.mark.parametrize("field", ["text", "date", "source", "title"])
def test_naming_a_column_mends_the_rows_and_their_groups(archive, field):
    rows = sample_rows(**{field: "misc"})
    fields = ("title", "text", "date", "source")
    unmapped = [
        nl.Article(
            **{name: row[name] for name in fields if name in row}, extra={"misc": row["misc"]}
        )
        for row in rows
    ]
    feed(archive, *unmapped)  # Readers would find the column by its contents.
    known = archive.count()
    receipt = archive.add(rows, options=nl.ReadOptions(columns={field: "misc"}))
    assert (receipt.updated, archive.count()) == (known, len(rows))
    assert all(getattr(a, field) and not a.extra for a in archive.articles())
    if field in ("text", "date"):
        with nl.Archive(":memory:") as fresh:
            fresh.add(sample_rows())
            assert partition(archive) == partition(fresh)


def test_a_daily_headline_without_a_url_is_an_article_a_day(archive):
    for day in ("2025-03-03", "2025-03-04", "2025-03-05", "2025-04-03"):
        archive.add({"title": "Market close", "source": "Bugle", "date": day})
    assert archive.count() == 4


def test_reprints_of_a_withdrawn_text_stand_on_their_own(archive):
    archive.add([FIRE, FIRE | {"url": None, "source": "Star", "date": "2025-03-04T10:00:00"}])
    archive.add(FIRE | {"text": "This story has been withdrawn.", "date": LATER})
    assert [article.copy_of for article in archive.articles()] == [None, None]


def test_a_row_that_breaks_the_analysis_is_skipped_by_name(archive, monkeypatch, tmp_path):
    def extract(articles):
        return 1 / 0 if any(each.text == MILL for each in articles) else real(articles)

    real = analysis.read_names
    monkeypatch.setattr(analysis, "read_names", extract)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    receipt = archive.add([*QUAKE, {"title": "Mill to close", "text": MILL}, *ELECTION])
    assert (receipt.added, [skip.where for skip in receipt.skipped]) == (7, ["Mill to close"])


def test_a_row_that_breaks_the_comparison_stops_nothing(archive, monkeypatch, tmp_path):
    archive.add(FIRE)
    monkeypatch.setattr(identity, "row_is_current", lambda pair: 1 / 0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    receipt = archive.add([*QUAKE, FIRE | {"text": "Withdrawn."}])
    assert (receipt.added, [skip.where for skip in receipt.skipped]) == (2, [FIRE["url"]])


def test_a_feed_entry_that_cannot_be_stored_stops_nothing(archive):
    receipt = feed(archive, *QUAKE, FIRE | {"date": "soon"}, FIRE | {"title": "\ud800"})
    assert (receipt.added, len(receipt.skipped)) == (2, 2)


def test_the_manual_prints_the_tables():
    manual = (Path(__file__).parents[2] / "docs" / "archive.md").read_text("utf-8")
    assert (
        identity.as_markdown(identity.SAME_ARTICLE, "The row is", "the same article", "another")
        in manual
    )
    assert (
        identity.as_markdown(identity.ROW_IS_CURRENT, "Current is", "the row", "the stored text")
        in manual
    )


@pytest.mark.parametrize("url", ["https://herald.example/", "https://herald.example/login"])
def test_similar_headlines_over_one_notice_are_two_articles(archive, url):
    for firm in ("Norwood", "Teel Steel"):
        title = f"{firm} shares rise after record quarter"
        archive.add(FIRE | {"title": title, "text": NOTICES[0], "url": url})
    assert archive.count() == 2


def test_a_teaser_brings_its_newer_headline_and_leaves_the_text(archive):
    story = FIRE | {"title": "Ardley mill may close", "text": MILL}
    rows = [
        story,
        story | {"title": "Ardley mill shuts in June", "text": MILL[:113], "date": LATER},
    ]
    for row in rows * 2:
        archive.add(row)
    assert [(a.title, a.text) for a in archive.articles()] == [(rows[1]["title"], MILL)]


def test_a_text_that_comes_for_every_page_is_a_notice_in_any_language(archive):
    stories = [FIRE, FLOOD]
    archive.add(stories)
    notice = "Dieser Beitrag ist Abonnenten vorbehalten. Bitte melden Sie sich an."
    archive.add([story | {"text": notice, "date": LATER} for story in stories])
    assert sorted(texts(archive)) == [FIRE["text"], FLOOD["text"]]
