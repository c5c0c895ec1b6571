"""Events, storylines, cited summaries and timelines from English and Chinese news."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from newsloom.errors import (
    ArchiveError,
    InputError,
    LockedError,
    MissingExtraError,
    NameTakenError,
    NetworkError,
    NewsloomError,
    NotFoundError,
    StaleError,
)
from newsloom.models import (
    Article,
    Change,
    Citation,
    Elements,
    Event,
    Receipt,
    Reference,
    Sentence,
    Skip,
    Storyline,
    Summary,
    Timeline,
    TimelineEntry,
)

if TYPE_CHECKING:
    from newsloom.answers.results import Answer, AnswerSentence
    from newsloom.api import check, elements, read, summarize, summarize_by_language, timeline
    from newsloom.archive import Archive, View
    from newsloom.archive.importing.feeds import Feed, RefreshReport
    from newsloom.archive.names.results import (
        Alias,
        CountedName,
        Name,
        Statements,
        UnknownNameError,
    )
    from newsloom.archive.reading.arranging import arrange
    from newsloom.archive.reading.comparisons import Comparison, Peak, Point, Subject
    from newsloom.archive.reading.details import Link, Member
    from newsloom.archive.reading.digests import Digest, DigestItem
    from newsloom.archive.reading.matches import FoundArticle
    from newsloom.archive.reading.periods import Figures, Period
    from newsloom.archive.reading.rewriting import rewrite
    from newsloom.archive.reading.selected import Strand
    from newsloom.archive.reading.subjects import Passing
    from newsloom.checking import CheckedSentence, Disagreement, Figure, Finding, Report
    from newsloom.delivery import send
    from newsloom.grouping.evolution import Evolution, Turn
    from newsloom.grouping.threads.thread import Thread
    from newsloom.metrics import RougeScores, Score, rouge
    from newsloom.readers import ReadOptions
    from newsloom.render.report import report
    from newsloom.store.watchlists import Watchlist
    from newsloom.text.punctuation import punctuate
    from newsloom.text.search.context import Excerpt, Match
    from newsloom.text.search.symbols import QueryError
    from newsloom.workers import cluster

_LAZY = {
    "answers.results": ("Answer", "AnswerSentence"),
    "api": ("check", "elements", "read", "summarize", "summarize_by_language", "timeline"),
    "archive": ("Archive", "View"),
    "archive.importing.feeds": ("Feed", "RefreshReport"),
    "archive.names.results": ("Alias", "CountedName", "Name", "Statements", "UnknownNameError"),
    "archive.reading.arranging": ("arrange",),
    "archive.reading.comparisons": ("Comparison", "Subject", "Point", "Peak"),
    "archive.reading.details": ("Link", "Member"),
    "archive.reading.digests": ("Digest", "DigestItem"),
    "archive.reading.matches": ("FoundArticle",),
    "archive.reading.periods": ("Period", "Figures"),
    "archive.reading.rewriting": ("rewrite",),
    "archive.reading.selected": ("Strand",),
    "archive.reading.subjects": ("Passing",),
    "checking": ("Disagreement", "Figure", "Finding", "Report", "CheckedSentence"),
    "delivery": ("send",),
    "grouping.evolution": ("Evolution", "Turn"),
    "grouping.threads.thread": ("Thread",),
    "metrics": ("RougeScores", "Score", "rouge"),
    "readers": ("ReadOptions",),
    "render.report": ("report",),
    "store.watchlists": ("Watchlist",),
    "text.punctuation": ("punctuate",),
    "text.search.context": ("Match", "Excerpt"),
    "text.search.symbols": ("QueryError",),
    "workers": ("cluster",),
}

__all__ = [
    "Alias",
    "Answer",
    "AnswerSentence",
    "Archive",
    "ArchiveError",
    "Article",
    "Change",
    "CheckedSentence",
    "Citation",
    "Comparison",
    "CountedName",
    "Digest",
    "DigestItem",
    "Disagreement",
    "Elements",
    "Event",
    "Evolution",
    "Excerpt",
    "Feed",
    "Figure",
    "Figures",
    "Finding",
    "FoundArticle",
    "InputError",
    "Link",
    "LockedError",
    "Match",
    "Member",
    "MissingExtraError",
    "Name",
    "NameTakenError",
    "NetworkError",
    "NewsloomError",
    "NotFoundError",
    "Passing",
    "Peak",
    "Period",
    "Point",
    "QueryError",
    "ReadOptions",
    "Receipt",
    "Reference",
    "RefreshReport",
    "Report",
    "RougeScores",
    "Score",
    "Sentence",
    "Skip",
    "StaleError",
    "Statements",
    "Storyline",
    "Strand",
    "Subject",
    "Summary",
    "Thread",
    "Timeline",
    "TimelineEntry",
    "Turn",
    "UnknownNameError",
    "View",
    "Watchlist",
    "arrange",
    "check",
    "cluster",
    "elements",
    "punctuate",
    "read",
    "report",
    "rewrite",
    "rouge",
    "send",
    "summarize",
    "summarize_by_language",
    "timeline",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"newsloom.{module}"), name)
        raise AttributeError(f"module 'newsloom' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
