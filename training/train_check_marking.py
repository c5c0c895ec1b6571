"""Fit the model that chooses which words to mark in a faulty Chinese sentence.

    python training/train_check_marking.py DATA

It learns from UHGEval's keywords, and prints the whole checker's balanced accuracy on them with
each fifth of the sources checked by a model that was fitted to the other four.
"""

import argparse
import zlib
from pathlib import Path

import numpy as np
from logistic_products import fit_product, save

from newsloom.checking import check, judging, marking
from newsloom.checking.claim import Claim
from newsloom.checking.lexicon import code_signs
from newsloom.checking.markers import statements
from newsloom.checking.sources import Sources
from newsloom.checking.weights import weights
from newsloom.evaluation.checks import balanced_accuracy, keyword_flags, read_row
from newsloom.readers.files import json_lines

FOLDS = 5


def keywords(row):
    """The label and the words of each keyword that no other check has flagged."""
    draft, articles = read_row(row)
    sources, words, flagged = Sources(articles), [], []
    for sentence in statements(draft):
        claim = Claim(sentence, sources)
        found = [finding for each in judging.check_details(claim).values() for finding in each]
        flagged += [finding for finding in found if finding.is_problem]
        rows = marking.word_features(claim, judging.novelty(claim), found)
        words += [(sentence.start + word.start, word, row) for word, row in rows.items()]
    for keyword in row["keywords"]:
        start = draft.find(keyword["text"])
        end = start + len(keyword["text"])
        inside = [(word, row) for at, word, row in words if start - len(word.text) < at < end]
        if start >= 0 and inside and not any(f.start < end and start < f.end for f in flagged):
            yield keyword["supported"], inside


def train(examples):
    words = [word for _, inside in examples for word in inside]
    names = sorted({name for _, row in words for name in row})
    named = np.array([[row.get(name, 0.0) for name in names] for _, row in words])
    codes = np.array([code_signs(word.key) * ("any word" in row) for word, row in words])
    owners = np.array([at for at, (_, inside) in enumerate(examples) for _ in inside])
    labels = np.array([supported for supported, _ in examples])
    fitted = -fit_product(np.hstack([named, marking.CODE_SCALE * codes]), owners, labels)
    save("marking", dict(zip(names, fitted, strict=False)))
    save("marking_code", dict(enumerate(fitted[len(names) :])))
    weights.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rows = list(json_lines(parser.parse_args().data / "faithfulness/uhgeval.jsonl.xz"))
    folds = [zlib.crc32(row["documents"][0]["text"].encode()) % FOLDS for row in rows]
    examples = [list(keywords(row)) for row in rows]
    flags = []
    for fold in range(FOLDS):
        train([e for f, own in zip(folds, examples, strict=True) if f != fold for e in own])
        for row in (row for f, row in zip(folds, rows, strict=True) if f == fold):
            flags += keyword_flags(row, check(*read_row(row)))
    print(f"balanced accuracy {balanced_accuracy(flags):.3f} on {len(flags)} keywords")
    train([example for own in examples for example in own])


if __name__ == "__main__":
    main()
