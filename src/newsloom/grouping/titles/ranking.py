"""Rank a storyline's candidate names, with weights fitted by `training/train_titles.py`."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple

import orjson

from newsloom.grouping.titles import features
from newsloom.grouping.titles.candidates import find_candidates
from newsloom.grouping.titles.features import Forms, Measures
from newsloom.grouping.titles.sample import read_sample
from newsloom.learning.matching import require_features
from newsloom.models import Article, Elements

FOLDER = Path(__file__).parent


class Option(NamedTuple):
    title: str
    measures: dict[str, Measures]
    """By part: the name, and its topic and subject if it has them."""
    categories: list[str]


@dataclass(frozen=True, slots=True)
class Ranker:
    """A linear model of the log-odds that a name is acceptable."""

    forms: Forms
    measures: dict[str, Measures]
    categories: dict[str, float]
    bias: float

    def score(self, option: Option) -> float:
        total = self.bias + sum(map(self.categories.get, option.categories, repeat(0.0)))
        for part, measures in option.measures.items():
            weights = self.measures[part]
            if weights.keys() != measures.keys():
                require_features(measures, weights)
            total += sum(map(mul, map(weights.__getitem__, measures), measures.values()))
        return total


def rank_names(articles: Sequence[Article], elements: Elements, lang: str) -> dict[str, float]:
    """Each name that the articles vouch for, with its score, the best first."""
    ranker = _ranker(lang)
    found = options(articles, elements, lang, ranker.forms)
    scores = {option.title: ranker.score(option) for option in found}
    return dict(sorted(scores.items(), key=lambda entry: (-entry[1], entry[0])))


def options(
    articles: Sequence[Article], elements: Elements, lang: str, forms: Forms
) -> Iterator[Option]:
    sample = read_sample(articles, elements, lang)

    def promise(word: str) -> float:
        return 0.5 + forms["heads"].get(word, 0) + 1.5 * forms["aptness"].get(word, 0)

    candidates, subjects = find_candidates(sample, elements, promise)
    of_subject = {
        each.phrase.words: features.subject_measures(each, sample, subjects) for each in subjects
    }
    of_topic: dict[tuple[str, ...], Measures] = {}
    for candidate in candidates:
        measures = {"name": features.name_measures(candidate, sample, subjects)}
        if topic := candidate.topic:
            if (words := topic.phrase.words) not in of_topic:
                of_topic[words] = features.topic_measures(topic, sample, elements, subjects, forms)
            measures["topic"] = of_topic[words]
        if subject := features.subject_within(candidate, subjects):
            measures["subject"] = of_subject[subject.phrase.words]
        yield Option(
            _capitalised(candidate.title), measures, features.categories(candidate, sample)
        )


def _capitalised(title: str) -> str:
    """A name such as iPhone stays as it is."""
    is_plain = title.partition(" ")[0].islower() and title.isascii()
    return title[0].upper() + title[1:] if is_plain else title


@cache
def _ranker(lang: str) -> Ranker:
    return Ranker(**orjson.loads(gzip.decompress((FOLDER / f"{lang}.json.gz").read_bytes())))
