"""Put a decision into words: which part of a sentence, what is wrong, and on what evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.checks.figures.agreement import slip
from newsloom.checking.evidence.sources import Passage
from newsloom.checking.parse.statements import Statement
from newsloom.checking.results import Finding
from newsloom.checking.score.corrections import correction, slipped
from newsloom.checking.score.decision import Decision
from newsloom.models import Citation
from newsloom.text.sentences import Span
from newsloom.text.tokens import squeeze

_LIKELY_FAULT, _BESIDE_FAULT, _WORTH_MARKING = 0.5, 0.15, 0.1
_NEAR_WORST, _SAME_WORD = 0.8, 0.95
_CLEAR = 0.15
_HINTS = {
    "turned": "The source may have these the other way round.",
    "elsewhere": "The sources may have this only in another connection.",
    "opposite": "The source may say the opposite.",
    "certain": "The source is less certain than this.",
    "spliced": "This joins what the sources tell apart.",
}


def explain(
    statement: Statement, aligned: Alignment, decision: Decision, misquoted: Sequence[Span]
) -> list[Finding]:
    """A sentence's faulty details if it has any, and otherwise one finding for all of it."""
    cited = _cited(aligned.evidence)
    message = "Not verbatim: no source has these words."
    findings = [Finding(start, end, "not_found", message, cited) for start, end in misquoted]
    for rows in _faults(aligned, decision) if decision.answer == "problem" else ():
        fault = _fault(aligned, decision, rows)
        if all(fault.end <= start or end <= fault.start for start, end in misquoted):
            findings.append(fault)
    size = statement.end - statement.start
    if decision.overruled and not misquoted:
        message = "The sources have these words, but the entailment model reads them otherwise."
        findings = [Finding(0, size, "not_found", message, cited)]
    elif not findings:
        whole = Finding(0, size, "stated", "The sources say this.", cited)
        findings = [
            (_verified if decision.answer == "verified" else _unsure)(whole, aligned, decision)
        ]
    return [_moved(each, statement.start) for each in sorted(findings, key=lambda f: f.start)]


def _verified(whole: Finding, aligned: Alignment, _: Decision) -> Finding:
    supports = {row: aligned.support(row) for row in range(len(aligned.claim.terms))}
    deduced = {row: support for row, support in supports.items() if support and support.steps}
    if not deduced:
        return whole
    steps = tuple(dict.fromkeys(step for support in deduced.values() for step in support.steps))
    return replace(
        whole,
        verdict="deduced",
        message=f"Follows from the sources: {'; '.join(steps)}.",
        steps=steps,
        outside_knowledge=any(support.outside_knowledge for support in deduced.values()),
        marked=_spans(aligned, list(deduced)),
    )


def _unsure(whole: Finding, aligned: Alignment, decision: Decision) -> Finding:
    shown = np.array(
        [aligned.passage_of(at) in aligned.evidence for at in range(len(aligned.terms))]
    )
    is_new = aligned.match[:, shown].max(1) < _SAME_WORD
    is_new &= [not term.light for term in aligned.claim.terms]
    rows = np.flatnonzero(is_new | (decision.risks >= min(_WORTH_MARKING, decision.risks.max())))
    reasons = (
        _HINTS[gate] for gate, held in decision.held_back.items() if held.any() and gate in _HINTS
    )
    reason = next(reasons, "Neither confirmed nor faulted.")
    message = f"{reason} Compare the marked words with the evidence."
    return replace(
        whole, verdict="cannot_tell", message=message, marked=_spans(aligned, rows.tolist())
    )


def _faults(aligned: Alignment, decision: Decision) -> Iterator[list[int]]:
    """Runs of risky terms. A name, a figure or a date that is contradicted stands alone."""
    risks, terms = decision.risks, aligned.claim.terms
    least = min(_LIKELY_FAULT, _NEAR_WORST * risks.max())
    apart = [t.kind != "word" and decision.conflicts[at] > 0.5 for at, t in enumerate(terms)]
    run: list[int] = []
    for row in [*np.flatnonzero(risks >= min(least, _BESIDE_FAULT)).tolist(), -1]:
        if run and (row != run[-1] + 1 or apart[row] or apart[run[-1]]):
            # One wrong detail casts doubt on the reworded words around it.
            is_wording = all(terms[at].kind == "word" for at in run)
            if risks[run].max() >= (_NEAR_WORST * risks.max() if is_wording else least):
                yield run
            run = []
        run.append(row)


def _fault(aligned: Alignment, decision: Decision, rows: list[int]) -> Finding:
    row = max(rows, key=decision.risks.__getitem__)
    terms, cited = aligned.claim.terms, _cited(aligned.evidence)
    start, end = terms[rows[0]].start, terms[rows[-1]].end
    term, said = terms[row], aligned.claim.spelling(terms[row])
    rival = slipped(aligned, row)
    if rival is None:
        if decision.conflicts[row] <= 0.5:
            return Finding(start, end, "not_found", _lack(aligned, row), cited)
        rival = correction(aligned, row, decision.corrections[row])
    if (result := aligned.miscalculated.get(row)) and rival is None:
        message = f"This does not follow from the sources: {'; '.join(result.steps)}."
        passages = [operand.passage for operand in result.operands]
        return Finding(start, end, "contradicted", message, _cited(passages), result.steps)
    if rival is not None:
        right, other = squeeze(aligned.spelling(rival)), aligned.terms[rival]
        how = slip(term.quantity, other.quantity) if term.quantity and other.quantity else ""
        message = f"The source has “{right}” here, not “{squeeze(said)}”.{how}"
        cited = _cited([aligned.passage_of(rival)])
        return Finding(term.start, term.end, "contradicted", message, cited, correction=right)
    for negator in (t for t in aligned.claim.clause_of(term) if t.kind == "negator"):
        if 0 <= start - negator.end <= 1:
            start = negator.start
    return Finding(start, end, "contradicted", _conflict(aligned, decision, row), cited)


def _lack(aligned: Alignment, row: int) -> str:
    kind = aligned.claim.terms[row].kind
    if kind == "word":
        return "The sources do not say this."
    if aligned.strengths[row] >= MATCHED:
        return "The sources have this only in another connection."
    return f"The sources do not give this {kind} for it."


def _conflict(aligned: Alignment, decision: Decision, row: int) -> str:
    def clear(name: str) -> bool:
        return bool(decision.features[name][row] > _CLEAR)

    if aligned.claim.terms[row].kind != "word":
        if clear("turned and not kept") or clear("swap gain"):
            return "The source has these the other way round."
        if aligned.strengths[row] >= MATCHED:
            return "The sources have this only in another connection."
    if clear("negated added") or clear("negated dropped") or clear("opposite lead"):
        return "The source says the opposite."
    if clear("unreal dropped"):
        return "The source is less certain than this."
    return "This does not agree with the evidence."


def _spans(aligned: Alignment, rows: Sequence[int]) -> tuple[Span, ...]:
    """Terms that touch make one span."""
    spans: list[Span] = []
    for term in (aligned.claim.terms[row] for row in rows):
        if spans and term.start - spans[-1][1] <= (not aligned.claim.chinese):
            spans[-1] = spans[-1][0], term.end
        else:
            spans.append((term.start, term.end))
    return tuple(spans)


def _cited(passages: Sequence[Passage]) -> tuple[Citation, ...]:
    return tuple(dict.fromkeys(passage.citation for passage in passages))


def _moved(finding: Finding, by: int) -> Finding:
    marked = tuple((start + by, end + by) for start, end in finding.marked)
    return replace(finding, start=finding.start + by, end=finding.end + by, marked=marked)
