import numpy as np
import pytest

from newsloom.grouping.linking.linker import load_linker
from newsloom.learning.trees import score_rows


def walk(trees, row):
    total = 0.0
    for node in trees.roots:
        while node >= 0:
            node = trees.children[node, int(row[trees.features[node]] > trees.thresholds[node])]
        total += float(trees.values[~node])
    return total


def test_rows_scored_in_blocks_get_the_sum_of_their_own_leaves():
    trees = load_linker().events.judge.texts.trees
    rows = np.random.default_rng(0).random((300, trees.features.max() + 1), np.float32)
    scores = score_rows(trees, rows)
    for row in (0, 1, 255, 256, 299):
        assert scores[row] == np.float32(walk(trees, rows[row]))


@pytest.mark.parametrize("part", ["texts", "network"])
def test_features_are_matched_by_name_in_any_order(part):
    model = getattr(load_linker().events.judge, part)
    rows = np.random.default_rng(1).random((20, len(model.names)), np.float32)
    backwards = model.score(model.names[::-1], rows[:, ::-1])
    assert np.allclose(backwards, model.score(model.names, rows), atol=1e-3)


@pytest.mark.parametrize("part", ["texts", "network"])
def test_a_feature_that_a_model_was_not_fitted_on_is_an_error(part):
    model = getattr(load_linker().events.judge, part)
    with pytest.raises(ValueError, match="novel"):
        model.score(("novel", *model.names[1:]), np.zeros((1, len(model.names)), np.float32))
