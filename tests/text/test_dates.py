from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.dates import find_dates

WEDNESDAY = date(2024, 3, 6)


def read(text, published=WEDNESDAY):
    """Each mention as its words and its day, or its first and last day."""
    return [
        (text[m.start : m.end], str(m.first) if m.first == m.last else f"{m.first}/{m.last}")
        for m in find_dates(text, published)
    ]


@pytest.mark.parametrize(
    ("text", "words", "when"),
    [
        ("It opened on March 4, 2021.", "March 4, 2021", "2021-03-04"),
        ("it opened on sept . 4 , 2021 .", "sept . 4 , 2021", "2021-09-04"),
        ("It opened on the 4th of July 2021.", "4th of July 2021", "2021-07-04"),
        ("It opened on Monday, Feb. 26.", "Monday, Feb. 26", "2024-02-26"),
        ("It opened on 30 December.", "30 December", "2023-12-30"),
        ("It will open on 30 December.", "30 December", "2024-12-30"),
        ("It opened on May 3 last year.", "May 3 last year", "2023-05-03"),
        ("Talks ran March 1-3.", "March 1-3", "2024-03-01/2024-03-03"),
        ("Filed 2023-11-05T10:00", "2023-11-05", "2023-11-05"),
        ("Filed 25/12/2023", "25/12/2023", "2023-12-25"),
        ("Filed 3/4/2023", "3/4/2023", "None"),
        ("It shut in February 2020.", "February 2020", "2020-02-01/2020-02-29"),
        ("it shut in may .", "may", "2023-05-01/2023-05-31"),
        ("It shut last March.", "last March", "2023-03-01/2023-03-31"),
        ("It shut last January.", "last January", "2024-01-01/2024-01-31"),
        ("It was founded in 2009.", "2009", "2009-01-01/2009-12-31"),
        ("She resigned on Tuesday.", "Tuesday", "2024-03-05"),
        ("She resigned on Wednesday.", "Wednesday", "2024-03-06"),
        ("She resigned last Wednesday.", "last Wednesday", "2024-02-28"),
        ("She said she will resign on Tuesday.", "Tuesday", "2024-03-12"),
        ("She will resign, aides said on Tuesday.", "Tuesday", "2024-03-05"),
        ("He will be sentenced on Friday.", "Friday", "2024-03-08"),
        ("On Friday the court will rule.", "Friday", "2024-03-08"),
        ("It fell on Monday last week.", "Monday last week", "2024-02-26"),
        ("It fell last night.", "last night", "2024-03-05"),
        ("It fell the day before yesterday.", "the day before yesterday", "2024-03-04"),
        ("It fell three days ago.", "three days ago", "2024-03-03"),
        ("It fell last week.", "last week", "2024-02-26/2024-03-03"),
        ("It fell last weekend.", "last weekend", "2024-03-02/2024-03-03"),
        ("大桥2021年3月4日通车。", "2021年3月4日", "2021-03-04"),
        ("大桥二〇二一年十二月二十四日通车。", "二〇二一年十二月二十四日", "2021-12-24"),
        ("大桥３月４日（周一）通车。", "３月４日（周一）", "2024-03-04"),
        ("大桥去年12月通车。", "去年12月", "2023-12-01/2023-12-31"),
        ("大桥上月28日通车。", "上月28日", "2024-02-28"),
        ("大桥28日通车。", "28日", "2024-02-28"),
        ("大桥将于28日通车。", "28日", "2024-03-28"),
        ("会议3月1日至3日举行。", "3月1日至3日", "2024-03-01/2024-03-03"),
        ("大桥昨晚通车。", "昨晚", "2024-03-05"),
        ("大橋上週五通車。", "上週五", "2024-03-01"),
        ("大桥周五通车了。", "周五", "2024-03-01"),
        ("大桥将于周五通车。", "周五", "2024-03-08"),
        ("大桥两天前通车。", "两天前", "2024-03-04"),
        ("大桥明年通车。", "明年", "2025-01-01/2025-12-31"),
        ("发布于2023-11-05。", "2023-11-05", "2023-11-05"),
    ],
)
def test_a_mention_is_placed_on_the_calendar(text, words, when):
    assert read(text) == [(words, when)]


