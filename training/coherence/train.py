"""Train the judge of a summary's sentences: python training/coherence/train.py DATA

`labels.jsonl` has summaries of real news, as ids and offsets, with each sentence model-labelled as
sound, unclear (unfit to quote, or not understood after the sentences before it) or a repeat.
"""

import argparse
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.coherence import WEIGHTS_FILE, Coherence
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.readers.files import json_lines

LABELS = Path(__file__).with_name("labels.jsonl")
STRENGTH = 0.07


@cache
def articles_of(data: Path, name: str) -> dict[str, Article]:
    """A cluster's documents have its id, a slash and their position."""
    found = {}
    for row in json_lines(data / f"{name}.jsonl.xz"):
        parts = {f"{row['id']}/{at}": each for at, each in enumerate(row.get("documents", ()))}
        for key, each in (parts or {row["id"]: row}).items():
            found[key] = Article(each["text"], each.get("title") or "")
    return found


def examples(data: Path, summary: dict) -> Iterator[tuple[str, dict[str, float], bool]]:
    """Replay a summary. Sentences that are no longer candidates are passed over."""
    articles = [articles_of(data, summary["data"])[key] for key in summary["articles"]]
    pool = Pool(articles, find_candidates(articles))
    index_of = {(c.position, c.field, c.start, c.end): at for at, c in enumerate(pool.candidates)}
    picks = {
        index_of[key]: label
        for position, field, start, end, label in summary["sentences"]
        if (key := (position, field, start, end)) in index_of
    }
    coherence = Coherence(pool)
    if picks:
        coherence.open_at(next(iter(picks)))
    for done, (index, label) in enumerate(picks.items()):
        features = {"unclear": coherence.unclear_features(), "repeat": coherence.repeat_features()}
        for model, columns in features.items():
            if label in ("sound", model) and (done or model == "unclear"):
                row = {name: float(x.flat[index]) for name, x in columns.items()}
                yield model, row, label == model
        coherence.add(index)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds summaries/ and streams/")
    data = parser.parse_args().data
    rows = [
        (number, *example)
        for number, summary in enumerate(json_lines(LABELS))
        for example in examples(data, summary)
    ]
    weights = {}
    for model in ("unclear", "repeat"):
        groups, _, features, flawed = zip(*(row for row in rows if row[1] == model), strict=True)
        table = np.array([list(each.values()) for each in features])
        scale = table.std(axis=0) + 1e-6
        learner = LogisticRegression(C=STRENGTH, max_iter=1000)
        held_out = cross_val_predict(
            learner, table / scale, flawed, groups=groups, cv=GroupKFold(5), method="predict_proba"
        )[:, 1]
        auc = roc_auc_score(flawed, held_out)
        print(f"{model}: {sum(flawed)} of {len(flawed)} sentences, held-out ROC-AUC {auc:.3f}")
        for most in (0.05, 0.1, 0.15, 0.2, 0.3):
            kept = np.array(flawed)[held_out <= most]
            print(f"  at a chance of {most} or less: {kept.sum()} of {len(kept)}")
        learner.fit(table / scale, flawed)
        weights[model] = {"bias": round(learner.intercept_[0], 3)} | dict(
            zip(features[0], (learner.coef_[0] / scale).round(3).tolist(), strict=True)
        )
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
