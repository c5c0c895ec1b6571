"""Train the judge of whether a lead needs a later sentence: train_completion.py DATA

It reads the other judges' verdicts, so run it after train.py. Scores are cross-validated.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from labelled import FOLDS, articles_of
from networks import Examples, fit_judge
from sklearn.metrics import roc_auc_score

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.completion import COMPLETION_CLASSES, MODEL_FILE, Completion, is_wanted
from newsloom.extracts.fitness import Fitness
from newsloom.extracts.judges import Features
from newsloom.extracts.pool import Pool
from newsloom.extracts.sameness import Sameness

LABELS = Path(__file__).with_name("completions.tsv")
DEPTH, PENALTY = 800, 8


def pairs(data: Path) -> Iterator[tuple[Features, int]]:
    """A pair whose sentences are now cut otherwise is left out."""
    for line in LABELS.read_text().splitlines():
        stream, key, *offsets, letter = line.split("\t")
        articles = [articles_of(data, f"streams/{stream}")[key]]
        pool = Pool(articles, find_candidates(articles, depth=DEPTH))
        index_of = {(str(each.start), str(each.end)): at for at, each in enumerate(pool.candidates)}
        lead, later = index_of.get((*offsets[:2],)), index_of.get((*offsets[2:],))
        if lead is not None and later is not None:
            completion = Completion(Fitness(pool), Sameness(pool), pool)
            yield completion.features(lead, later), "nsf".index(letter)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    features, labels = zip(*pairs(parser.parse_args().data), strict=True)
    table = np.array([np.concatenate([*each.values()]) for each in features], np.float32)
    truth, folds = np.eye(3, dtype=bool)[[*labels]], np.arange(len(labels)) % FOLDS
    examples = Examples(tuple(features[0]), table, truth, folds)
    judges = [fit_judge(examples, COMPLETION_CLASSES, fold, PENALTY) for fold in range(FOLDS + 1)]
    chances = np.array([judge.predict_table(examples.names, table.T) for judge in judges])
    chances = chances[folds, :, range(len(folds))]
    taken = is_wanted(chances.T)
    for name, own, chance in zip(COMPLETION_CLASSES, truth.T, chances.T, strict=True):
        auc = roc_auc_score(own, chance)
        print(f"{name}: {own[taken].sum()} of {own.sum()} are added, ROC-AUC {auc:.3f}")
    judges[-1].save(MODEL_FILE)


if __name__ == "__main__":
    main()
