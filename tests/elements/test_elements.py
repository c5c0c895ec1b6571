import subprocess
import sys
from dataclasses import astuple

from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.models import Elements
from newsloom.text.elements import combine_elements, extract_elements

WIRE = """By Dana Whitlock
LONDON (Reuters) - President Barack Obama urged Boeing Co ( BA.N ) on Monday to end a strike in
Seattle, saying that the strike would push up interest rates in the U.S. and hurt exports.
Obama's advisers said the United States could not afford higher interest rates.
"""


def test_aliases_fold_into_one_name_and_credits_are_left_out():
    found = extract_elements("UPDATE 2-Obama urges end to Boeing strike - Daily Bugle", WIRE)
    assert found.persons == ("Barack Obama",)
    assert found.organizations == ("Boeing",)
    assert set(found.locations) == {"Seattle", "United States"}


def test_keywords_are_nouns_and_phrases_as_written():
    keywords = extract_elements("Obama urges end to Boeing strike", WIRE).keywords
    assert set(keywords[:2]) == {"strike", "interest rates"}
    assert not {"monday", "urged", "obama", "rates"} & set(keywords)


def test_a_short_chinese_sentence_has_keywords():
    assert set(extract_elements("", "今天央行宣布降息").keywords) == {"央行", "降息"}


def test_traditional_script_is_shown_as_written():
    found = extract_elements("颱風登陸廣東", "颱風昨天在廣東省登陸，多個航班取消。")
    assert found.locations == ("廣東省",)
    assert {"颱風", "航班"} <= set(found.keywords)


def test_chinese_credits_are_left_out():
    text = "新华社北京3月4日电（记者李晓明）据路透社报道，市长王建华在成都视察了地铁工程。"
    found = extract_elements("", text)
    assert (found.persons, found.locations, found.organizations) == (("王建华",), ("成都",), ())


def test_a_group_lists_first_what_most_members_list():
    found = combine_elements(
        [
            Elements(persons=("Ann Lee", "Obama"), keywords=("tax", "tariffs")),
            Elements(persons=("Barack Obama",), keywords=("tariff",)),
        ]
    )
    assert found == Elements(persons=("Barack Obama", "Ann Lee"), keywords=("tariff", "tax"))


def test_a_place_is_not_an_alias_of_a_company():
    one = Elements(locations=("China",), organizations=("China Mobile",))
    assert combine_elements([one, one]) == one


def test_nothing_gives_no_elements():
    assert extract_elements("", "") == combine_elements([]) == Elements()


def test_combining_loads_no_numpy():
    code = (
        "import sys; from newsloom.text.elements import Elements, combine_elements;"
        "combine_elements([Elements(persons=('Ann Lee',))] * 2); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.text(max_size=30),
    st.text(max_size=60),
    st.sampled_from(["", WIRE * 9, "台风登陆福建。" * 50]),
)
def test_lists_are_short_and_hold_no_blank_or_repeat(title, start, rest):
    for items in astuple(extract_elements(title, start + rest)):
        assert len(set(items)) == len(items) <= 8
        assert all(item.strip() for item in items)
