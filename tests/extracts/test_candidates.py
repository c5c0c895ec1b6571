import pytest

from newsloom.extracts.candidates import find_candidates
from newsloom.models import Article


@pytest.mark.parametrize(
    ("opening", "sentence"),
    [
        ("CHICAGO (Reuters) - ", "A levee broke on Monday."),
        ("NEW YORK/LONDON, May 3 (Reuters) - ", "Oil prices fell."),
        ("MARLOW, Va. (WXYZ) — ", "Police closed the bridge."),
        ("(CNN) ", "Rain closed the port."),
        ("WASHINGTON — ", "The Senate voted late."),
        ("Marlow, Norway - ", "Officials closed the port."),
        ("记者王五／青河报道 ", "青河大桥周一封闭。"),
        ("UPDATE: ", "The port has reopened."),
        ("Ed Roe/Getty Images ", "The port of Marlow will stay closed until Friday night."),
        ("新华社北京3月4日电（记者王五、李四）", "青河大桥周一封闭。"),
        ("中新网3月4日电 ", "青河大桥周一封闭。"),
        ("本报讯（记者 王五）", "青河大桥周一封闭。"),
        ("【青河快讯】", "青河大桥周一封闭。"),
        ("", "NASA Administrator Ann Lee resigned."),
        ("", "Norvik Mills (NVM) closed its plant."),
        ("", "Ann Lee — the mayor — resigned."),
        ("", "据新华社3月4日消息，青河大桥周一封闭。"),
    ],
)
def test_a_dateline_is_left_outside_the_cited_range(opening, sentence):
    (candidate,) = find_candidates([Article(opening + sentence)])
    assert (candidate.text, candidate.start) == (sentence, len(opening))


def test_a_quotation_of_several_sentences_stays_with_its_speaker():
    quoted = '"The wall held. We were lucky," Ann Lee said.'
    found = find_candidates([Article(f"{quoted} Rain fell.")])
    assert [candidate.text for candidate in found] == [quoted, "Rain fell."]


def test_an_article_of_nothing_but_furniture_still_has_a_candidate():
    assert find_candidates([Article("Sign up for our newsletter.")])
