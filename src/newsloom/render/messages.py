"""A digest as the blocks of a message, in the markup that its channel takes."""

import re
from html import escape
from typing import Literal
from urllib.parse import quote

from newsloom.archive.reading.digests import Digest
from newsloom.render.escaping import markdown_text, printable
from newsloom.render.interface import Interface
from newsloom.render.outline import Paragraph, Run, digest_outline
from newsloom.render.wording import digest_heading
from newsloom.text.tokens import squeeze

# Mail programs drop a page's styles, so each element carries its own.
_FAINT = "color:#666"
_ELEMENTS = {
    "heading": ("h2", "font-size:1.15em;margin:1.5em 0 .3em"),
    "text": ("p", "margin:.4em 0;line-height:1.5"),
    "source": ("p", f"margin:.1em 0;font-size:.8em;{_FAINT}"),
    "bullet": ("p", "margin:.2em 0"),
    "note": ("p", _FAINT),
}
_RUNS = {
    "strong": "<b>{}</b>",
    "faint": f'<span style="{_FAINT}">{{}}</span>',
    "marker": "<sup>{}</sup>",
}
_MENTION = re.compile(r"(?<!\w)@(?=\w)")


def digest_subject(digest: Digest, ui: Interface, topic: str | None = None) -> str:
    heading = digest_heading(digest, ui)
    return f"{_inert(printable(squeeze(topic)))} · {heading}" if topic else heading


def digest_blocks(
    digest: Digest, ui: Interface, markup: Literal["html", "markdown", "text"]
) -> list[str]:
    write = {"html": _html, "markdown": _markdown, "text": _text}[markup]
    return ["\n".join(map(write, section)) for section in digest_outline(digest, ui)]


def _html(paragraph: Paragraph) -> str:
    tag, style = _ELEMENTS[paragraph.kind]
    words = "".join(map(_html_run, paragraph.runs))
    return f'<{tag} style="max-width:42em;{style}">{_bullet(paragraph)}{words}</{tag}>'


def _html_run(run: Run) -> str:
    words = escape(run.text, quote=False)
    linked = f'<a href="{escape(run.link)}">{words}</a>' if run.link else words
    return _RUNS.get(run.style, "{}").format(linked)


def _markdown(paragraph: Paragraph) -> str:
    words = "".join(map(_markdown_run, paragraph.runs))
    # Two spaces end a line.
    return f"**{words}**  " if paragraph.kind == "heading" else f"{_bullet(paragraph)}{words}  "


def _markdown_run(run: Run) -> str:
    if run.style == "marker":
        return run.text
    before, after = " " * run.text.startswith(" "), " " * run.text.endswith(" ")
    words = markdown_text(_inert(run.text)).replace(r"\[", "[").replace(r"\]", "]")
    words = words.replace("](", "] (")
    if run.link:
        words = words.replace("[", "(").replace("]", ")")
        words = f"[{words}]({quote(run.link, safe=':/?&=#%+,;@!$~')})"
    return before + (f"**{words}**" if run.style == "strong" else words) + after if words else after


def _text(paragraph: Paragraph) -> str:
    words = "".join(_inert(run.text) for run in paragraph.runs)
    if paragraph.kind == "source":
        return " ".join([words, *(run.link for run in paragraph.runs if run.link)])
    return f"■ {words}" if paragraph.kind == "heading" else _bullet(paragraph) + words


def _bullet(paragraph: Paragraph) -> str:
    return "• " if paragraph.kind == "bullet" else ""


def _inert(text: str) -> str:
    """Chat services read <!channel>, <at user_id="all"> and @everyone as calls to a whole room."""
    return _MENTION.sub("＠", text).replace("<", "＜")
