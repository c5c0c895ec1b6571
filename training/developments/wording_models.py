"""Train the models that judge a sentence by its words alone."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from examples import TRAINING_YEARS, Example, statements, stream
from phrase_models import Phrases, spread_over
from scipy import sparse

from newsloom.developments.wording import Wording
from newsloom.evaluation.digests import read_record
from newsloom.models import Article
from newsloom.text.lexicon import word_set
from newsloom.text.page import read_pages
from newsloom.text.tokens import stem

KINDS = {
    "decisive": "K",
    "forecast": "f",
    "comment": "ox",
    "denial": "d",
    "remark": "r",
    "unsound": "uox",
}
"""The letters of the labelled sentences that each model learns to tell from the rest."""
SCORED_YEARS = (2011, 2012, 2017, 2018)
RECORD_SAMPLE = 12_000
LEAST_AFFAIRS = 6
"""A phrase of fewer affairs than this is mostly a name."""
LEAST_WEIGHT = 0.08


class WordingTrainer:
    """The models of key developments and outcomes are refitted for each fold of the affairs."""

    def __init__(self, data: Path, affairs: Sequence[Example]) -> None:
        files = [statements(data, name) for name in ("statements", "contenders", "outputs")]
        texts = [text for own, _ in files for text in own]
        letters = np.concatenate([own for _, own in files])
        drawn = np.arange(len(texts)) < len(files[0][0])
        entries, leads = _record_and_leads(data)
        told = [text for each in affairs for text in each.contenders.texts]
        self._phrases = phrases = Phrases([*texts, *texts, *told, *entries, *leads], least=4)
        table = phrases.table(texts)
        options = {"ridge": 0.07, "smoothing": 0.8, "free": (table > 0).sum(axis=0)[:-2] > 1}
        self._fixed = {
            name: phrases.fit(
                table, np.isin(letters, [*own]), _known(name, letters, drawn), **options
            )
            for name, own in KINDS.items()
        }
        self._fixed["recorded"] = self._fit_record(entries, leads)
        self._affairs = affairs
        self._tables = [phrases.table(each.contenders.texts) for each in affairs]

    def fit(self, among: Sequence[int]) -> Wording:
        """The models, having seen only these of the affairs."""
        table = sparse.vstack([self._tables[at] for at in among]).tocsr()
        owners = np.repeat(among, [self._tables[at].shape[0] for at in among])
        free = spread_over(table, owners) >= LEAST_AFFAIRS
        models = dict(self._fixed)
        for head in ("key", "outcome"):
            pairs = (_targets(self._affairs[at], head) for at in among)
            labels, weights = map(np.concatenate, zip(*pairs, strict=True))
            models[head] = self._phrases.fit(
                table, labels, weights, ridge=0.15, smoothing=1, free=free
            )
        weights = np.stack(list(models.values()), axis=1)
        kept = np.flatnonzero(abs(weights[:-2]).max(axis=1) >= LEAST_WEIGHT)
        names = [self._phrases.names[at] for at in kept]
        return Wording(tuple(models), names, weights[kept].round(2), weights[-2:])

    def _fit_record(self, entries: list[str], leads: list[str]) -> np.ndarray:
        """What the record's entries are about, and ordinary leads are not. Style must not count."""
        phrases, cases = self._phrases, Counter()
        for text in (*entries, *leads):
            for word in re.findall("[A-Za-z]+", text)[1:]:
                cases[stem(word.lower())] += 1 if word.islower() else -1
        ignored = {stem(word) for word in word_set("stopwords") | word_set("speech.plain")}
        common = phrases.is_root & np.array(
            [
                name not in ignored and (not name.isascii() or cases[name] > 0)
                for name in phrases.names
            ]
        )
        used = np.append(common, [True, True]).astype(np.float32)
        table = (phrases.table([*entries, *leads]) * used).tocsr()
        labels = np.arange(table.shape[0]) < len(entries)
        weights = np.ones(len(labels))
        model = phrases.fit(table, labels, weights, ridge=0.3, smoothing=1.5, free=common) * used
        model[-1] = model[-2]  # The record has no Chinese.
        return model


def _known(name: str, letters: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """What each label counts for in one model. The files do not all make the same distinctions."""
    is_output = np.isin(letters, ["s", "u"])
    if name == "unsound":
        return np.where(is_output, 2, np.isin(letters, [*"Kdox"]) / 2)
    if name == "remark":
        return ~is_output & (~drawn | np.isin(letters, ["K", "d"]))
    return ~is_output


def _targets(example: Example, head: str) -> tuple[np.ndarray, np.ndarray]:
    """A development that is retold a hundred times must not drown one that is told once."""
    tells = example.columns()[head] * example.freshness[:, None]
    labels = tells.any(axis=1)
    weights = 2 * (tells / np.maximum(tells.sum(axis=0), 1) ** 0.7).max(axis=1, initial=0)
    weights[~labels] = (25 if head == "key" else 12) / np.count_nonzero(~labels)
    return labels, weights


def _record_and_leads(data: Path) -> tuple[list[str], list[str]]:
    chance = random.Random(0)
    record = read_record(data / "developments" / "current_events.jsonl.xz")
    entries = [text for day, text in record if day.year not in SCORED_YEARS]
    rows = [
        row
        for name, year in TRAINING_YEARS.items()
        for row in stream(data, name).values()
        if row["date"].startswith(year)
    ]
    articles = [Article(row["text"]) for row in chance.sample(rows, min(len(rows), RECORD_SAMPLE))]
    leads = [
        article.text[lead.start : lead.end]
        for article, page in zip(articles, read_pages(articles, depth=700), strict=True)
        for lead in page.body[:1]
    ]
    return chance.sample(entries, RECORD_SAMPLE), leads
