from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.entities import find_entities

PIECES = [
    "Maria Lopez",
    "U.S.",
    " ",
    "\n",
    "\r\n",
    "’s",
    "北京",
    "李明說",
    "İ",
    "𠮷",
    "😀",
    "(",
    "-",
]


def names(text):
    return [(text[name.start : name.end], name.type) for name in find_entities(text)]


def test_english_names_have_their_types():
    assert names("Angela Merkel’s aides met the World Bank in Nairobi on Tuesday.") == [
        ("Angela Merkel", "person"),
        ("World Bank", "organization"),
        ("Nairobi", "location"),
    ]


def test_unknown_names_are_typed_by_their_context():
    assert names(
        "Spokeswoman Tirza Volkenrath said Brimlow Holdings would open in Quillan County."
    ) == [
        ("Tirza Volkenrath", "person"),
        ("Brimlow Holdings", "organization"),
        ("Quillan County", "location"),
    ]


@pytest.mark.parametrize("recase", [str.title, str.upper])
def test_a_headlines_capitals_do_not_make_names(recase):
    found = names(recase("Obama warns Russia over new border rules"))
    assert found == [(recase("Obama"), "person"), (recase("Russia"), "location")]


def test_a_dateline_is_a_place_and_a_ticker_is_nothing():
    assert names("CHICAGO (Reuters) - Boeing ( BA.N ) raised its forecast.") == [
        ("CHICAGO", "location"),
        ("Reuters", "organization"),
        ("Boeing", "organization"),
    ]


def test_chinese_names_have_their_types():
    assert names("教授王建华昨天在杭州参观了浙江大学。") == [
        ("王建华", "person"),
        ("杭州", "location"),
        ("浙江大学", "organization"),
    ]


def test_a_latin_name_is_found_in_chinese():
    assert names("他说Maria Lopez将访问上海。") == [("Maria Lopez", "person"), ("上海", "location")]


def test_traditional_script_gives_the_same_places():
    simplified = find_entities("联合国官员陈国华访问了广东省。")
    assert len(simplified) == 3
    assert find_entities("聯合國官員陳國華訪問了廣東省。") == simplified


def test_each_line_is_read_in_its_own_language():
    assert names("他昨天抵达上海。\nShe flew to Paris.") == [
        ("上海", "location"),
        ("Paris", "location"),
    ]


def test_other_languages_follow_their_capitals():
    found = names("Selon le ministre, Claire Dubois est arrivée dans la ville de Lyon.")
    assert [name for name, _ in found] == ["Claire Dubois", "Lyon"]


def test_a_long_text_is_tagged_to_its_end():
    assert names("Envoys met Maria Lopez in Oslo. " * 1500) == 1500 * [
        ("Maria Lopez", "person"),
        ("Oslo", "location"),
    ]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_names_are_ordered_slices_without_space_around_them(text):
    found = find_entities(text)
    assert all(0 <= name.start < name.end <= len(text) for name in found)
    assert all(first.end <= second.start for first, second in pairwise(found))
    assert all(name == name.strip() for name, _ in names(text))
