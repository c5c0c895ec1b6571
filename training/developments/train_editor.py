"""Train the editor's verdicts on what the shipped ranking puts forward. Run it after train.py.

Usage: python training/developments/train_editor.py DATA_FOLDER

The figures are from five-fold cross-validation over whole storylines and weeks. "Kept" is the
share of graded sentences above a chance of being fit, and "unfit" the share of those that are not.
"""

import argparse
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from examples import statements
from graded import Graded, graded
from networks import Rows, fit_network
from phrase_models import Phrases, spread_over
from sklearn.metrics import roc_auc_score

from newsloom.developments.features import Features
from newsloom.developments.model import EDITOR_FILE, Model, shipped_model
from newsloom.developments.ranking import Developments
from newsloom.developments.verdicts import FAULTS, Verdicts, evidence, verdicts_of, wording_of
from newsloom.developments.wording import Wording

FOLDS = 5
WORTH = {"K": 1, "g": 0.6, "m": 0.15}
LEAST_GROUPS, LEAST_WEIGHT = 4, 0.05
FAULT_GRADES = dict(zip(FAULTS, ("v", "u", "o", "fd", "j"), strict=True))
VARIANT_WORTH = 0.5
BRIEF_WORTH = (0.2, 0)
"""What a brief's sentence teaches a digest, of its worth and of whether it opens."""


def targets(grades: Sequence[str]) -> dict[str, np.ndarray]:
    """The truth of each verdict and each fault."""
    columns = {
        "fit": [each[0] in WORTH for each in grades],
        "worth": [WORTH.get(each[0], 0) for each in grades],
        "opens": ["*" in each for each in grades],
        "on_subject": [each != "o" for each in grades],
        "well_put": [each[0] in (*WORTH, *FAULT_GRADES["overtaken"]) for each in grades],
        **{name: [each[0] in own for each in grades] for name, own in FAULT_GRADES.items()},
    }
    return {name: np.array(column, float) for name, column in columns.items()}


def fit_wordings(data: Path, groups: Sequence[Graded], folds: Sequence[int]) -> list[Wording]:
    """One without each fold, and then one from all."""
    texts = [each.contenders.texts[row] for each in groups for row in each.rows]
    grades = np.array([grade for each in groups for grade in each.grades])
    owner = np.repeat(np.arange(len(groups)), [len(each.rows) for each in groups])
    letters = grades.astype("U1")
    phrases = Phrases([*texts, *statements(data, "statements")[0]], least=3)
    table, everything = phrases.table(texts), np.ones(len(texts), bool)
    heads = {
        "worth": (targets(grades)["worth"], everything),
        "empty": (letters == "v", everything),
        "leaning": ((letters == "u") | np.char.endswith(grades, "-"), everything),
        "garbled": (letters == "j", everything),
        "plan": (letters == "f", everything),
        "unfit": (~np.isin(letters, [*WORTH]), letters != "o"),
        "key": (letters == "K", np.isin(letters, [*WORTH])),
    }
    wordings = []
    for out in range(FOLDS + 1):
        seen = np.array(folds)[owner] != out
        free = spread_over(table[seen], owner[seen]) >= LEAST_GROUPS
        weights = np.stack(
            [
                phrases.fit(table, labels, 1.0 * seen * known, ridge=0.12, smoothing=0.8, free=free)
                for labels, known in heads.values()
            ],
            axis=1,
        )
        kept = np.flatnonzero(abs(weights[:-2]).max(axis=1) >= LEAST_WEIGHT)
        names = [phrases.names[at] for at in kept]
        wordings.append(Wording(tuple(heads), names, weights[kept].round(2), weights[-2:]))
    return wordings


def table_of(group: Graded, wording: Wording) -> Features:
    found = Developments(group.contenders, shipped_model())
    features = evidence(found, group.purpose, group.affair) | wording_of(found, Model(wording))
    return {name: each[group.rows] for name, each in features.items()}


def fit_editor(groups: Sequence[Graded], tables: Sequence[Features], wording: Wording) -> Model:
    """A fault is much the same in a brief as in a digest, so both teach that network."""
    editor, pairs = Model(wording), list(zip(groups, tables, strict=True))
    own = {group.purpose: table for group, table in pairs}
    shared = [name for name in own["digest"] if _serves(name, "digest")]
    outputs = ["fit", *FAULTS]
    rows = [_rows(group, table, shared, outputs) for group, table in pairs]
    editor.networks["faults"] = fit_network(shared, outputs, rows, units=32, ridge=50, steps=900)
    for purpose, table in own.items():
        names, outputs = [name for name in table if _serves(name, purpose)], ["worth", "opens"]
        rows = [
            _rows(group, table, names, outputs, 1 if group.purpose == purpose else BRIEF_WORTH)
            for group, table in pairs
            if group.purpose == purpose or purpose == "digest"
        ]
        editor.networks[purpose] = fit_network(names, outputs, rows, units=16, ridge=100, steps=500)
    return editor


def _rows(
    group: Graded, table: Features, names: list[str], outputs: list[str], worth: float | tuple = 1
) -> Rows:
    truth = targets(group.grades)
    labels = np.stack([truth[name] for name in outputs], axis=1)
    weights = np.ones_like(labels) * worth * (VARIANT_WORTH if group.is_variant else 1)
    return Rows(np.stack([table[name] for name in names], axis=1), labels, weights)


def _serves(name: str, purpose: str) -> bool:
    """Loose files have no groups, and a day's weight says nothing among many storylines."""
    return not name.endswith("_size") and not (purpose == "digest" and name.startswith("day_"))


def report(groups: Sequence[Graded], verdicts: Sequence[Verdicts]) -> None:
    for purpose in ("brief", "digest"):
        for chinese in (False, True):
            own = [
                (np.transpose([truth[name] for name in each._fields]), np.transpose(each))
                for group, each in zip(groups, verdicts, strict=True)
                for truth in [targets(group.grades)]
                if not group.is_variant
                and group.purpose == purpose
                and group.contenders.coverage.pool.chinese == chinese
            ]
            truth, guess = map(np.concatenate, zip(*own, strict=True))
            areas = [roc_auc_score(t > 0.5, g) for t, g in zip(truth.T, guess.T, strict=True)]
            cuts = [
                f"over {least}: kept {kept.mean():.2f}, unfit {1 - truth[kept, 0].mean():.3f}"
                for least in (0, 0.8, 0.9)
                for kept in [guess[:, 0] > least]
            ]
            print(purpose, "zh" if chinese else "en", "AUC", np.round(areas, 3), *cuts, sep=" | ")


def train(data: Path, groups: Sequence[Graded]) -> Model:
    is_whole = [not each.is_variant for each in groups]
    folds = (np.cumsum(is_whole) % FOLDS).tolist()
    wordings = fit_wordings(data, [*compress(groups, is_whole)], [*compress(folds, is_whole)])
    # Each group is worded by models that never saw it, as in use.
    tables = [table_of(each, wordings[fold]) for each, fold in zip(groups, folds, strict=True)]
    editors = []
    for out, wording in enumerate(wordings):
        kept = [at for at, fold in enumerate(folds) if fold != out]
        editors.append(
            fit_editor([groups[at] for at in kept], [tables[at] for at in kept], wording)
        )
    judged = zip(tables, folds, groups, strict=True)
    report(
        groups, [verdicts_of(table, editors[fold], each.purpose) for table, fold, each in judged]
    )
    return editors[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    train(data, list(graded(data))).save(EDITOR_FILE)


if __name__ == "__main__":
    main()
