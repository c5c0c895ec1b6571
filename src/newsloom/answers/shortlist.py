"""The sentences of the found articles that are worth parsing, and where each has the keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.candidates import Candidate, find_candidates
from newsloom.extracts.judges import shipped_judges
from newsloom.models import Article, Entity
from newsloom.text.entities import find_cased_names, find_entities
from newsloom.text.language import has_han
from newsloom.text.meaning.parsing import parse
from newsloom.text.meaning.terms import Parse
from newsloom.text.meaning.thesaurus import relate
from newsloom.text.ngrams import index_grams
from newsloom.text.quantities import find_tolls
from newsloom.text.questions import Phrase, Question, Wording, find_phrases, may_give

ARTICLES_READ = 40
_DEPTH = 12_000
_MOST_PARSED = 70
_MOST_VOTING = 10
_KIN = 0.7
_LONGEST_SENTENCE = 900
_DAYS_BEFORE, _DAYS_AFTER = 3, 20


class Found(NamedTuple):
    """What a search for the question's keywords gave."""

    articles: Sequence[Article]
    """Best first."""
    scores: Sequence[float]
    rarities: Sequence[float]
    """Each keyword's inverse document frequency in the archive."""


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Arrays have a row for each sentence. Those of matches have a column for each keyword."""

    question: Question
    found: Found
    candidates: list[Candidate]
    parses: list[Parse]
    phrases: list[list[Phrase]]
    exact: Floats
    close: Floats
    """The same, with synonyms and kindred words counted in part."""
    places: list[Ints]
    """For each sentence, the term that is closest to each keyword."""
    nearby: Floats
    """Matches in the sentence or the two before it."""
    following: Floats
    """Matches in the sentence after it."""
    opening: Floats
    """Matches in its article's headline and lead."""
    anywhere: Floats
    """Matches anywhere in its article."""
    pairs: Floats
    """The share of the question's neighbouring words that are neighbours in the sentence too."""
    local_rarity: Floats
    """Each keyword's rarity among all the found articles' sentences. Their topic is common."""
    in_period: Bools
    """Whether its article is of the period that the question names."""
    forecast: Floats
    """The log-odds that it looks ahead."""
    spread: dict[str, float]
    """For each name's or figure's value, the share of the best articles that have it."""

    def __len__(self) -> int:
        return len(self.candidates)

    def article(self, index: int) -> Article:
        return self.found.articles[self.candidates[index].position]


def reporting_days(question: Question) -> tuple[int, int] | None:
    """The first and last day's number for news of its period, which goes on a while after it."""
    if not question.period:
        return None
    first, last = question.period
    return first.toordinal() - _DAYS_BEFORE, last.toordinal() + _DAYS_AFTER


def make_shortlist(question: Question, found: Found) -> Shortlist | None:
    """None if no sentence has any of the keywords."""
    read = find_candidates(found.articles, depth=_DEPTH)
    read = [each for each in read if len(each.text) <= _LONGEST_SENTENCE]
    keys = [keyword.key for keyword in question.keywords]
    wordings = [Wording(each.text) for each in read]
    exact = np.array([[each.holds(key) for key in keys] for each in wordings])
    if not exact.any():
        return None
    position = np.array([each.position for each in read])
    local_rarity = np.log((len(read) + 1) / (exact.sum(0) + 0.5))
    weights = np.array(found.rarities) + local_rarity
    kin = [keyword.kin for keyword in question.keywords]
    loose = np.maximum(exact, [[_KIN * each.holds_any(own) for own in kin] for each in wordings])
    rank = np.array([each.rank for each in read])
    nearby, following, opening, anywhere = _contexts(loose, position, rank)
    promise = (loose + 0.25 * nearby + 0.15 * opening) @ (weights / weights.sum())
    promise += 0.4 * (np.array(found.scores) / found.scores[0])[position]
    promise += 0.15 * np.array([may_give(each.text, question.wants) for each in read])
    kept = np.argsort(-promise, kind="stable")[:_MOST_PARSED]
    kept = kept[loose[kept].any(1) & _of_the_named(question, anywhere)[kept]]
    if not len(kept):
        return None
    candidates = [read[index] for index in kept]
    days = [_day(found.articles[each.position]) for each in candidates]
    texts = [each.text for each in candidates]
    parses = list(map(parse, texts, days, _names(texts)))
    phrases = [
        _without_other_tolls(find_phrases(each), text, question.toll)
        for each, text in zip(parses, texts, strict=True)
    ]
    close, places = _close_matches(keys, parses)
    neighbours = list(pairwise(keys)) or [("", "")]
    first, last = reporting_days(question) or (0, 0)
    grams = index_grams(texts)
    return Shortlist(
        question,
        found,
        candidates,
        parses,
        phrases,
        exact[kept],
        np.maximum(close, loose[kept]),
        places,
        nearby[kept],
        following[kept],
        opening[kept],
        anywhere[kept],
        np.array([np.mean([wordings[at].holds_pair(*two) for two in neighbours]) for at in kept]),
        local_rarity,
        np.array([bool(day and first <= day.toordinal() <= last) for day in days]),
        shipped_judges().phrasing.score(grams)["forecast"],
        _spread(texts, phrases, found),
    )


