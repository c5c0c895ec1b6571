"""Check a whole draft: sentence by sentence, against the sources that each one cites."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from newsloom.checking.checks.alignment import align
from newsloom.checking.checks.figures.dates import is_day_of
from newsloom.checking.checks.wording.quotations import misquoted
from newsloom.checking.evidence.copies import Copies
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.parse.apparatus import Label, read_apparatus
from newsloom.checking.parse.statements import Marker, Statement, statements
from newsloom.checking.results import ANSWERS, CheckedSentence, Entailment, Finding, Report, worst
from newsloom.checking.score.decision import decide
from newsloom.checking.score.drafts import Closeness, draft_score, is_careful
from newsloom.checking.score.entailment import entailment_pair
from newsloom.checking.score.findings import explain
from newsloom.errors import InputError
from newsloom.models import Article

_SURROGATE = re.compile("[\ud800-\udfff]")
_PARTIAL = "The sources are only headlines or are cut short."
_COPIED, _EVEN, _FAULTY = 0.995, 0.5, 0.1
_CLOSEST = Closeness()


@dataclass(frozen=True, slots=True)
class _Judged:
    findings: list[Finding]
    chance: float
    closeness: Closeness = _CLOSEST
    doubted: list[Finding] | None = None
    """For a faint problem, the findings that leave it to the reader."""

    @property
    def answer(self) -> str:
        return ANSWERS[worst(finding.verdict for finding in self.findings)]


def check_draft(draft: str, articles: Sequence[Article], nli: Entailment | None) -> Report:
    draft = _SURROGATE.sub("\ufffd", draft)  # One for one, so that offsets hold.
    checker = _Checker(draft, articles, nli)
    findings: list[Finding] = []
    sentences: list[CheckedSentence] = []
    judgements = [checker.judge(statement) for statement in checker.statements]
    score = draft_score([j.chance for j in judgements], [j.closeness for j in judgements])
    careful = is_careful(score, len(judgements))
    for statement, judged in zip(checker.statements, judgements, strict=True):
        after = sentences[-1].end if sentences else 0
        labels = [
            each for each in checker.apparatus.labels if after <= each.start < statement.start
        ]
        own = checker.unfounded(labels, statement, judged)
        own += judged.doubted if careful and judged.doubted else judged.findings
        verdict = worst(finding.verdict for finding in own)
        sentences.append(CheckedSentence(statement.start, statement.end, verdict, judged.chance))
        findings += own
    verdict = worst(sentence.verdict for sentence in sentences)
    follows = ANSWERS[verdict] == "verified" and not any(f.outside_knowledge for f in findings)
    adequacy, deducibility = int(verdict == "stated"), int(follows)
    report = Report(verdict, adequacy, deducibility, score, tuple(findings), tuple(sentences))
    return replace(report, adequacy=None, deducibility=None) if verdict == "cannot_tell" else report


class _Checker:
    def __init__(self, draft: str, articles: Sequence[Article], nli: Entailment | None) -> None:
        self._draft, self._articles, self._nli = draft, articles, nli
        self._positions = {article.id or at: at for at, article in enumerate(articles)}
        self._indexes: dict[tuple[int, ...] | None, tuple[Sources, Copies]] = {}
        self.apparatus = read_apparatus(draft, articles)
        self.statements = list(statements(self.apparatus.body))
        if not self.statements:
            raise InputError("the draft is empty")
        if not any((article.title + article.text).strip() for article in articles):
            raise InputError("there are no sources with any text to check against")
        self._listed = self.apparatus.listed or {at + 1: (at,) for at in range(len(articles))}
        # An extract may be cut into other sentences than its sources were.
        self._is_extract = bool(
            self._index(None)[1].find(" ".join(s.text for s in self.statements))
        )

    def judge(self, statement: Statement) -> _Judged:
        marker = statement.marker
        if marker is None:
            return self._against(statement, None)
        with_marker = self._draft[statement.start : max(statement.end, marker.end)]
        if self._index(None)[1].find(with_marker):  # The brackets are the source's own.
            return self._against(replace(statement, text=with_marker), None)
        spelling = self._draft[marker.start : marker.end]
        cited = [self._listed.get(number, ()) for number in marker.numbers]
        only = tuple(dict.fromkeys(at for positions in cited for at in positions))
        if not all(cited) or not self._index(only)[0].passages:
            message = f"Wrong citation: {spelling} names a source that was not given."
            wrong = Finding(marker.start, marker.end, "not_found", message)
            return _with_marker(self._against(statement, None), marker, wrong)
        judged = self._against(statement, only)
        if judged.answer == "verified":
            return judged
        anywhere = self._against(statement, None)
        if anywhere.answer != "verified" or judged.answer != "problem":
            return judged
        return self._miscited(judged, anywhere, marker, only)

    def unfounded(
        self, labels: Sequence[Label], statement: Statement, judged: _Judged
    ) -> list[Finding]:
        """The days beside a sentence that its sources do not bear out."""
        citations = tuple(each for finding in judged.findings for each in finding.citations)
        cited = [self._articles[self._positions[each.article]] for each in citations]
        numbers = statement.marker.numbers if statement.marker else ()
        cited += [self._articles[at] for number in numbers for at in self._listed.get(number, ())]
        message = "The sources of this sentence do not give this day."
        return [
            Finding(label.start, label.end, "cannot_tell", message, citations)
            for label in labels
            if not any(is_day_of(label.day, article) for article in cited)
        ]

    def _index(self, only: tuple[int, ...] | None) -> tuple[Sources, Copies]:
        if only not in self._indexes:
            sources = Sources(self._articles, only)
            self._indexes[only] = sources, Copies(sources)
        return self._indexes[only]

    def _against(self, statement: Statement, only: tuple[int, ...] | None) -> _Judged:
        sources, copies = self._index(only)
        start, end = statement.start, statement.end
        if passages := copies.find(statement.text, cut_anywhere=self._is_extract):
            citations = tuple(passage.citation for passage in passages)
            message = "The sources say this in the same words."
            return _Judged([Finding(start, end, "stated", message, citations)], _COPIED)
        if not (aligned := align(statement.text, sources)):
            message = "There is nothing here to compare with the sources."
            return _Judged([Finding(start, end, "cannot_tell", message)], _EVEN)
        entailment = self._nli.entails([entailment_pair(aligned)])[0] if self._nli else math.nan
        decision = decide(aligned, sources, entailment)
        is_translated = aligned.claim.chinese != aligned.evidence[0].parse.chinese
        quotes = [] if is_translated else list(misquoted(statement.text, statement.quoted, copies))
        findings = explain(statement, aligned, decision, quotes)
        closeness = Closeness.of(decision.features)
        if sources.partial and worst(finding.verdict for finding in findings) == "not_found":
            return _Judged([_softened(finding) for finding in findings], _EVEN, closeness)
        doubted = None
        if decision.answer == "problem" and decision.faint and not quotes:
            doubted = explain(statement, aligned, replace(decision, answer="unsure"), ())
        return _Judged(findings, decision.chance * (_EVEN if quotes else 1), closeness, doubted)

    def _miscited(
        self, judged: _Judged, anywhere: _Judged, marker: Marker, only: tuple[int, ...]
    ) -> _Judged:
        """A sentence that an uncited source supports is miscited, not invented."""
        numbers = {at: number for number, places in self._listed.items() for at in places}
        citations = tuple(
            each
            for each in anywhere.findings[0].citations
            if self._positions[each.article] not in only
        )
        if not citations:
            return judged
        places = (self._positions[each.article] for each in citations)
        right = "".join(dict.fromkeys(f"[{numbers[at]}]" for at in places if at in numbers))
        spelling = self._draft[marker.start : marker.end]
        message = f"Wrong citation: this is in {right or 'another source'}, not in {spelling}."
        findings = [
            Finding(f.start, f.end, "not_found", message, citations) for f in judged.findings
        ]
        wrong = Finding(marker.start, marker.end, "not_found", message, citations)
        return _with_marker(replace(judged, findings=findings), marker, wrong)


def _softened(finding: Finding) -> Finding:
    return replace(finding, verdict="cannot_tell", message=f"{finding.message} {_PARTIAL}")


def _with_marker(judged: _Judged, marker: Marker, wrong: Finding) -> _Judged:
    clipped = [
        replace(f, end=marker.start) if f.start < marker.start < f.end else f
        for f in judged.findings
    ]
    findings = sorted([*clipped, wrong], key=lambda finding: finding.start)
    return _Judged(findings, min(judged.chance, _FAULTY), judged.closeness)
