"""Check a whole draft: sentence by sentence, against the sources that each one cites."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from newsloom.checking import judging
from newsloom.checking.claim import Claim
from newsloom.checking.entailing import entailment_pair, reconsider
from newsloom.checking.features import Features, features
from newsloom.checking.judging import Judgement
from newsloom.checking.markers import Marker, Statement, statements
from newsloom.checking.results import Entailment, Finding, Report, worst
from newsloom.checking.scoring import score, with_entailment
from newsloom.checking.sources import Passage, Sources
from newsloom.checking.verbatim import Copies
from newsloom.errors import InputError
from newsloom.models import Article, Citation

_SURROGATE = re.compile("[\ud800-\udfff]")
_PARTIAL = "The sources are only headlines or are cut short."


@dataclass(frozen=True, slots=True)
class Examined:
    """One sentence's findings, and what the score needs to know of it."""

    findings: list[Finding]
    features: Features

    @property
    def problems(self) -> int:
        return sum(f.is_problem or f.verdict == "cannot_tell" for f in self.findings)


def check_draft(draft: str, articles: Sequence[Article], nli: Entailment | None) -> Report:
    examined = examine(draft, articles, nli)
    findings = tuple(finding for sentence in examined for finding in sentence.findings)
    verdict = worst(finding.verdict for finding in findings)
    chance = score(sentence.features for sentence in examined)
    if verdict == "cannot_tell":
        return Report(verdict, None, None, chance, findings)
    follows = verdict in ("stated", "deduced") and not any(f.outside_knowledge for f in findings)
    return Report(verdict, int(verdict == "stated"), int(follows), chance, findings)


def examine(draft: str, articles: Sequence[Article], nli: Entailment | None) -> list[Examined]:
    draft = _SURROGATE.sub("\ufffd", draft)  # One for one, so that offsets hold.
    sentences = list(statements(draft))
    if not sentences:
        raise InputError("the draft is empty")
    examiner = _Examiner(draft, articles, nli)
    return [examiner.examine(sentence) for sentence in sentences]


class _Examiner:
    def __init__(self, draft: str, articles: Sequence[Article], nli: Entailment | None) -> None:
        self._draft, self._articles, self._nli = draft, articles, nli
        self._indexes: dict[tuple[int, ...] | None, tuple[Sources, Copies]] = {}
        if not self._index(None)[0].passages:
            raise InputError("there are no sources with any text to check against")
        # An extract may be cut into other sentences than its sources were.
        self._is_extract = bool(self._index(None)[1].find(draft))

    def examine(self, sentence: Statement) -> Examined:
        marker = sentence.marker
        if marker is None:
            return self._against(sentence, None)
        end = max(sentence.end, marker.end)
        if passages := self._index(None)[1].find(self._draft[sentence.start : end]):
            return _copied(sentence, passages)  # The brackets are the source's own.
        cited = tuple(number - 1 for number in marker.numbers)
        if (
            not all(0 <= at < len(self._articles) for at in cited)
            or not self._index(cited)[0].passages
        ):
            examined = self._against(sentence, None)
            message = f"Wrong citation: {self._spelling(marker)} names a source that was not given."
            return replace(examined, findings=_with_marker(examined.findings, marker, message, ()))
        examined = self._against(sentence, cited)
        if examined.problems:
            anywhere = self._against(sentence, None)
            return replace(examined, findings=self._miscited(examined, anywhere, marker))
        return examined

    def _spelling(self, marker: Marker) -> str:
        return self._draft[marker.start : marker.end]

    def _index(self, only: tuple[int, ...] | None) -> tuple[Sources, Copies]:
        if only not in self._indexes:
            sources = Sources(self._articles, only)
            self._indexes[only] = sources, Copies(sources)
        return self._indexes[only]

    def _against(self, sentence: Statement, only: tuple[int, ...] | None) -> Examined:
        sources, copies = self._index(only)
        if passages := copies.find(sentence.text, cut_anywhere=self._is_extract):
            return _copied(sentence, passages)
        judgement = judging.judge(Claim(sentence, sources))
        chance = self._entailment(judgement)
        known = features(judgement)
        spliced = known.get("long, spliced", 0) > 0.5
        findings = judging.findings(reconsider(judgement, chance, spliced=spliced))
        if sources.partial:
            findings = [_softened(finding) for finding in findings]
            if worst(finding.verdict for finding in findings) == "cannot_tell":
                return Examined(findings, {})  # No evidence either way is an even chance.
        return Examined(findings, with_entailment(known, chance))

    def _entailment(self, judgement: Judgement) -> float:
        return self._nli.entails([entailment_pair(judgement.claim)])[0] if self._nli else math.nan

    def _miscited(self, cited: Examined, anywhere: Examined, marker: Marker) -> list[Finding]:
        """Say of each detail that an uncited source supports that it is miscited, not invented."""
        numbers = {article.id or at: at + 1 for at, article in enumerate(self._articles)}
        findings, last = [], None
        for finding in cited.findings:
            there = [other for other in anywhere.findings if judging.overlap(finding, other)]
            citations = tuple(
                citation
                for other in there
                for citation in other.citations
                if numbers[citation.article] not in marker.numbers
            )
            supported = all(other.verdict in ("stated", "deduced") for other in there)
            if finding.verdict not in ("stated", "deduced") and supported and citations:
                right = "".join(dict.fromkeys(f"[{numbers[c.article]}]" for c in citations))
                message = f"Wrong citation: this is in {right}, not in {self._spelling(marker)}."
                finding = last = Finding(
                    finding.start, finding.end, "not_found", message, citations
                )
            findings.append(finding)
        return _with_marker(findings, marker, last.message, last.citations) if last else findings


def _copied(sentence: Statement, passages: Sequence[Passage]) -> Examined:
    citations = tuple(passage.citation for passage in passages)
    message = "The sources say this in the same words."
    finding = Finding(sentence.start, sentence.end, "stated", message, citations)
    return Examined([finding], features(None))


def _softened(finding: Finding) -> Finding:
    if finding.verdict != "not_found":
        return finding
    return replace(finding, verdict="cannot_tell", message=f"{finding.message} {_PARTIAL}")


def _with_marker(
    findings: list[Finding], marker: Marker, message: str, citations: tuple[Citation, ...]
) -> list[Finding]:
    clipped = [
        replace(f, end=marker.start) if f.start < marker.start < f.end else f for f in findings
    ]
    wrong = Finding(marker.start, marker.end, "not_found", message, citations)
    return sorted([*clipped, wrong], key=lambda finding: finding.start)
