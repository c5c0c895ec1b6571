import numpy as np
import pytest

from newsloom.errors import InputError
from newsloom.metrics.significance import bootstrap_interval, paired_test

SCORES = np.random.default_rng(1).normal(0.4, 0.1, 400)


def test_an_interval_is_seeded_and_about_two_standard_errors_wide():
    interval = bootstrap_interval(SCORES)
    assert interval == bootstrap_interval(SCORES) != bootstrap_interval(SCORES, seed=1)
    assert interval.high - SCORES.mean() == pytest.approx(1.96 * SCORES.std() / 20, rel=0.15)


def test_a_small_steady_gain_is_significant():
    comparison = paired_test(SCORES + 0.002, SCORES)
    assert comparison.difference == pytest.approx(0.002)
    assert comparison.p_value < 0.002


def test_the_same_scores_in_another_order_are_no_gain():
    assert paired_test(SCORES, SCORES).p_value == 1.0
    assert paired_test(SCORES, SCORES[::-1]).p_value == 1.0


def test_unequal_counts_are_refused():
    with pytest.raises(InputError, match="equal counts"):
        paired_test([0.1, 0.2], [0.1])
