"""Fit the checker's score, and print its figures on sources that each fit did not see.

    python training/train_check_score.py DATA [--nli MODEL]

A draft is supported if all its sentences are, so the model is a product of logistic terms, one
for each sentence, fitted to labels on whole drafts. With --nli it also fits the weights that apply
beside an entailment model; without, those are kept as they are.
"""

import argparse
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from logistic_products import fit_product, save
from scipy.special import log_expit

from newsloom.checking.checker import examine
from newsloom.checking.scoring import ENTAILMENT
from newsloom.evaluation.checks import read_row, roc_auc
from newsloom.readers.files import json_lines

SETS = ("frank", "qags_cnndm", "qags_xsum", "summedits", "aggrefact", "summeval")
ENTAILMENT_SETS = ("frank", "qags_cnndm", "qags_xsum")
FOLDS = 10
PENALTY = 2.0
# These two add breadth, but their labels are the noisiest.
SHARES = {"aggrefact": 0.6, "summeval": 0.6}
INTERCEPTS = {"copied", "brief", "long", "judged"}
# A fault must never raise the score, nor entailment lower it. These may do either.
UNSIGNED = {*INTERCEPTS, "length"}


class Example(NamedTuple):
    data: str
    origin: str
    source: int
    label: bool
    sentences: list[dict[str, float]]


def read_examples(data, nli):
    sets = ENTAILMENT_SETS if nli else SETS
    paths = [data / "checks/cases.jsonl", *(data / f"faithfulness/{s}.jsonl.xz" for s in sets)]
    for path in paths:
        name = path.name.partition(".")[0]
        for row in json_lines(path):
            draft, sources = read_row(row)
            label = (
                row["faithful"] if "faithful" in row else row["verdict"] in ("stated", "deduced")
            )
            # The sets share some articles, in different tokenisations.
            opening = "".join(filter(str.isalpha, sources[0].text.lower()))[:80]
            sentences = [sentence.features for sentence in examine(draft, sources, nli)]
            source = zlib.crc32(opening.encode())
            yield Example(name, row.get("origin", name), source, bool(label), sentences)


def design(examples, names):
    rows = [[s.get(name, 0.0) for name in names] for e in examples for s in e.sentences]
    owners = [at for at, example in enumerate(examples) for _ in example.sentences]
    return np.array(rows), np.array(owners)


def fit(examples, names):
    sizes = Counter(example.data for example in examples)
    plain = [name.partition(",")[0] for name in names]
    return fit_product(
        *design(examples, names),
        np.array([example.label for example in examples]),
        shares=np.array([SHARES.get(e.data, 1) * (300 / sizes[e.data]) ** 0.5 for e in examples]),
        penalties=np.array([0.02 if name.split()[0] in INTERCEPTS else PENALTY for name in plain]),
        bounds=[
            (0, None) if n == ENTAILMENT else (None, None if n in UNSIGNED else 0) for n in plain
        ],
    )


def cross_fit(examples, names):
    scores = np.zeros(len(examples))
    rows, owners = design(examples, names)
    folds = np.array([example.source % FOLDS for example in examples])
    for fold in range(FOLDS):
        weights = fit([e for e in examples if e.source % FOLDS != fold], names)
        held = folds == fold
        scores[held] = np.exp(np.bincount(owners, log_expit(rows @ weights)))[held]
    return scores


def train(examples):
    names = sorted({name for e in examples for sentence in e.sentences for name in sentence})
    scored = list(zip(examples, cross_fit(examples, names).tolist(), strict=True))
    for group in dict.fromkeys(name for e in examples for name in (e.data, e.origin)):
        pairs = [(e.label, score) for e, score in scored if group in (e.data, e.origin)]
        means = np.mean(pairs, axis=0)
        print(f"{group:18} {len(pairs):5} AUC {roc_auc(pairs) or 0:.3f}", end=" ")
        print(f"supported {means[0]:.2f} mean score {means[1]:.2f}")
    for fifth in range(5):
        pairs = [(e.label, score) for e, score in scored if int(min(score, 0.999) * 5) == fifth]
        print("score {1:.2f}: {0:.2f} supported".format(*np.mean(pairs, axis=0)), len(pairs))
    return dict(zip(names, fit(examples, names), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--nli")
    options = parser.parse_args()
    save("score", train(list(read_examples(options.data, None))))
    if options.nli:
        from newsloom.neural.entailment import load_entailment

        examples = read_examples(options.data, load_entailment(options.nli))
        save("score_with_entailment", train(list(examples)))


if __name__ == "__main__":
    main()
