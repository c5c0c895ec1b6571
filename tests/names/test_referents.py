import re

import pytest

from newsloom.models import Elements, Entity
from newsloom.text.elements import combine_elements
from newsloom.text.names.keys import spelling_key
from newsloom.text.names.reading import Reading
from newsloom.text.names.referents import find_referents

_KINDS = {"P": "person", "O": "organization", "L": "location"}


def resolve(marked, rest=""):
    """Each name with its number of mentions, for an opening tagged as in "[P Ann Lee]"."""
    opening, found = "", []
    for plain, kind, name in re.findall(r"([^[]*)(?:\[(.) ([^]]*)\])?", marked):
        start = len(opening) + len(plain)
        opening += plain + name
        found += [Entity(start, len(opening), _KINDS[kind])] if name else []
    reading = Reading(opening, opening.index("\n"), rest, opening + rest)
    return {each.name: len(each.spans) for each in find_referents(reading, found)}


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("[P Lee] quits\n[P Ann Lee] quit. [P Lee] left.", {"Ann Lee": 3}),
        ("[O NRB] acts\nThe [O National Rail Board] met.", {"National Rail Board": 2}),
        ("[O BanVal] gains\n[O Banque Valdora] gained.", {"Banque Valdora": 2}),
        ("Target falls\n[O Target Corp] fell.", {"Target": 2}),
        ("[L Tessmoor] Mutual falls\n[O Tessmoor Mutual] fell.", {"Tessmoor Mutual": 2}),
        ("Fund sued\n[P Corwin A]. [P Haldane] was sued.", {"Corwin A. Haldane": 1}),
        ("Seat\n[P Ann Lee]-[P Ruiz] won.", {"Ann Lee-Ruiz": 1}),
        ("BW recalls cars\n[O Brimlow Werke] did.", {"Brimlow Werke": 2}),
        ("Sale\n[O Brimlow BRIM].[O UL] was sold.", {"Brimlow": 1}),
        ("[P 洛佩斯]访华\n总统[P 玛丽亚·洛佩斯]抵达。", {"玛丽亚·洛佩斯": 2}),
        ("访华\n[P 洛佩斯]抵达。总统[P 玛丽亚·洛佩斯]表示满意。", {"玛丽亚·洛佩斯": 2}),
        ("庭审\n[P 洛佩斯]之子[P 胡安·洛佩斯]出庭。", {"洛佩斯": 1, "胡安·洛佩斯": 1}),
        ("庭审\n[P 胡安·洛佩斯]出庭。胡安说[P 洛佩斯]不知情。", {"洛佩斯": 1, "胡安·洛佩斯": 1}),
        (
            "Visit\n[P Park Min]-seo met the [P Ann Lee]-led team.",
            {"Park Min-seo": 1, "Ann Lee": 1},
        ),
        ("[O Anchor] falls\n[O Royal Tessmoor Anchor Plc] fell.", {"Royal Tessmoor Anchor": 2}),
        (
            "[O Rail Board] acts\nThe [O United States Rail Board] met.",
            {"United States Rail Board": 2},
        ),
        ("[O 东大]招生\n[O 东澜大学]发布简章。", {"东澜大学": 2}),
        ("战事\n[L 喀土]穆传出炮声。", {"喀土穆": 1}),
        ("通报\n[P 张某]与[P 李某某]、[P 王先生]被传唤。", {}),
    ],
)
def test_an_article_names_each_thing_once_and_in_full(marked, names):
    assert resolve(marked) == names


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("Plant\n[O Brimlow] opened the [O Brimlow Design Center].", 2),
        ("Visit\nPresident [P Lee] came with [P Ivy Lee].", 2),
        ("Vote\nThe [O White House] urged the [O House] to act.", 2),
        ("Deal\n[O China Mobile] grew, and so did [L China].", 2),
        ("Trial\n[P Ann Lee] and [P Tom Lee] were tried.", 2),
        ("Heir\n[P Tom Lee Jr] praised [P Tom Lee].", 2),
        ("利率\n[O 中国人民银行]约谈[O 中国银行]。", 2),
        ("通报\n[O 公安部刑侦局]向[O 公安部]报告。", 2),
    ],
)
def test_names_that_only_look_alike_stay_apart(marked, names):
    assert len(resolve(marked)) == names


def test_a_headlines_surname_finds_its_full_name_after_the_opening():
    assert resolve("[P Lee] quits\nA minister quit.", " It was Sarah Lee.") == {"Sarah Lee": 1}


@pytest.mark.parametrize(
    "spellings",
    [
        ("J.P. Brimlow", "JPBrimlow", "JP Brimlow Inc.", "jp brimlow & co"),
        ("海森銀行", "海森银行股份有限公司"),
        ("U.N. Security Council", "United Nations Security Council"),
        ("Société Valdora", "Societe Valdora's"),
    ],
)
def test_spellings_that_differ_in_marks_case_or_script_share_a_key(spellings):
    assert len(set(map(spelling_key, spellings))) == 1


def test_a_group_does_not_call_a_firm_by_its_fan_club():
    members = [Elements(organizations=("Brimlow",))] * 3
    members.append(Elements(organizations=("Brimlow Motors Club",)))
    assert combine_elements(members).organizations[0] == "Brimlow"


def test_a_group_gives_a_surname_to_neither_of_two_bearers():
    members = [Elements(persons=(name,)) for name in ("Ann Lee", "Ann Lee", "Tom Lee", "Lee")]
    assert set(combine_elements(members).persons) == {"Ann Lee", "Tom Lee", "Lee"}
    assert combine_elements(members[:2] + members[3:]).persons == ("Ann Lee",)