@pytest.mark.parametrize(
    "text",
    [
        "Some 12 may have died, and this may rise as crowds march on.",
        "Theresa May met April Jones of the Sunday Times and USA Today.",
        "A crowd of 2000 people paid $1999 in the last year of the fair.",
        "他被行政拘留15日，须在10日内缴款。",
        "地铁2号线和5号楼耗资300日元，历时3个月。",
        "可处十五日以下拘留，周一至周五受理。",
        "如今天气转暖，每周一开放，已满十周年。",
    ],
)
def test_look_alikes_are_not_dates(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "published", "when"),
    [
        ("Judge sets November 4 for the start of the trial.", date(2013, 6, 12), "2013-11-04"),
        ("The judge set a September 9 date for a retrial.", date(2013, 5, 2), "2013-09-09"),
        ("The firm is planning to announce on Thursday a new chief.", WEDNESDAY, "2024-03-07"),
        ("Investors are awaiting Friday's jobs report.", WEDNESDAY, "2024-03-08"),
        ("She faces ten years when she is sentenced on June 20.", WEDNESDAY, "2024-06-20"),
        ("台风或于8日登陆。", WEDNESDAY, "2024-03-08"),
    ],
)
def test_a_day_that_is_planned_lies_ahead(text, published, when):
    (mention,) = find_dates(text, published)
    assert (str(mention.first), mention.planned) == (when, True)


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("On Thursday afternoon, the Senate voted on the bill.", "2024-03-07"),
        ("The bank said on Thursday it had cut rates.", "2024-03-07"),
        ("Shares have fallen since Thursday.", "2024-02-29"),
        ("She resigned last Thursday.", "2024-02-29"),
    ],
)
def test_a_page_updated_the_next_day_is_not_dated_a_week_early(text, when):
    (mention,) = find_dates(text, WEDNESDAY)
    assert (str(mention.first), mention.planned) == (when, False)


@pytest.mark.parametrize("published", [WEDNESDAY, None])
@pytest.mark.parametrize(
    ("done", "planned"),
    [
        ("The council voted on Wednesday.", "The council will vote on Wednesday."),
        ("大桥今天正式通车了。", "大桥将于今天通车。"),
    ],
)
def test_the_words_say_whether_the_day_of_writing_is_still_to_come(done, planned, published):
    assert [find_dates(text, published)[0].planned for text in (done, planned)] == [False, True]


def test_a_weekday_settles_the_year_of_its_date():
    assert read("It was shut on Friday, March 17.")[0][1] == "2023-03-17"


def test_a_short_chinese_date_takes_its_year_and_month_from_the_one_before():
    found = read("他2019年5月3日入院，5日手术，次日转院，同年8月1日出院。")
    assert [when for _, when in found] == ["2019-05-03", "2019-05-05", "2019-05-06", "2019-08-01"]


def test_an_account_that_starts_in_an_earlier_year_stays_there_unless_the_day_is_recent():
    found = read("It sank on 9 May 2019. It was raised on 2 August. It sailed on 1 March.")
    assert [when for _, when in found] == ["2019-05-09", "2019-08-02", "2024-03-01"]


def test_without_a_publication_day_only_full_dates_are_resolved():
    found = read("Yesterday, on March 4 and on 5 May 2020; 昨天", None)
    assert [when for _, when in found] == ["None", "None", "2020-05-05", "None"]


def test_only_dates_that_count_from_another_day_are_relative():
    found = find_dates("On March 4, on Tuesday, 3月4日, 去年", WEDNESDAY)
    assert [mention.relative for mention in found] == [False, True, False, True]


PIECES = (
    "may|March|sept|.|,| | |31|29|2|0|2024|1999|-|/|last |next |this |week|year|Friday|ago"
    "|999 years |will |İ|年|月|日|号|十|二|〇|上|周|末|次日|同年|去年|前|天|至|\n"
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split("|"))).map("".join), st.none() | st.dates())
def test_mentions_are_ordered_ranges_of_the_text(text, published):
    end = 0
    for mention in find_dates(text, published):
        assert end <= mention.start < mention.end <= len(text)
        assert mention.first is mention.last is None or mention.first <= mention.last
        end = mention.end
