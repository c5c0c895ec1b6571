"""An article as its names are read, and one thing that it names."""

from dataclasses import dataclass, field

from newsloom.models import EntityType
from newsloom.text.names.evidence import Tie


@dataclass(slots=True)
class Referent:
    """One person, organization or place in one article."""

    name: str
    kind: EntityType
    key: str
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Where the opening names it, in order."""
    later: list[int] = field(default_factory=list)
    """Where the rest of the text does."""
    ties: dict[str, tuple[str, Tie]] = field(default_factory=dict)
    """Its other spellings, by key."""
    incorporated: bool = False
    """Whether it came with a company form or a ticker, and so is a whole name."""


@dataclass(frozen=True, slots=True)
class Reading:
    """An article as its names are read. `opening` is the title and the tagged text."""

    opening: str
    title_end: int
    rest: str
    source: str
    """The text with its tickers still in it."""
