import pytest

from newsloom.extracts import coherence
from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.coherence import Coherence
from newsloom.extracts.pool import Pool
from newsloom.models import Article

LEAD = "A ferry sank off Kestrel Island on Monday, killing 8 people, the coast guard said."
INTRODUCTION = "Harbour master Dana Whitlock closed the port of Marlow to all ships until Friday."
QUOTE = "Whitlock said the ferry had left Kestrel Island with twice its permitted load."


def after(texts, *picks):
    """The judge of these articles, once these sentences are picked."""
    articles = [Article(text) for text in texts]
    pool = Pool(articles, find_candidates(articles))
    judge = Coherence(pool)
    for pick in picks:
        judge.add(pool.texts.index(pick))
    return judge, pool.texts


def test_a_bare_surname_is_unclear_until_a_pick_introduces_it():
    page = [f"{LEAD} {INTRODUCTION} Divers searched the wreck for a second day. {QUOTE}"]
    without, introduced = (after(page, LEAD, *more)[0] for more in ([], [INTRODUCTION]))
    assert without.unclear()[0][3] > introduced.unclear()[0][3] + 0.2


@pytest.mark.parametrize(
    ("lead", "before", "leaning"),
    [
        (LEAD, INTRODUCTION, "She said the port would lose a week of trade."),
        (
            "3月3日，青河大桥一段桥面坍塌，三辆货车坠河。",
            "市交通局局长王立当晚召开发布会，宣布封闭全市旧桥。",
            "他表示，旧桥的检测将在两周内完成。",
        ),
    ],
)
def test_a_pronoun_is_clear_only_after_the_sentence_before_it(lead, before, leaning):
    judge, texts = after([f"{lead}\n{before}\n{leaning}"], lead)
    as_it_is, after_previous = (chances[texts.index(leaning)] for chances in judge.unclear())
    assert as_it_is > 0.3 > after_previous


def test_another_reports_telling_of_the_lead_is_a_repeat_and_a_new_fact_is_not():
    retold = "Eight people were killed on Monday when a ferry sank near Kestrel Island."
    judge, texts = after([f"{LEAD} {INTRODUCTION}", retold], LEAD)
    assert judge.repeats()[texts.index(retold)] > 0.5 > judge.repeats()[texts.index(INTRODUCTION)]


def test_weights_for_other_features_are_refused(monkeypatch):
    monkeypatch.setattr(coherence, "_weights", lambda: {"repeat": {"bias": 0, "retired": 1}})
    with pytest.raises(ValueError, match="retired"):
        after([LEAD])[0].repeats()
