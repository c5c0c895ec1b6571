"""Fit the model that tells news from paywall, consent and error notices, and from withdrawals.

    python training/train_notices.py DATA

Notices and withdrawals are the invented texts in training/notices/; news is real sentences and
headlines, with some invented ones that are hard to tell. It prints the scores on invented texts
that it did not learn from, and how often it takes real news from other streams for a notice.
"""

import argparse
import json
import lzma
import random
from collections import Counter
from itertools import islice
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from newsloom.text import notices
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import count_words

EXAMPLES = Path(__file__).with_name("notices")
LEARNED_FROM = {"reuters": 1200, "gva": 300, "dtels": 900, "xinwenlianbo": 300}
SCORED_ON = ("allsides", "allsides_snippets", "eventmonitor")
WEIGHT_OF_INVENTED = 8
HEADLINE = "Harlow paper mill 哈洛造纸厂"
LEAST_WEIGHT = 0.08
# A word of fewer real sentences than this would only be a trace of the text that it came from.
LEAST_SENTENCES = 3


def rows(data, stream, most):
    with lzma.open(data / "streams" / f"{stream}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, 0, 5 * most, 5 if most > 800 else 1)][
            :most
        ]


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def lead(row):
    """The first sentence that is too long to be a byline or a label."""
    return next((each for each in sentences(row["text"][:2000]) if count_words(each) >= 15), "")


def examples(data):
    """Each as its text, its kind and its weight."""
    for kind in notices.KINDS:
        for line in (EXAMPLES / f"{kind}.txt").read_text("utf-8").splitlines()[1:]:
            for text in dict.fromkeys([line, *sentences(line)]):
                yield text, kind, WEIGHT_OF_INVENTED
    chance = random.Random(0)
    for stream, most in LEARNED_FROM.items():
        for row in rows(data, stream, most):
            first, *rest = sentences(row["text"][:1500])[:-1] or [row["title"]]
            for text in (row["title"], first, *chance.sample(rest, min(2, len(rest)))):
                yield text, "news", 1


def fit(data):
    texts, kinds, weights = zip(*examples(data), strict=True)
    vectors = [notices.features(text) for text in texts]
    support = Counter()
    for vector, weight in zip(vectors, weights, strict=True):
        support.update(dict.fromkeys(vector, weight))
    names = DictVectorizer()
    matrix = names.fit_transform(
        {name: value for name, value in vector.items() if support[name] >= LEAST_SENTENCES}
        for vector in vectors
    )
    model = LogisticRegression(C=5, max_iter=500).fit(matrix, kinds, sample_weight=weights)
    assert tuple(model.classes_) == notices.KINDS
    table = {notices.BIAS: model.intercept_} | {
        name: column
        for name, column in zip(names.feature_names_, model.coef_.T, strict=True)
        if abs(column).max() >= LEAST_WEIGHT
    }
    lines = ["\t".join([name, *(f"{each:.2f}" for each in row)]) for name, row in table.items()]
    heading = "\t".join(["feature", *notices.KINDS])
    notices.WEIGHTS_FILE.write_text("\n".join([heading, *lines, ""]), "utf-8")


def score(data):
    held_out = [
        line.split("\t") for line in (EXAMPLES / "held_out.tsv").read_text("utf-8").splitlines()
    ]
    for kind in notices.KINDS:
        found = Counter(
            notices.kind_of_text(text, about=HEADLINE) for label, text in held_out if label == kind
        )
        print(f"invented {kind}: {dict(found)}")
    for stream in SCORED_ON:
        real = rows(data, stream, 700)
        whole = Counter(notices.kind_of_text(row["text"], about=row["title"]) for row in real)
        leads = Counter(notices.kind_of_text(lead(row), about=row["title"]) for row in real)
        print(f"{stream}: articles {dict(whole)}, first sentences alone {dict(leads)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    fit(folder)
    score(folder)
