"""The names and keywords in the openings of many articles at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsloom.models import Article, Entity
from newsloom.text import tagging
from newsloom.text.entities import find_cased_names
from newsloom.text.headlines import clean_headline
from newsloom.text.keywords.chinese import chinese_keywords
from newsloom.text.language import detect_language
from newsloom.text.names import credits
from newsloom.text.names.headline_case import is_headline_case
from newsloom.text.names.reading import Reading
from newsloom.text.tokens import fold

# News names its actors early. Mentions of those names are still counted further on.
_TAGGED_CHARS = 600
_TAGGED_CHINESE_CHARS = 160
_COUNTED_CHARS = 3000
_TITLE_CHARS = 300


class Opening(NamedTuple):
    """An article's title and first lines, and what was found there."""

    reading: Reading
    names: list[Entity]
    keywords: tuple[str, ...]
    lang: str


class _Start(NamedTuple):
    title: str
    text: str
    lang: str


def read_openings(articles: Sequence[Article], *, keywords: int) -> list[Opening]:
    """For articles that `without_furniture` has been through, with at most so many keywords."""
    starts = list(map(_start, articles))
    chinese = _read_chinese([each for each in starts if each.lang == "zh"], keywords)
    cased = _read_cased([each for each in starts if each.lang != "zh"], keywords)
    return [next(chinese if each.lang == "zh" else cased) for each in starts]


def _start(article: Article) -> _Start:
    title, text = clean_headline(article.title[:_TITLE_CHARS]), article.text[:_COUNTED_CHARS]
    return _Start(title, text, detect_language(f"{title} {text[:160]}"))


def _read_cased(starts: list[_Start], limit: int) -> Iterator[Opening]:
    from newsloom.text.keywords.spaced import Source, spaced_keywords

    readings, langs = list(map(_cased_reading, starts)), [each.lang for each in starts]
    found = find_cased_names([each.opening for each in readings], langs)
    sources = [
        Source(
            each.opening, each.rest, " ".join([each.opening[n.start : n.end] for n in names]), lang
        )
        for each, names, lang in zip(readings, found, langs, strict=True)
    ]
    names = map(_trusted, readings, found)
    yield from map(Opening, readings, names, spaced_keywords(sources, limit), langs)


def _cased_reading(start: _Start) -> Reading:
    title, text, _ = start
    cut = text.rfind(" ", 0, _TAGGED_CHARS) + 1 if len(text) > _TAGGED_CHARS else 0
    body, rest = (text[:cut], text[cut:]) if cut else (text[:_TAGGED_CHARS], "")
    body = credits.without_english_credits(body).removeprefix(title)
    return Reading(f"{title}\n{body}", len(title), rest, text)


def _trusted(reading: Reading, found: list[Entity]) -> list[Entity]:
    """Less a name that may be cut in half, and those that only a headline's capitals suggest."""
    opening, title_end = reading.opening, reading.title_end
    if reading.rest and found and found[-1].end == len(opening):
        found = found[:-1]
    if len(opening) - title_end > 301 and is_headline_case(opening[:title_end]):
        return [
            name
            for name in found
            if name.start > title_end or opening[name.start : name.end] in reading.source
        ]
    return found


def _read_chinese(starts: list[_Start], limit: int) -> Iterator[Opening]:
    from newsloom.text.names import chinese

    readings, passages = list(map(_chinese_reading, starts)), []
    for reading in readings:
        folded = credits.blank_chinese_credits(fold(reading.opening))
        passages.append(chinese.Passage(reading.opening, folded, tagging.tagged(folded)))
    for reading, (opening, folded, tagged), names in zip(
        readings, passages, chinese.find_names(passages), strict=True
    ):
        whole = len(opening) + (not reading.rest)
        names = [
            n for n in names if n.end < whole and not credits.follows_reporter(folded, n.start)
        ]
        types = {folded[name.start : name.end]: name.type for name in names}
        keywords = chinese_keywords(opening, folded, reading.rest, tagged, types, limit)
        yield Opening(reading, names, keywords, "zh")


def _chinese_reading(start: _Start) -> Reading:
    title, text, _ = start
    body = text.removeprefix("原标题：").removeprefix(title)
    opening, rest = f"{title}\n{body[:_TAGGED_CHINESE_CHARS]}", body[_TAGGED_CHINESE_CHARS:]
    return Reading(opening, len(title), rest, text)
