"""A page as the run of lines that a browser would show, each with the element that holds it."""

import re
from dataclasses import dataclass
from typing import Any

from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_BREAKS = frozenset(
    [
        "p",
        "div",
        "br",
        "li",
        "ul",
        "ol",
        "tr",
        "td",
        "th",
        "table",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "blockquote",
        "pre",
        "section",
        "article",
        "dt",
        "dd",
        "dl",
        "hr",
        "header",
        "main",
        "center",
        "figure",
        "figcaption",
        "body",
    ]
)
_UNSHOWN = frozenset(
    [
        "head",
        "script",
        "style",
        "noscript",
        "template",
        "iframe",
        "svg",
        "select",
        "button",
        "textarea",
        "nav",
        "footer",
        "video",
    ]
)
_HIDDEN = lazy_regex(r"display\s*:\s*none", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    linked: int
    """How many of its characters are in links."""
    element: Any

    @property
    def is_links(self) -> bool:
        return self.linked * 2 > len(self.text.replace(" ", ""))


def page_blocks(page: Any) -> list[Block]:
    import lxml.etree

    blocks: list[Block] = []
    pieces: list[str] = []
    owners, links, linked = [page], 0, 0
    walk = lxml.etree.iterwalk(page, events=("start", "end"))
    for event, node in walk:
        starts = event == "start"
        if node.tag in _BREAKS:
            if text := squeeze("".join(pieces).replace("\u200b", "").replace("\ufeff", "")):
                blocks.append(Block(text, linked, owners[-1]))
            pieces, linked = [], 0
            owners = [*owners, node] if starts else owners[:-1]
        if node.tag == "a" and node.get("href") is not None:
            links += 1 if starts else -1
        if starts and _is_unshown(node):
            walk.skip_subtree()
        elif text := (node.text if starts else node.tail):
            pieces.append(text)
            linked += len("".join(text.split())) if links else 0
    return blocks


def _is_unshown(node: Any) -> bool:
    # A script may reveal a hidden article, but a hidden menu or dialog has few sentences.
    hidden = _HIDDEN.search(node.get("style") or "") and node.text_content().count("。") < 8
    return node.tag in _UNSHOWN or bool(hidden)
