import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.grouping.linking import cross_language
from newsloom.grouping.linking.cross_language import Reports, find_counterparts


def reports_of(vectors, langs, days):
    vectors = np.array(vectors, np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rows = np.arange(len(vectors))
    return Reports(rows, rows, np.array(langs), np.array(days, float), vectors)


def pairs(reports):
    found = find_counterparts(reports, np.ones(len(reports.days), bool))
    return {pair.articles for pair in found}


def translations(count, days, seed=0):
    """Row n + count is a noisy copy of row n."""
    chance = np.random.default_rng(seed)
    vectors = chance.standard_normal((count, 64)) + 0.45 * chance.standard_normal((2, count, 64))
    return reports_of(vectors.reshape(-1, 64), ["en"] * count + ["zh"] * count, [*days, *days])


def test_only_events_that_are_each_others_nearest_are_paired():
    reports = reports_of([[1, 0], [1, 0.4], [1, 0.1]], ["en", "en", "zh"], [0, 0, 0])
    assert pairs(reports) == {(0, 2)}


def test_of_two_look_alikes_the_nearer_in_time_wins():
    assert pairs(reports_of([[1, 0]] * 3, ["en", "en", "zh"], [0, 1, 1])) == {(1, 2)}


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.none() | st.floats(-5, 20), min_size=1, max_size=12))
def test_translations_are_found_whatever_their_dates(days):
    count = len(days)
    assert pairs(translations(count, days)) == {(row, row + count) for row in range(count)}


def test_a_large_undated_archive_is_not_compared_pair_by_pair(monkeypatch):
    count, compared, blocks = 8000, [], cross_language._blocks

    def counted(*arguments):
        for rows, columns in blocks(*arguments):
            compared.append(len(rows) * len(columns))
            yield rows, columns

    monkeypatch.setattr(cross_language, "_blocks", counted)
    found = pairs(translations(count, [None] * count))
    assert len(found & {(row, row + count) for row in range(count)}) > 0.9 * count
    assert sum(compared) < 0.6 * count**2
