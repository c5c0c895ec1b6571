import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import BertTokenizer

from newsloom.extracts.budget import Budget
from newsloom.models import Article
from newsloom.neural.generating import fit_budget
from newsloom.neural.pretrained import PretrainedVocabulary
from newsloom.neural.sources import body_candidates, read_source
from newsloom.neural.spelling import spell
from newsloom.neural.vocabulary import Vocabulary, commonest_words, split_tokens

VOCABULARY = Vocabulary(commonest_words(["rain fell ."], 16))


def read(articles, limit, **options):
    return read_source(body_candidates([articles], limit)[0], VOCABULARY, limit, **options)


def test_tokens_are_words_numbers_clitics_and_single_chinese_characters():
    assert split_tokens("The U.S. won't pay $1,200.50 給臺灣。") == (
        ["the", "u.s.", "won", "'t", "pay", "$", "1,200.50", "给", "台", "湾", "。"]
    )


def test_an_unseen_word_gets_an_id_of_its_own_and_comes_back():
    source = read([Article("Rain fell on Oslo.")], 16)
    [sentence] = source.sentences
    assert sentence.ids[2:4] == [len(VOCABULARY), len(VOCABULARY) + 1]
    assert VOCABULARY.decode(sentence.ids, source.unseen) == ["rain", "fell", "on", "oslo", "."]


def test_word_pieces_come_back_as_whole_tokens():
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "i", "##phone", *"\"'s3.5涨"]
    ids = {word: index for index, word in enumerate(words)}
    vocabulary = PretrainedVocabulary(BertTokenizer(ids, do_lower_case=False))
    text = "“iPhone’s 涨3.5”"
    assert vocabulary.decode(vocabulary.encode(vocabulary.split(text), {}), {}) == split_tokens(
        text
    )


def test_what_a_short_article_leaves_goes_to_the_long_ones():
    source = read([Article("rain " * size) for size in (100, 1000, 1000)], 500)
    assert [len(sentence.ids) for sentence in source.sentences] == [100, 200, 200]


def test_a_headline_is_read_only_where_there_is_no_text():
    source = read([Article("Rain fell.", "Storm hits"), Article("", "Roads close")], 100)
    assert [sentence.text for sentence in source.sentences] == ["Rain fell.", "Roads close"]


def test_a_long_storyline_is_sampled_from_its_start_to_its_end():
    source = read([Article(f"Report {number} came.") for number in range(200)], 500)
    assert len(source.sentences) == 10
    assert (source.sentences[0].origin, source.sentences[-1].origin) == (0, 199)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("ab .\n雨。", max_size=80), max_size=5), st.integers(16, 40), st.booleans())
def test_a_source_keeps_to_its_limit_and_has_no_empty_sentence(texts, limit, marked):
    source = read([Article("Rain fell."), *map(Article, texts)], limit, marked=marked)
    assert sum(len(sentence.ids) for sentence in source.sentences) <= limit
    assert min(len(sentence.ids) for sentence in source.sentences) > marked


@pytest.mark.parametrize(
    "sentence",
    [
        "NATO's chief said, \"We won't pay $1,200 (or 5%) to the U.S. Navy.\"",
        "iPhone sales rose in Saint-Denis.",
        "颱風“海葵”登陸，iPhone 15停售3.5天。",
    ],
)
def test_a_copied_sentence_is_spelled_as_in_the_source(sentence):
    assert spell(split_tokens(sentence), [sentence]) == sentence


def test_new_sentences_get_capitals_spaces_and_the_sources_names():
    tokens = split_tokens("""then mcquill won , he said . " it's late . " we left .""")
    expected = """Then McQuill won, he said. "It's late." We left."""
    assert spell(tokens, ["The prize went to McQuill."]) == expected


def test_an_unclosed_quotation_does_not_upset_the_next():
    tokens = split_tokens('" go on . it is " late , " he said .')
    assert spell(tokens, []) == '"Go on. It is "late," he said.'


def test_new_chinese_text_gets_full_width_marks():
    assert spell(split_tokens('他说:"好",就走了。'), []) == "他说：“好”，就走了。"


def test_a_sentence_longer_than_the_budget_is_cut_at_a_word():
    sentences = ["Rain fell all day.", "Roads closed."]
    assert fit_budget(sentences, Budget(words=5)) == ["Rain fell all day."]
    assert fit_budget(sentences, Budget(chars=12)) == ["Rain fell…"]
    assert fit_budget(sentences, Budget(chars=2)) == []
