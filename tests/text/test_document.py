from newsloom.models import Article
from newsloom.text.document import read_documents, within

TEXT = (
    "LAGOS (Reuters) - Minister Maria Okoye said on March 5 that 40 homes had flooded in Lagos. "
    "The river will crest on Friday. “We have never seen the water so high,” she told reporters."
)


def read(text=TEXT, **options):
    return read_documents([Article(title="Flood", text=text, date="2024-03-06")], **options)[0]


def words(document, annotations):
    return [document.article.text[each.start : each.end] for each in annotations]


def test_annotations_point_into_the_article_and_can_be_had_by_sentence():
    document = read()
    lead, forecast, _ = document.page.body
    assert words(document, within(document.names, lead)) == ["Maria Okoye", "Lagos"]
    assert words(document, document.quantities) == ["40"]
    assert [each.planned for each in within(document.dates, forecast)] == [True]
    assert document.tokens.sentence.max() == len(document.sentences) - 1


def test_a_sentence_knows_its_speaker():
    document = read()
    found = map(document.speaker_of, document.page.body)
    assert [each and each.speaker for each in found] == ["Maria Okoye", None, "Maria Okoye"]


def test_an_annotation_is_made_once():
    document = read()
    assert document.dates is document.dates


def test_nothing_past_the_depth_is_read():
    document = read(depth=100)
    assert words(document, document.dates) == ["March 5"]


def test_an_empty_text_has_no_annotations():
    document = read("")
    assert document.names == document.dates == document.quantities == document.attributions == []
