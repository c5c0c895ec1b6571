import pytest

from newsloom.models import Article
from newsloom.summaries import summarize, summarize_each

VERDICT = (
    "5月9日，青河市中级人民法院对青河大桥坍塌案一审宣判，养护公司原负责人王立被判处有期徒刑七年。"
)
COLLAPSE = "2021年3月3日，青河大桥一段桥面坍塌，三辆货车坠河。"


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


def test_the_days_news_leads_though_its_report_opens_with_the_background():
    articles = [
        Article(f"{COLLAPSE}{VERDICT}", "青河大桥坍塌案一审宣判：王立获刑七年", "2023-05-09"),
        Article("近日，青河大桥案引发了广泛关注。", "青河大桥坍塌案宣判", "2023-05-09"),
    ]
    assert texts(summarize(articles))[0] == VERDICT


def test_a_vote_leads_rather_than_the_report_that_expected_it():
    expected = "The Marlow city council is expected to approve a harbour levy on Tuesday."
    voted = "The Marlow city council approved a harbour levy on Tuesday by nine votes to two."
    articles = [
        Article(expected, "Marlow council set to approve harbour levy", "2024-03-04"),
        Article(voted, "Marlow council approves harbour levy", "2024-03-05"),
    ]
    assert texts(summarize(articles)) == [voted]


def test_it_stops_before_comment_and_unrelated_news(flood):
    column = Article(
        "Let's be honest: nobody should be surprised by this shameful mess in Marlow. "
        "A film star opened a hat shop in Oslo on Monday.",
        "Our view: Marlow deserves better",
    )
    told = texts(summarize([*flood, column]))
    assert "400 homes" in told[0] and 1 < len(told) <= 4
    assert not any(sentence in column.text for sentence in told)


def test_a_query_or_a_long_budget_reaches_the_end_of_a_long_report():
    filler = " ".join(f"Crews pumped out {n} cellars in ward {n + 500}." for n in range(2, 130))
    last = "The regional government promised emergency grants to every flooded household."
    report = Article(f"A levee broke in Marlow on Monday, officials said. {filler} {last}")
    assert last in texts(summarize([report], query="grants"))
    assert last in texts(summarize([report], words=2000))


def test_a_plain_headline_stands_in_where_the_text_has_no_news():
    headline = "Marlow council fires harbour master after ferry inquiry"
    text = (
        "“I never saw it coming,” he said, shaking his head. Who would have? "
        "But that, of course, is how these things always go. Let's not pretend otherwise."
    )
    summary = summarize([Article(text, headline, "2024-03-05")])
    assert texts(summary) == [headline] and summary.sentences[0].citations[0].field == "title"
    assert "headline" in summary.note


@pytest.mark.parametrize("slip", ["the the", "the (Marlow", "theâ€™", "&nbsp;the"])
def test_a_clean_telling_leads_rather_than_a_misprinted_one(slip):
    title = "Marlow council approves harbour levy"
    clean = "Councillors in Marlow voted on Tuesday to charge a levy on ships that use the harbour."
    spoilt = f"The Marlow city council approved {slip} harbour levy on Tuesday, officials said."
    articles = [Article(text, title, "2024-03-05") for text in (spoilt, clean)]
    assert texts(summarize(articles)) == [clean]


def test_groups_summarized_together_get_the_summaries_that_they_get_alone(flood):
    long = Article(" ".join(f"Crews pumped out {n} cellars in Marlow." for n in range(2, 200)))
    groups = [flood, [], [long], [Article(COLLAPSE + VERDICT)], [long, *flood]]
    for options in ({}, {"words": 250}, {"words": 60, "method": "lead"}, {"query": ["cellars"]}):
        alone = [summarize(group, **options) for group in groups]
        assert summarize_each(groups, **options) == alone
