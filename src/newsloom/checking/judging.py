"""Run every check on one sentence, and describe what is left as stated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.dates import check_dates
from newsloom.checking.figures import check_figures
from newsloom.checking.marking import mark_words
from newsloom.checking.names import check_names
from newsloom.checking.novelty import novelty
from newsloom.checking.parsing import Token
from newsloom.checking.polarity import check_polarity
from newsloom.checking.quotations import check_quotations
from newsloom.checking.results import VERDICTS, Finding
from newsloom.checking.roles import check_roles
from newsloom.checking.sources import Passage
from newsloom.checking.wording import check_wording

_EDGES = re.compile(r"[^\W_].*[\w%]|[^\W_]", re.DOTALL)
_MOST_CITATIONS = 3
_CHECKS = {
    "names": check_names,
    "quotations": check_quotations,
    "dates": check_dates,
    "figures": check_figures,
    "roles": check_roles,
    "polarity": check_polarity,
}


@dataclass(frozen=True, slots=True)
class Judgement:
    claim: Claim
    details: dict[str, list[Finding]]
    """The findings of each check, by its name."""
    novelty: dict[Token, float]


def check_details(claim: Claim) -> dict[str, list[Finding]]:
    """The order matters: each check leaves alone the tokens that an earlier one settled."""
    details = {name: list(check(claim)) for name, check in _CHECKS.items()}
    for name in ("dates", "figures", "roles", "polarity"):
        details[name] = [
            finding
            for finding in details[name]
            if not claim.is_copied(
                Stretch(finding.start - claim.offset, finding.end - claim.offset)
            )
        ]
    return details


def judge(claim: Claim) -> Judgement:
    details, new = check_details(claim), novelty(claim)
    found = [finding for each in details.values() for finding in each]
    wording = list(check_wording(claim, new, doubted=any(f.is_problem for f in found)))
    if claim.parse.chinese and not claim.is_translation and not claim.sources.is_brief:
        wording = list(mark_words(claim, new, found, strays=bool(wording))) or wording
    return Judgement(claim, details | {"wording": wording}, new)


def findings(judgement: Judgement) -> list[Finding]:
    """Findings in order, none overlapping: the details that are not stated, and what is."""
    details = [finding for found in judgement.details.values() for finding in found]
    kept: list[Finding] = []
    for finding in sorted(details, key=lambda finding: -VERDICTS.index(finding.verdict)):
        if finding.verdict != "stated" and not any(overlap(finding, other) for other in kept):
            kept.append(finding)
    kept.sort(key=lambda finding: finding.start)
    stated = [finding for finding in details if finding.verdict == "stated"]
    return sorted([*kept, *_stated(judgement, kept, stated)], key=lambda finding: finding.start)


def overlap(one: Finding, other: Finding) -> bool:
    return one.start < other.end and other.start < one.end


def _stated(judgement: Judgement, kept: list[Finding], stated: list[Finding]) -> Iterator[Finding]:
    claim = judgement.claim
    edges = [0, *(at - claim.offset for f in kept for at in (f.start, f.end)), len(claim.text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        tokens = [t for t in claim.parse.content if start <= t.start and t.end <= end]
        passages = _backing(claim, tokens)
        if kept and not (passages and any(not token.is_light for token in tokens)):
            continue
        span = _EDGES.search(claim.text, start, end) if kept else None
        first, last = span.span() if span else (start, len(claim.text[:end].rstrip()))
        finding = claim.finding(
            Stretch(first, last), "stated", "The sources say this.", passages or claim.evidence[:1]
        )
        more = [c for other in stated if overlap(finding, other) for c in other.citations]
        yield replace(finding, citations=tuple(dict.fromkeys((*finding.citations, *more))))


def _backing(claim: Claim, tokens: list[Token]) -> list[Passage]:
    """The fewest passages of the evidence that account for these tokens."""
    wanted = {token.key for token in tokens if not token.is_light}
    passages = []
    for passage in claim.evidence:
        keys = {token.key for token in passage.parse.content}
        if covered := {key for key in wanted if claim.closeness(key, keys) >= 0.7}:
            passages.append(passage)
            wanted -= covered
    return passages[:_MOST_CITATIONS]
