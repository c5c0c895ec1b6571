"""Summaries, timelines and digests as Markdown."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote

from newsloom.models import Reference, Sentence, Summary, Timeline
from newsloom.render import wording
from newsloom.render.escaping import markdown_text, web_link
from newsloom.render.passing import passing_line

if TYPE_CHECKING:
    from newsloom.archive.reading.digests import Digest
    from newsloom.render.interface import Interface


def summary_markdown(summary: Summary, references: Sequence[Reference]) -> str:
    footnotes = wording.Footnotes(references)
    return blocks(summary_blocks(summary, footnotes), source_list(footnotes))


def timeline_markdown(timeline: Timeline, references: Sequence[Reference]) -> str:
    footnotes = wording.Footnotes(references)
    return blocks(timeline_blocks(timeline, footnotes), source_list(footnotes))


def summary_blocks(summary: Summary, footnotes: wording.Footnotes) -> str:
    """Without its list of sources, for a document that numbers several texts' sources as one."""
    return blocks(_cited(summary.sentences, footnotes), _note(summary.note))


def timeline_blocks(timeline: Timeline, footnotes: wording.Footnotes) -> str:
    entries = [
        f"- **{each.date}** {_cited(each.sentences, footnotes, dated=False)}"
        for each in timeline.entries
    ]
    return blocks("\n".join(entries), _note(timeline.note))


def digest_markdown(digest: "Digest", ui: "Interface") -> str:
    footnotes = wording.Footnotes(digest.references)
    parts = [f"# {wording.digest_heading(digest, ui)}", wording.digest_facts(digest, ui)]
    for item in digest.items:
        parts += [
            f"## {markdown_text(item.storyline.title)}",
            _note(wording.item_facts(item, ui)),
            _cited(item.before_latest, footnotes),
            f"**{ui.say('Latest:')}** {_cited([item.latest], footnotes)}" if item.latest else "",
            source_list(footnotes),
        ]
    if digest.others:
        others = (f"- {markdown_text(each.title)} ({each.id})" for each in digest.others)
        parts += [f"## {ui.say('Also in the news')}", "\n".join(others)]
    parts.append(markdown_text(passing_line(digest.passing, ui)))
    return blocks(*parts, _note(ui.say(digest.note or "")))


def blocks(*parts: str) -> str:
    """Those that are not empty, with one blank line between them."""
    return "\n\n".join(part.rstrip("\n") for part in parts if part.strip()) + "\n"


def _note(note: str | None) -> str:
    return f"*{markdown_text(note)}*" if note else ""


def _cited(
    sentences: Iterable[Sentence], footnotes: wording.Footnotes, *, dated: bool = True
) -> str:
    # "[1](+2)" would be read as a link.
    return " ".join(
        (f"*({day})* " if day else "")
        + f"{markdown_text(each.text)} {footnotes.markers(each).replace('](', '] (')}"
        for day, each in wording.day_labels(sentences, dated=dated)
    )


def source_list(footnotes: wording.Footnotes) -> str:
    return "\n".join(f"- [{number}] {source_entry(each)}" for number, each in footnotes.unlisted())


def source_entry(reference: Reference) -> str:
    title = markdown_text(reference.title)
    if link := web_link(reference.url):
        title = f"[{title}]({quote(link, safe=':/?&=#%+,;@!$~')})"
    origin = (markdown_text(reference.source or ""), (reference.date or "")[:10])
    return ", ".join(filter(None, (title, *origin)))
