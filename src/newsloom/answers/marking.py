"""Which words of a sentence answer the question: a linear choice among its phrases."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.answers.shortlist import Shortlist
from newsloom.learning.linear import Features, LinearModel
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import rarity
from newsloom.text.questions import Phrase

_MATCHED = 0.5
_RARE = 6.5
_SPREADS = (0.15, 0.3, 0.5, 0.7)
_NAMES = ("person", "location", "organization", "name")
_PLACING = ("near", "pull", "before", "after", "side")
_FEATURES = ("kind", "fits", "asked", "focus", "size", "spread", *_PLACING)
_FITTING = {
    "count": ("count", "score"),
    "score": ("score",),
    "share": ("share",),
    "duration": ("duration",),
    "age": ("age",),
    "day": ("day", "relative day", "period"),
    "person": ("person",),
    "place": ("location",),
    "organization": ("organization",),
    "name": (*_NAMES, "quotation"),
    "cause": ("reason",),
    "outcome": ("clause",),
    "thing": (),
}


class Marked(NamedTuple):
    """A sentence's phrases, each with the chance that it is the answer if the sentence has one."""

    phrases: list[Phrase]
    chances: list[float]
    odds: float
    """The log-odds of the best against there being none."""

    @property
    def best(self) -> Phrase | None:
        return self.phrases[int(np.argmax(self.chances))] if self.phrases else None


def mark(phrases: list[Phrase], options: Sequence[Features], model: LinearModel) -> Marked:
    """`options` are those of `phrase_features`."""
    scores = np.array([model.score(option) for option in options])
    chances = np.exp(scores - scores.max())
    odds = float(scores[:-1].max(initial=scores[-1] - 5) - scores[-1])
    return Marked(phrases, (chances[:-1] / chances.sum()).tolist(), odds)


def fits(phrase: Phrase, wants: str) -> bool:
    """Whether the phrase is of the very kind that is wanted."""
    if wants == "amount":
        return bool(phrase.quantity) and phrase.kind not in ("ordinal", "clock", "age", "duration")
    return phrase.kind in _FITTING[wants]


def phrase_features(shortlist: Shortlist, index: int) -> list[Features]:
    """Those of each phrase of a sentence, and last those of there being no answer in it."""
    question, parsed = shortlist.question, shortlist.parses[index]
    wants, tokens = question.wants, parsed.tokens
    weights = shortlist.close[index] * shortlist.local_rarity / shortlist.local_rarity.sum()
    matched = [
        (place, weight, keyword.key)
        for place, weight, close, keyword in zip(
            shortlist.places[index].tolist(),
            weights.tolist(),
            shortlist.close[index],
            question.keywords,
            strict=True,
        )
        if close >= _MATCHED
    ]
    asked = {keyword.key for keyword in question.keywords}
    total = sum(weight for _, weight, _ in matched) or 1
    form = "words" if question.wants_words else wants
    options: list[Features] = []
    for phrase in shortlist.phrases[index]:
        inside = [at for at, term in enumerate(parsed.terms) if _overlap(term, phrase)] or [0]
        gaps = [max(inside[0] - place, place - inside[-1], 0) for place, _, _ in matched]
        pull = sum(each[1] / (1 + gap / 3) for each, gap in zip(matched, gaps, strict=True)) / total
        focus = [gap for each, gap in zip(matched, gaps, strict=True) if each[2] == question.focus]
        family = _family(phrase)
        left = sum(weight for place, weight, _ in matched if place < inside[0]) / total
        terms = parsed.terms[inside[0] : inside[-1] + 1]
        rarest = max((rarity(key) for term in terms for key in term.keys), default=0)
        repeated = _share_asked(terms, asked, question.text)
        before = next((each for each in reversed(tokens) if each.end <= phrase.start), None)
        after = next((each for each in tokens if each.start >= phrase.end), None)
        cue = next((each.text for each in tokens if each.start >= phrase.start), "")
        options.append(
            {
                "kind": [f"{form} {phrase.kind}", f"{form} {family}"],
                "fits": ["yes"] * fits(phrase, wants),
                "asked": [f"{family} {repeated}", f"{repeated}"],
                "near": [f"{family} {min(*gaps, 6, 6)}"],
                "pull": [str(step) for step in range(int(pull * 10))],
                "before": [f"{family} {_kind(before, asked)}", f"{wants} {_kind(before, asked)}"],
                "after": [f"{family} {_kind(after, asked)}"],
                "focus": [f"{family} {min(gap, 4)}" for gap in focus]
                + [f"{family} kin"] * _is_kin(terms, question.focus)
                + ["unit"] * bool(phrase.quantity and phrase.quantity.unit in asked),
                "size": [f"{family} {min(len(inside), 4)}"] + [cue] * (family == "reason"),
                "side": [f"{question.gap} {family} {round(2 * left)}"]
                + [f"rare {family} {step}" for step in range(2, int(rarest), 2)],
                "spread": [
                    f"{family} {rarest > _RARE} {step}"
                    for step in _SPREADS
                    if repeated != "all" and shortlist.spread.get(phrase.value, 0) > step
                ],
            }
        )
    return [*options, dict.fromkeys(_FEATURES, ()) | {"kind": [f"{form} none"]}]


def _family(phrase: Phrase) -> str:
    return "figure" if phrase.quantity else "named" if phrase.kind in _NAMES else phrase.kind


def _is_kin(terms: list[Term], focus: str) -> bool:
    """Whether the phrase has the noun that is asked about, and more: "the Logan Act"."""
    keys = [key for term in terms for key in term.keys]
    return len(keys) > 1 and focus in keys


def _overlap(term: Term, phrase: Phrase) -> bool:
    return term.start < phrase.end and phrase.start < term.end


def _share_asked(terms: list[Term], asked: set[str], question: str) -> str:
    """An answer is not what the question already says."""
    known = [
        key in asked or (not term.keys and key in question) or (key > "z" and key in question)
        for term in terms
        for key in term.keys or (term.text,)
    ]
    return "all" if all(known) else "last" if known[-1] else "some" if any(known) else "none"


def _kind(token: Term | None, asked: set[str]) -> str:
    if token is None:
        return "edge"
    if asked.intersection(token.keys):
        return "asked"
    return token.text if token.kind in ("function", "mark") else token.kind
