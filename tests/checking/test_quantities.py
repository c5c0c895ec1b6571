import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.places import find_places
from newsloom.text.quantities import find_quantities
from newsloom.text.quantities.units import UNITS, convert, unit_name


@pytest.mark.parametrize(
    ("text", "value", "unit", "bound"),
    [
        ("three hundred and twenty-five", 325, "", "exact"),
        ("nearly $1.2 billion", 1.2e9, "USD", "nearly"),
        ("£5m", 5e6, "GBP", "exact"),
        ("half a million euros", 5e5, "EUR", "exact"),
        ("two and a half hours", 2.5, "hour", "exact"),
        ("three-fifths", 60, "percent", "exact"),
        ("1.2万亿元", 1.2e12, "CNY", "exact"),
        ("1亿2000万", 1.2e8, "", "exact"),
        ("30多万元", 3e5, "CNY", "over"),
        ("四千克", 4, "kilogram", "exact"),
        ("百分之二十", 20, "percent", "exact"),
        ("约六成", 60, "percent", "about"),
        ("１２畝", 12, "chinese_mu", "exact"),
    ],
)
def test_a_quantity_is_read_whole(text, value, unit, bound):
    (found,) = find_quantities(text)
    assert (found.start, found.end, found.unit, found.bound) == (0, len(text), unit, bound)
    assert found.value == pytest.approx(value)


@pytest.mark.parametrize("text", ["no one", "一家医院", "三亚", "十分重要", "千万不要", "G7"])
def test_numerals_inside_words_are_not_quantities(text):
    assert find_quantities(text) == []


def test_a_range_shares_its_unit_and_scale():
    assert [(q.value, q.unit) for q in find_quantities("3 to 5 million euros")] == [
        (3e6, "EUR"),
        (5e6, "EUR"),
    ]


def test_every_unit_has_a_name_and_converts_within_its_kind():
    first = {}
    for kind, unit in UNITS.values():
        assert unit_name(unit, chinese=False).strip()
        assert kind == "money" or convert(100, unit, first.setdefault(kind, unit)) > 0
    assert convert(15, "chinese_mu", "hectare") == pytest.approx(1)
    assert convert(2, "jin", "kilogram") == pytest.approx(1)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**12))
def test_digits_with_separators_keep_their_value(number):
    assert [q.value for q in find_quantities(f"It drew {number:,} visitors.")] == [number]


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        ("浙江省", "Hangzhou", True),
        ("the Netherlands", "鹿特丹", True),
        ("Ohio", "Pittsburgh", False),
        ("湖南", "武汉市", False),
    ],
)
def test_places_nest_across_languages(outer, inner, expected):
    assert find_places(outer)[0].contains(find_places(inner)[0]) is expected
