import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.text.tokens import squeeze
from newsloom.timelines import timeline

BRIDGE = [
    Article(
        "A barge struck the Orlen bridge on Monday and closed the river to shipping. "
        "It was carrying 900 tons of gravel when it hit a pier, the coast guard said.",
        date="2024-03-05",
    ),
    Article(
        "KESTON (Reuters) - Divers inspected the cracked piers of the Orlen bridge on Friday. "
        "A barge hit the bridge on Monday.",
        date="2024-03-08T18:00:00+01:00",
    ),
    Article(
        "Prosecutors charged the captain of the barge that damaged the Orlen bridge with "
        "negligence yesterday. The barge struck the Orlen bridge on March 4.",
        date="2024-04-11",
    ),
    Article(
        "The Orlen bridge reopened to lorries on Saturday after repairs that cost 9 million euros. "
        "A memorial race across the Orlen bridge will be held on July 20.",
        date="2024-06-02",
    ),
]
DAYS = ["2024-03-04", "2024-03-08", "2024-04-10", "2024-06-01"]


def days(result):
    return [entry.date for entry in result.entries]


def texts(result):
    return [entry.text for entry in result.entries]


def test_entries_are_dated_by_the_happening_and_plans_are_left_out():
    assert days(timeline(BRIDGE)) == DAYS


def test_the_outcome_comes_first_and_then_the_day_that_reports_come_back_to():
    assert days(timeline(BRIDGE, dates=1)) == ["2024-06-01"]
    assert days(timeline(BRIDGE, dates=2)) == ["2024-03-04", "2024-06-01"]


def test_the_range_bounds_the_entries_and_not_the_articles():
    assert days(timeline(BRIDGE, until="2024-03-04")) == ["2024-03-04"]
    assert days(timeline(BRIDGE, since="2024-03-05", until="2024-04-10")) == DAYS[1:3]


def test_a_query_keeps_to_the_sentences_that_match_it():
    assert days(timeline(BRIDGE, query=["prosecutors", "divers"])) == DAYS[1:3]
    assert "query" in timeline(BRIDGE, query=["volcano"]).note


def test_a_pronoun_sentence_only_follows_the_one_that_it_refers_to():
    assert not any("gravel" in text for text in texts(timeline(BRIDGE)))
    (entry,) = timeline(BRIDGE[:1], sentences=2).entries
    assert entry.text == BRIDGE[0].text


@pytest.mark.parametrize(
    "page",
    [
        "KESTON (Reuters) - {}",
        "Dam gives way Tuesday 5 March 2024 10.27 GMT {}",
        "Dam gives way after rain {}",
        "Crews stand on the Halden dam near Keston March 4, 2024.\n{}",
    ],
)
def test_parts_of_the_page_stay_out_of_entries(page):
    news = "The dam at Halden burst on Monday and flooded six farms."
    result = timeline([Article(page.format(news), date="2024-03-05")], dates=5, sentences=3)
    assert texts(result) == [news]


def test_a_line_of_a_chronology_loses_its_date_label():
    lines = "March 4 - The Halden dam bursts.\nMay 9: Engineers blame the Halden dam's drains."
    result = timeline([Article(lines, date="2024-06-01")])
    assert days(result) == ["2024-03-04", "2024-05-09"]
    assert texts(result)[0] == "The Halden dam bursts."


def test_a_date_in_passing_makes_no_entry():
    text = "Halden's farmers sued the dam's owner on Monday. Rents have doubled since January 9."
    assert days(timeline([Article(text, date="2024-03-05")])) == ["2024-03-04"]


def test_old_news_without_a_date_is_not_filed_under_the_day_it_was_retold():
    retold = Article("A barge struck the Orlen bridge and closed the river.", date="2024-03-20")
    assert "2024-03-20" not in days(timeline([*BRIDGE, retold], dates=10))


def test_a_famous_day_keeps_its_year_when_reports_leave_it_out():
    verbs = ("burst", "gave way", "failed", "collapsed")
    first = [Article(f"The Halden dam {verb} on March 4.", date="2021-03-05") for verb in verbs]
    later = Article("Floods from Halden ruined six orchards on March 4.", date="2023-08-01")
    assert days(timeline([*first, later], dates=5)) == ["2021-03-04"]


