"""Check a whole draft: sentence by sentence, against the sources that each one cites."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from newsloom.checking import judging
from newsloom.checking.claim import Claim
from newsloom.checking.judging import Judgement
from newsloom.checking.markers import Marker, Statement, statements
from newsloom.checking.results import Entailment, Finding, Report, worst
from newsloom.checking.sources import Sources
from newsloom.checking.verbatim import Copies
from newsloom.errors import InputError
from newsloom.models import Article

_PARTIAL = "The sources are only headlines or are cut short."


@dataclass(frozen=True, slots=True)
class Examined:
    """One sentence's findings, and the work behind them unless it was copied whole."""

    findings: list[Finding]
    judgement: Judgement | None = None

    @property
    def problems(self) -> int:
        return sum(finding.is_problem for finding in self.findings)


def check_draft(draft: str, articles: Sequence[Article], nli: Entailment | None) -> Report:
    examined = examine(draft, articles)
    findings = tuple(finding for sentence in examined for finding in sentence.findings)
    verdict = worst(finding.verdict for finding in findings)
    if verdict == "cannot_tell":
        return Report(verdict, None, None, 0.5, findings)
    follows = verdict in ("stated", "deduced") and not any(f.outside_knowledge for f in findings)
    return Report(
        verdict,
        int(verdict == "stated"),
        int(follows),
        float(verdict in ("stated", "deduced")),
        findings,
    )


def examine(draft: str, articles: Sequence[Article]) -> list[Examined]:
    sentences = list(statements(draft))
    if not sentences:
        raise InputError("the draft is empty")
    examiner = _Examiner(draft, articles)
    return [examiner.examine(sentence) for sentence in sentences]


class _Examiner:
    def __init__(self, draft: str, articles: Sequence[Article]) -> None:
        self._draft, self._articles = draft, articles
        self._indexes: dict[tuple[int, ...] | None, tuple[Sources, Copies]] = {}
        if not self._index(None)[0].passages:
            raise InputError("there are no sources with any text to check against")

    def examine(self, sentence: Statement) -> Examined:
        marker = sentence.marker
        if marker is None:
            return self._against(sentence, None)
        end = max(sentence.end, marker.end)
        if passages := self._index(None)[1].find(self._draft[sentence.start : end]):
            return _copied(sentence, passages)  # The brackets are the source's own.
        unknown = [n for n in marker.numbers if not 1 <= n <= len(self._articles)]
        cited = tuple(number - 1 for number in marker.numbers if number not in unknown)
        usable = cited and self._index(cited)[0].passages
        examined = self._against(sentence, cited if usable else None)
        if unknown or not usable:
            message = (
                f"Wrong citation: there is no text for source {(unknown or marker.numbers)[0]}."
            )
            return replace(examined, findings=_with_marker(examined.findings, marker, message))
        if (
            examined.problems
            and (anywhere := self._against(sentence, None)).problems < examined.problems
        ):
            return replace(examined, findings=self._miscited(examined, anywhere, marker))
        return examined

    def _index(self, only: tuple[int, ...] | None) -> tuple[Sources, Copies]:
        if only not in self._indexes:
            sources = Sources(self._articles, only)
            self._indexes[only] = sources, Copies(sources)
        return self._indexes[only]

    def _against(self, sentence: Statement, only: tuple[int, ...] | None) -> Examined:
        sources, copies = self._index(only)
        if passages := copies.find(sentence.text):
            return _copied(sentence, passages)
        judgement = judging.judge(Claim(sentence.text, sentence.start, sources))
        findings = judging.findings(judgement)
        if sources.partial:
            findings = [
                replace(f, verdict="cannot_tell", message=f"{f.message} {_PARTIAL}")
                if f.verdict == "not_found"
                else f
                for f in findings
            ]
        return Examined(findings, judgement)

    def _miscited(self, cited: Examined, anywhere: Examined, marker: Marker) -> list[Finding]:
        """Say of each detail that an uncited source supports that it is miscited, not invented."""
        positions = {article.id or at: at + 1 for at, article in enumerate(self._articles)}
        findings, message, citations = [], "", ()
        for finding in cited.findings:
            there = [
                f for f in anywhere.findings if f.start < finding.end and finding.start < f.end
            ]
            if finding.is_problem and there and not any(other.is_problem for other in there):
                found = [c for other in there for c in other.citations]
                citations = tuple(
                    c for c in found if positions[c.article] not in marker.numbers
                ) or tuple(found)
                numbers = ", ".join(
                    f"[{n}]" for n in dict.fromkeys(positions[c.article] for c in citations)
                )
                message = f"Wrong citation: this is in {numbers}, not in {self._draft[marker.start : marker.end]}."
                finding = Finding(finding.start, finding.end, "not_found", message, citations)
            findings.append(finding)
        return _with_marker(findings, marker, message, citations) if message else findings


def _copied(sentence: Statement, passages: Sequence) -> Examined:
    citations = tuple(passage.citation for passage in passages)
    message = "The sources say this in the same words."
    return Examined([Finding(sentence.start, sentence.end, "stated", message, citations)])


def _with_marker(
    findings: list[Finding], marker: Marker, message: str, citations: tuple = ()
) -> list[Finding]:
    clipped = [
        replace(f, end=marker.start) if f.start < marker.start < f.end else f for f in findings
    ]
    return [*clipped, Finding(marker.start, marker.end, "not_found", message, citations)]
