"""A digest as paragraphs of styled runs, from which messages and Word files are written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from newsloom.archive.reading.digests import Digest
from newsloom.models import Reference, Sentence
from newsloom.render import wording
from newsloom.render.escaping import printable, web_link
from newsloom.render.interface import Interface
from newsloom.render.passing import passing_line
from newsloom.render.quoting import Sources, paragraphs
from newsloom.text.tokens import squeeze


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    style: Literal["plain", "strong", "faint", "marker"] = "plain"
    link: str | None = None
    source: int | None = None
    """For a marker, the number of the source that it cites."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    kind: Literal["heading", "text", "source", "bullet", "note"]
    runs: Sequence[Run]
    source: int | None = None
    """For a source, its number."""


def digest_outline(digest: Digest, ui: Interface) -> Iterator[list[Paragraph]]:
    """Its sections, without the title. A message may end between any two."""
    yield [_line("note", wording.digest_facts(digest, ui))]
    sources = Sources(digest.references)
    for item in digest.items:
        section = [_line("heading", item.storyline.title)]
        for told in paragraphs(item.before_latest, ui):
            section.append(Paragraph("text", list(_cited(told, sources))))
        for told in paragraphs([item.latest] if item.latest else [], ui):
            label = Run(ui.say("Latest:") + " ", "strong")
            section.append(Paragraph("text", [label, *_cited(told, sources)]))
        marked = {n: each for s in item.summary.sentences for n, each, _ in sources.markers(s)}
        yield section + [_source(number, marked[number], ui) for number in sorted(marked)]
    if digest.others:
        yield [
            _line("heading", ui.say("Also in the news")),
            _line("bullet", digest.others[0].title),
        ]
        yield from ([_line("bullet", each.title)] for each in digest.others[1:])
    if digest.passing:
        yield [_line("note", passing_line(digest.passing, ui))]
    if digest.note:
        yield [_line("note", ui.say(digest.note))]


def _line(kind: Literal["heading", "bullet", "note"], text: str) -> Paragraph:
    return Paragraph(kind, [Run(_clean(text))])


def _cited(told: Iterable[tuple[str, Sentence]], sources: Sources) -> Iterator[Run]:
    for at, (day, sentence) in enumerate(told):
        if at:
            yield Run(" ")
        if day:
            yield Run(f"({day}) ", "faint")
        yield Run(_clean(sentence.text) + " ")
        for number, reference, _ in sources.markers(sentence):
            yield Run(f"[{number}]", "marker", web_link(reference.url), number)


def _source(number: int, reference: Reference, ui: Interface) -> Paragraph:
    origin = [_clean(reference.source or ""), ui.day(reference.date) if reference.date else ""]
    title = Run(_clean(reference.title), link=web_link(reference.url))
    after = Run("".join(f", {each}" for each in origin if each))
    return Paragraph("source", [Run(f"[{number}] "), title, after], number)


def _clean(text: str) -> str:
    return printable(squeeze(text))
