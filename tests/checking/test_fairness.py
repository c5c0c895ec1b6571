"""What is true, or no claim at all, is not called wrong."""

import pytest

import newsloom as nl
from newsloom.text.quantities import find_quantities

FIRE = "A fire in Leeds killed 4 people and injured 23. Roads were closed."
CRASH = "客车侧翻坠入河中，造成11人当场死亡、4人送医后死亡，26人受伤。"


def corrections(report):
    return [finding.correction for finding in report.findings if finding.correction]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3 1/2 years", 3.5),
        ("a 4-1/2-year term", 4.5),
        ("1¾ hours", 1.75),
        ("$2 1/4 million", 2.25e6),
    ],
)
def test_a_whole_number_and_its_fraction_are_one_figure(text, value):
    assert [quantity.value for quantity in find_quantities(text)] == [value]


def test_a_term_with_a_fraction_is_not_cut_to_whole_years():
    source = ["The broker was sentenced to 3 1/2 years in prison for fraud."]
    assert nl.check("The broker was sentenced to 42 months in prison.", source).is_verified
    assert not nl.check("The broker was sentenced to 3 years in prison.", source).is_verified


@pytest.mark.parametrize(
    ("draft", "source"),
    [
        ("客车侧翻造成15人死亡。", CRASH),
        ("The fire killed or injured 27 people.", FIRE),
        (
            "The bus crash killed 11 people.",
            "In the bus crash, 9 people died at the scene and 2 died in hospital.",
        ),
    ],
)
def test_the_parts_of_a_toll_add_up(draft, source):
    assert nl.check(draft, [source]).verdict == "deduced"


def test_a_wrong_toll_is_not_corrected_to_a_part_of_the_right_one():
    report = nl.check("客车侧翻造成18人死亡。", [CRASH])
    assert report.has_problem
    assert not corrections(report)
    assert "11 + 4 = 15" in report.findings[0].message


@pytest.mark.parametrize(
    "source",
    [
        "The bus crash killed 9 people, and a crash last year killed 2.",
        "The bus crash killed 9 people, including 2 who died in hospital.",
        "The bus crash killed 9 people and injured 2.",
    ],
)
def test_other_tolls_do_not_add_up(source):
    assert not nl.check("The bus crash killed 11 people.", [source]).is_verified


def test_a_figure_that_may_be_a_total_is_left_to_the_reader():
    source = "纪委通报处理结果：6人被免职，8人被警告，3人被诫勉。"
    report = nl.check("纪委通报有14人被免职或警告。", [source])
    assert not report.has_problem
    assert not corrections(report)


@pytest.mark.parametrize(
    "line",
    [
        "By Ada Okafor and Tom Reyes",
        "*By Ada Okafor, Staff Writer*",
        "本报记者 林晓舟 通讯员 何远",
        "（责任编辑：林晓舟）",
        "Background",
        "## Key points",
        "## 背景",
    ],
)
def test_a_byline_or_a_sections_heading_is_no_claim(line):
    report = nl.check(f"{line}\n\nRoads were closed.", [FIRE])
    assert (report.verdict, len(report.sentences)) == ("stated", 1)


@pytest.mark.parametrize(
    "line",
    [
        "# Fire kills 9",
        "## Owner arrested",
        "## Mayor resigns",
        "## Mayor dead",
        "## 店主被捕",
        "By Monday Police had left",
        "记者发现店主已经逃走",
    ],
)
def test_a_headline_is_still_checked(line):
    report = nl.check(f"{line}\n\nRoads were closed.", [FIRE])
    assert (report.is_verified, len(report.sentences)) == (False, 2)


@pytest.mark.parametrize(
    ("draft", "source"),
    [
        (
            "A broker was sentenced to 42 months in prison on Friday for fraud.",
            "A broker was sentenced to 3 1/2 years in prison on Friday for fraud. "
            "His clients had waited 42 months.",
        ),
        (
            "The union's delegates met in Norway on Friday.",
            "The union's delegates met in Bergen on Friday. Norway exports salmon.",
        ),
    ],
)
def test_what_follows_is_no_fault_though_the_source_also_has_it_elsewhere(draft, source):
    assert not nl.check(draft, [source]).has_problem


def test_a_deed_does_not_pass_under_a_bystanders_name():
    source = "警方通报称，赵某刚的邻居表示孙某芳将房东打伤后逃离现场。"
    assert not nl.check("赵某刚将房东打伤后逃离现场。", [source]).is_verified
    assert not nl.check("孙某芳将房东打伤后逃离现场。", [source]).has_problem
