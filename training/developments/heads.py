"""Train the networks that weigh a sentence's features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from examples import Example, Topic
from networks import Rows, fit_network

from newsloom.developments.features import Features
from newsloom.developments.features.rivals import rival_features
from newsloom.developments.model import Model, Network, logistic
from newsloom.developments.ranking import Developments, day_table
from newsloom.developments.similarity import Pairs
from newsloom.text.tokens import terms

AFFAIR_OUTPUTS = ("key", "outcome", "origin")
OTHER_ROWS = 200
"""The rows that tell nothing are sampled, about this many from each example."""


@dataclass(frozen=True)
class Table:
    """An example without its texts, which take far more memory."""

    features: Features
    day: np.ndarray
    alike: Pairs
    tells: dict[str, np.ndarray]
    labelled: np.ndarray
    worth: float

    @classmethod
    def of(cls, example: Example, model: Model) -> "Table":
        found = Developments(example.contenders, model)
        features = {name: each.astype(np.float32) for name, each in found.features.items()}
        # A development is told best when it is fresh, and not in a later sentence's side clause.
        tells = {
            head: each * example.freshness[:, None] for head, each in example.columns().items()
        }
        return cls(
            features, found.day, found.contenders.alike, tells, example.labelled, example.worth
        )


def fit_affairs(tables: Sequence[Table]) -> dict[str, Network]:
    """The sizes of groups are left out, since loose files have none."""
    names = [name for name in tables[0].features if not name.endswith("_size")]
    rows = (_rows(each, each.features, names, ["key"]) for each in tables)
    guess = fit_network(names, ["key"], rows, steps=500)
    extended = [_with_rivals(each, guess) for each in tables]
    names = [name for name in extended[0] if not name.endswith("_size")]
    rows = (_rows(*pair, names, AFFAIR_OUTPUTS) for pair in zip(tables, extended, strict=True))
    return {"guess": guess, "affair": fit_network(names, AFFAIR_OUTPUTS, rows, units=48)}


def fit_periods(tables: Sequence[Table]) -> Network:
    """A day's weight says nothing where the articles are of many storylines."""
    names = [name for name in tables[0].features if not name.startswith("day_")]
    rows = (_rows(each, each.features, names, ["key"]) for each in tables)
    return fit_network(names, ["recorded"], rows, units=24)


def affair_days(table: Table, networks: dict[str, Network]) -> tuple[Features, Rows]:
    """A development's day is the one to which most of its tellings are dated."""
    odds = networks["affair"].odds(_with_rivals(table, networks["guess"]))
    features = day_table(table.features, table.day, logistic(odds["key"]))
    counts = (np.bincount(table.day - table.day.min(), own) for own in table.tells["key"].T)
    chosen = [table.day.min() + each.argmax() for each in counts if each.any()]
    return features, _day_rows(features, table.day, chosen, table.labelled, 0.15)


def topic_days(topic: Topic, found: Developments) -> list[Rows]:
    features, rows = day_table(found.features, found.day, found.in_affair["key"]), []
    for reference in topic.references:
        chosen = [day.toordinal() for day in reference.texts]
        inside = (found.day >= min(chosen)) & (found.day <= max(chosen))
        worth = (len(chosen) / 15) ** -0.7 / len(topic.references) ** 0.5
        rows.append(_day_rows(features, found.day, chosen, inside, worth))
    return rows


def topic_entries(topic: Topic, found: Developments) -> Rows:
    """The sentences of the days that editors chose, labelled by their F1 with the entry."""
    rows, labels, weights = [], [], []
    for reference in topic.references:
        for day, text in reference.texts.items():
            wanted, own = set(terms(text)), np.flatnonzero(found.day == day.toordinal())
            for row in own:
                held = set(terms(found.texts[row]))
                labels.append(2 * len(held & wanted) / (len(held) + len(wanted) + 1))
            rows += own.tolist()
            weights += [(len(own) * len(reference.texts) + 1) ** -0.5] * len(own)
    table = np.stack([found.features[name][rows] for name in entry_features(found)], axis=1)
    return Rows(table, np.array(labels)[:, None], np.array(weights)[:, None])


def entry_features(found: Developments) -> list[str]:
    """The editors' topics have no groups, and many have no headlines."""
    left_out = ("_size", "title_", "headline")
    return [name for name in found.features if not any(part in name for part in left_out)]


def _with_rivals(table: Table, guess: Network) -> Features:
    return table.features | rival_features(
        guess.odds(table.features)["key"], table.day, table.alike
    )


def _day_rows(features: Features, day, chosen, inside, worth) -> Rows:
    firsts = np.unique(day, return_index=True)[1]
    firsts = firsts[inside[firsts]]
    table = np.stack([each[firsts] for each in features.values()], axis=1)
    return Rows(table, np.isin(day[firsts], chosen)[:, None], np.full((len(firsts), 1), worth))


def _rows(table: Table, features: Features, names: list[str], outputs: Sequence[str]) -> Rows:
    """A development that is retold a hundred times must not drown one that is told once."""
    size, telling = table.labelled.sum(), table.tells["key"].any(axis=1)
    sampled = np.random.default_rng(0).random(len(telling)) < OTHER_ROWS / size
    kept = table.labelled & (telling | sampled)
    others = np.where(telling, 1, max(1, size / OTHER_ROWS)) * 2 / size**0.4
    labels, weights = [], []
    for tells in map(table.tells.get, outputs):
        shares = tells / np.maximum(tells.sum(axis=0), 1) ** 0.6
        labels.append(tells.any(axis=1))
        weights.append(table.worth * np.where(labels[-1], shares.max(axis=1, initial=0), others))
    columns = [features[name][kept] for name in names]
    return Rows(np.stack(columns, 1), np.stack(labels, 1)[kept], np.stack(weights, 1)[kept])
