import random

import pytest

from newsloom.text.ngrams import NgramIndex, class_keys, index_grams, is_content
from newsloom.text.tagging import segment, tagged
from newsloom.text.tokenizer import scan, tokenize
from newsloom.text.tokens import stem, words


def keys(text):
    return tokenize([text]).key.tolist()


@pytest.mark.parametrize(
    "forms",
    [
        "kill kills killed Killing",
        "investigation investigations investigated",
        "internationalization internationalizations",
        "José Jose JOSÉ",
        "1,200 1200 １２００",
        "Protestant Protestants",
        "臺 台",
    ],
)
def test_forms_of_a_word_share_a_key(forms):
    assert len(set(keys(forms))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        "constitution constituency",
        "Boeing BoE",
        "Harding hard",
        "Protestant protest",
        "police policy",
        "transportation transposition",
        "electroencephalogram electroencephalon",
        "3.5 35",
        "서울 서민",
    ],
)
def test_different_words_have_different_stems_and_keys(pair):
    assert len(set(keys(pair))) == 2
    assert len({stem(word) for word in words(pair)}) == 2


def test_keys_never_change():
    assert keys("floods constitution 洪") == [0x646F6F6C66, 0xB223C793C88D3463, 0x5006D2A00000000]


def test_many_at_once_are_cut_and_stemmed_as_one_at_a_time():
    chance = random.Random(1)
    pieces = ["1", "20", ".", ",", " ", "a", "Bn", "ing", "é", "-", "'s", "nationalis", "\n"]
    texts = ["".join(chance.choices(pieces, k=chance.randrange(14))) for _ in range(2000)]
    tokens = tokenize(texts)
    found, by_word = [[] for _ in texts], {}
    for row, start, end, key in zip(tokens.sentence, *tokens.offsets(), tokens.key, strict=True):
        found[row].append(word := texts[row][start:end].lower())
        assert by_word.setdefault(word, key) == key
    assert found == [words(text) for text in texts]
    assert all(keys(word) == [key] for word, key in by_word.items())


def test_a_scan_gives_the_tokens_places():
    found, _ = scan(["“臺A”", "b 1.5"])
    assert [part.tolist() for part in found.offsets()] == [[1, 2, 0, 2], [2, 3, 1, 5]]


def test_no_text_gives_no_tokens():
    assert len(tokenize([])) == len(tokenize(["", "…\ud83d"])) == 0
    assert index_grams([""]).lengths.tolist() == [0]


def test_stop_words_are_not_content_in_either_script():
    assert is_content(tokenize(["The flood 的 洪"]).key).tolist() == [False, True, False, True]


def test_a_word_class_has_keys():
    assert keys("Fridays")[0] in class_keys("calendar.weekdays")


def test_overlap_counts_runs_within_a_sentence():
    index = NgramIndex(tokenize(["The dam broke", "Rivers rose fast"]))
    claims = tokenize(["dams broke rivers", "river rose fast", "rain", ""])
    assert index.precision(claims, 2).tolist() == [0.5, 1, 1, 1]
    assert index.precision(claims, 1).tolist() == [1, 1, 0, 1]
    assert not NgramIndex(tokenize([])).holds(claims, 3).any()


def test_chinese_words_add_up_to_the_text_even_with_half_an_emoji():
    text = "台风\ud83d登陆福建。"
    assert sum(map(len, segment(text))) == len(text)
    assert ("福建", "ns") in tagged(text)
