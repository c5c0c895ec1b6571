"""Rank a storyline's candidate names, with weights fitted by `training/train_titles.py`."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import inf, pow, sqrt
from operator import mul
from pathlib import Path
from typing import NamedTuple

import orjson

from newsloom.grouping.titles import features
from newsloom.grouping.titles.candidates import find_candidates
from newsloom.grouping.titles.coverage import Coverage
from newsloom.grouping.titles.features import Forms, Measures, Reaches
from newsloom.grouping.titles.phrases import Phrase, Words, find_phrases
from newsloom.grouping.titles.sample import NAME, Sample, read_sample
from newsloom.grouping.titles.subjects import place_pairs
from newsloom.learning.matching import require_features
from newsloom.models import Article, Elements
from newsloom.text.tokens import fold

FOLDER = Path(__file__).parent
# A phrase that names two of the leading places is worth trying, though few articles use it.
_PAIR_WEIGHT = 5
# The log-odds by which another name must lead the one in use to replace it.
_HEAD_START = 2.0
A_KIND, _LASTING = 0.4, 0.8
# A subject alone is seldom wrong, but it tells a reader less than a name does.
_BARE = 1.3
_NAME_WEIGHT = 0.25


class Option(NamedTuple):
    title: str
    measures: dict[str, Measures]
    """By part: the name, and its topic and subject if it has them."""
    categories: list[str]


@dataclass(frozen=True, slots=True)
class Ranker:
    """A linear model of the log-odds that a name is acceptable."""

    measures: dict[str, Measures]
    categories: dict[str, float]
    bias: float

    def scores(self, found: Sequence[Option]) -> list[float]:
        """The options of one storyline share their parts, and each is weighed once."""
        parts = {id(each): (part, each) for one in found for part, each in one.measures.items()}
        weighed = {key: self._weigh(*part) for key, part in parts.items()}
        return [
            self.bias
            + sum(map(self.categories.get, option.categories, repeat(0.0)))
            + sum(weighed[id(each)] for each in option.measures.values())
            for option in found
        ]

    def _weigh(self, part: str, measures: Measures) -> float:
        weights = self.measures[part]
        if weights.keys() != measures.keys():
            require_features(measures, weights)
        total: float = sum(map(mul, map(weights.__getitem__, measures), measures.values()))
        return total


class Reading(NamedTuple):
    """What a storyline's or a thread's articles keep saying."""

    sample: Sample
    phrases: dict[Words, Phrase]
    kinds: frozenset[str]
    """The words that name a kind of affair."""
    elements: Elements

    @classmethod
    def of(
        cls, articles: Sequence[Article], elements: Elements, lang: str, forms: Forms | None = None
    ) -> "Reading":
        """`forms` are for a model that is being fitted."""
        sample = read_sample(articles, elements, lang)
        kinds = _kinds_among(forms) if forms else _kinds(lang)
        return cls(sample, find_phrases(sample, kinds), kinds, elements)


def rank_names(
    reading: Reading, elsewhere: Reaches | None = None, former: str | None = None
) -> dict[str, float]:
    """Each name that the articles vouch for, with its score, the best first.

    For a thread, `elsewhere` has the reach of phrases in the storyline's other threads.
    The `former` title gets a head start.
    """
    forms, of_storylines, of_threads = _model(reading.sample.lang)
    found = [*options(reading, forms, elsewhere, former)]
    ranker = of_storylines if elsewhere is None else of_threads
    scores = {
        option.title: score - _BARE * option.measures["name"]["bare"]
        for option, score in zip(found, ranker.scores(found), strict=True)
    }
    if former in scores:
        scores[former] += _HEAD_START
    return dict(sorted(scores.items(), key=lambda entry: (-entry[1], entry[0])))


def options(
    reading: Reading, forms: Forms, elsewhere: Reaches | None = None, former: str | None = None
) -> Iterator[Option]:
    sample, phrases, kinds, elements = reading
    pairs, coverage = place_pairs(elements), Coverage(sample, phrases.values(), forms["aptness"])
    aptness = forms["aptness"].get

    def promise(phrase: Phrase) -> float:
        head, reach = phrase.head, phrase.reach
        if head in kinds and phrase.words[1:]:
            # Articles put a name's words together in many ways, so each way is rare.
            before = phrases.get(phrase.words[-2:-1], phrase)
            reach = max(reach, sqrt(reach * before.reach))
        elif sample.tags[phrase.starts[-1] + len(phrase.words) - 1] == NAME and head not in kinds:
            reach *= _NAME_WEIGHT if sample.lang == "en" else 1
        if pairs and "".join(phrase.words[:2])[:2] in pairs:
            reach *= _PAIR_WEIGHT
        if elsewhere is not None:
            reach *= phrase.reach / (phrase.reach + 2 * elsewhere.get(phrase.words, 0))
        # A Chinese name may be a verb with its object.
        kind = phrase.words[0] if sample.lang == "zh" and phrase.words[0] in kinds else head
        apt = 0.5 + forms["heads"].get(head, 0) + 1.5 * max(aptness(head, 0), aptness(kind, 0))
        return reach * apt * (1.1 - forms["unfitness"].get(head, 0)) * pow(len(phrase.words), 0.7)

    def favouring_former(phrase: Phrase) -> float:
        return inf if in_use.endswith("".join(phrase.words)) else promise(phrase)

    in_use = fold(former or "").replace(" ", "")
    order = favouring_former if former else promise
    candidates, subjects = find_candidates(
        sample, [*phrases.values()], elements, order, lone_words=elsewhere is not None
    )
    of_subject = {
        each.phrase.words: features.subject_measures(each, sample, subjects, forms)
        for each in subjects
    }
    topics = {each.topic.phrase.words: each.topic for each in candidates if each.topic}
    promises = {words: promise(topic.phrase) for words, topic in topics.items()}
    best, keywords = max(promises.values(), default=1), [*map(fold, elements.keywords)]
    of_topic = {
        words: features.topic_measures(topic, coverage, keywords, promises[words] / best, forms)
        for words, topic in topics.items()
    }
    for candidate in candidates:
        measures = {"name": features.name_measures(candidate, coverage, subjects, pairs, forms)}
        if candidate.topic:
            measures["topic"] = of_topic[candidate.topic.phrase.words]
        if subject := features.subject_within(candidate, subjects):
            measures["subject"] = of_subject[subject.phrase.words]
        if elsewhere is not None:
            measures["thread"] = features.thread_measures(candidate, phrases, elsewhere, measures)
        yield Option(
            _capitalised(candidate.title), measures, features.categories(candidate, sample)
        )


def _capitalised(title: str) -> str:
    """A name such as iPhone stays as it is."""
    is_plain = title.partition(" ")[0].islower() and title.isascii()
    return title[0].upper() + title[1:] if is_plain else title


def forms_of(lang: str) -> Forms:
    return _model(lang)[0]


@cache
def lasting_kinds(lang: str) -> frozenset[str]:
    """The words for a kind of affair that the ranker favours for a long one."""
    weights = _model(lang)[1].categories
    found = {w: weights.get(f"head {w}", 0) + weights.get(f"long {w}", 0) for w in _kinds(lang)}
    return frozenset(word for word, weight in found.items() if weight > _LASTING)


@cache
def _kinds(lang: str) -> frozenset[str]:
    return _kinds_among(forms_of(lang))


def _kinds_among(forms: Forms) -> frozenset[str]:
    return frozenset(word for word, apt in forms["aptness"].items() if apt >= A_KIND)


@cache
def _model(lang: str) -> tuple[Forms, Ranker, Ranker]:
    stored = orjson.loads(gzip.decompress((FOLDER / f"{lang}.json.gz").read_bytes()))
    return stored["forms"], Ranker(**stored["storylines"]), Ranker(**stored["threads"])
