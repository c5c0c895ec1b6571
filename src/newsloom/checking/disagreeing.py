"""The figures on which reports of one event disagree, found by aligning their openings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.checks.figures.operands import count_alike, has_cue, trend
from newsloom.checking.evidence.sources import Passage, passages_of
from newsloom.checking.results import Disagreement, Figure
from newsloom.models import Article, Citation
from newsloom.text.language import has_han
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.quantities import Quantity, find_tolls
from newsloom.text.tokens import squeeze

# A report gives its own figures first. Later ones are mostly background, about other events.
_OPENING = 6
_TOLLS = {"dead": "死亡人数", "injured": "受伤人数", "missing": "失踪人数"}
_NUMERAL = re.compile("[0-9]")
_SHARED_WORDS, _MOST_ALIGNED, _MOST_COMPARED = 0.4, 60, 6
_SAME_COMPANY, _SAME_SENTENCE = 0.6, 0.7
_NAMING_TERMS = 3
_IN_ORDER = 0.8
"""The share of a rising toll's pairs of figures that came in order. Some reports lag."""


@dataclass(frozen=True, slots=True, eq=False)
class _Mention:
    quantity: Quantity
    passage: Passage

    @property
    def text(self) -> str:
        return squeeze(self.passage.text[self.quantity.start : self.quantity.end])

    @property
    def citation(self) -> Citation:
        whole = self.passage.citation
        start, end = whole.start + self.quantity.start, whole.start + self.quantity.end
        return replace(whole, start=start, end=end)


def find_disagreements(articles: Sequence[Article]) -> tuple[Disagreement, ...]:
    """Tolls first, and then the figures that the most reports give."""
    openings = [list(islice(passages_of(each, at), _OPENING)) for at, each in enumerate(articles)]
    others = sorted(_others(openings), key=lambda d: -sum(len(f.citations) for f in d.figures))
    return (*_tolls(openings, articles), *others)


def _tolls(openings: list[list[Passage]], articles: Sequence[Article]) -> Iterator[Disagreement]:
    by_outcome: dict[str, list[_Mention]] = defaultdict(list)
    for opening in openings:
        for outcome, mention in _own_tolls(opening):
            by_outcome[outcome].append(mention)
    for outcome in _TOLLS:
        groups = _by_value(by_outcome[outcome])
        if len(groups) < 2 or len({m.passage.source for group in groups for m in group}) < 2:
            continue
        about = _TOLLS[outcome] if has_han(groups[0][0].passage.text) else f"people {outcome}"
        # The missing are found, so their toll falls as it is updated.
        course = sorted(groups, key=lambda g: g[0].quantity.value, reverse=outcome == "missing")
        lowered = [group for group in course if any(map(_is_lowered, group))]
        course = [group for group in course if group not in lowered]
        times = [min(articles[m.passage.source].date or "" for m in group) for group in course]
        course += sorted(lowered, key=lambda group: -group[0].quantity.value)
        updated = bool(lowered) or _in_order(times)
        yield Disagreement(about, _figures(course[::-1] if updated else groups), updated)


def _in_order(times: list[str]) -> bool:
    pairs = [one <= other for one, other in combinations(times, 2)]
    return "" < times[0] < times[-1] and sum(pairs) >= _IN_ORDER * len(pairs)


def _is_lowered(mention: _Mention) -> bool:
    """Whether the report itself says that the toll was revised down to this."""
    parse, quantity = mention.passage.parse, mention.quantity
    figures = [(term, term.quantity.value) for term in parse.terms if term.quantity]
    own = next((term for term, _ in figures if term.start < quantity.end <= term.end), None)
    if own is None or own.role != "to":
        return False
    before = [value for term, value in figures if term.role == "from"]
    if before:
        return before[0] > quantity.value
    way = trend(parse, own)
    return way < 0 or (not way and has_cue(parse, "revisions"))


def _own_tolls(opening: list[Passage]) -> Iterator[tuple[str, _Mention]]:
    """The first whole toll of each outcome in the title and in the text, which may be newer."""
    seen = set()
    for passage in opening:
        for toll in find_tolls(passage.text):
            is_whole = not (toll.partial or toll.earlier or toll.group)
            key = toll.outcome, passage.citation.field
            if is_whole and key not in seen and toll.quantity.bound != "several":
                seen.add(key)
                if not _is_background(passage):
                    yield toll.outcome, _Mention(toll.quantity, passage)


def _is_background(passage: Passage) -> bool:
    """Whether the sentence dates what it tells well before its report."""
    lasts = [term.date.last for term in passage.parse.terms if term.date and term.date.last]
    return bool(passage.day and lasts and (passage.day - max(lasts)).days > 14)


