"""A checked draft for a terminal, in Markdown, and as a page beside its evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType

from newsloom.checking import Finding, Report, Verdict
from newsloom.models import Article, Citation, Reference
from newsloom.render.escaping import markdown_text
from newsloom.render.interface import Interface, interface, language_for
from newsloom.render.markdown import blocks, source_entry
from newsloom.render.quoting import Piece, marked_lines
from newsloom.render.terminal import Prose, labelled
from newsloom.text.tokens import squeeze

_STYLES: dict[Verdict, str] = {
    "stated": "green",
    "deduced": "blue",
    "cannot_tell": "magenta",
    "not_found": "yellow",
    "contradicted": "red",
}
_MEANINGS: dict[Verdict, str] = {
    "stated": "lines up with a source",
    "deduced": "follows by a rule",
    "cannot_tell": "read this one",
    "not_found": "no source says it",
    "contradicted": "a source says otherwise",
}
_CORRECTION = re.compile("The source has “(?P<right>.*)” here, not “(?P<wrong>.*)”\\. ?(?P<how>.*)")
_SENTENCE_BREAK = re.compile(r"(?<=[.:]) (?=[A-Z0-9“(])")


@dataclass(frozen=True, slots=True)
class Evidence:
    number: int
    """The source's place in the list, which is what a marker such as [2] cites."""
    article: Article
    citation: Citation
    words: str


@dataclass(frozen=True, slots=True)
class Note:
    """A finding with its words of the draft, cut at the marked ones, and its evidence."""

    number: int
    finding: Finding
    pieces: list[Piece]
    evidence: list[Evidence]

    @property
    def words(self) -> str:
        return squeeze("".join(piece.text for piece in self.pieces))


def notes(draft: str, findings: Sequence[Finding], sources: Sequence[Article]) -> list[Note]:
    places = {article.id or place: place for place, article in enumerate(sources)}
    found = []
    for number, finding in enumerate(findings, 1):
        evidence = []
        for citation in finding.citations:
            article = sources[place := places[citation.article]]
            words = getattr(article, citation.field)[citation.start : citation.end]
            evidence.append(Evidence(place + 1, article, citation, squeeze(words)))
        marked = [(start - finding.start, end - finding.start) for start, end in finding.marked]
        lines = marked_lines(draft[finding.start : finding.end].replace("\n", " "), marked)
        found.append(Note(number, finding, lines[0] if lines else [], evidence))
    return found


def verdict_name(verdict: Verdict) -> str:
    return verdict.replace("_", " ").capitalize()


def tally(report: Report, ui: Interface) -> str:
    """How many sentences got each of the three answers."""
    return ui.say(
        "{sentences}: {verified} verified, {problems} with a problem, {unsure} to read.",
        sentences=ui.count(len(report.sentences), "sentence"),
        verified=report.count("verified"),
        problems=report.count("problem"),
        unsure=report.count("unsure"),
    )


def message(finding: Finding, ui: Interface) -> str:
    """A finding's message in the reader's language, as far as there is a translation."""
    if ui.lang == "en":
        return finding.message
    if parts := _CORRECTION.fullmatch(finding.message):
        wording = "The source has “{right}” here, not “{wrong}”."
        return ui.say(wording, right=parts["right"], wrong=parts["wrong"]) + ui.say(parts["how"])
    return " ".join(map(ui.say, _SENTENCE_BREAK.split(finding.message))).replace("。 ", "。")


def check_view(draft: str, report: Report, sources: Sequence[Article]) -> Iterator[RenderableType]:
    """The draft with brackets round what is not simply stated, then each finding's evidence."""
    noted = notes(draft, [each for each in report.findings if each.verdict != "stated"], sources)
    stated = notes(draft, [each for each in report.findings if each.verdict == "stated"], sources)
    for line in marked_lines(draft, [(note.finding.start, note.finding.end) for note in noted]):
        yield Prose(
            *(
                piece.text
                if piece.span is None
                else (f"⟦{piece.text}⟧{piece.span + 1}", _STYLES[noted[piece.span].finding.verdict])
                for piece in line
            )
        )
    yield ""
    if rows := [*((str(note.number), note) for note in noted), *(("·", note) for note in stated)]:
        yield labelled((label, _note_view(note)) for label, note in rows)
        yield ""
    verdict = verdict_name(report.verdict), f"bold {_STYLES[report.verdict]}"
    yield Prose(verdict, f" · {tally(report, interface('en'))}", (f" {_facts(report)}", "dim"))


def check_markdown(draft: str, report: Report, sources: Sequence[Article]) -> str:
    heading = f"**{verdict_name(report.verdict)}** · {tally(report, interface('en'))}"
    lines = []
    cited: dict[int, Article] = {}
    for note in notes(draft, report.findings, sources):
        lines.append(f"- **{verdict_name(note.finding.verdict)}:** {_marked_markdown(note.pieces)}")
        lines.append(f"  - {markdown_text(note.finding.message)}")
        lines += [f"  - [{each.number}] {markdown_text(each.words)}" for each in note.evidence]
        cited |= {each.number: each.article for each in note.evidence}
    listed = (
        f"- [{number}] "
        + source_entry(
            Reference(number, each.title or each.text[:60], each.source, each.date, each.url)
        )
        for number, each in sorted(cited.items())
    )
    return blocks(
        f"{heading} {_facts(report)}",
        "\n".join(lines),
        "## Sources" * bool(cited),
        "\n".join(listed),
    )


def check_page(draft: str, report: Report, sources: Sequence[Article]) -> str:
    from newsloom.render.html import document
    from newsloom.render.templating import Links

    return document(
        "check.html", language_for([draft]), Links(), **page_values(draft, report, sources)
    )


def page_values(draft: str, report: Report, sources: Sequence[Article]) -> dict[str, object]:
    """What a template needs to show a report."""
    verdicts = {finding.verdict for finding in report.findings}
    return {
        "report": report,
        "lines": marked_lines(draft, [(each.start, each.end) for each in report.findings]),
        "notes": notes(draft, report.findings, sources),
        "key": [item for item in _MEANINGS.items() if item[0] in verdicts],
        "verdict_name": verdict_name,
        "tally": tally,
        "message": message,
    }


def _facts(report: Report) -> str:
    labels = f"Adequacy {report.adequacy}, deducibility {report.deducibility}, score"
    return f"{labels if report.adequacy is not None else 'Score'} {report.score:.2f}."


def _marked_markdown(pieces: Sequence[Piece]) -> str:
    def escaped(text: str) -> str:  # Escaping trims, and these spaces part the pieces.
        return " " * text.startswith(" ") + markdown_text(text) + " " * text.endswith(" ")

    return squeeze(
        "".join(escaped(p.text) if p.span is None else f"**{escaped(p.text)}**" for p in pieces)
    )


def _note_view(note: Note) -> RenderableType:
    style = _STYLES[note.finding.verdict]
    words = (p.text if p.span is None else (f"‹{p.text}›", f"bold {style}") for p in note.pieces)
    heading = Prose((verdict_name(note.finding.verdict), f"bold {style}"), ": ", *words)
    why = [Prose(note.finding.message)] * (note.finding.verdict != "stated")
    quotes = (
        f"[{each.number}] {'The same words.' if each.words == note.words else each.words}"
        for each in note.evidence
    )
    return Group(heading, *why, *(Prose((quote, "dim")) for quote in quotes))
