from dataclasses import replace

import pytest

from newsloom.models import Article
from newsloom.summaries import summarize


def test_a_brief_opens_with_what_happened_and_cites_every_report_of_it(flood):
    opening, *rest = summarize(flood).sentences
    assert "400 homes" in opening.text
    assert {cited.article for cited in opening.citations} == {0, 1, 2}
    assert rest
    assert not any("400 homes" in sentence.text for sentence in rest)


@pytest.mark.parametrize("words", [25, 40, 60, 100, 300])
def test_a_brief_has_no_clutter_and_nothing_without_its_context(flood, words):
    text = summarize(flood, words=words).text
    for clutter in ("Ann Field", "Reuters", "newsletter", "Photo", "carpet", "Bugle"):
        assert clutter not in text
    assert "She said" not in text or "nightfall. She said" in text
    assert "Whitlock" not in text or text.index("Dana Whitlock") < text.index("Whitlock")
    assert "in minutes" not in text or 'levee on the Tarn. "It came up' in text
    assert "However" not in text or "broke. However" in text


def test_a_sentence_with_another_figure_or_the_opposite_sense_is_not_cited():
    claim = "Shares of Norvik Mills rose 5 percent on Monday after the merger was announced."
    others = [
        claim.replace("5", "9"),
        claim.replace("rose", "fell"),
        claim.replace("Monday", "Friday"),
        claim.replace("Norvik Mills", "Aldane Steel"),
        claim.replace("rose", "did not rise"),
        "Norvik Mills shares climbed five percent Monday after the merger was unveiled.",
    ]
    articles = [Article(text) for text in (claim, *others)]
    opening = summarize(articles, method="lead").sentences[0]
    assert [cited.article for cited in opening.citations] == [0, 6]


@pytest.mark.parametrize("marked", [True, False])
def test_reprints_do_not_outweigh_independent_reports(flood, marked):
    gossip = Article("A film star was seen buying a hat in Marlow on Monday morning.", id="a1")
    reprints = [replace(gossip, id=f"a{n}", copy_of="a1" if marked else None) for n in range(2, 20)]
    assert "levee" in summarize([gossip, *reprints, *flood], words=25).text


def test_headlines_are_quoted_where_there_is_no_text():
    articles = [
        Article(title="Norvik mill to close in June - Daily Bugle"),
        Article(title="Norvik mill will close in June"),
        Article(title="Union vows to fight for Norvik jobs"),
    ]
    summary = summarize(articles)
    assert summary.text.endswith(" close in June\nUnion vows to fight for Norvik jobs")
    assert [cited.field for cited in summary.sentences[0].citations] == ["title", "title"]
    assert summary.note is None


def test_a_headline_stands_in_when_no_sentence_fits(flood):
    summary = summarize(flood[:1], words=8)
    assert summary.text == "Levee breaks in Marlow, flooding 400 homes"
    assert "headline" in summary.note


@pytest.mark.parametrize("method", ["learned", "lexrank"])
def test_a_sentence_is_cut_at_a_clause_when_nothing_else_fits(method):
    article = Article("A levee on the Tarn broke on Monday, flooding 400 homes in the lower town.")
    summary = summarize([article], words=10, method=method)
    assert summary.text == "A levee on the Tarn broke on Monday"
    assert "part of a sentence" in summary.note


def test_a_budget_below_one_word_is_explained():
    assert "one word" in summarize([Article("Floodwater rose.")], chars=3).note


def test_a_short_chinese_summary_takes_whole_clauses():
    text = "记者从市交通局获悉，青河大桥周一起封闭维修，预计工期三个月，车辆需绕行北环路。"
    summary = summarize([Article(text)], chars=25)
    assert "青河大桥周一起封闭维修" in summary.text
    assert f"，{summary.text}，" in f"，{text[:-1]}，"


def test_a_clause_never_loses_the_word_that_makes_it_a_rumour():
    text = "有网民发帖称，青河大桥已经出现裂缝，大量车辆被困桥上，现场秩序十分混乱。"
    assert summarize([Article(text)], chars=22).text.startswith("有网民发帖称")


def test_one_language_is_kept_to(flood):
    chinese = Article("塔恩河堤坝周一决口，马洛镇400户房屋被淹。")
    assert "堤坝" not in summarize([*flood, chinese], words=300).text


def test_a_text_with_no_finished_sentence_is_still_summarized():
    assert summarize([Article("rain broke the levee")]).text == "rain broke the levee"


def test_other_languages_work_on_generic_rules():
    text = "Мост через реку закрыт до пятницы. Движение направлено в объезд."
    assert summarize([Article(text)], words=7).text == "Мост через реку закрыт до пятницы."


def test_a_text_without_capitals_is_split_into_sentences():
    sentences = [
        "gov. ann lee closed the port of marlow on nov. 3 after a storm tore two ships loose .",
        '" we had no choice , " lee told reporters at the harbour office .',
        "the port handles a third of the grain that the u.s. ships from the northern coast .",
    ]
    summary = summarize([Article(" ".join(sentences))], method="lead")
    assert [sentence.text for sentence in summary.sentences] == sentences


def test_a_sentence_of_thousands_of_clauses_is_cut_without_trying_every_run():
    summary = summarize([Article("台风登陆福建，" * 3000 + "航班取消。")], chars=20)
    assert summary.text.startswith("台风登陆福建")
