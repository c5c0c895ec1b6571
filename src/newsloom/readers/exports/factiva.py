"""Factiva's articles, with field codes or without, and its XML."""

import re
from collections.abc import Iterator
from typing import Any

from newsloom.errors import InputError
from newsloom.readers.exports.labelled import (
    Chunk,
    Fields,
    Layout,
    date_in,
    is_copyright,
    paragraphs,
)
from newsloom.readers.records import Record
from newsloom.readers.tables.profiles import length_in_words
from newsloom.readers.values import language_code
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, squeeze

_HEAD_CODES = {"SE": "section", "CLM": "column", "HD": "title", "BY": "byline", "CR": "credit"}
_HEAD_CODES |= {"WC": "length", "PD": "date", "ET": "time", "SN": "source", "SC": "SC"}
_HEAD_CODES |= {"ED": "edition", "PG": "page", "VOL": "VOL", "LA": "language", "CY": "copyright"}
_HEAD_CODES |= {"NGC": "NGC", "GC": "GC", "CX": "correction", "LP": "lead"}
_TAIL_CODES = {"TD": "rest", "CO": "companies", "IN": "industries", "NS": "subjects"}
_TAIL_CODES |= {"RE": "regions"} | {code: code for code in ("CT", "RF", "ART", "IPC", "IPD", "PUB")}
_CODED = lazy_regex(r"\s*\|?\s*([A-Z]{2,3})(\s*[|\t]|\s*$|\s)\s*(.*)")
_INDEX_TERM = lazy_regex(r"\S+ : ")
# "Document" in any language, then a source's code, the day and a serial number.
_MARK = lazy_regex(
    r"AN\s*\|.{0,60}$|(?:AN\s+)?(?:[^\W\d]{2,12} |[^\x00-\x7f]{2,6})"
    r"[A-Za-z0-9]{6,10}(?:19|20)\d{6}[a-z0-9]{0,10}$"
)
_WORD_COUNT = lazy_regex(r"\d[\d,. \xa0]{0,7}[^\W\d]{1,10}$")
_CLOCK = lazy_regex(r"\d\d?:\d\d(?: ?[AP]M)?(?: [A-Z]{2,4})?$")
_PAGE_FOOT = lazy_regex(r".{0,30}© ?\d{4} Factiva, Inc")
_HEAD_LINES = 12


def _recognises(opening: str) -> bool:
    lines = [line.strip(" \t\xa0|") for line in opening.splitlines() if line.strip()]
    return any(map(_MARK.match, lines)) and (_has_codes(lines) or _anchor(lines) is not None)


def _parse(chunk: Chunk) -> Fields | None:
    lines = [line for line in chunk.lines if not _PAGE_FOOT.match(line)]
    fields = _coded(lines) if _has_codes(lines) else _uncoded(lines)
    if chunk.after is None:
        if fields:
            raise InputError("a Factiva record is cut short")
        return None  # The summary of the search.
    if not fields:
        raise InputError("a damaged Factiva record: it has no word count and date")
    return fields | {
        "id": "".join(re.findall(r"(?<![|\w])(?!AN\b)[\dA-Za-z]+$", chunk.after, re.A))
    }


def _has_codes(lines: list[str]) -> bool:
    codes = {found[1] for line in lines if (found := _CODED.match(line))}
    return "PD" in codes and not codes.isdisjoint(("HD", "LP"))


def _coded(lines: list[str]) -> Fields:
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        found = _CODED.match(line)
        name = found and (_HEAD_CODES | _TAIL_CODES).get(found[1])
        if found and name and name not in values and _is_code(found, "lead" in values):
            current = values[name] = []
            line = found[3]
        current.append(line.rstrip("| "))
    text = paragraphs([*values.pop("lead", ()), "", *values.pop("rest", ())])
    return {name: squeeze(" ".join(value)) for name, value in values.items()} | {"text": text}


def _is_code(found: re.Match[str], in_text: bool) -> bool:
    """A line of the text may open with "IN" or "BY" too."""
    if not in_text or found[2] != " ":
        return True
    return found[1] in ("TD", "IPC", "IPD", "PUB") or bool(_INDEX_TERM.match(found[3]))


def _anchor(lines: list[str]) -> int | None:
    """Where the word count stands above the date, as it does in every language."""
    counts = (at for at, line in enumerate(lines[:-1]) if _WORD_COUNT.match(line))
    return next((at for at in counts if len(lines[at + 1]) < 40 and date_in(lines[at + 1])), None)


