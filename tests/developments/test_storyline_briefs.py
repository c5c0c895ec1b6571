import json
import random
from dataclasses import asdict, replace

import pytest
from affairs import CLAIM, DENIAL, TAKEOVER, TRIAL
from hypothesis import given, settings
from hypothesis import strategies as st

import newsloom as nl
from newsloom.developments.model import shipped_model
from newsloom.evaluation.affairs import read_affairs, score_affairs
from newsloom.models import Article
from newsloom.text.tokens import count_words


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


def test_a_brief_opens_with_the_outcome_and_then_runs_from_the_start():
    outcome, origin, *rest = nl.summarize(TAKEOVER).sentences
    assert "abandoned" in outcome.text
    assert "up for sale" in origin.text
    assert any("$2.1 billion" in each.text for each in rest)
    days = [each.date for each in (origin, *rest)]
    assert days == sorted(days)


def test_a_chinese_brief_does_too():
    outcome, origin, *rest = texts(nl.summarize(TRIAL))
    assert "有期徒刑七年" in outcome
    assert "爆炸" in origin
    assert any("刑事拘留" in each for each in rest)


@pytest.mark.parametrize("articles", [TAKEOVER, TRIAL])
def test_forecasts_that_were_overtaken_and_comment_are_left_out(articles):
    text = nl.summarize(articles, words=600).text
    unwanted = ("likely to", "expected to", "honest", "remember", "将于", "人命关天", "引以为戒")
    assert not any(words in text for words in unwanted)


def test_each_development_is_told_once():
    text = nl.summarize(TAKEOVER, words=600).text
    assert (
        text.count("abandoned") == text.count("on Monday to be bought") + text.count("struck") == 1
    )


def test_a_sentence_is_dated_by_its_happening_outside_the_text_and_the_budget():
    summary = nl.summarize([TAKEOVER[at] for at in (1, 5, 10)], words=90)
    assert [each.date for each in summary.sentences] == ["2031-11-03", "2031-08-11", "2031-09-22"]
    assert "2031" not in summary.text


def test_an_undated_article_gets_no_date():
    sued = replace(TAKEOVER[7], date=None)
    summary = nl.summarize([*TAKEOVER[:7], sued, *TAKEOVER[8:]], words=600)
    assert "abandoned" in summary.sentences[0].text
    assert [each.date for each in summary.sentences if "pension funds" in each.text] == [None]


def test_a_denial_is_told_with_its_claim_and_never_cited_for_it():
    opening = "Loss-making airline Aurelia asked its shareholders on Monday for 300 million euros."
    ending = "Aurelia's board approved a plan on Thursday to sell a third of the airline's fleet."
    articles = [
        Article(opening, date="2031-10-13"),
        CLAIM,
        DENIAL,
        Article(ending, date="2031-11-13"),
    ]
    for words in (45, 60, 80, 200):
        summary = nl.summarize(articles, words=words)
        assert "5,000" not in summary.text or "denied" in summary.text
        for sentence in summary.sentences:
            if "conditions" in sentence.text and sentence.citations[0].article == 1:
                assert [each.article for each in sentence.citations] == [1]
    assert "denied" in summary.text


def test_one_events_summary_tells_the_denial_in_place_of_the_claim():
    first, *rest = nl.summarize([CLAIM, DENIAL]).sentences
    assert "denied" in first.text
    assert not any(each.citations[0].article == 0 and "5,000" in each.text for each in rest)


def test_a_query_keeps_the_brief_to_what_matches():
    assert all("Halloran" in text for text in texts(nl.summarize(TAKEOVER, query="Halloran")))
    assert "query" in nl.summarize(TAKEOVER, query="volcano").note


def test_headlines_alone_make_a_brief():
    summary = nl.summarize([replace(each, text="") for each in TAKEOVER])
    assert summary.sentences[0].date >= "2031-11-03"
    assert len(summary.sentences) > 2


def test_the_order_of_the_articles_does_not_matter():
    shuffled = random.Random(1).sample(TAKEOVER, len(TAKEOVER))
    assert texts(nl.summarize(shuffled)) == texts(nl.summarize(TAKEOVER))


def test_explaining_names_each_sentences_part():
    whys = [each.why for each in nl.summarize(TAKEOVER, explain=True).sentences]
    assert whys[:2] == ["where the storyline stands", "how the storyline began"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.sampled_from([*TAKEOVER, *TRIAL, CLAIM, DENIAL]), max_size=9), st.integers(1, 150)
)
def test_any_brief_keeps_its_budget_and_quotes_its_sources_once(articles, words):
    summary = nl.summarize(articles, words=words)
    assert count_words(summary.text) <= words
    assert len(set(texts(summary))) == len(summary.sentences)
    for sentence in summary.sentences:
        cited = sentence.citations[0]
        assert (
            getattr(articles[cited.article], cited.field)[cited.start : cited.end] == sentence.text
        )


def test_a_network_refuses_features_that_it_was_not_trained_on():
    with pytest.raises(KeyError):
        shipped_model().networks["affair"].odds({})


def test_scoring_counts_only_developments_told_from_their_day_on(tmp_path):
    developments = [
        {"date": "2031-11-03", "needs": ["corvane", "abandoned"], "outcome": True},
        {"date": "2031-12-01", "needs": ["corvane"]},
    ]
    row = {"articles": [asdict(each) for each in TAKEOVER], "developments": developments}
    (path := tmp_path / "affairs.jsonl").write_text(json.dumps(row))
    (scores,) = score_affairs(read_affairs(path))
    assert (scores["summary"], scores["outcome"], scores["timeline"]) == (0.5, 1, 0.5)
    path.write_text(json.dumps(row | {"developments": [{"date": "2031", "needs": ["("]}]}))
    with pytest.raises(nl.InputError, match="affair 1"):
        read_affairs(path)
