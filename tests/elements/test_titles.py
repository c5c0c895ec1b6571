import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.grouping.titles.choice import clean_headline, event_title, storyline_title
from newsloom.models import Article, Elements, Event


def events(*titles, lang="en"):
    return [Event("e1", title, "s1", None, None, 1, 0, 1, lang, Elements()) for title in titles]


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


def test_an_english_storyline_is_named_for_who_and_what_recurs():
    members = events(
        "Brimlow reveals trading loss",
        "Senate to question Brimlow chief",
        "Brimlow trading loss grows to $3 billion",
    )
    elements = Elements(organizations=("Brimlow", "Senate"), keywords=("loss",))
    assert storyline_title(members, elements) == "Brimlow trading loss"


def test_a_chinese_storyline_is_named_for_its_recurring_phrase():
    members = events(
        "青山煤矿爆炸事故致3人死亡", "官方通报青山煤矿爆炸事故原因", "矿长被捕", lang="zh"
    ) + events("Mine blast kills three")
    assert storyline_title(members, Elements(locations=("青山",))) == "青山煤矿爆炸事故"


def test_a_rumour_is_not_stated_as_fact():
    members = events("网传青山电器破产", "青山电器破产消息不实", lang="zh")
    assert storyline_title(members, Elements(organizations=("青山电器",))) == "青山电器破产传闻"


def test_headlines_that_share_no_name_give_the_most_central():
    members = events("Rare owl seen in park", "Crowds flock to park to see rare owl", "Crowds thin")
    assert storyline_title(members, Elements()) == "Crowds flock to park to see rare owl"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text("ab -|:【】.台风\n", max_size=14), min_size=1, max_size=4), st.booleans())
def test_every_group_gets_a_title_on_one_line(texts, titled):
    titles = [event_title([Article(text, text * titled)]) for text in texts]
    titles.append(event_title([Article(text, text * titled) for text in texts]))
    titles += [storyline_title(events(*titles, lang=lang), Elements()) for lang in ("en", "zh")]
    assert all(title.strip() and "\n" not in title for title in titles)


def test_a_place_is_not_made_the_subject_of_a_crash():
    headlines = ["东澜一架直升机失事", "客机坠毁，东澜展开搜救", "东澜通报：运输机坠毁后两人获救"]
    title = storyline_title(events(*headlines, lang="zh"), Elements(locations=("东澜",)))
    assert title in headlines
