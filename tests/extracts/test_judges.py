import random
from dataclasses import replace

import numpy as np
import pytest

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.fitness import Fitness
from newsloom.extracts.judges import shipped_judges
from newsloom.extracts.pool import Pool
from newsloom.extracts.sameness import Sameness
from newsloom.models import Article

LEAD = "A ferry sank off Kestrel Island on Monday, killing 8 people, the coast guard said."
INTRODUCTION = "Harbour master Dana Whitlock closed the port of Marlow to all ships until Friday."
QUOTE = "Whitlock said the ferry had left Kestrel Island with twice its permitted load."
CHINESE_LEAD = "3月3日，青河大桥一段桥面坍塌，三辆货车坠河，造成4人死亡。"


def pool_of(*texts):
    """Each text is published a day after the one before it."""
    articles = [Article(text, date=f"2024-03-{day:02}") for day, text in enumerate(texts, 4)]
    return Pool(articles, find_candidates(articles))


def test_a_bare_surname_is_less_fit_until_a_told_sentence_introduces_it():
    fitness = Fitness(pool_of(f"{LEAD} {INTRODUCTION} Divers searched the wreck again. {QUOTE}"))
    assert fitness.after([0, 1])[3] > fitness.after([0])[3] > fitness.alone[3]


@pytest.mark.parametrize(
    ("lead", "before", "leaning"),
    [
        (LEAD, INTRODUCTION, "She said the port would lose a week of trade."),
        (
            CHINESE_LEAD,
            "市交通局局长王立当晚召开发布会，宣布封闭全市旧桥。",
            "他表示，旧桥的检测将在两周内完成。",
        ),
    ],
)
def test_a_pronoun_is_fit_only_after_the_sentence_before_it(lead, before, leaning):
    fitness = Fitness(pool_of(f"{lead}\n{before}\n{leaning}"))
    assert fitness.after([0, 1])[2] > 0.7 > fitness.after([0])[2]


@pytest.mark.parametrize(
    ("report", "other"),
    [
        (LEAD, "Let's be honest: nobody should be surprised by this shameful mess."),
        (CHINESE_LEAD, "近日，这件事引发了广泛关注。"),
        (CHINESE_LEAD, "不得不说，这样的桥真是让人心寒啊！"),
    ],
)
def test_a_report_is_fit_to_open_and_comment_is_not(report, other):
    fit, unfit = Fitness(pool_of(report, other)).alone
    assert fit > 0.8 > 0.4 > unfit


@pytest.mark.parametrize(
    ("lead", "retold", "new"),
    [
        (LEAD, "Eight people were killed on Monday when a ferry sank near Kestrel Island.", QUOTE),
        (
            CHINESE_LEAD,
            "据报道，青河大桥3日发生桥面坍塌，三辆货车坠河，已致4人死亡。",
            "警方已拘留青河大桥养护公司的两名负责人。",
        ),
    ],
)
def test_another_reports_telling_of_the_lead_is_a_repeat_and_a_new_fact_is_not(lead, retold, new):
    itself, again, news = Sameness(pool_of(lead, retold, new)).repeats(0, np.arange(3))
    assert itself == 1 and again > 0.5 > 0.2 > news


def test_a_deed_overtakes_its_forecast_and_not_the_other_way_round():
    forecast = "The Marlow council is expected to approve the harbour levy on Tuesday."
    deed = "The Marlow council approved the harbour levy on Tuesday by nine votes to two."
    pairs = Sameness(pool_of(forecast, deed, LEAD))
    _, by_deed, by_other = pairs.overtakes(0, np.arange(3))
    assert by_deed > 0.3 > by_other
    assert pairs.overtakes(1, np.array([0])) == 0


def test_rows_score_as_in_the_whole_pool_and_odd_text_gives_chances():
    pieces = [
        LEAD,
        QUOTE,
        CHINESE_LEAD,
        "“",
        "...",
        "\n",
        "12 34",
        "Ünïcode Ωμέγα.",
        "\ud83d",
        "！",
    ]
    rng = random.Random(5)
    for _ in range(15):
        pool = pool_of(LEAD, *(" ".join(rng.choices(pieces, k=5)) for _ in range(3)))
        fitness, pairs, every = Fitness(pool), Sameness(pool), np.arange(len(pool))
        rows = every[::2]
        for some, whole in (
            (fitness.after([0], rows), fitness.after([0])),
            (pairs.repeats(0, rows), pairs.repeats(0, every)),
            (pairs.overtakes(0, rows), pairs.overtakes(0, every)),
        ):
            assert some == pytest.approx(whole[rows], abs=1e-5)
            assert ((whole >= 0) & (whole <= 1.0001)).all()


def test_weights_for_other_features_are_refused():
    judge = shipped_judges().repeats
    features = Sameness(pool_of(LEAD)).features(0, np.array([0]))
    with pytest.raises(ValueError, match="retired"):
        replace(judge, inputs=("retired", *judge.inputs[1:])).predict(features)