@pytest.mark.parametrize("marked", [True, False])
def test_reprints_are_cited_but_do_not_outweigh_independent_reports(marked):
    original = replace(BRIDGE[3], id="a1")
    copies = [replace(original, id=f"a{n}", copy_of="a1" if marked else None) for n in range(2, 30)]
    articles = [*BRIDGE[:3], original, *copies]
    assert days(timeline(articles, dates=2)) == ["2024-03-04", "2024-06-01"]
    assert len(timeline(articles).entries[-1].sentences[0].citations) == 29


def test_headlines_alone_make_a_timeline():
    titles = ["Halden dam bursts", "Army evacuates valley below Halden", "Halden inquiry opens"]
    articles = [Article(title=title, date=f"2024-03-0{n}") for n, title in enumerate(titles, 1)]
    assert texts(timeline(articles)) == titles


def test_text_without_whole_sentences_still_makes_a_timeline():
    posts = [Article("halden dam burst on monday", date="2024-03-05")]
    assert days(timeline(posts)) == ["2024-03-04"]


def test_the_default_length_grows_slowly_and_ends_with_the_latest_news():
    articles = [
        Article(title=f"Halden {n}north {n}south {n}west", date=f"2024-03-{n:02}")
        for n in range(1, 32)
    ]
    result = timeline(articles)
    assert (len(result.entries), days(result)[-1]) == (12, "2024-03-31")


def test_chinese_entries_in_either_script():
    articles = [
        Article("青岚大桥昨晚被货船撞击，航道封闭。", date="2024-03-05"),
        Article("青嵐大橋上週五完成橋墩檢測，發現兩處裂縫。", date="2024-03-11"),
        Article("6月1日，青岚大桥恢复通车，日均车流三万辆。", date="2024-06-02"),
    ]
    result = timeline(articles)
    assert days(result) == ["2024-03-04", "2024-03-08", "2024-06-01"]


def test_undated_articles_are_left_out_and_counted():
    result = timeline([*BRIDGE, Article("A ferry sank off Keston on 2 May 2024.")])
    assert (days(result), result.undated) == (DAYS, 1)
    assert result.note == "1 undated article was left out."


@pytest.mark.parametrize(
    ("articles", "options", "said"),
    [
        ([], {}, "no articles"),
        ([Article("A ferry sank.")], {}, "No article has a date"),
        ([Article("...", date="2024-03-05")], {}, "no sentence"),
        (BRIDGE, {"since": "2025-01-01"}, "range"),
        (BRIDGE, {"since": "2024-07-01"}, "range"),
    ],
)
def test_an_empty_timeline_says_why(articles, options, said):
    result = timeline(articles, **options)
    assert result.entries == ()
    assert said in result.note


@pytest.mark.parametrize("options", [{"dates": 0}, {"sentences": -1}, {"since": "March"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        timeline(BRIDGE, **options)


def test_the_order_of_the_articles_does_not_matter():
    shuffled = random.Random(1).sample(BRIDGE, len(BRIDGE))
    assert texts(timeline(shuffled, sentences=2)) == texts(timeline(BRIDGE, sentences=2))


def test_importing_the_stage_loads_no_numpy():
    code = "import sys, newsloom.timelines; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


PIECES = (
    'The dam burst|Crews  dug|the| on Monday| on March 4|May 9: |. |.\n|\n| |(CNN) -- |It fell|"|'
    "大桥通车|昨晚|3月4日，|。|（资料图）|2024 10:15 GMT |é"
)
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map("".join)
ARTICLES = st.builds(Article, TEXTS, TEXTS, st.none() | st.dates().map(str))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(ARTICLES, max_size=5), st.none() | st.integers(1, 4), st.integers(1, 3))
def test_every_sentence_is_its_first_cited_slice_and_appears_once(articles, dates, sentences):
    result = timeline(articles, dates=dates, sentences=sentences)
    assert days(result) == sorted(set(days(result)))
    assert len(result.entries) <= (dates or 25)
    assert result.entries or result.note
    said = [sentence for entry in result.entries for sentence in entry.sentences]
    assert len({sentence.text for sentence in said}) == len(said)
    for sentence in said:
        cited = sentence.citations[0]
        source = getattr(articles[cited.article], cited.field)
        assert squeeze(source[cited.start : cited.end]) == sentence.text
