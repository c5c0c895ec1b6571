"""Where a query matches a text, for the texts at hand. The index answers for a whole archive."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Set
from functools import cached_property

from newsloom.text.search.index_terms import Token, index_tokens
from newsloom.text.search.tree import Near, Term

Run = tuple[int, int]
"""A match's first token, and the one after its last."""


class Passage:
    """A headline, a text or a sentence. `names` are the words that only their own form finds."""

    def __init__(self, text: str, names: Set[str], *, is_title: bool = False) -> None:
        self.tokens: list[Token] = index_tokens(text)
        self._names = names
        self._is_title = is_title

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, token in enumerate(self.tokens):
            places[token.word].append(place)
        return dict(places)

    def runs(self, part: Term | Near) -> list[Run]:
        """In reading order. Of NEAR, those matches of either side that have the other near."""
        if isinstance(part, Term):
            return self._runs_of_term(part)
        left, right = (
            sorted(run for term in side for run in self._runs_of_term(term))
            for side in (part.left, part.right)
        )
        return sorted({*_near(left, right, part.gap), *_near(right, left, part.gap)})

    def span(self, run: Run) -> tuple[int, int]:
        """In characters."""
        return self.tokens[run[0]].start, self.tokens[run[1] - 1].end

    def _runs_of_term(self, term: Term) -> list[Run]:
        if term.in_title and not self._is_title:
            return []
        *before, last = term.words
        if term.prefix:
            endings = [word for word in self._places if word.startswith(last)]
        else:
            endings = [last, *(form for form in term.other_endings if form not in self._names)]
        return sorted(
            (start, place + 1)
            for ending in endings
            for place in self._places.get(ending, ())
            if (start := place - len(before)) >= 0
            and [token.word for token in self.tokens[start:place]] == before
        )


def _near(runs: list[Run], others: list[Run], gap: int) -> list[Run]:
    longest = max((end - start for start, end in others), default=0)
    found = []
    for start, end in runs:
        first, last = (
            bisect_left(others, (at, 0)) for at in (start - gap - longest, end + gap + 1)
        )
        if any(other_end >= start - gap for _, other_end in others[first:last]):
            found.append((start, end))
    return found