def _without_other_tolls(phrases: list[Phrase], text: str, outcome: str) -> list[Phrase]:
    """The injured are no answer to how many died."""
    others = (
        [each.quantity for each in find_tolls(text) if each.outcome != outcome] if outcome else []
    )
    return [p for p in phrases if not any(q.start < p.end and p.start < q.end for q in others)]


def _contexts(exact: Floats, position: Ints, rank: Ints) -> tuple[Floats, ...]:
    nearby, following = exact.copy(), np.zeros_like(exact)
    following[:-1] = exact[1:] * (position[1:] == position[:-1])[:, None]
    for back, share in ((1, 1.0), (2, 0.7)):
        same = (position[back:] == position[:-back])[:, None]
        nearby[back:] = np.maximum(nearby[back:], share * exact[:-back] * same)
    opening, anywhere = np.zeros((2, position.max() + 1, exact.shape[1]))
    np.maximum.at(opening, position[rank <= 0], exact[rank <= 0])
    np.maximum.at(anywhere, position, exact)
    return nearby, following, opening[position], anywhere[position]


def _of_the_named(question: Question, anywhere: Floats) -> Bools:
    """An article with none of the question's names is of something else, unless all lack them."""
    names = np.array([keyword.role == "name" for keyword in question.keywords])
    named: Bools = (anywhere * names >= 0.5).any(1)
    return named if named.any() else ~named


def _spread(texts: list[str], phrases: list[list[Phrase]], found: Found) -> dict[str, float]:
    """An answer recurs in the reports of its affair, even where the question's words do not."""
    spellings = {
        each.value: text[each.start : each.end].split()[-1 if each.kind == "person" else 0 :]
        for text, own in zip(texts, phrases, strict=True)
        for each in own
        if each.kind not in ("words", "clause", "reason")
    }
    best = [each.text[:_DEPTH] for each in found.articles[:_MOST_VOTING]]
    weights = np.array(found.scores[:_MOST_VOTING]) ** 4
    held = np.array([[" ".join(each) in text for text in best] for each in spellings.values()])
    shares = held.reshape(-1, len(best)) @ weights / weights.sum()
    return dict(zip(spellings, shares.tolist(), strict=True))


def _names(texts: list[str]) -> list[list[Entity]]:
    """English sentences are tagged in one call, which is far faster."""
    spaced = [text for text in texts if not has_han(text)]
    tagged = iter(find_cased_names(spaced, ["en"] * len(spaced)) if spaced else ())
    return [find_entities(text) if has_han(text) else next(tagged) for text in texts]


def _close_matches(keys: list[str], parses: list[Parse]) -> tuple[Floats, list[Ints]]:
    own = [
        [(at, key) for at, term in enumerate(each.terms) for key in term.keys or term.text.split()]
        for each in parses
    ]
    columns = {key: at for at, key in enumerate({key: 0 for each in own for _, key in each})}
    related = relate(keys, list(columns))
    closeness = np.maximum(related.listed, 0.8 * related.likeness**2) * ~related.opposed
    close, places = np.zeros((len(parses), len(keys))), []
    for row, words in enumerate(own):
        block = closeness[:, [columns[key] for _, key in words]]
        close[row] = block.max(1, initial=0)
        terms = np.array([at for at, _ in words], np.intp)
        places.append(terms[block.argmax(1)] if words else np.zeros(len(keys), np.intp))
    return close, places


def _day(article: Article) -> date | None:
    return date.fromisoformat(article.day) if article.day else None
