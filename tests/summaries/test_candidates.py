import pytest

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.figures import tolls
from newsloom.extracts.flaws import Flaw, find_flaws
from newsloom.extracts.ngrams import tokenize
from newsloom.models import Article
from newsloom.summaries.clauses.runs import clause_runs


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


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("Mayor Ann Lee, left, tours the flooded town.", Flaw.BOILERPLATE),
        ("Ann Lee speaks during a news conference in Marlow.", Flaw.BOILERPLATE),
        ("Ed Roe contributed to this report.", Flaw.BOILERPLATE),
        ("图为被淹的街道。", Flaw.BOILERPLATE),
        ("What comes next for Marlow", Flaw.FRAGMENT),
        ("Crews worked through the night to...", Flaw.FRAGMENT),
        ("Will the levee hold?", Flaw.QUESTION),
        ("Last night I walked along the levee.", Flaw.CHATTER),
        ("小编也觉得十分可惜。", Flaw.CHATTER),
        ("He left before dawn.", Flaw.ORPHAN),
        ("On Monday, she ordered an evacuation.", Flaw.ORPHAN),
        ("Police said he was not hurt.", Flaw.ORPHAN),
        ("The charges carry ten years in jail if he is convicted.", Flaw.ORPHAN),
        ("Over that period, prices doubled.", Flaw.ORPHAN),
        ("他表示大桥将尽快恢复通行。", Flaw.ORPHAN),
        ('"The water came up in minutes."', Flaw.SPEAKERLESS),
        ("“水来得太快了，根本来不及搬东西。”", Flaw.SPEAKERLESS),
        ("However, the railway stayed open.", Flaw.CONNECTIVE),
        ("然而铁路仍在运行。", Flaw.CONNECTIVE),
        ("The suspect was arrested at noon.", Flaw.PRESUMING),
        ("该公司已经停产。", Flaw.PRESUMING),
    ],
)
def test_a_flaw_is_found(sentence, flaw):
    assert flaw in find_flaws(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Mayor Ann Lee said she would stay.",
        "In her first speech, Ann Lee promised a new levee.",
        '"We were lucky," Mayor Ann Lee said.',
        "A truck overturned on I-95 near a World War I memorial.",
        "It was not immediately clear what broke the levee.",
        "一季度GDP增长5%。",
        "我国首座跨海铁路桥周一通车。",
        "“大桥已经封闭。”市长说。",
    ],
)
def test_a_sound_sentence_has_no_flaw(sentence):
    assert find_flaws(sentence) == Flaw.NONE


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The blast killed at least 12 people and injured forty.", {"dead": 12, "injured": 40}),
        ("Three people were killed and 1,200 are missing.", {"dead": 3, "missing": 1200}),
        ("The death toll from the 2031 quake has risen to 85.", {"dead": 85}),
        ("A 19-year-old man was killed at 5 p.m.", {}),
        ("事故造成3人死亡、十二人受伤。", {"dead": 3, "injured": 12}),
        ("遇难人数已上升至21人。", {"dead": 21}),
    ],
)
def test_tolls_are_read(sentence, expected):
    assert tolls(sentence) == expected


def test_a_run_of_clauses_neither_drops_a_condition_nor_ends_on_one():
    sentence = "如果台风周一登陆福建，机场将取消全部航班，铁路部门将停开沿海列车。"
    runs = [sentence[start:end] for start, end in clause_runs(sentence)]
    assert runs == ["如果台风周一登陆福建，机场将取消全部航班", sentence]


@pytest.mark.parametrize(
    "forms", ["kill kills killed Killing", "stop stopped", "deny denied", "臺 台"]
)
def test_forms_of_a_word_share_a_key(forms):
    assert len(set(tokenize([forms]).key.tolist())) == 1
