"""False sentences that once passed, and true ones that once failed, against news-length sources."""

import random

import pytest

from newsloom.checking import check
from newsloom.models import Article

BANK = Article(
    title="Corvane Bank to pay $13 billion in mortgage settlement",
    date="2024-11-19",
    text="""WASHINGTON (Wire) - Corvane Bank agreed on Tuesday to pay the U.S. government $13 \
billion to settle claims that it overstated the quality of the mortgages it sold to investors.
"No firm, however profitable, is above the law," Attorney General Miles Okafor said. He added \
that the settlement does not shield the bank's employees from criminal charges.
Chief Executive Dana Whitlock said she was pleased to have concluded the agreement. The bank may \
also face a separate inquiry in California, according to two people familiar with the matter.
Corvane lost $380 million in the third quarter, its first loss in nine years. Its rival Halden \
Brothers reported a profit of $1.5 billion for the same period.
Shares of Corvane jumped 6 percent in New York, while Halden's were little changed.
About $4 billion of the total will go to homeowners, many of them in Detroit. An independent \
monitor will oversee the payments, which must be finished by the end of 2027.""",
)
AIRLINES = Article(
    title="Airlines to give up slots in merger deal",
    date="2024-11-12",
    text="""Norland Air and Pacifica agreed on Tuesday to give up slots at two crowded airports \
in return for approval of their merger, ending a three-month fight with the Justice Department.
The airlines will give up 52 slot pairs at Reagan National and 17 slot pairs at LaGuardia. They \
will also surrender 2 gates each in Boston, Chicago and Dallas.
The 104 slots at Reagan National will be sold to low-cost carriers. Skylark will get 16 of the \
slots, which it already leases.
Norland shares jumped 26 percent after the announcement. Analysts said that Meridian, the largest \
carrier, had lobbied against the terms and would now face a stronger competitor.
"This is very good news for our customers," Norland Chief Executive Tom Arden said. The merger is \
expected to close in December, once a bankruptcy judge has approved it.""",
)
CRASH = Article(
    title="南昌一工地塔吊倒塌致2死7伤",
    date="2024-05-09",
    text="""5月8日下午，南昌市一处在建工地发生塔吊倒塌事故，造成2人死亡、7人受伤。伤者已被送往市第一医院救治，\
目前生命体征平稳。市应急管理局副局长邵文澜介绍，现场共出动消防车22辆、救援人员130名，搜救工作于当晚结束。\
据了解，该项目由合肥一家建筑公司承建，原计划明年竣工。附近居民王先生说，事发时他听到一声巨响，随后看到大量烟尘。\
初步调查显示，事故可能与连日大风有关。南昌市住建局已要求全市在建工地停工检查，并成立调查组查明事故原因。\
律师覃海峤表示，施工单位如果存在违规操作，相关负责人将被追究刑事责任。""",
)
CHARGE = "Prosecutors charged Corwin Haldane with manslaughter on Friday."


def report(draft, *sources):
    return check(
        draft, [Article(s, date="2024-05-11") if isinstance(s, str) else s for s in sources]
    )


@pytest.mark.parametrize(
    ("draft", "source", "verdict"),
    [
        (CHARGE.replace("manslaughter", "murder"), CHARGE, "contradicted"),
        ("Corwin Haldane was acquitted of manslaughter on Friday.", CHARGE, "contradicted"),
        ("Prosecutors cleared Corwin Haldane of manslaughter on Friday.", CHARGE, "cannot_tell"),
        (
            "The council approved the new bridge.",
            "The council postponed the new bridge.",
            "contradicted",
        ),
        ("Norland bought Pacifica in March.", "Norland sued Pacifica in March.", "contradicted"),
        ("检方以杀人罪起诉了郝桂。", "检方以诈骗罪起诉了郝桂。", "cannot_tell"),
    ],
)
def test_one_changed_word_never_passes(draft, source, verdict):
    assert report(draft, source).verdict == verdict


@pytest.mark.parametrize(
    ("draft", "source", "verdict"),
    [
        ("The U.S. government agreed to pay Corvane Bank $13 billion.", BANK, "cannot_tell"),
        (
            '"No firm, however profitable, is above the law," Dana Whitlock said.',
            BANK,
            "contradicted",
        ),
        ("The bank will also face a separate inquiry in California.", BANK, "cannot_tell"),
        ("Halden Brothers lost $380 million in the third quarter.", BANK, "contradicted"),
        ("Meridian shares jumped 26 percent.", AIRLINES, "contradicted"),
        ("合肥一处在建工地发生塔吊倒塌事故。", CRASH, "contradicted"),
        ("覃海峤介绍，现场共出动消防车22辆。", CRASH, "contradicted"),
        ("初步调查确认，事故与连日大风有关。", CRASH, "contradicted"),
    ],
)
def test_a_name_or_a_word_counts_only_in_its_role(draft, source, verdict):
    assert report(draft, source).verdict == verdict


