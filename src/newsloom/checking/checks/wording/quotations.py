"""Words in quotation marks must be the source's own."""

from collections.abc import Iterator, Sequence

from newsloom.checking.evidence.copies import Copies
from newsloom.text.sentences import Span


def misquoted(text: str, quoted: Sequence[Span], copies: Copies) -> Iterator[Span]:
    """The quotations that no source has, but for punctuation and marked omissions."""
    for start, end in quoted:
        parts = text[start:end].replace("…", "...").replace("[", "...").replace("]", "...")
        if not all(map(copies.holds, parts.split("..."))):
            yield start, end