def _others(openings: list[list[Passage]]) -> Iterator[Disagreement]:
    """Two sentences that say the same but for a figure, which neither's report has of the other."""
    passages = [p for opening in openings for p in opening if _NUMERAL.search(p.text)]
    distinct = list({passage.folded: passage for passage in reversed(passages)}.values())[::-1]
    words = {passage: set(passage.keys) for passage in distinct[: 4 * _MOST_ALIGNED]}
    found: dict[frozenset[float], tuple[str, list[_Mention]]] = {}
    for passage in distinct[:_MOST_ALIGNED]:
        own = words[passage]
        shared = {p: len(own & keys) / len(own) for p, keys in words.items() if not own <= keys}
        alike = [p for p in shared if shared[p] >= _SHARED_WORDS and p.source != passage.source]
        for other in sorted(alike, key=shared.__getitem__)[-_MOST_COMPARED:]:
            for term, mine, theirs in _differing(passage, other):
                if _gives(openings[other.source], mine) or _gives(openings[passage.source], theirs):
                    continue
                values = frozenset((mine.quantity.value, theirs.quantity.value))
                values = next((each for each in found if each & values), values)
                found.setdefault(values, (_about(passage.parse, term), []))[1].extend(
                    (mine, theirs)
                )
    for about, mentions in found.values():
        yield Disagreement(about, _figures(_by_value(mentions)))


def _differing(one: Passage, other: Passage) -> Iterator[tuple[Term, _Mention, _Mention]]:
    if not (one.parse.terms and other.terms):
        return
    aligned = Alignment(one.parse, [other])
    is_new = aligned.strengths < MATCHED
    # Another time, firm or place is another fact, and so is a rise beside a fall.
    if any(is_new[at] and _sets_scene(t) for at, t in enumerate(one.parse.terms)):
        return
    if (aligned.relations.opposed.any(1) & is_new).any():
        return
    for row, term in enumerate(one.parse.terms):
        column = int(aligned.fit.ordered[row].argmax())
        mine, rival = term.quantity, aligned.terms[column]
        if not (is_new[row] and mine and (theirs := rival.quantity)) or term.outcomes:
            continue
        is_alike = mine.kind == theirs.kind not in ("ordinal", "clock") and count_alike(term, rival)
        is_alike &= term.role == rival.role and (mine.unit == theirs.unit or mine.kind == "count")
        is_alike &= mine.kind != "count" or bool(term.counted or mine.unit)  # Else a label.
        fits = aligned.fit.ordered[row, column] >= _SAME_COMPANY
        fits &= aligned.fit.sentence[row, column] >= _SAME_SENTENCE
        if is_alike and fits and not _agree(mine, theirs):
            yield term, _Mention(mine, one), _Mention(theirs, other)


def _sets_scene(term: Term) -> bool:
    return term.kind in ("name", "date") or bool(term.quantity and term.quantity.kind == "clock")


def _gives(opening: list[Passage], mention: _Mention) -> bool:
    figures = (term.quantity for passage in opening for term in passage.parse.terms)
    return any(figure and figure.equals(mention.quantity.value) for figure in figures)


def _about(parsed: Parse, figure: Term) -> str:
    """The words around a figure."""
    at = parsed.terms.index(figure)
    near = parsed.terms[max(0, at - _NAMING_TERMS) : at + _NAMING_TERMS]
    before, after = (
        parsed.text[near[0].start : figure.start],
        parsed.text[figure.end : near[-1].end],
    )
    return squeeze(f"{before}…{after}")


def _by_value(mentions: list[_Mention]) -> list[list[_Mention]]:
    """Mentions grouped by value, the commonest first. A round figure joins one that it fits."""
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda mention: mention.quantity.bound != "exact"):
        group = next((g for g in groups if _agree(g[0].quantity, mention.quantity)), None)
        if group is None:
            groups.append([mention])
        elif group[0].quantity.equals(mention.quantity.value):
            group.append(mention)
    return sorted(groups, key=lambda group: (-len(group), group[0].quantity.value))


def _figures(groups: list[list[_Mention]]) -> tuple[Figure, ...]:
    return tuple(Figure(_wording(g), tuple(dict.fromkeys(m.citation for m in g))) for g in groups)


def _wording(group: list[_Mention]) -> str:
    """With its hedge, unless most reports have none, and with its unit."""
    hedged = [mention for mention in group if mention.quantity.bound != "exact"]
    is_hedged = 2 * len({m.passage.source for m in hedged}) >= len(
        {m.passage.source for m in group}
    )
    return max(hedged if is_hedged else group, key=lambda m: bool(m.quantity.unit)).text


def _agree(first: Quantity, second: Quantity) -> bool:
    # "At least 12 dead" beside "15 dead" is no contradiction, but it is what a reader must know.
    return first.equals(second.value) or any(
        mine.bound != "at_least" and mine.allows(theirs.value)
        for mine, theirs in ((first, second), (second, first))
    )
