import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.summaries import METHODS, summarize
from newsloom.summaries.baselines.centrality import pagerank
from newsloom.summaries.baselines.oracle import oracle_labels
from newsloom.text.tokens import count_words

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_one_sentence_is_its_own_summary(method):
    summary = summarize([Article("The ferry sank.")], method=method, references=["A ferry sank."])
    assert (summary.text, summary.note) == ("The ferry sank.", None)


@every_method
@pytest.mark.parametrize("articles", [[], [Article("")], [Article("……")], [Article(" ", "?")]])
def test_no_words_give_an_empty_summary_with_the_reason(method, articles):
    summary = summarize(articles, method=method, references=["Rain fell."])
    assert (summary.text, summary.sentences) == ("", ())
    assert "no words" in summary.note


@pytest.mark.parametrize("links", [[[1, -0.9], [-0.9, 1]], [[1, -1], [-1, 1]], [[0, 0], [0, 0]]])
def test_ranking_is_finite_whatever_the_similarities(links):
    assert pagerank(np.array(links, float)) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("method", ["lexrank", "textrank"])
def test_centrality_ranks_the_linking_sentence_first(method):
    article = Article("Markets were calm. Rain fell. A levee broke. Rain broke a levee.")
    assert summarize([article], words=4, method=method).text == "Rain broke a levee."


@every_method
def test_a_sentence_in_three_articles_appears_once_with_three_citations(method):
    articles = [
        Article("工厂周一停产。"),
        Article("工厂周一停产。"),
        Article("工厂周一停产。两名工人受伤。"),
    ]
    summary = summarize(
        articles, words=50, method=method, references=["工厂周一停产，两名工人受伤。"]
    )
    assert summary.text == "工厂周一停产。两名工人受伤。"
    assert [sorted(cited.article for cited in each.citations) for each in summary.sentences] == [
        [0, 1, 2],
        [2],
    ]


def test_first_takes_k_sentences_of_every_article():
    articles = [Article("Rain fell. Roads shut. Trains ran."), Article("Wind blew. Trees bent.")]
    assert summarize(articles, method="first", first_k=1).text == "Rain fell. Wind blew."


def test_lead_takes_turns_among_the_articles():
    articles = [Article("Rain fell. Roads shut. Trains ran."), Article("Wind blew. Trees bent.")]
    summary = summarize(articles, method="lead", words=6)
    assert summary.text == "Rain fell. Roads shut. Wind blew."


@pytest.mark.parametrize("method", ["mmr", "centroid"])
def test_a_rewording_gives_way_to_a_new_fact(method):
    article = Article("Rain broke the levee. The levee broke in rain. Farms flooded after rain.")
    assert "Farms flooded" in summarize([article], method=method, words=9).text


def test_oracle_labels_are_the_sentences_that_match_the_reference():
    sentences = ["Markets were calm.", "A levee broke.", "Cats slept.", "Farms were flooded."]
    assert oracle_labels(sentences, "A levee broke and farms were flooded.") == [1, 3]
    assert oracle_labels(sentences, "A levee broke and farms were flooded.", most=1) in ([1], [3])
    assert oracle_labels(["天气晴朗。", "台风登陆福建。"], "台风在福建登陆") == [1]
    assert oracle_labels(sentences, "") == oracle_labels([], "Rain.") == []


@pytest.mark.parametrize("method", [name for name in METHODS if name != "oracle"])
def test_a_query_focuses_every_method(method, flood):
    summary = summarize(flood, method=method, query=["shelter", "volcano"])
    assert summary.text.startswith("Two schools")
    assert len(summary.sentences) == 1


def test_a_chinese_query_matches_either_script():
    article = Article("台风周一登陆福建。机场取消了全部航班。学校停课一天。")
    assert summarize([article], query=["機場"]).text == "机场取消了全部航班。"


def test_a_query_that_matches_nothing_says_so(flood):
    assert summarize(flood, query=["volcano"]).note == "No sentence matches the query."


def test_a_query_reaches_the_end_of_one_article_among_many():
    filler = "The river stayed high through the night and crews kept watch on the bank. " * 12
    articles = [Article(f"Report {number} came in. {filler}") for number in range(600)]
    articles[300] = Article(f"{filler}A zookeeper carried two otters to safety.")
    assert "otters" in summarize(articles, query=["zookeeper"]).text


@every_method
def test_reasons_are_given_only_when_asked_for(method, flood):
    options = {"method": method, "references": ["A levee broke."]}
    assert all(each.why for each in summarize(flood, explain=True, **options).sentences)
    assert not any(each.why for each in summarize(flood, **options).sentences)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "unknown method"),
        ({"method": "oracle"}, "reference"),
        ({"words": 0}, "words must be"),
        ({"chars": -1}, "chars must be"),
        ({"first_k": 0}, "first_k must be"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        summarize([], **options)


def test_importing_the_package_loads_no_array_library():
    code = "import sys, newsloom.summaries; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


PIECES = [
    *("Rain broke the levee in Marlow. ", "He fled. ", '"We lost," Ann Lee said. ', "Lee left. "),
    *("The toll rose to 12. ", "8 people died. ", "LONDON (AP) - ", "it isn’t over", "Photo: X "),
    *(
        "台风登陆福建，造成3人死亡。",
        "他说：“别怕。”",
        "据了解，机场 关闭，航班取消",
        "（记者 王五）",
        "Мост закрыт. ",
    ),
    *(
        "\n",
        "\r\n\r\n",
        "  ",
        '"',
        "(",
        "…",
        "，",
        "İ",
        "ß",
        "\u00a0",
        "\u200b",
        "😀",
        "\ud83d",
        "5",
    ),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
days = st.sampled_from([None, "2031-03-01", "2031-03-02T09:00:00+08:00", "2031-04-09", "soon"])
article_lists = st.lists(st.builds(Article, texts, texts, days), max_size=4)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    article_lists,
    st.sampled_from([*METHODS, *["learned"] * 8]),
    st.none() | st.integers(1, 40),
    st.none() | st.integers(1, 120),
)
def test_any_summary_keeps_its_budget_and_quotes_its_sources(articles, method, words, chars):
    summary = summarize(articles, method=method, words=words, chars=chars, references=["Rain 台风"])
    assert count_words(summary.text) <= (words or 10_000)
    assert len(summary.text) <= (chars or 10_000)
    assert summary.sentences or summary.note
    for sentence in summary.sentences:
        cited = sentence.citations[0]
        source = getattr(articles[cited.article], cited.field)[cited.start : cited.end]
        assert "".join(source.split()) == "".join(sentence.text.split()) != ""
        assert sentence.text in summary.text
