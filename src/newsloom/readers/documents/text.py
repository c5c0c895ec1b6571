"""Files that hold one article: plain text, Markdown and Word."""

import re
from typing import IO, Any

from newsloom.errors import InputError
from newsloom.readers.dates import read_date
from newsloom.text.tokens import squeeze

_LONGEST_HEADLINE = 160
_FIRST_LINE = re.compile(r"\s*([^\r\n]+)[\r\n]\s*(\S)")
_SENTENCE_END = re.compile(r"[.。,，;；:：][\"'”’)）]*$")
_DATE_LIKE = re.compile(r"(?=.*(?:19|20)\d\d)(?=.*\D).{8,50}")
_FRONT_MATTER = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)
_SETTING = re.compile(r"^(\w+): *(.+)", re.MULTILINE)
_IN_FLOW = "not(ancestor::w:txbxContent | ancestor::w:del | ancestor::w:moveFrom)"
_OPENING_HEADING = re.compile(r"<h[12]>(.*)</h[12]>")


def text_fields(text: str) -> dict[str, Any]:
    """The text stays whole, so that offsets into the article are offsets into the file."""
    return {"title": headline_of(text), "date": _date_line(text), "text": text}


def headline_of(text: str) -> str:
    """The first line, if it reads as a headline and not as a sentence or a wrapped part of one."""
    found = _FIRST_LINE.match(text[:2000])
    if not found:
        return ""
    line, between = found[1].strip(), text[found.end(1) : found.start(2)]
    set_apart = between.count("\n") > 1 or between.count("\r") > 1
    wrapped = not set_apart and (found[2].islower() or len(line.encode()) > 60 or "。" in line)
    return "" if wrapped or len(line) > _LONGEST_HEADLINE or _SENTENCE_END.search(line) else line


def _date_line(text: str) -> str | None:
    """One of the first lines, if it is a date and nothing else."""
    lines = [line.strip() for line in text[:1000].splitlines() if line.strip()]
    dated = (line for line in lines[:4] if _DATE_LIKE.fullmatch(line) and read_date(line))
    return next(dated, None)


def markdown_fields(source: str) -> dict[str, Any]:
    """The text without its markup. Front matter gives further columns, such as `date`."""
    from markdown_it import MarkdownIt

    from newsloom.readers.markup import html_text

    source = "\n".join(line.rstrip() for line in source.replace("\xa0", " ").splitlines()).lstrip()
    fields: dict[str, Any] = {}
    if front := _FRONT_MATTER.match(source):
        fields = {name: value.strip("\"' ") for name, value in _SETTING.findall(front[1])}
        source = source[front.end() :]
    html = MarkdownIt("commonmark").enable("table").render(source)
    if heading := _OPENING_HEADING.match(html):
        fields.setdefault("title", html_text(heading[1]))
        html = html[heading.end() :]
    return fields | {"text": html_text(html)}


def word_fields(paragraphs: list[str]) -> dict[str, Any]:
    title = headline_of("\n\n".join(paragraphs[:2]))
    text = "\n\n".join(paragraphs[1:] if title else paragraphs)
    return {"title": title, "date": _date_line(text), "text": text}


def word_paragraphs(name: str, document: IO[bytes]) -> list[str]:
    import docx

    try:
        body = docx.Document(document).element.body
        # python-docx's own lists leave out tables, content controls and tracked insertions.
        runs = (paragraph.xpath(f".//w:r[{_IN_FLOW}]") for paragraph in body.xpath(".//w:p"))
        return [text for each in runs if (text := "".join(run.text for run in each).strip())]
    # It does not validate, so a wrong part fails in any of these ways. lxml raises SyntaxErrors.
    except (KeyError, ValueError, SyntaxError, AttributeError, TypeError) as error:
        cause = squeeze(str(error))
        raise InputError(f"{name}: not a Word document that can be read ({cause})") from error
