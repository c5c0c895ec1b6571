"""The nouns that all stages share. Field names are also the JSON names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

Field = Literal["text", "title"]
EntityType = Literal["person", "location", "organization"]
State = Literal["new", "developing", "dormant", "revived"]
ChangeKind = Literal[
    "import", "refresh", "merge", "split", "move", "rename", "remove", "alias", "part"
]

Progress = Callable[[str, int, int | None], None]
"""Called with a step's name, the items done so far and their total, if it is known."""


@dataclass(frozen=True, slots=True)
class Article:
    """One published item. The fields from `id` to `copy_of` are set by an archive."""

    text: str = ""
    title: str = ""
    date: str | None = None
    """ISO 8601 as the source gave it: a bare day, a local time, or a time with its offset."""
    source: str | None = None
    url: str | None = None
    lang: str | None = None
    external_id: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    id: str | None = None
    revision: int = 1
    event: str | None = None
    storyline: str | None = None
    copy_of: str | None = None
    guid: str | None = None
    """Its feed's own id for it, which lasts through changes of headline, text and link."""

    @property
    def day(self) -> str | None:
        """The day of publication on the source's own calendar."""
        return self.date[:10] if self.date else None

    def __reduce__(self) -> tuple[type["Article"], tuple[Any, ...]]:
        # Every imported article is pickled twice, and the default way is several times slower.
        return Article, _ARTICLE_FIELDS(self)


_ARTICLE_FIELDS = attrgetter(*Article.__dataclass_fields__)


@dataclass(frozen=True, slots=True)
class Skip:
    """An input row that gave no article: where it is, and why."""

    where: str
    reason: str


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of every input row."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: tuple[Skip, ...] = ()
    without_text: int = field(default=0, compare=False)
    """Of the rows added or updated, those that had no text; likewise the next two."""
    without_date: int = field(default=0, compare=False)
    without_outlet: int = field(default=0, compare=False)
    change: str | None = field(default=None, compare=False)
    """The import's id in the archive's history."""


@dataclass(frozen=True, slots=True)
class Change:
    """An import or a correction, as the archive's history lists it."""

    id: str
    kind: ChangeKind
    time: str
    """When it was made, in UTC."""
    description: str
    subjects: tuple[str, ...] = ()
    """The ids that were merged, split off, moved, renamed or removed."""
    target: str | None = None
    """The group that was kept, split, moved to or renamed."""
    label: str | None = None
    """The name that was given, or the files that were imported."""
    tag: str | None = None
    """The mark that the caller gave an import, to find it by."""
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    removed: int = 0
    undone: bool = False
    undoable: bool = False
    """Whether it is the one change that can be taken back now."""


@dataclass(frozen=True, slots=True)
class Citation:
    """A range of characters, end exclusive, in one revision of an article."""

    article: str | int
    """The article's id in an archive; otherwise its position in the input."""
    revision: int
    field: Field
    start: int
    end: int

    @classmethod
    def of(cls, article: Article, position: int, field: Field, start: int, end: int) -> "Citation":
        """Cite the article found at `position` in a stage's input."""
        return cls(article.id or position, article.revision, field, start, end)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a summary. When extracted, it equals its first citation's slice."""

    text: str
    citations: tuple[Citation, ...]
    why: str | None = None
    """Why it was chosen, when an explanation was asked for."""
    date: str | None = None
    """The day on which it happened, or else its article's. It is outside `text` and the budget."""


@dataclass(frozen=True, slots=True)
class Reference:
    """Enough of a cited article to list it as a source."""

    article: str | int
    title: str
    source: str | None
    date: str | None
    url: str | None

    @classmethod
    def all_cited(
        cls, sentences: Iterable[Sentence], articles: Sequence[Article]
    ) -> tuple["Reference", ...]:
        """The articles that the sentences cite, in order of first citation."""
        by_key = {article.id or position: article for position, article in enumerate(articles)}
        cited = {each.article: by_key[each.article] for one in sentences for each in one.citations}
        return tuple(
            cls(key, article.title or article.text[:60], article.source, article.date, article.url)
            for key, article in cited.items()
        )


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    sentences: tuple[Sentence, ...]
    note: str | None = None
    """What the reader should know, such as why the summary is empty."""


@dataclass(frozen=True, slots=True)
class TimelineEntry:
    date: str
    text: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Timeline:
    entries: tuple[TimelineEntry, ...]
    undated: int = 0
    """How many articles were left out for having no date."""
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Entity:
    """A name's place in a text."""

    start: int
    end: int
    type: EntityType


@dataclass(frozen=True, slots=True)
class Elements:
    """Who, where and what about, each most prominent first."""

    locations: tuple[str, ...] = ()
    persons: tuple[str, ...] = ()
    organizations: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[type["Elements"], tuple[Any, ...]]:
        return Elements, (self.locations, self.persons, self.organizations, self.keywords)


@dataclass(frozen=True, slots=True)
class Event:
    """One happening with all its reports. `start` and `end` are days."""

    id: str
    title: str
    storyline: str
    start: str | None
    end: str | None
    articles: int
    """All its reports, reprints included."""
    copies: int
    sources: int
    lang: str
    elements: Elements


@dataclass(frozen=True, slots=True)
class Storyline:
    """One affair that links events. `start` and `end` are days."""

    id: str
    title: str
    state: State
    start: str | None
    end: str | None
    events: int
    articles: int
    sources: int
    lang: str
    elements: Elements
