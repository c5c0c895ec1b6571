"""Train the default linker, and print its scores on folds that were held out.

    python training/train_linker.py DATA_FOLDER

Run `train_term_weights.py` first. The judges first follow the labels, then learn from the
pairs that their own merges lead to (DAgger; Ross, Gordon and Bagnell, 2011).
"""

import argparse
import pickle
from pathlib import Path

import numpy as np
from linking.examples import Examples
from linking.exports import UNKNOWN
from linking.held_out import ways, without_held_out
from linking.models import CrossJudge, fit_held_out, fit_models
from linking.replay import Run, replay
from linking.schedule import STREAMS, runs
from linking.streams import Stream, load_stream

from newsloom.grouping.linking.linker import Linker, Models, load_weighting
from newsloom.grouping.vectors.views import Weighting
from newsloom.metrics.clustering import b_cubed

LEVELS = ("events", "storylines")
Judges = list[list[Models] | None]
"""For each level, one set of models or one for each fold; None to follow the labels."""


def play(run: Run, weighting: Weighting, judges: list[CrossJudge], share: float) -> tuple:
    for judge, say in zip(judges, STREAMS[run.stream.name], strict=True):
        judge.run, judge.weight = run, share * say / len(run.rows)
    return replay(run, Linker.of(weighting, *judges))


def collect(
    streams: list[Stream], weighting: Weighting, models: Judges, seed: int
) -> list[CrossJudge]:
    judges = [CrossJudge(level, each, seed) for level, each in zip(LEVELS, models, strict=True)]
    random = np.random.default_rng(seed)
    for stream in streams:
        if models[0] or not stream.is_whole:
            for share, run in runs(stream, random):
                play(run, weighting, judges, share)
    return judges


def report(streams: list[Stream], weighting: Weighting, models: Judges) -> None:
    """B-cubed F1: added at once, in twelve parts, the same newest first, and as headlines."""
    judges = [CrossJudge(level, each) for level, each in zip(LEVELS, models, strict=True)]
    print("| Stream | Level | At once | Twelve parts | Newest first | Headlines |")
    for stream in streams:
        if "." in stream.name:
            continue
        added = ways(stream, np.arange(len(stream.ids))).values()
        found = [play(run, weighting, judges, 0) for run in added]
        for place, level in enumerate(LEVELS):
            gold = stream.labels(level)
            if (gold != UNKNOWN).all():
                scores = (
                    f"{b_cubed(groups[place].tolist(), gold[run.rows].tolist()).f1:.3f}"
                    for run, groups in zip(added, found, strict=True)
                )
                print("|", " | ".join((stream.name, level, *scores)), "|", flush=True)


def examples_of_round(
    streams: list[Stream], models: Judges, seed: int, cache: Path | None
) -> tuple[list[str], list[Examples]]:
    """The features' names, and each level's examples."""
    path = cache and cache / f"round{seed}.pkl"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    judges = collect(streams, load_weighting(), models, seed)
    found = judges[0].names, [Examples.joined(judge.kept) for judge in judges]
    if path:
        path.write_bytes(pickle.dumps(found))
    return found


def main(data: Path, cache: Path | None, rounds: int, *, from_shipped: bool) -> None:
    streams = [without_held_out(load_stream(data, name, cache)) for name in STREAMS]
    models: Judges = [[Models.load(level)] if from_shipped else None for level in LEVELS]
    kept: list[list[Examples]] = []
    for seed in range(rounds):
        names, new = examples_of_round(streams, models, seed, cache)
        kept.append(new)
        found = [Examples.joined(list(level)) for level in zip(*kept, strict=True)]
        models = [[fit_models(examples, names)] for examples in found]
        print(f"Round {seed}: examples by level", [len(each.target) for each in found], flush=True)
    for level, (final,) in zip(LEVELS, models, strict=True):
        final.save(level)
    report(streams, load_weighting(), [fit_held_out(examples, names) for examples in found])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--cache", type=Path, help="a folder for the analysed streams and each round's examples"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--from-shipped", action="store_true", help="the shipped models lead the first round"
    )
    main(**vars(parser.parse_args()))