def _uncoded(lines: list[str]) -> Fields | None:
    places = [at for at, line in enumerate(lines) if line.strip()]
    filled = [squeeze(lines[at]) for at in places]
    anchor = _anchor(filled)
    if anchor is None:
        return None
    if _anchor(filled[anchor + 2 :]) is not None:
        raise InputError("Factiva records with nothing to part them")
    fields = _heading(filled[max(anchor - 3, 0) : anchor])
    fields |= {"length": filled[anchor], "date": filled[anchor + 1]}
    at = anchor + 2
    if at < len(filled) and _CLOCK.match(filled[at]):
        fields["time"], at = filled[at], at + 1
    fields["source"] = "".join(filled[at : at + 1])
    head = filled[at + 1 : at + _HEAD_LINES]
    at += 1 + _end_of_head(head, fields)
    body = lines[places[at] :] if at < len(places) else []
    if body and filled[-1] in fields.get("copyright", ""):  # The publisher's name.
        body = body[: places[-1] - places[at]]
    return fields | {"text": paragraphs(body)}


def _heading(lines: list[str]) -> Fields:
    """A section may stand above the headline, and a byline below it."""
    marked = {
        found[1]: found[3] for line in lines if (found := _CODED.match(line)) and "|" in found[2]
    }
    if "HD" in marked:
        return {_HEAD_CODES.get(code, code): value for code, value in marked.items()}
    fields = {}
    if len(lines) > 1 and fold(lines[-1]).split()[0] in word_set("exports.bylines"):
        fields["byline"] = lines.pop()
    title = max(reversed(lines[-3:]), key=_headline_merit, default="")
    return fields | {"title": title}


def _headline_merit(line: str) -> float:
    """Names and sections are short, and have few words in lower case."""
    lower = sum(word.islower() and len(word) > 3 for word in line.split())
    return min(length_in_words(line), 12) + 2 * min(lower, 3) - 2 * line.count(",")


def _end_of_head(head: list[str], fields: Fields) -> int:
    """The source's code, edition and page come first, then the language and the copyright."""
    notice = next((at for at, line in enumerate(head) if is_copyright(line)), None)
    for at, line in list(enumerate(head[:notice]))[1:]:
        named = len(line.split()) < 4 and not line.isupper() and not re.search(r"\d", line)
        if named and len(line) > 1 and language_code(line) and not re.match(r"\w\w\b", line, re.A):
            fields["language"] = line
            if notice is None or notice > at + 2:
                return at + 1
    if notice is None:
        return int(bool(head) and head[0].isupper())
    fields["copyright"] = head[notice]
    return notice + 1


def mark_fields(page: Any) -> None:
    """Write what a page says by its markup as the codes that the other downloads have."""
    for table in page.xpath("//table[(tr | tbody/tr)/td[@class='index']]"):
        codes = table.xpath("(tr | tbody/tr)/td[@class='index']")
        names = [cell.text_content().strip() for cell in codes]
        for cell, name in zip(codes, names, strict=True):
            cell.clear()
            cell.text = f"{name}|"
        table.tail = "" if "AN" in names else "AN|"
    for code, path in (("HD", "@id='hd'"), ("BY", "@class='author'")):
        for line in page.xpath(
            f"//div[contains(@class, 'Article')]//div[{path}][not(ancestor::td)]"
        ):
            text = squeeze(line.text_content())
            line.clear()
            line.text = f"{code}|{text}"


def xml_records(name: str, root: Any) -> Iterator[Record]:
    def text(article: Any, *tags: str, between: str = " ") -> str:
        found = (each for tag in tags for each in article.iterfind(f"{{*}}{tag}"))
        parts = (part for each in found for part in each.findall("{*}paragraph") or [each])
        return between.join(filter(None, (squeeze("".join(part.itertext())) for part in parts)))

    for number, article in enumerate(root.iter("{*}article"), 1):
        fields = {
            "title": text(article, "headline"),
            "text": text(article, "leadParagraph", "tailParagraphs", between="\n\n"),
            "date": text(article, "publicationDate"),
            "source": text(article, "sourceName"),
            "language": text(article, "baseLanguage"),
            "id": text(article, "accessionNo"),
            "byline": text(article, "byline"),
            "section": text(article, "sectionName"),
            "copyright": text(article, "copyright"),
            "subjects": text(article, "newsSubject", between="; "),
            "regions": text(article, "region", between="; "),
        }
        yield Record(f"{name}:{number}", fields)


LAYOUT = Layout("Factiva", _recognises, _MARK.match, _parse)
