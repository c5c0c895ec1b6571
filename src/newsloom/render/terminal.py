"""Summaries, timelines and digests for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from newsloom.models import Reference, Sentence, Summary, Timeline
from newsloom.render import wording
from newsloom.render.escaping import printable
from newsloom.render.passing import passing_line
from newsloom.render.wrapping import line_starts
from newsloom.text.tokens import squeeze

if TYPE_CHECKING:
    from newsloom.archive.reading.digests import Digest
    from newsloom.render.interface import Interface

ID_STYLE = "cyan"


class Prose:
    """One paragraph. Rich wraps at spaces only, which leaves Chinese lines half empty."""

    def __init__(self, *parts: str | tuple[str, str]) -> None:
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        self._text = Text.assemble(
            *((printable(text).replace("\n", " "), style) for text, style in styled)
        )

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        starts = line_starts(self._text.plain, options.max_width)
        for line in self._text.divide(starts):
            line.rstrip()
            line.end = "\n"
            yield line


def clipped(text: str, style: str = "") -> Text:
    return Text(printable(squeeze(text)), style, no_wrap=True, overflow="ellipsis")


def labelled(rows: Iterable[tuple[str, RenderableType]], style: str = ID_STYLE) -> Table:
    """Short labels on the left, with their text hanging beside them."""
    grid = Table.grid(padding=(0, 1), expand=True)
    grid.add_column(style=style, no_wrap=True)
    grid.add_column(ratio=1)
    for label, body in rows:
        grid.add_row(clipped(label), body)
    return grid


def summary_view(summary: Summary, references: Sequence[Reference]) -> Iterator[RenderableType]:
    footnotes = wording.Footnotes(references)
    if any(sentence.why for sentence in summary.sentences):
        for day, sentence in wording.day_labels(summary.sentences):
            yield _cited([sentence], footnotes, dated=bool(day))
            yield _indented(Prose((sentence.why or "", "dim")))
    elif len({sentence.date for sentence in summary.sentences}) > 1:
        days = groupby(summary.sentences, lambda sentence: sentence.date)
        yield labelled(
            ((day or "undated", _cited(own, footnotes, dated=False)) for day, own in days), "dim"
        )
    elif summary.sentences:
        yield _cited(summary.sentences, footnotes)
    if summary.sentences:
        yield ""
        yield _sources(footnotes)


def timeline_view(timeline: Timeline, references: Sequence[Reference]) -> Iterator[RenderableType]:
    footnotes = wording.Footnotes(references)
    if timeline.entries:
        rows = [
            (entry.date, _cited(entry.sentences, footnotes, dated=False))
            for entry in timeline.entries
        ]
        yield labelled(rows, "bold")
        yield ""
        yield _sources(footnotes)


def digest_view(digest: "Digest", ui: "Interface") -> Iterator[RenderableType]:
    footnotes = wording.Footnotes(digest.references)
    yield Prose((wording.digest_heading(digest, ui), "bold"))
    if digest.articles:
        yield Prose((wording.digest_facts(digest, ui), "dim"))
    for rank, item in enumerate(digest.items, 1):
        yield ""
        yield Prose((f"{rank}. {item.storyline.title}", "bold"))
        yield _indented(Prose((wording.item_facts(item, ui), "dim")))
        yield _indented(_cited(item.before_latest, footnotes))
        if item.latest:
            yield _indented(_cited([item.latest], footnotes, label=ui.say("Latest:")))
        yield _indented(_sources(footnotes))
    if digest.others:
        yield ""
        yield Prose((ui.say("Also in the news"), "bold"))
        yield labelled((storyline.id, clipped(storyline.title)) for storyline in digest.others)
    if digest.passing:
        yield ""
        yield Prose((passing_line(digest.passing, ui), "dim"))
    if digest.note:
        yield ""
        yield Prose(ui.say(digest.note))


def _indented(body: RenderableType) -> RenderableType:
    return Padding.indent(body, 3)


def _cited(
    sentences: Iterable[Sentence],
    footnotes: wording.Footnotes,
    *,
    dated: bool = True,
    label: str = "",
) -> Prose:
    parts: list[str | tuple[str, str]] = [(label, "bold"), " "] if label else []
    for day, sentence in wording.day_labels(sentences, dated=dated):
        parts += [(f"({day}) " if day else "", "dim")]
        parts += [squeeze(sentence.text), (footnotes.markers(sentence), ID_STYLE), " "]
    return Prose(*parts[:-1])


def _sources(footnotes: wording.Footnotes) -> RenderableType:
    return labelled(
        (f"[{number}]", clipped(_source_line(reference), "dim"))
        for number, reference in footnotes.unlisted()
    )


def _source_line(reference: Reference) -> str:
    public_id = reference.article if isinstance(reference.article, str) else None
    day = reference.date and reference.date[:10]
    return " · ".join(filter(None, (public_id, reference.source, day, reference.title)))