@pytest.mark.parametrize(
    ("draft", "source", "correction"),
    [
        ("The airlines will give up 71 slot pairs at LaGuardia.", AIRLINES, "17"),
        ("The airlines will give up 69 slot pairs at LaGuardia.", AIRLINES, "17"),
        ("塔吊倒塌事故造成9人受伤。", CRASH, "7人"),
        ("Skylark will get 26 of the slots.", AIRLINES, "16"),
    ],
)
def test_a_wrong_figure_is_no_sum_and_its_correction_is_of_the_same_thing(
    draft, source, correction
):
    checked = report(draft, source)
    assert checked.verdict == "contradicted"
    assert [each.correction for each in checked.findings if each.correction] == [correction]


def test_no_wrong_count_is_deduced_from_the_others():
    for wrong in random.Random(3).sample(sorted(set(range(3, 180)) - {17}), 40):
        draft = f"The airlines will give up {wrong} slot pairs at LaGuardia."
        assert not report(draft, AIRLINES).is_verified, draft


@pytest.mark.parametrize(
    ("draft", "source", "step"),
    [
        ("共1800人到场。", "上午有300人到场，下午又有1500人到场。", "300 + 1,500 = 1,800"),
        (
            "警方共抓获1476名嫌疑人。",
            "警方在第一次行动中抓获嫌疑人1207名。随后的行动又抓获269名。",
            "1,207 + 269 = 1,476",
        ),
        (
            "Sales rose nearly 16 percent.",
            "Sales rose 15.95 percent.",
            "15.95 percent is nearly 16 percent",
        ),
        ("The airlines will give up 69 slot pairs in total.", AIRLINES, "52 + 17 = 69"),
        ("塔吊倒塌事故共造成9人伤亡。", CRASH, "2 + 7 = 9"),
    ],
)
def test_a_sum_of_like_figures_that_the_claim_names_is_deduced(draft, source, step):
    checked = report(draft, source)
    assert (checked.verdict, checked.findings[0].steps) == ("deduced", (step,))


@pytest.mark.parametrize(
    ("draft", "source", "verdict"),
    [
        ("警方捣毁了一个诈骗团伙。", "警方打掉了一个诈骗团伙。", "cannot_tell"),
        ("邵文澜在南昌同覃海峤见了面。", "邵文澜在南昌会见覃海峤。", "cannot_tell"),
        ("缅方移交了41名嫌疑人。", "缅甸警方移交了41名嫌疑人。", "stated"),
        ("他两次前往杭州。", "他先后2次前往杭州。", "stated"),
        ("他数次前往杭州。", "他多次前往杭州。", "cannot_tell"),
        ("The vote was won by Jose\u0301 Nu\u0301n\u0303ez.", "José Núñez won the vote.", "stated"),
    ],
)
def test_a_plain_rewording_is_no_problem(draft, source, verdict):
    assert report(draft, source).verdict == verdict


def test_a_long_sentence_joined_from_distant_parts_is_to_be_read():
    draft = (
        "Corvane Bank agreed to pay $13 billion to settle claims over mortgages in Detroit,"
        " which an independent monitor will oversee with Attorney General Miles Okafor."
    )
    assert report(draft, BANK).verdict == "cannot_tell"


def test_a_paragraph_is_scored_by_how_much_of_it_is_false():
    true = [
        "Corvane Bank will pay the government $13 billion to settle claims over its mortgages.",
        "Attorney General Miles Okafor said that no firm is above the law.",
        "The bank may face another inquiry in California.",
        "Corvane had a third-quarter loss of $380 million.",
        "Its shares rose 6 percent in New York.",
        "Homeowners will get about $4 billion.",
    ]
    one = [*true[:-1], "Homeowners will get about $9 billion."]
    two = [true[0].replace("Corvane Bank", "Halden Brothers"), *one[1:]]
    scores = [report(" ".join(draft), BANK).score for draft in (true, one, two)]
    assert scores[0] - 0.25 > scores[1] > scores[2] > 0.01


@pytest.mark.parametrize(
    ("draft", "is_flagged"),
    [
        (
            "Corvane Bank agreed on Tuesday to pay the quality of the third quarter,"
            " its first loss.",
            True,
        ),
        (
            "Chief Executive Dana Whitlock said she was pleased to the bank's employees"
            " in Detroit.",
            False,
        ),
        ("Shares of Corvane jumped 6 percent in the mortgages it sold to the end of 2027.", False),
    ],
)
def test_stretches_spliced_into_nonsense_never_pass(draft, is_flagged):
    checked = report(draft, BANK)
    assert (checked.is_verified, checked.has_problem) == (False, is_flagged)


@pytest.mark.parametrize(
    ("draft", "source", "verdict"),
    [
        (
            "Shareholders sued Norland on Monday.",
            "Norland sued shareholders on Monday.",
            "cannot_tell",
        ),
        (
            "The tenants apologised to Ada Voss.",
            "Ada Voss apologised to the tenants.",
            "cannot_tell",
        ),
        ("租户代表向邵文澜表达了歉意。", "会上，邵文澜向租户代表表达歉意。", "cannot_tell"),
        ("Norland was sued by shareholders.", "Shareholders sued Norland on Monday.", "stated"),
    ],
)
def test_a_name_and_an_unnamed_party_cannot_change_places(draft, source, verdict):
    assert report(draft, source).verdict == verdict
