"""Summaries, timelines and digests as HTML files that need nothing beside them."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING

from markupsafe import Markup

from newsloom.models import Citation, Reference, Summary, Timeline
from newsloom.render.escaping import printable
from newsloom.render.interface import Interface, Language, language_for
from newsloom.render.templating import Links, environment

if TYPE_CHECKING:
    from newsloom.answers.results import Answer
    from newsloom.archive.reading.digests import Digest

_STATIC = files("newsloom.render") / "static"
_STYLES = ("base.css", "parts.css", "charts.css", "period.css", "answers.css")
_FONT = "source-serif.woff2"


class _FootnoteLinks(Links):
    def citation(self, citation: Citation) -> str:
        return f"#source-{citation.article}"


def summary_page(summary: Summary, references: Sequence[Reference]) -> str:
    lang = language_for([sentence.text for sentence in summary.sentences])
    return document("summary.html", lang, _FootnoteLinks(), summary=summary, references=references)


def timeline_page(timeline: Timeline, references: Sequence[Reference]) -> str:
    lang = language_for([entry.text for entry in timeline.entries])
    links = _FootnoteLinks()
    return document("timeline.html", lang, links, timeline=timeline, references=references)


def digest_page(digest: "Digest", ui: Interface) -> str:
    return document("digest.html", ui.lang, _FootnoteLinks(), digest=digest)


def answer_page(answer: "Answer", ui: Interface) -> str:
    return document("answer.html", ui.lang, _FootnoteLinks(), answer=answer)


def document(template: str, lang: Language, links: Links, **context: object) -> str:
    """One file with its style, font and script inside, and a policy that allows nothing else."""
    page = environment(lang, links).get_template(f"documents/{template}")
    return printable(page.render(**_inlined(), **context))


@cache
def _inlined() -> dict[str, str]:
    font = b64encode((_STATIC / _FONT).read_bytes()).decode()
    style = "".join((_STATIC / name).read_text("utf-8") for name in _STYLES)
    style = style.replace(_FONT, f"data:font/woff2;base64,{font}")
    script = (_STATIC / "citations.js").read_text("utf-8")
    policy = (
        f"default-src 'none'; style-src {_hashed(style)}; script-src {_hashed(script)}; "
        "font-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(script), "policy": policy}


def _hashed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
