import numpy as np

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
    trees = load_linker().events.judge.texts
    rows = np.random.default_rng(0).random((300, trees.features.max() + 1), np.float32)
    scores = score_rows(trees, rows)
    for row in (0, 1, 255, 256, 299):
        assert scores[row] == np.float32(walk(trees, rows[row]))
