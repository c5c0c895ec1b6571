"""The headline, date and text of plain text, Markdown or a run of paragraphs."""

import re
from typing import Any

from newsloom.readers.dates import read_date
from newsloom.readers.documents.heads import head_fields
from newsloom.readers.tables.columns import map_columns
from newsloom.readers.tables.profiles import is_link, length_in_words
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_LONGEST_HEADLINE = 160
_HEADLINE_WORDS = 25
_FIRST_LINE = lazy_regex(r"\s*([^\r\n]+)[\r\n]\s*(\S)")
_SENTENCE_END = lazy_regex(r"[.。,，;；:：][\"'”’)）]*$")
_DATE_LIKE = lazy_regex(r"(?=.*(?:19|20)\d\d)(?=.*\D).{8,50}")
_FRONT_MATTER = lazy_regex(r"---\n(.*?\n)---\n", re.DOTALL)
_SETTING = lazy_regex(r"^(\w+): *(.+)", re.MULTILINE)
_OPENING_HEADING = lazy_regex(r"<h[12]>(.*)</h[12]>")


def text_fields(text: str) -> dict[str, Any]:
    """The text stays whole, so that offsets into the article are offsets into the file."""
    head, spent = head_fields(_first_lines(text))
    title = headline_of(text)
    return {"title": "" if title in spent else title, "date": _date_line(text), "text": text} | head


def headline_of(text: str) -> str:
    """The first line, if it reads as a headline and not as a sentence or a wrapped part of one."""
    found = _FIRST_LINE.match(text[:2000])
    if not found:
        return ""
    line, between = found[1].strip(), text[found.end(1) : found.start(2)]
    set_apart = between.count("\n") > 1 or between.count("\r") > 1
    # Where other lines are much longer, this one was not cut at a margin.
    at_margin = max(map(len, text[:2000].splitlines())) < 1.3 * len(line)
    long = len(line.encode()) > 60 and (at_margin or length_in_words(line) > _HEADLINE_WORDS)
    wrapped = not set_apart and (found[2].islower() or long or "。" in line)
    return "" if wrapped or len(line) > _LONGEST_HEADLINE or _SENTENCE_END.search(line) else line


def _first_lines(text: str) -> list[str]:
    return [line for each in text[:2000].splitlines() if (line := each.strip())]


def _date_line(text: str) -> str | None:
    """One of the first lines, or the end of a byline, if it is a date and nothing else."""
    lines = _first_lines(text)[:4]
    parts = (part.strip() for line in lines if len(line) < 100 for part in re.split("[|·•]", line))
    return next((part for part in parts if _DATE_LIKE.fullmatch(part) and read_date(part)), None)


def markdown_fields(source: str) -> dict[str, Any]:
    """The text without its markup. Front matter gives further columns, such as `date`."""
    from markdown_it import MarkdownIt

    from newsloom.readers.markup import html_text

    source = "\n".join(line.rstrip() for line in source.replace("\xa0", " ").splitlines()).lstrip()
    fields: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(source):
        fields = {name: value.strip("\"' ") for name, value in _SETTING.findall(front[1])}
        source = source[front.end() :]
        if is_link(fields.get("source", "")):  # As web clippers write it.
            fields.setdefault("url", fields.pop("source"))
    html = MarkdownIt("commonmark").enable("table").render(source)
    if heading := _OPENING_HEADING.match(html):
        fields.setdefault("title", html_text(heading[1]))
        html = html[heading.end() :]
    opening = _first_lines(source)[1 if heading else 0 :]
    head, spent = head_fields(opening)
    text = html_text(html)
    for line in spent:
        text = text.replace(squeeze(line), "", 1).lstrip()
    given = map_columns(fields, {}).fields
    return fields | {name: head[name] for name in head if not given[name]} | {"text": text}


def paragraph_fields(paragraphs: list[str], *, title: str | None = None) -> dict[str, Any]:
    """`title` is the paragraph that is known to be the headline, if one is."""
    head, spent = head_fields(paragraphs)
    paragraphs = [text for text in paragraphs if text not in spent]
    title = head.pop("title", None) or title or headline_of("\n\n".join(paragraphs[:2]))
    printed = title in paragraphs
    at = paragraphs.index(title) if printed else 0
    # What stands above a headline is a masthead or a menu, unless it is prose.
    above = [text for text in paragraphs[:at] if _SENTENCE_END.search(text)]
    text = "\n\n".join([*above, *paragraphs[at + 1 :]] if printed else paragraphs)
    date = _date_line(text) or _date_line("\n".join(paragraphs))
    return {"title": squeeze(title), "date": date, "text": text} | head
