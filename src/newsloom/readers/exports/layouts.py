"""Tell which database wrote a text, whichever kind of file the text came out of."""

from newsloom.readers.exports import factiva, nexis, proquest, sogou
from newsloom.readers.exports.labelled import Layout, records
from newsloom.readers.files import File, bounded_lines
from newsloom.readers.parts import Documents
from newsloom.text.regexes import lazy_regex

# ProQuest numbers its records as one edition of Nexis does, so it comes first.
_LAYOUTS = (sogou.LAYOUT, proquest.LAYOUT, factiva.LAYOUT, nexis.CLASSIC, nexis.UNI)
_OPENING_CHARS = 1_000_000
_IN_A_PAGE = lazy_regex(
    r"ProQuest|[Ff]activa|class=.?index|articleParagraph|DO[CK]UMENT|Do[ck]umento? \d|Load-Date"
)


def text_export(file: File) -> Documents | None:
    """The records of a plain text file, streamed."""
    layout = _layout_of(file.opening)
    if layout is None:
        return None
    lines = bounded_lines(file.text())
    rows = records(file.name, lines, layout, undecodable=file.undecodable, by_line=True)
    return Documents(file.name, layout.name, rows)


def export_in(name: str, text: str) -> Documents | None:
    """The records in the text of a Word, RTF or PDF file."""
    layout = _layout_of(text[:_OPENING_CHARS])
    return Documents(name, layout.name, records(name, text.split("\n"), layout)) if layout else None


def page_export(name: str, html: str) -> Documents | None:
    if not _IN_A_PAGE.search(html):
        return None
    from newsloom.readers.markup import element_text, parse_html

    page = parse_html(html)
    factiva.mark_fields(page)
    proquest.mark_records(page)
    return export_in(name, element_text(page, line_breaks=True))


def _layout_of(opening: str) -> Layout | None:
    return next((layout for layout in _LAYOUTS if layout.recognises(opening)), None)
