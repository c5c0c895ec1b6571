"""Score `ask` on questions that it was not trained on, and time it.

Usage: python benchmarks/asking.py DATA ARCHIVES
ARCHIVES is a folder in which the streams' archives are built and kept.
"""

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "training"))

from answers.examples import open_archive, own_questions, shared_questions


def score(data: Path, folder: Path) -> None:
    hits, archives = defaultdict(list), {}
    sets = {"shared": shared_questions(data, held_out=True), "own": own_questions(held_out=True)}
    for origin, asked in ((name, each) for name, own in sets.items() for each in own):
        kind = f"{asked.archive}, {origin}"
        if asked.archive not in archives:
            archives[asked.archive] = open_archive(asked.archive, data, folder)
        texts = [each.text for each in archives[asked.archive].ask(asked.question).sentences]
        if asked.needs:
            hits[kind, "in the first sentence"].append(asked.is_answered_by(texts[:1]))
            hits[kind, "within three"].append(asked.is_answered_by(texts))
            hits[kind, "wrongly declined"].append(not texts)
        else:
            hits[kind, "unanswerable, declined"].append(not texts)
    for (archive, name), own in hits.items():
        print(f"{archive:16} {name:24} {np.mean(own):.3f} ({sum(own)} of {len(own)})")


def time_questions(data: Path, folder: Path) -> None:
    """The first question loads the models, and is not counted."""
    seconds = []
    with open_archive("reuters", data, folder) as archive:
        for asked in own_questions(held_out=False):
            if asked.archive == "reuters":
                start = time.process_time()
                archive.ask(asked.question)
                seconds.append(time.process_time() - start)
        median, slow, most = 1000 * np.quantile(seconds[1:], [0.5, 0.95, 1])
        print(f"{archive.count():,} articles, {len(seconds) - 1} questions, ms of CPU:", end=" ")
        print(f"median {median:.0f}, 95th percentile {slow:.0f}, most {most:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("archives", type=Path)
    arguments = parser.parse_args()
    score(arguments.data, arguments.archives)
    time_questions(arguments.data, arguments.archives)
