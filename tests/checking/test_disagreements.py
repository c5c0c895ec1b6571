import subprocess
import sys

import pytest

from newsloom.checking import disagreements
from newsloom.models import Article


def figures(*texts):
    found = disagreements([Article(text) for text in texts])
    return {each.about: [figure.text for figure in each.figures] for each in found}


def test_different_tolls_are_listed_with_the_commonest_first():
    found = figures(
        "The blast killed 15 people and injured 30.",
        "Twelve people died in the blast, and 30 were hurt.",
        "The death toll stands at 12.",
    )
    assert found == {"people dead": ["Twelve", "15"]}


def test_chinese_tolls_are_compared():
    assert figures("事故造成3人死亡、14人受伤。", "事故致3死16伤。") == {"受伤人数": ["14人", "16"]}


def test_a_toll_is_followed_as_it_is_updated_even_within_one_report():
    articles = [
        Article("At least 15 people are dead.", "Fires kill at least 11", date="2024-10-10"),
        Article("The fires have killed 17 people, among them 2 children.", date="2024-10-11"),
    ]
    (found,) = disagreements(articles)
    assert found.updated
    assert [figure.text for figure in found.figures] == ["17", "At least 15", "at least 11"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "Norland shares rose 4 percent in early trading.",
            "Pacifica shares rose 6 percent in early trading.",
        ),
        (
            "The index rose 4 percent in early trading.",
            "The index fell 6 percent in early trading.",
        ),
        (
            "11时台风位于市区东南方向约230公里的海面上。",
            "12时台风位于市区东南方向约206公里的海面上。",
        ),
        ("Update 7: Okafor to be named bank chief", "Update 10: Okafor to be named bank chief"),
    ],
)
def test_figures_of_another_firm_direction_or_time_are_no_disagreement(one, other):
    assert figures(one, other) == {}


def test_other_figures_are_known_by_their_words():
    found = figures("The bridge repair will cost $4 million.", "Bridge repair costs $6 million.")
    assert list(found.values()) == [["$4 million", "$6 million"]]


@pytest.mark.parametrize(
    "other",
    [
        "Nearly 100 people were killed.",
        "Three children were killed.",
        "A flood last year killed 40 people.",
        "The flood injured 40 people.",
    ],
)
def test_roundings_subgroups_and_background_are_no_disagreement(other):
    assert figures("The flood killed 98 people.", other) == {}


def test_each_figure_cites_its_own_characters():
    articles = [
        Article("A fire killed 4 people.", id="a1"),
        Article(title="Fire kills six", id="a2"),
    ]
    (found,) = disagreements(articles)
    cited = [(c.article, c.field, c.start, c.end) for f in found.figures for c in f.citations]
    assert cited == [("a1", "text", 14, 15), ("a2", "title", 11, 14)]


def test_finding_them_loads_no_heavy_library():
    script = (
        "import sys; from newsloom.checking import disagreements;"
        "from newsloom.models import Article;"
        "disagreements([Article('A fire killed 4 people.')] * 2);"
        "sys.exit(bool({'numba', 'pint', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def course(*texts):
    articles = [Article(text, date=f"2024-10-{10 + at}") for at, text in enumerate(texts)]
    (found,) = disagreements(articles)
    return found.updated, [figure.text for figure in found.figures]


@pytest.mark.parametrize(
    "revision",
    [
        "Officials lowered the death toll to 31.",
        "Police revised the death toll to 31, from 34.",
        "Police revised the death toll to 31.",
    ],
)
def test_a_toll_revised_downwards_is_an_update_even_if_a_later_report_lags(revision):
    stale = "The blast killed 34 people."
    assert course(stale, revision, stale) == (True, ["31", "34"])


def test_a_chinese_toll_revised_downwards_is_an_update():
    assert course("爆炸造成34人死亡。", "死亡人数下调至31人。") == (True, ["31人", "34人"])


@pytest.mark.parametrize("later", ["The death toll rose to 31.", "31 people died as a wall fell."])
def test_a_lower_toll_that_no_report_calls_revised_is_a_dispute(later):
    assert not course("The blast killed 34 people.", later)[0]


def test_a_rising_toll_keeps_its_mark_and_its_hedge_when_one_report_lags():
    tolls = ("8人", "至少8人", "40人", "35人", "52人", "60人")
    found = course(*(f"山洪造成{toll}死亡。" for toll in tolls))
    assert found == (True, ["60人", "52人", "40人", "35人", "至少8人"])
