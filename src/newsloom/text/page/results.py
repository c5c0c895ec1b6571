"""What the page model says of an article and of each of its sentences."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from newsloom.text.page.link_cards import blanked, link_cards

ALONE = 0.74
"""From this chance up, about nine sentences in ten do stand alone."""


class Role(StrEnum):
    """What a piece of an article's text is."""

    BODY = "body"
    CAPTION = "caption"
    """What a picture or video shows, or its credit."""
    DATELINE = "dateline"
    """The place, agency or time of filing."""
    BYLINE = "byline"
    """Who wrote or edited the article, or where it was taken from."""
    HEADING = "heading"
    """A repeated headline, a subheading or a label."""
    FURNITURE = "furniture"
    """The site's own words: links, buttons, appeals and legal notices."""


class Kind(StrEnum):
    """What an article is."""

    REPORT = "report"
    OPINION = "opinion"
    ROUNDUP = "roundup"
    """Several unrelated pieces of news under one headline."""
    NOTICE = "notice"
    """A routine item, such as a market report, a table, a forecast or a schedule."""


class Sentence(NamedTuple):
    """A sentence, or a dateline or label cut off one. The last four chances add up to 1."""

    start: int
    end: int
    role: Role
    body: float
    """The chance that it is the article's own prose."""
    alone: float
    """It could open a brief: it says who did what."""
    needs_subject: float
    """It is clear once the affair has been introduced: "the suspect", a bare surname, 该公司."""
    needs_previous: float
    """It needs the sentence before it: a pronoun, a connective, a quotation with no speaker."""
    unfit: float
    """It is not body, or is broken, a question, chatter, a teaser or the writer's opinion."""

    @property
    def stands_alone(self) -> bool:
        """Whether it is safe to open a brief with."""
        return self.alone >= ALONE


@dataclass(frozen=True, slots=True)
class Page:
    """An article, read."""

    headline: Sentence | None
    """The range of the title that is left without its labels and its site's name."""
    sentences: tuple[Sentence, ...]
    """Every piece of the text, in order."""
    kinds: Mapping[Kind, float]
    """The chance of each kind."""

    @property
    def kind(self) -> Kind:
        """The likeliest kind."""
        return max(self.kinds, key=self.kinds.__getitem__)

    @property
    def body(self) -> list[Sentence]:
        """The sentences of the article's own prose."""
        return [sentence for sentence in self.sentences if sentence.role is Role.BODY]

    def prose(self, text: str) -> str:
        """The article's text with spaces for its link cards and the pieces that are not body."""
        others = [(piece.start, piece.end) for piece in self.sentences if piece.role != Role.BODY]
        return blanked(blanked(text, link_cards(text)), others)
