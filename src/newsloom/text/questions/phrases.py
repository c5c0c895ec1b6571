"""The stretches of a sentence that could be the answer to some question."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from newsloom.text.lexicon import any_of, word_set
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.quantities import Quantity
from newsloom.text.tokens import fold

_QUOTED = re.compile(r'《[^《》]{1,30}》|“[^“”]{2,60}”|"[^"]{2,60}"|「[^「」]{2,30}」')
_SCORE = re.compile(r"(?<![\d-])\d{1,3}(?:[-–:比]| to |-to-)\d{1,3}(?![\d-])")
_SHAPES = dict.fromkeys(("amount", "count", "share", "duration", "age"), re.compile(r"\d"))
_SHAPES["score"] = _SCORE
_FEWEST_IN_CLAUSE = 2


class Phrase(NamedTuple):
    start: int
    end: int
    kind: str
    """A quantity's kind, a name's type, "name", "day", "relative day", "period", "score",
    "quotation", "reason", "clause" or "words"."""
    value: str
    """The same for two phrases that give the same answer."""
    quantity: Quantity | None = None


def find_phrases(parsed: Parse) -> list[Phrase]:
    """They may overlap: a clause holds its figures."""
    text = parsed.text
    found = [_detail(term) for term in parsed.terms if term.kind != "word"]
    found += [
        Phrase(*each.span(), "quotation", fold(each[0][1:-1])) for each in _QUOTED.finditer(text)
    ]
    found += [
        Phrase(*each.span(), "score", "-".join(re.findall(r"\d+", each[0])))
        for each in _SCORE.finditer(text)
    ]
    return [*found, *_runs(parsed), *_clauses(parsed)]


def may_give(text: str, wants: str) -> bool:
    """A quick guess, before any parse, that the text has the kind of figure that is wanted."""
    shape = _SHAPES.get(wants)
    return bool(shape and shape.search(text))


def listed_with(phrase: Phrase, phrases: Sequence[Phrase], text: str) -> list[Phrase]:
    """A name with the others of its list, in order: "Ana Reyes and Tom Ek"."""
    if phrase.kind not in ("person", "location", "organization", "name"):
        return [phrase]
    runs: list[list[Phrase]] = []
    joined: set[int] = set()
    for each in sorted(other for other in phrases if other.kind == phrase.kind):
        gap = text[runs[-1][-1].end : each.start].strip() if runs else "?"
        if gap.lstrip(", ") in word_set("questions.listing"):
            joined.add(len(runs) - 1)
        elif gap != ",":
            runs.append([])
        runs[-1].append(each)
    return next((run for at, run in enumerate(runs) if phrase in run and at in joined), [phrase])


def _detail(term: Term) -> Phrase:
    if quantity := term.quantity:
        return Phrase(term.start, term.end, quantity.kind, f"{quantity.value:.3g}", quantity)
    if term.date:
        first, last = term.date.first, term.date.last
        is_day = first == last and not term.date.relative
        kind = "day" if is_day else "relative day" if first == last else "period"
        return Phrase(term.start, term.end, kind, str(first or term.text))
    value = term.keys[-1] if term.tag == "person" and term.text.isascii() else term.text
    return Phrase(term.start, term.end, term.tag or "name", value)


def _runs(parsed: Parse) -> Iterator[Phrase]:
    """Common words in a row, which are mostly noun phrases."""
    for is_run, group in groupby(
        parsed.tokens, lambda token: token.kind == "word" and token.tag not in ("verb", "link")
    ):
        if is_run:
            run = list(group)
            yield Phrase(run[0].start, run[-1].end, "words", run[-1].keys[0])


def _clauses(parsed: Parse) -> Iterator[Phrase]:
    folded = fold(parsed.text)
    for _, group in groupby(parsed.tokens, lambda token: token.clause):
        tokens = [token for token in group if token.kind != "mark"]
        terms = [token for token in tokens if token.is_term]
        if len(terms) >= _FEWEST_IN_CLAUSE:
            start, end = tokens[0].start, terms[-1].end
            yield Phrase(start, end, "clause", folded[start:end])
            for cue in _cues("reasons").finditer(folded, start, end):
                if cue.end() < end:
                    yield Phrase(cue.start(), end, "reason", terms[-1].text)
            for cue in _cues("consequences").finditer(folded, start, end):
                if before := [term for term in terms if term.end <= cue.start()]:
                    yield Phrase(start, before[-1].end, "reason", before[-1].text)


@cache
def _cues(name: str) -> re.Pattern[str]:
    english, chinese = any_of(f"questions.{name}", "en"), any_of(f"questions.{name}", "zh")
    return re.compile(rf"\b{english}\b|{chinese}")
