"""The text of a piece of HTML, with a blank line between paragraphs."""

import re
from typing import Any

import lxml.html

from newsloom.readers.files import File
from newsloom.readers.values import without_surrogates
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_BLOCKS = "p div br li tr h1 h2 h3 h4 h5 h6 blockquote pre section article dt dd hr"
_UNREAD = ("script", "style", "figure", "iframe", "noscript", "template")
_ILLEGAL = lazy_regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = lazy_regex(r"&#(?:[xX]([\da-fA-F]{1,40})|(\d{1,40}));")
_BREAK = "\0"
_PARSER = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
_WHOLE = lazy_regex(
    r"\s*<(?:p|div|h[1-6]|figure|section|article|!--)[\s>].*</(?:p|div)>", re.DOTALL | re.IGNORECASE
)
_TAG = lazy_regex(
    r"""</?[a-z][\w:]*(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*\s*/?>""", re.I
)
_LAYOUT_TAG = lazy_regex(r"</(?:p|div|li|ul|td|h\d|a|span)>|<(?:p|li|br ?/?)>|<img\s", re.I)
_CUT_TAG = lazy_regex(r"</?\w+(?:\s[^<>]{0,300})?(?=…$)")
_HIGHLIGHT = lazy_regex(r"<(em|font|span)\b[^<>]*>([^<>]*)</\1>", re.IGNORECASE)


def without_markup(text: str, *, loose: bool) -> str:
    """A cell's text, if it is wholly HTML or, when `loose`, if all that looks like a tag is one."""
    if _WHOLE.match(text) and text.rstrip().endswith(">"):
        return html_text(text) or text
    if not loose or not _LAYOUT_TAG.search(text):
        return text
    uncut = _CUT_TAG.sub("", text)
    if re.search("<[a-zA-Z]", _TAG.sub("", uncut)):
        return text
    return html_text(uncut if "<p" in uncut else uncut.replace("\n", "<br>")) or text


def without_highlights(title: str) -> str:
    """Search engines mark the words that matched, and crawlers keep the marks."""
    return _HIGHLIGHT.sub(r"\2", title)


def parse_html(html: str) -> Any:
    # As bytes, since lxml refuses a string that declares an encoding.
    root = lxml.etree.fromstring(_legal(html).encode(), _PARSER)
    return lxml.html.Element("html") if root is None else root


def _legal(markup: str) -> str:
    """Without what XML cannot hold. Some generators write an emoji as its two halves."""

    def character(found: re.Match[str]) -> str:
        code = int(found[1], 16) if found[1] else int(found[2])
        meant = chr(code) if code < 0x110000 else "\uffff"
        return meant if _ILLEGAL.match(meant) or 0xD800 <= code < 0xE000 else found[0]

    return _ILLEGAL.sub(" ", without_surrogates(_REFERENCE.sub(character, markup)))


def parse_xml(file: File) -> Any:
    """As much as can be read, with no entity expanded."""
    parser = lxml.etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False)
    try:
        root = lxml.etree.fromstring(xml_text(file).encode(), parser)
    except SyntaxError:
        root = None
    if root is None:
        raise file.error("not XML that can be read")
    return root


def xml_text(file: File) -> str:
    text = _legal(file.whole_text()).lstrip()
    root = re.search(r"<[^!?]", text)
    # Only before the root does it declare anything. Later it is an article's own words.
    if "<!ENTITY" in text[: root.start() if root else None]:
        raise file.error("declares XML entities, which are never expanded")
    return text


def html_text(html: str) -> str:
    return element_text(parse_html(html))


def page_tables(html: str) -> tuple[list[list[list[str]]], int]:
    """The cells of each innermost table, and how many characters the whole page shows."""
    page = parse_html(html)
    tables = [
        [[element_text(cell) for cell in row.xpath("td | th")] for row in table.iter("tr")]
        for table in page.xpath("//table[not(.//table)]")
    ]
    return tables, len(element_text(page)) if tables else 0


def element_text(element: Any, *, line_breaks: bool = False) -> str:
    """With `line_breaks`, <br> and the lines of <pre> end a line and not a paragraph."""
    blocks = _BLOCKS.split()
    paragraphs: list[list[str]] = [[]]
    walk = lxml.etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        if line_breaks and node.tag == "br":
            paragraphs[-1].append(_BREAK)
        elif node.tag in blocks:
            paragraphs.append([])
        if event == "end":
            paragraphs[-1].append(" " if node.tag in ("td", "th") else "")
            paragraphs[-1].append((node.tail or "") if node is not element else "")
        elif node.tag in _UNREAD:
            walk.skip_subtree()
        elif line_breaks and node.tag == "pre":
            paragraphs[-1].append("".join(node.itertext()).replace("\n", _BREAK))
            walk.skip_subtree()
        else:
            paragraphs[-1].append(node.text or "")
    return "\n\n".join(filter(None, (_lines("".join(pieces)) for pieces in paragraphs)))


def _lines(paragraph: str) -> str:
    return "\n".join(filter(None, map(squeeze, paragraph.split(_BREAK))))
