"""What an archive tells of its names."""

from collections.abc import Sequence
from dataclasses import dataclass

from newsloom.errors import NotFoundError
from newsloom.models import EntityType, Reference, Sentence

_LONGEST_SHOWN = 80


@dataclass(frozen=True, slots=True)
class Name:
    """One person, organization or place."""

    name: str
    type: EntityType | None
    """None for words that articles have, but that the tagger has never taken for a name."""
    spellings: tuple[str, ...]
    """All that stand for it, commonest first. A ticker opens with a dollar sign."""


@dataclass(frozen=True, slots=True)
class CountedName(Name):
    about: int
    """The articles that are mainly about it, reprints included."""
    articles: int
    """Those that mention it at all."""


@dataclass(frozen=True, slots=True)
class Statements:
    """Sentences in which a person or a body says something, newest first."""

    name: str
    sentences: tuple[Sentence, ...]
    references: tuple[Reference, ...]


@dataclass(frozen=True, slots=True)
class Alias:
    """One of a user's corrections that still stands."""

    spelling: str
    joined_to: str | None
    """None if it was parted from its name."""
    change: str


class UnknownNameError(NotFoundError):
    """A typed name matches none of the archive's, or several. `near` has the likeliest."""

    def __init__(self, typed: str, near: Sequence[Name] = (), *, ambiguous: bool = False) -> None:
        self.near, self.ambiguous = tuple(near), ambiguous
        shown, listed = repr(typed[:_LONGEST_SHOWN]), "; ".join(each.name for each in near)
        if ambiguous:
            message = f"{shown} stands for several names: give one of {listed}"
        elif near:
            message = f"no name {shown} in this archive; nearest: {listed}"
        else:
            message = f"no name {shown} in this archive: `newsloom names` lists them"
        super().__init__(message)
