import pytest

from newsloom.text.quantities import (
    counted_thing,
    figures,
    find_quantities,
    find_tolls,
    may_be_money,
    tolls,
)


@pytest.mark.parametrize(
    ("text", "value"),
    [("每吨三元五角。", 3.5), ("3块5一斤", 3.5), ("十二元八角五分", 12.85), ("五毛钱", 0.5)],
)
def test_yuan_and_change_are_one_sum(text, value):
    found = find_quantities(text)[0]
    assert (found.value, found.unit) == (value, "CNY")


def test_a_price_in_yuan_and_change_keeps_its_rate():
    assert find_quantities("水价为每吨三元五角。")[0].per == "tonne"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("青禾药业六千万收购南溪制药。", True),
        ("It paid 60 million for the plant.", True),
        ("六千万游客到访。", False),
        ("It sold 60 million phones.", False),
    ],
)
def test_a_large_figure_without_a_noun_may_be_money(text, expected):
    assert may_be_money(text, find_quantities(text)[0]) is expected


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("The bank must hand over $1.2 billion.", "exact"),
        ("They are in a dispute over $3 million.", "exact"),
        ("The bank paid over $1.2 billion.", "over"),
        ("Over 300 came.", "over"),
    ],
)
def test_over_is_a_hedge_only_where_it_means_more_than(text, bound):
    assert find_quantities(text)[0].bound == bound


def test_figures_with_one_value_and_different_units_measure_different_things():
    assert figures("气温40摄氏度，等了40分钟") == (
        ("temperature degC", 40),
        ("duration minute", 40),
    )


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("40 flooded homes in the valley", "homes"),
        ("12 police officers were hurt", "officers"),
        ("two Halden Motors traders left", "traders"),
        ("two Americans were held", "americans"),
        ("three people died", "people"),
        ("300 of its workers", "workers"),
        ("it rose to 40 on Monday", ""),
        ("40间受损房屋", "房屋"),
        ("12名消防员赶到", "消防员"),
    ],
)
def test_a_count_knows_what_it_counts(text, thing):
    assert counted_thing(text, find_quantities(text)[0]) == thing


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The blast killed at least 12 people and injured forty.", {"dead": 12, "injured": 40}),
        ("Three people were killed and 1,200 are missing.", {"dead": 3, "missing": 1200}),
        ("The death toll from the 2031 quake has risen to 85.", {"dead": 85}),
        ("One person was killed and another five were hurt.", {"dead": 1, "injured": 5}),
        ("Nine people, including two children, were killed.", {"dead": 9}),
        ("Two gunmen killed 14 worshippers.", {"dead": 14}),
        ("A 19-year-old man was killed at 5 p.m. and no one was injured.", {}),
        ("Jo Lee, 34, died on March 4.", {}),
        ("Two more people died.", {}),
        ("事故造成3人死亡、十二人受伤。", {"dead": 3, "injured": 12}),
        ("现场发现两名失联人员。", {}),
        ("另有25人失联。", {"missing": 25}),
        ("事故致2死5伤。", {"dead": 2, "injured": 5}),
        ("遇难人数已上升至21人。", {"dead": 21}),
        ("事故造成38人伤亡，其中31人死亡。", {}),
    ],
)
def test_a_whole_toll_is_read_with_its_outcome(sentence, expected):
    assert tolls(sentence) == expected


def test_a_toll_says_whom_it_counts_and_whether_it_is_a_part_or_background():
    found = find_tolls("Last year a raid killed 30 people, including four soldiers.")
    assert [(t.quantity.value, t.outcome, t.group, t.partial, t.earlier) for t in found] == [
        (30, "dead", "", False, True),
        (4, "dead", "soldiers", True, True),
    ]
