"""Recognise a sentence that was copied whole, which needs no further check."""

import re
from bisect import bisect_right
from itertools import accumulate

from newsloom.checking.evidence.sources import Passage, Sources
from newsloom.text.tokens import fold

_IGNORED = re.compile(r"[^\w$£€¥%.]|\.(?![0-9])|(?<![0-9])\.")
_ASCII_IGNORED = bytes(code for code in range(128) if _IGNORED.match(chr(code)))
_CLAUSE_MARK = re.compile(r"[;:。—|)]|,(?![0-9]{3})| -+ ")
_SHORTEST_PIECE = 6


def _squash(folded: str) -> str:
    if folded.isascii() and "." not in folded[:-1]:  # Most are, and this is ten times as fast.
        return folded.encode().translate(None, _ASCII_IGNORED).decode()
    return _IGNORED.sub("", folded)


class Copies:
    """The sources without spaces and punctuation, which copying often changes."""

    def __init__(self, sources: Sources) -> None:
        self._passages = sources.passages
        self._pieces = [_squash(passage.folded) for passage in sources.passages]
        self._starts = [0, *accumulate(map(len, self._pieces))]
        self._text = "".join(self._pieces)
        self._openings: dict[str, list[int]] = {}
        for number, piece in enumerate(self._pieces):
            if len(piece) >= _SHORTEST_PIECE:
                self._openings.setdefault(piece[:_SHORTEST_PIECE], []).append(number)

    def holds(self, words: str) -> bool:
        """Whether the words stand anywhere in the sources."""
        return _squash(fold(words)) in self._text

    def find(self, sentence: str, *, cut_anywhere: bool = False) -> list[Passage]:
        """The passages that the sentence was copied from, one after another; or none."""
        rest, found = _squash(fold(sentence)), []
        while rest and not (last := self._holding(rest, cut_anywhere)):
            # A headline or a list item has no full stop to part it from the next sentence.
            opening = [
                (len(self._pieces[number]), number)
                for number in self._openings.get(rest[:_SHORTEST_PIECE], ())
                if rest.startswith(self._pieces[number])
            ]
            if not opening:
                return []
            length, number = max(opening)
            found.append(self._passages[number])
            rest = rest[length:]
        return found + last if rest else found

    def _holding(self, squashed: str, cut_anywhere: bool) -> list[Passage]:
        at = self._text.find(squashed)
        while at >= 0:
            end = at + len(squashed)
            first, last = (
                bisect_right(self._starts, at) - 1,
                bisect_right(self._starts, end - 1) - 1,
            )
            if cut_anywhere or (self._is_clean_cut(first, at) and self._is_clean_cut(last, end)):
                return self._passages[first : last + 1]
            at = self._text.find(squashed, at + 1)
        return []

    def _is_clean_cut(self, number: int, at: int) -> bool:
        """Whether the copy stops at punctuation, and so leaves no "not" or "million" behind."""
        length = at - self._starts[number]
        if length in (0, len(self._pieces[number])):
            return True
        clauses = _CLAUSE_MARK.split(self._passages[number].folded)
        return length in accumulate(len(_squash(clause)) for clause in clauses)
