"""The text of a piece of HTML, with a blank line between paragraphs."""

from typing import Any

import lxml.html

from newsloom.text.tokens import squeeze

_BLOCKS = "p div br li tr h1 h2 h3 h4 h5 h6 blockquote pre section article dt dd hr"
_UNREAD = ("script", "style", "figure", "iframe", "noscript", "template")
_PARSER = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)


def parse_html(html: str) -> Any:
    # As bytes, since lxml refuses a string that declares an encoding.
    root = lxml.etree.fromstring(html.encode(), _PARSER)
    return lxml.html.Element("html") if root is None else root


def html_text(html: str) -> str:
    return element_text(parse_html(html))


def element_text(element: Any) -> str:
    blocks = _BLOCKS.split()
    paragraphs: list[list[str]] = [[]]
    walk = lxml.etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        if node.tag in blocks:
            paragraphs.append([])
        if event == "end":
            paragraphs[-1].append(" " if node.tag in ("td", "th") else "")
            paragraphs[-1].append((node.tail or "") if node is not element else "")
        elif node.tag in _UNREAD:
            walk.skip_subtree()
        else:
            paragraphs[-1].append(node.text or "")
    return "\n\n".join(filter(None, (squeeze("".join(pieces)) for pieces in paragraphs)))
