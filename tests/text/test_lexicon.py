import re

import pytest

from newsloom.text.lexicon import any_of, word_groups, word_labels, word_set, word_table


def test_a_file_stands_for_all_its_sections():
    sections = ("plain", "implied", "chinese_marks", "seeming")
    assert word_set("negations") == {
        word for each in sections for word in word_set(f"negations.{each}")
    }


def test_a_class_can_be_had_in_one_language():
    assert word_groups("calendar.weekdays", "en")[1] == ("tuesday",)
    assert word_set("speech.according", "zh") == {"据", "根据"}


def test_a_label_names_a_line_and_is_none_of_its_words():
    assert word_table("calendar.short_months")["september"] == ("sep", "sept")
    assert word_labels("calendar.weekdays")["周五"] == "friday"


def test_a_pattern_takes_the_longest_word_and_knows_phrases():
    assert re.match(any_of("negations"), "没有人")[0] == "没有"
    assert re.search(any_of("speech"), "dead, according to police")[0] == "according to"


def test_an_unknown_class_is_an_error():
    with pytest.raises(KeyError):
        word_set("calendar.seasons")
