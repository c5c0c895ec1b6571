from news import MILL

from newsloom import api

TYPHOON = "台风“青鸾”今天凌晨在东澜市登陆，全市已有十二万人转移到安全地带。"


def test_a_language_keeps_the_positions_of_the_whole_input():
    [sentence] = api.summarize([MILL, TYPHOON], lang="zh-CN").sentences
    assert (sentence.text, sentence.citations[0].article) == (TYPHOON, 1)


def test_an_absent_language_is_named():
    summary = api.summarize([MILL], lang="zh")
    assert (summary.text, summary.note) == ("", "No article is in the language 'zh'.")


def test_a_language_that_the_query_does_not_match_is_left_out():
    assert list(api.summarize_by_language([MILL, TYPHOON])) == ["en", "zh"]
    assert list(api.summarize_by_language([MILL, TYPHOON], query="台风")) == ["zh"]


def test_when_no_language_has_anything_the_reason_is_given_once():
    [summary] = api.summarize_by_language([MILL, TYPHOON], query="volcano").values()
    assert summary.note == "No sentence matches the query."
