"""How demanding to be of a sentence, which depends on what the summary is for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Standard:
    most_unclear: float
    """The highest chance, for one sentence, that it is unfit or lacks its context."""
    most_repeat: float
    """The highest chance that it tells a fact again."""
    caution: float
    """How much of a sentence's worth each of those chances takes away."""
    margin: float = 1.2
    """How far a passage must beat breaking even: the best of many estimates is an overestimate."""


BRIEF = Standard(most_unclear=0.45, most_repeat=0.5, caution=0.25)
"""For a budget of about a paragraph."""
LONG = Standard(most_unclear=0.7, most_repeat=0.7, caution=0.3)
"""Few reports have enough sentences that are surely sound to fill a long budget."""
ABRIDGEMENT = Standard(most_unclear=0.88, most_repeat=0.8, caution=0.1, margin=1.05)
"""For a summary that is nearly half as long as its sources."""
