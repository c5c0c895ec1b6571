import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.language import detect_language
from newsloom.text.tokens import count_words, fold, squeeze, terms, words


def test_traditional_and_full_width_match_simplified():
    assert words("颱風登陸，ＧＤＰ下降３％") == words("台风登陆,GDP下降3%")


def test_terms_are_stems_without_stopwords():
    assert terms("The ports were closing at 3.5 km") == ["port", "close", "3.5", "km"]


def test_chinese_characters_count_as_words():
    assert count_words("GDP 增长，很快。") == 5
    assert count_words("It's well-known.") == 2


def test_squeeze_adds_no_space_inside_chinese():
    assert squeeze("台风\n登陆 and\n  left") == "台风登陆 and left"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Los Angeles port shuts", "en"),
        ("苹果发布iPhone 15 Pro Max", "zh"),
        ("The word 台风 means typhoon in the Chinese press.", "en"),
        ("Le port est fermé pour les navires dans la nuit", "fr"),
        ("台風が九州に上陸しました", "ja"),
        ("Порт закрыт", "ru"),
    ],
)
def test_detects_language(text, lang):
    assert detect_language(text) == lang


def test_a_long_text_folds_as_its_characters_do():
    text = "臺灣“Ａ”İ\x00É\ud83d😀" * 40
    assert fold(text) == "".join(map(fold, text))
