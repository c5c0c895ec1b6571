"""`Archive.ask`."""

import pytest

from newsloom.errors import InputError

PAID = "How much did Halvard Bank pay to settle the laundering case?"


def marked(sentence):
    return [sentence.text[start:end] for start, end in sentence.marks]


@pytest.mark.parametrize(
    ("question", "wants", "words"),
    [
        (PAID, "amount", "$740 million"),
        ("Who is the new chief executive of Halvard Bank?", "person", "Tomas Reyes"),
        ("When is Halvard Bank's annual meeting?", "day", "April 24"),
        ("In which city will Halvard Bank hold its annual meeting?", "place", "Bergen"),
        ("Why did Ingrid Solheim resign?", "cause", "auditors had warned her"),
        ("青岚大桥投资了多少钱？", "amount", "35亿元"),
        ("青嵐大橋的總設計師是誰", "person", "林启明"),
        ("青岚大桥通车时间", "day", "5月12日"),
        ("青岚大桥为什么推迟通车？", "cause", "台风损坏了桥塔"),
    ],
)
def test_the_best_sentence_has_the_answering_words_marked(news, question, wants, words):
    answer = news.ask(question)
    assert answer.wants == wants
    assert words in "".join(marked(answer.sentences[0]))


def test_each_sentence_is_its_cited_slice_with_its_day_and_storyline(news):
    answer = news.ask(PAID)
    assert 1 <= len(answer.sentences) <= 3
    for sentence in answer.sentences:
        cited = sentence.citations[0]
        article = news.article(cited.article)
        assert getattr(article, cited.field)[cited.start : cited.end] == sentence.text
        assert (sentence.date, sentence.storyline) == (article.day, article.storyline)
        assert cited.article in [each.article for each in answer.references]


def test_a_settled_fact_comes_before_the_forecast_of_it(news):
    first, *others = news.ask("How much does Halvard Bank pay over money laundering?").sentences
    assert marked(first) == ["$740 million"]
    assert [each.status for each in others if "$600" in each.text] == ["forecast"]


def test_a_question_about_the_forecast_gets_the_forecast(news):
    first = news.ask("How much was Halvard Bank expected to pay?").sentences[0]
    assert (marked(first), first.status) == (["$600 million"], None)


def test_the_newest_toll_comes_first_and_the_earlier_is_labelled(news):
    answer = news.ask("How many people did the landslide in Port Selwyn kill early on Monday?")
    assert marked(answer.sentences[0]) == ["19"]
    assert {each.status for each in answer.sentences if "12" in each.text} == {"earlier"}
    [toll] = answer.disagreements
    assert toll.updated
    assert [figure.text for figure in toll.figures] == ["19", "12"]


@pytest.mark.parametrize(
    ("question", "figure"), [("临川山洪死了多少人", "12人"), ("临川山洪伤了多少人", "40人")]
)
def test_a_toll_question_gets_the_figure_of_its_own_outcome(archive, question, figure):
    archive.add({"title": "临川山洪", "text": "临川山洪已造成12人遇难、40人受伤，另有3人失踪。"})
    assert marked(archive.ask(question).sentences[0]) == [figure]


def test_reports_that_disagree_are_both_shown(news):
    [rivals] = news.ask("How many dockers went on strike at Marrow Bay?").disagreements
    assert not rivals.updated
    assert {figure.text for figure in rivals.figures} == {"About 4,000", "About 2,500"}


@pytest.mark.parametrize(
    "question",
    [
        "What pension does Ingrid Solheim's chauffeur draw?",
        "Who won the chess olympiad in Ulaanbaatar?",
        "林启明的女儿在哪所幼儿园上学？",
        "what?",
        "???",
        '" OR ( NEAR/ * \x00 \ud83d',
    ],
)
def test_what_the_archive_does_not_say_gets_no_sentences(news, question):
    answer = news.ask(question)
    assert (answer.text, answer.sentences) == ("", ())
    assert answer.note == "The archive does not answer this."


def test_filters_decide_which_articles_may_answer(news):
    assert marked(news.ask(PAID, until="2025-02-04").sentences[0]) == ["$600 million"]
    assert marked(news.view(source="Ledger").ask(PAID).sentences[0]) == ["$600 million"]
    assert not news.ask(PAID, lang="zh").sentences
    [strike] = news.storylines(query="dockers Marrow")
    assert not news.ask(PAID, within=strike).sentences


def test_an_empty_archive_has_no_answer(archive):
    assert not archive.ask(PAID).sentences


def test_headlines_without_text_or_date_can_answer(archive):
    archive.add([{"title": "Orrin Foods buys Tamsin Dairy for $85 million"}, {"title": "Rain"}])
    [sentence] = archive.ask("How much did Orrin Foods buy Tamsin Dairy for?").sentences
    assert (marked(sentence), sentence.date) == (["$85 million"], None)
    assert sentence.citations[0].field == "title"


@pytest.mark.parametrize("question", ["", "  \n", "why " * 200, None])
def test_what_cannot_be_a_question_is_refused(news, question):
    with pytest.raises(InputError, match="question"):
        news.ask(question)
