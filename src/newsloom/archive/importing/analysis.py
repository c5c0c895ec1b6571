"""What is worked out once for each article: language, elements, profile and reprint buckets."""

from collections.abc import Sequence
from dataclasses import replace

from newsloom.api import language_of
from newsloom.errors import log_fault
from newsloom.grouping.profiles import make_profiles
from newsloom.grouping.reprints import reprint_buckets
from newsloom.models import Article
from newsloom.store.intake import Analysis
from newsloom.store.name_index import rows_of
from newsloom.text.elements import read_names
from newsloom.text.prose import without_furniture

# A batch this large in which every row fails shows a fault that is not the rows'.
_TOO_MANY_TO_BLAME = 3


def analyse(given: Sequence[Article]) -> list[Analysis]:
    """Each step runs over all the articles in turn, which keeps its tables in the CPU's cache."""
    langs = [language_of(article) for article in given]
    known = [replace(article, lang=lang) for article, lang in zip(given, langs, strict=True)]
    known = without_furniture(known)
    elements, mentions = read_names(known)
    profiles = make_profiles(known, elements)
    buckets = map(reprint_buckets, given)
    return list(map(Analysis, langs, elements, profiles, buckets, map(rows_of, mentions)))


def analyse_each(rows: list[Article | None]) -> list[Analysis | str | None]:
    """For each article its analysis, or why it has none: one bad row does not stop the rest."""
    given = [article for article in rows if article]
    results: Sequence[Analysis | str]
    try:
        results = analyse(given)
    except (MemoryError, OSError, ImportError):
        raise
    except Exception as error:
        alone = list(map(_alone, given))
        if len(given) >= _TOO_MANY_TO_BLAME and not any(alone):
            raise
        reason = f"could not be analysed: {log_fault(error)}"
        results = [analysis or reason for analysis in alone]
    stream = iter(results)
    return [next(stream) if article else None for article in rows]


def _alone(article: Article) -> Analysis | None:
    try:
        return analyse([article])[0]
    except Exception:
        return None
