import random

import pytest

from newsloom.text.names.matching import full_name, match_names


@pytest.mark.parametrize(
    ("one", "other", "match"),
    [
        ("José Núñez", "Jose\u0301 Nunez's", "same"),
        ("President Amara Okoye", "AMARA OKOYE", "same"),
        ("Halden Motors Inc.", "Halden Motors", "same"),
        ("U.N.", "the United Nations", "same"),
        ("臺灣大學", "台湾大学", "same"),
        ("Okoye", "Amara Okoye", "part"),
        ("Ms. Okoye", "Amara N. Okoye", "part"),
        ("A. Okoye", "Amara Ngozi Okoye", "part"),
        ("Halden", "Halden Motor Works", "part"),
        ("拜登", "乔·拜登", "part"),
        ("王女士", "王晓岚", "part"),
        ("青禾药业", "青禾药业股份有限公司", "part"),
        ("ECB", "European Central Bank", "acronym"),
        ("FDA", "U.S. Food and Drug Administration", "acronym"),
        ("BoE", "Bank of England", "acronym"),
        ("发改委", "国家发展和改革委员会", "abbreviation"),
        ("北大", "北京大学", "abbreviation"),
        ("央行", "中国人民银行", "abbreviation"),
        ("Spanish", "Spain", "place"),
        ("缅方", "缅甸", "place"),
        ("美方", "美国", "place"),
        ("浙江省", "Zhejiang", "place"),
        ("Amara Okoye", "Chidi Okoye", None),
        ("Tom Hale", "Tom Hale Jr.", None),
        ("Boeing", "BoE", None),
        ("China", "China Mobile", None),
        ("Sudan", "South Sudan", None),
        ("Bank", "Bank of America", None),
        ("Senate", "Senate Finance Committee", None),
        ("北大", "东北大学", None),
        ("北京", "北京大学", None),
        ("王女士", "王先生", None),
        ("李明", "李明华", None),
        ("", "Okoye", None),
    ],
)
def test_two_spellings_match_in_either_order(one, other, match):
    assert match_names(one, other) == match_names(other, one) == match


def test_a_name_in_pinyin_matches_with_its_surname_first_or_last():
    pinyin = {"李强": "liqiang"}.get
    found = [match_names(n, "李强", pinyin=pinyin) for n in ("Li Qiang", "Qiang Li", "Li Wei")]
    assert found == ["pinyin", "pinyin", None]


def test_a_surname_gives_its_full_name_unless_two_people_have_it():
    assert full_name("Okoye", ["Lagos", "Amara Okoye", "Amara N. Okoye"]) == "Amara N. Okoye"
    assert full_name("Okoye", ["Amara Okoye", "Chidi Okoye"]) is None


def test_odd_spellings_never_raise():
    chance = random.Random(2)
    pieces = ["the ", "US", "Mr.", " ", ".", "&", "Jr", "'s", "方", "·", "公司", "(", "A", "of "]
    for _ in range(2000):
        one, other = ("".join(chance.choices(pieces, k=chance.randrange(4))) for _ in range(2))
        assert match_names(one, one) in ("same", None)
        match_names(one, other)
