"""Check a draft against its sources, and find the figures on which reports disagree."""

from collections.abc import Sequence

from newsloom.checking.results import (
    CheckedSentence,
    Disagreement,
    Entailment,
    Figure,
    Finding,
    Report,
    Verdict,
)
from newsloom.models import Article

__all__ = [
    "CheckedSentence",
    "Disagreement",
    "Entailment",
    "Figure",
    "Finding",
    "Report",
    "Verdict",
    "check",
    "disagreements",
]


def check(draft: str, sources: Sequence[Article], *, nli: Entailment | None = None) -> Report:
    """Give each sentence of the draft a verdict. A marker such as [2] cites the second source.

    Raises `InputError` if the draft is empty or the sources have no text.
    """
    from newsloom.checking.checker import check_draft

    return check_draft(draft, sources, nli)


def disagreements(articles: Sequence[Article]) -> tuple[Disagreement, ...]:
    """The things for which reports of one event give different figures."""
    from newsloom.checking.disagreeing import find_disagreements

    return find_disagreements(articles)
