"""Events, storylines, cited summaries and timelines from English and Chinese news."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from newsloom.errors import (
    ArchiveError,
    InputError,
    MissingExtraError,
    NetworkError,
    NewsloomError,
    NotFoundError,
)
from newsloom.models import (
    Article,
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
    from newsloom.api import check, elements, read, summarize, summarize_by_language, timeline
    from newsloom.archive import Archive
    from newsloom.archive.reading.digests import Digest
    from newsloom.checking import Finding, Report
    from newsloom.metrics import RougeScores, rouge
    from newsloom.readers import ReadOptions
    from newsloom.render.report import report
    from newsloom.text.punctuation import punctuate
    from newsloom.workers import cluster

_LAZY = {
    "api": ("check", "elements", "read", "summarize", "summarize_by_language", "timeline"),
    "archive": ("Archive",),
    "archive.reading.digests": ("Digest",),
    "checking": ("Finding", "Report"),
    "metrics": ("RougeScores", "rouge"),
    "readers": ("ReadOptions",),
    "render.report": ("report",),
    "text.punctuation": ("punctuate",),
    "workers": ("cluster",),
}

__all__ = [
    "Archive",
    "ArchiveError",
    "Article",
    "Citation",
    "Digest",
    "Elements",
    "Event",
    "Finding",
    "InputError",
    "MissingExtraError",
    "NetworkError",
    "NewsloomError",
    "NotFoundError",
    "ReadOptions",
    "Receipt",
    "Reference",
    "Report",
    "RougeScores",
    "Sentence",
    "Skip",
    "Storyline",
    "Summary",
    "Timeline",
    "TimelineEntry",
    "check",
    "cluster",
    "elements",
    "punctuate",
    "read",
    "report",
    "rouge",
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
