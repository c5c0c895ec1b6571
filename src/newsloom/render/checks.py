"""A checked draft for a terminal, in Markdown, and as a page beside its evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType

from newsloom.checking import Finding, Report, Verdict
from newsloom.models import Article
from newsloom.render.escaping import markdown_text
from newsloom.render.quoting import marked_lines
from newsloom.render.terminal import Prose, labelled
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import squeeze

_STYLES: dict[Verdict, str] = {
    "stated": "green",
    "deduced": "blue",
    "cannot_tell": "magenta",
    "not_found": "yellow",
    "contradicted": "red",
}
_MOST_QUOTES = 3


@dataclass(frozen=True, slots=True)
class Evidence:
    number: int
    """The source's place in the list, which is what a marker such as [2] cites."""
    article: Article
    words: str


def evidence(finding: Finding, sources: Sequence[Article]) -> list[Evidence]:
    places = {article.id or place: place for place, article in enumerate(sources)}
    quoted = []
    for citation in finding.citations[:_MOST_QUOTES]:
        article = sources[place := places[citation.article]]
        text = article.title if citation.field == "title" else article.text
        quoted.append(Evidence(place + 1, article, squeeze(text[citation.start : citation.end])))
    return quoted


def verdict_name(verdict: Verdict) -> str:
    return verdict.replace("_", " ").capitalize()


def report_facts(report: Report) -> str:
    labels = f"adequacy {report.adequacy} · deducibility {report.deducibility} · "
    return f"{labels if report.adequacy is not None else ''}score {report.score:.2f}"


def check_view(draft: str, report: Report, sources: Sequence[Article]) -> Iterator[RenderableType]:
    """The draft with brackets round what is not simply stated, then a note on each bracket."""
    noted = _noted(report)
    for line in marked_lines(draft, [(finding.start, finding.end) for finding in noted]):
        yield Prose(
            *(
                piece.text
                if piece.span is None
                else (f"⟦{piece.text}⟧{piece.span + 1}", _STYLES[noted[piece.span].verdict])
                for piece in line
            )
        )
    yield ""
    if noted:
        yield labelled((str(n), _note(draft, f, sources)) for n, f in enumerate(noted, 1))
        yield ""
    verdict = verdict_name(report.verdict), f"bold {_STYLES[report.verdict]}"
    yield Prose(verdict, (f" · {report_facts(report)}", "dim"))


def check_markdown(draft: str, report: Report, sources: Sequence[Article]) -> str:
    lines = [f"**{verdict_name(report.verdict)}** · {report_facts(report)}", ""]
    for finding in report.findings:
        words = markdown_text(draft[finding.start : finding.end])
        lines.append(f"- **{verdict_name(finding.verdict)}:** {words}")
        lines += [f"  - {markdown_text(line)}" for line in _explanation(finding, sources)]
    return "\n".join(lines) + "\n"


def check_page(draft: str, report: Report, sources: Sequence[Article]) -> str:
    from newsloom.render.html import document
    from newsloom.render.interface import language_for
    from newsloom.render.templating import Links

    # The stated scraps between a sentence's other findings would only repeat their evidence.
    sentences = {end for _, end in sentence_spans(draft)}
    shown = [f for f in report.findings if f.verdict != "stated" or f.end in sentences]
    return document(
        "check.html",
        language_for([draft]),
        Links(),
        report=report,
        lines=marked_lines(draft, [(finding.start, finding.end) for finding in shown]),
        notes=[(f, draft[f.start : f.end], evidence(f, sources)) for f in shown],
        verdict_name=verdict_name,
    )


def _noted(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if finding.verdict != "stated"]


def _explanation(finding: Finding, sources: Sequence[Article]) -> list[str]:
    """The message, then the steps and the evidence that it does not already quote."""
    steps = [step for step in finding.steps if step not in finding.message]
    quotes = [
        f"[{quote.number}]" + ("" if quote.words in finding.message else f" {quote.words}")
        for quote in evidence(finding, sources)
    ]
    if quotes and " " not in quotes[0]:
        return [f"{finding.message} {quotes[0]}", *steps, *quotes[1:]]
    return [finding.message, *steps, *quotes]


def _note(draft: str, finding: Finding, sources: Sequence[Article]) -> RenderableType:
    message, *more = _explanation(finding, sources)
    verdict = verdict_name(finding.verdict), f"bold {_STYLES[finding.verdict]}"
    return Group(
        Prose(verdict, f": {squeeze(draft[finding.start : finding.end])}"),
        Prose(message),
        *(Prose((line, "dim")) for line in more),
    )
