"""Train the editor's verdicts on what the shipped ranking puts forward. Run it after train.py.

Usage: python training/developments/train_editor.py DATA_FOLDER

The figures are from five-fold cross-validation over whole storylines and weeks. "Kept" is the
share of graded sentences above a chance of being fit, and "unfit" the share of those that are not.
"""

import argparse
import re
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
from newsloom.developments.verdicts import Verdicts, evidence, verdicts_of, wording_of
from newsloom.developments.wording import Wording

FOLDS = 5
WORTH = {"K": 1, "g": 0.6, "m": 0.15}
LEAST_GROUPS, LEAST_WEIGHT = 4, 0.05
OTHER_PURPOSE_WORTH = (0.5, 0.2, 0)
SUBJECT_FEATURE = re.compile("^subject_|closest$|^copy_(chinese|headline_told)$|^first$")


def targets(grades: Sequence[str]) -> np.ndarray:
    """A column for each verdict."""
    rows = [(each[0] in WORTH, WORTH.get(each[0], 0), "*" in each, each != "o") for each in grades]
    return np.array(rows, float).reshape(-1, len(Verdicts._fields))


def fit_wordings(data: Path, groups: Sequence[Graded], folds: Sequence[int]) -> list[Wording]:
    """One without each fold, and then one from all."""
    texts = [each.contenders.texts[row] for each in groups for row in each.rows]
    grades = np.array([grade for each in groups for grade in each.grades])
    owner = np.repeat(np.arange(len(groups)), [len(each.rows) for each in groups])
    letters = grades.astype("U1")
    phrases = Phrases([*texts, *statements(data, "statements")[0]], least=3)
    table, everything = phrases.table(texts), np.ones(len(texts), bool)
    heads = {
        "worth": (targets(grades)[:, 1], everything),
        "empty": (letters == "v", everything),
        "leaning": ((letters == "u") | np.char.endswith(grades, "-"), everything),
        "garbled": (letters == "j", everything),
        "plan": (letters == "f", everything),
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
    """Whether a sentence is fit is much the same question in a brief as in a digest."""
    editor = Model(wording)
    for purpose in ("brief", "digest"):
        own = next(t for g, t in zip(groups, tables, strict=True) if g.purpose == purpose)
        names = [name for name in own if _serves(name, purpose)]
        rows = []
        for group, table in zip(groups, tables, strict=True):
            if group.purpose == purpose or purpose == "digest":
                worth = (1, 1, 1) if group.purpose == purpose else OTHER_PURPOSE_WORTH
                rows.append(_rows(group, table, names, slice(3), worth))
        outputs = Verdicts._fields[:3]
        editor.networks[purpose] = fit_network(names, outputs, rows, units=16, ridge=120, steps=500)
    # Strays are few among the grades, so only the features that bear on them are offered.
    names = [name for name in tables[0] if SUBJECT_FEATURE.search(name)]
    rows = [_rows(*pair, names, slice(3, 4), (1,)) for pair in zip(groups, tables, strict=True)]
    editor.networks["subject"] = fit_network(names, ["on_subject"], rows, ridge=10, steps=500)
    return editor


def _rows(group: Graded, table: Features, names: list[str], outputs: slice, worth: tuple) -> Rows:
    columns = np.stack([table[name] for name in names], axis=1)
    return Rows(columns, targets(group.grades)[:, outputs], np.tile(worth, (len(columns), 1)))


def _serves(name: str, purpose: str) -> bool:
    """Loose files have no groups, and a day's weight says nothing among many storylines."""
    return not name.endswith("_size") and not (purpose == "digest" and name.startswith("day_"))


def report(groups: Sequence[Graded], verdicts: Sequence[Verdicts]) -> None:
    for purpose in ("brief", "digest"):
        for chinese in (False, True):
            own = [
                (targets(group.grades), np.stack(each, axis=1))
                for group, each in zip(groups, verdicts, strict=True)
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
