"""Train the default linker, and print its scores on folds that were held out.

    python training/train_linker.py DATA_FOLDER

Run `build_term_background.py` first. The judges first follow the labels, then learn from the
pairs that their own merges lead to (DAgger; Ross, Gordon and Bagnell, 2011).
"""

import argparse
from pathlib import Path

import numpy as np
from linking.examples import Examples
from linking.models import CrossJudge, fit_held_out, fit_models
from linking.replay import Run, replay
from linking.schedule import STREAMS, runs
from linking.streams import FOLDS, UNKNOWN, Stream, load_stream
from linking.weighting import Task, fit_weighting

from newsloom.grouping.linking.linker import WEIGHTS, Linker, Models
from newsloom.grouping.vectors.views import Weighting, learned_weighting
from newsloom.metrics.clustering import b_cubed

LEVELS = ("events", "storylines")
ROUNDS = 3
Judges = list[list[Models] | None]
"""For each level, the models of each fold; None to follow the labels."""


def train_weighting(streams: list[Stream]) -> Weighting:
    columns = []
    for level in ("storylines", "events"):  # The order of the views.
        says = [(stream, getattr(STREAMS[stream.name], level)) for stream in streams]
        tasks = [
            Task(stream, level, min(say, 2))
            for stream, say in says
            if say >= 0.5 and (stream.labels(level) != UNKNOWN).all()
        ]
        columns.append(fit_weighting(tasks))
    return Weighting(*map(np.column_stack, zip(*columns, strict=True)))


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
        rows = np.arange(len(stream.ids))
        parts = np.array_split(rows, 12)
        ways = [Run(stream, imports) for imports in ([rows], parts, parts[::-1])]
        ways.append(Run(stream, [rows], "headline"))
        found = [play(run, weighting, judges, 0) for run in ways]
        for place, level in enumerate(LEVELS):
            gold = stream.labels(level)
            if (gold != UNKNOWN).all():
                scores = (
                    f"{b_cubed(groups[place].tolist(), gold[run.rows].tolist()).f1:.3f}"
                    for run, groups in zip(ways, found, strict=True)
                )
                print("|", " | ".join((stream.name, level, *scores)), "|", flush=True)


def main(data: Path, cache: Path | None) -> None:
    streams = [load_stream(data, name, cache) for name in STREAMS]
    learned = train_weighting(streams)
    weighting = learned_weighting(learned)
    models: Judges = [None, None]
    kept: list[list[Examples]] = [[], []]
    for seed in range(ROUNDS):
        judges = collect(streams, weighting, models, seed)
        names = judges[0].names
        kept = [earlier + judge.kept for earlier, judge in zip(kept, judges, strict=True)]
        found = [Examples.joined(examples) for examples in kept]
        fitted = [fit_models(examples, names) for examples in found]
        models = [[each] * FOLDS for each in fitted]
        print(f"Round {seed}: examples by level", [len(each.target) for each in found], flush=True)
    np.savez(WEIGHTS / "terms.npz", **learned._asdict())
    for level, final in zip(LEVELS, fitted, strict=True):
        final.texts.save(WEIGHTS / f"{level}_texts.npz")
        final.headlines.save(WEIGHTS / f"{level}_headlines.npz")
    report(streams, weighting, [fit_held_out(examples, names) for examples in found])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the analysed streams")
    main(**vars(parser.parse_args()))
