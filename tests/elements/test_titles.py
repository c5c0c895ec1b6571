from dataclasses import replace

import pytest

from newsloom.grouping.descriptions import event_titles
from newsloom.models import Article
from newsloom.text.headlines import clean_headline


def event_title(articles):
    return event_titles([articles])[0]


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("Analysis | Mill to close - Daily Bugle", "Mill to close"),
        ("UPDATE 2-Exclusive: Mill to close", "Mill to close"),
        ("Mill to close (VIDEO) | Business | The Bugle", "Mill to close"),
        ("Mill to close - KXYZ.com - Springfield News, Weather and Sports", "Mill to close"),
        ("【独家】纸厂下月关闭（组图）_财经频道_号角网", "纸厂下月关闭"),
        ("视频｜纸厂下月关闭-号角新闻", "纸厂下月关闭"),
        ("【纸厂下月关闭】", "纸厂下月关闭"),
    ],
)
def test_labels_and_site_names_are_removed(title, headline):
    assert clean_headline(title) == headline


@pytest.mark.parametrize(
    "title",
    [
        "Police: Mill fire was arson",
        "Mill to close - sources",
        "The Mill Is Closing - And It's Our Fault",
        "Video-game maker wins 3-2 ruling",
        "Rovers beat United 2 - 1",
        "外交部：中方对此表示关切",
        "Exclusive:",
    ],
)
def test_a_headlines_own_words_stay(title):
    assert clean_headline(title) == title


def test_an_event_takes_the_plain_headline_that_its_reports_agree_on():
    titles = [
        "You won't believe why the Alder mill will close!",
        "Exclusive: Alder paper mill to close, cutting 300 jobs",
        "Mayor mourns a sad day",
        "Alder paper mill cuts 300 jobs: what we know",
    ]
    chosen = event_title([Article(title=title) for title in titles])
    assert chosen == "Alder paper mill to close, cutting 300 jobs"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "OSLO (Reuters) - The Alder mill will close in May. Staff knew.",
            "The Alder mill will close in May",
        ),
        (
            "新华社北京3月4日电（记者李晓明）青山纸厂将于下月正式关闭。工人已获通知。",
            "青山纸厂将于下月正式关闭",
        ),
        ("", "Untitled"),
    ],
)
def test_an_untitled_event_is_named_from_its_opening(text, title):
    assert event_title([Article(text)]) == title


def test_an_event_does_not_take_an_opinion_pieces_headline():
    column = Article(
        "I think the Alder mill closure is a disgrace, and we should all be ashamed of it. Let's"
        " be honest: our leaders don't care about you or me. We must demand better.",
        "Alder paper mill closure and its 300 jobs shame us all",
        url="https://bugle.example/opinion/mill",
    )
    report = Article(
        "The Alder paper mill will close in May with the loss of 300 jobs, its owner said today.",
        "Owner sets May date for shutdown",
    )
    others = [
        replace(column, title=f"Alder paper mill closure: {word}") for word in ("no", "shame")
    ]
    assert event_title([column, *others, report]) == report.title
