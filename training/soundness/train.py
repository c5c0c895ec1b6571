"""Train the judges of sentences and of pairs: python training/soundness/train.py DATA

Each stage learns from the scores that the stage before it gave without seeing that fold. Scores are
printed for all folds, each judged by models that did not see it, and for the held-out periods.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from labelled import FOLDS, Group, read_groups, read_statements
from networks import Examples, fit_judge
from phrases import fit_phrasings
from sklearn.metrics import roc_auc_score

from newsloom.extracts.fitness import CLASSES, Fitness, own_features
from newsloom.extracts.judges import MODEL_FILE, Features, Judge, Judges
from newsloom.extracts.phrasing import Phrasing
from newsloom.extracts.sameness import Sameness
from newsloom.summaries.selection.leads import LEAD_CLASSES, lead_features

ALLOWED = {"k": [0], "s": [1], "g": [0, 1], "f": [2, 3, 4, 5, 6]} | {
    letter: [at] for at, letter in enumerate("oexua", 2)
}
"""The classes of fitness that each letter allows."""
NO_YES = ("no", "yes")
Row = tuple[dict[str, float], list[int], int]
"""An example's features, its allowed classes and its fold."""


def fitness_rows(group: Group) -> Iterator[Row]:
    fitness, own, passage = Fitness(group.pool), own_features(group.pool), list(group.passage)
    first = dict(list(group.passage.items())[:1]) | group.others
    later = [(passage[:at], {index: group.passage[index]}) for at, index in enumerate(passage)]
    for told, labels in [([], first), *later[1:]]:
        features = own | fitness.context(told)
        for index, label in labels.items():
            # A repeat's wording is fit, but whether it adds anything is for another judge.
            letter = "g" if told and label in "KS" else label[0].lower()
            # Alone, a sentence is not off any subject.
            letter = "s" if letter == "a" and not told else letter
            if letter in ALLOWED:
                yield _row(features, index), ALLOWED[letter], group.fold


def repeat_rows(group: Group) -> Iterator[Row]:
    """A passage's label does not say which sentence is repeated, so the likest is taken."""
    pairs, passage = Sameness(group.pool), list(group.passage)
    compared = [(passage[:at], index) for at, index in enumerate(passage) if at]
    for told, index in compared + [(passage[:1], index) for index in group.compared]:
        rows = [_row(pairs.features(each, np.array([index])), 0) for each in told]
        label = (group.passage | group.others)[index][0]
        if label.isupper():
            yield (
                max(rows, key=lambda row: row["rare terms told"] + row["words told"]),
                [1],
                group.fold,
            )
        elif label != "f":
            yield from ((row, [0], group.fold) for row in rows)


def overtaking_rows(group: Group) -> Iterator[Row]:
    """In an event, a sentence marked as overtaken was so by a later lead that is not."""
    pool, pairs = group.pool, Sameness(group.pool)
    labels, first = group.passage | group.compared, next(iter(group.passage))
    old = [index for index, label in labels.items() if label == "v"]
    compared = [
        (first, at, label.endswith(">")) for at, label in group.compared.items() if first not in old
    ]
    compared += [
        (at, new, True)
        for at in old
        for new in labels
        if labels[new] in "kK" and not pool.rank[new]
    ]
    if not old:
        compared += [(at, first, False) for at in labels]
    for index, other, truth in compared:
        if pool.day[other] >= pool.day[index] and pool.position[other] != pool.position[index]:
            yield (
                _row(pairs.overtaking_features(index, np.array([other])), 0),
                [int(truth)],
                group.fold,
            )


def lead_rows(group: Group, fitness: Judge) -> Iterator[Row]:
    labels = dict(list(group.passage.items())[:1]) | group.others
    of_event = not any(label[0] in "gGf" for label in (group.passage | group.others).values())
    if of_event and len(group.pool) > 1:
        verdicts = fitness.predict(own_features(group.pool) | Fitness(group.pool).context(()))
        features = lead_features(group.pool, verdicts, np.array(list(labels)))
        for row, label in enumerate(labels.values()):
            yield _row(features, row), [{"k": 0, "s": 1}.get(label[0].lower(), 2)], group.fold


def _row(features: Features, index: int) -> dict[str, float]:
    return {name: values[index] for name, values in features.items()}


def fit(name: str, rows: list[Row], classes: tuple[str, ...], penalty: float) -> list[Judge]:
    """One judge without each fold, and then one with all."""
    features, allowed, folds = zip(*rows, strict=True)
    examples = Examples(
        tuple(features[0]),
        np.array([list(each.values()) for each in features], np.float32),
        np.array([np.isin(range(len(classes)), each) for each in allowed]),
        np.array(folds),
    )
    judges = [fit_judge(examples, classes, fold, penalty) for fold in range(FOLDS + 1)]
    columns = dict(zip(examples.names, examples.table.T, strict=True))
    chances = np.array([judge.predict(columns) for judge in judges])[folds, :, range(len(folds))]
    flagged = slice(1 if classes == NO_YES else 2, None)
    truth, chance = examples.allowed[:, flagged].any(axis=1), chances[:, flagged].sum(axis=1)
    chinese = columns["chinese"] > 0
    for part, among in {
        "English": ~chinese,
        "Chinese": chinese,
        "held out": examples.folds == 0,
    }.items():
        if len(set(truth[among])) > 1:
            auc = roc_auc_score(truth[among], chance[among])
            print(f"{name}, {part}: {truth[among].sum()} of {among.sum()}, ROC-AUC {auc:.3f}")
    for most in (0.05, 0.1, 0.2, 0.5):
        kept = truth[chance <= most]
        print(f"  at a chance of {most} or less: {kept.sum()} of {len(kept)}")
    return judges


def fit_judges(groups: Sequence[Group], phrasings: list[Phrasing]) -> list[Judges]:
    """A set without each fold, and then one with all."""
    for pool, _, _, fold in groups:
        pool.phrasing = phrasings[fold].score(pool.grams)
        pool.rarity = np.append(phrasings[fold].rarity(pool.grams), 0)

    def gather(rows_of) -> list[Row]:
        return [row for group in groups for row in rows_of(group)]

    fitness = fit("unfit", gather(fitness_rows), CLASSES, 35)
    repeats = fit("repeats", gather(repeat_rows), NO_YES, 6)
    overtakes = fit("overtakes", gather(overtaking_rows), NO_YES, 5)
    openings = gather(lambda group: lead_rows(group, fitness[group.fold]))
    leads = fit("flawed opening", openings, LEAD_CLASSES, 15)
    return [*map(Judges, phrasings, fitness, repeats, overtakes, leads)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds summaries/ and streams/")
    data = parser.parse_args().data
    groups = list(read_groups(data))
    fit_judges(groups, fit_phrasings(groups, list(read_statements(data))))[-1].save(MODEL_FILE)


if __name__ == "__main__":
    main()
