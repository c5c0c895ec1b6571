"""Judge a claim's dates against those of the sources, counting from the day of publication."""

import re
from collections.abc import Iterator

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Setting, setting
from newsloom.checking.results import Finding, Verdict
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import FORECASTS
from newsloom.text.dates import DateMention

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = re.compile(rf"({'|'.join(_WEEKDAYS)})|(?:周|星期|礼拜)([一二三四五六日天])")
_WEEK_STEP = re.compile("last|next|[上下]")
_YEAR = re.compile("[0-9]{4}|[〇零一二三四五六七八九]{4}")
_DATED_PASSAGES = 40

_Dated = tuple[Setting, Passage]


def check_dates(claim: Claim) -> Iterator[Finding]:
    for token in claim.parse.dates:
        if token not in claim.settled:
            claim.settled.add(token)
            if finding := _judge(claim, setting(claim.parse, token)):
                yield finding


def _judge(claim: Claim, mine: Setting) -> Finding | None:
    found = _ranked(claim, mine, claim.figure_evidence)
    if not any(_relation(mine, *other) for other in found):
        wider = claim.most_relevant(range(len(claim.sources.passages)), _DATED_PASSAGES)
        found += [other for other in _ranked(claim, mine, wider) if _relation(mine, *other)]
    matches = [(relation, *other) for other in found if (relation := _relation(mine, *other))]
    others = {token.key for token in claim.parse.dates}
    rivals = [o for o in found if not _relation(mine, *o) and _are_comparable(mine, o[0])]
    if _is_this_year(claim, mine):  # It holds for all that a report does not date otherwise.
        rivals = [
            rival
            for rival in rivals
            if rival[1] is claim.evidence[0] and rival[0].token.key not in others
        ]
    if matches:
        relation, theirs, passage = min(matches, key=lambda match: match[0] != "stated")
        rival = next((r for r in rivals if _prefers(claim, mine, r[0], theirs)), None)
        if rival and all(_prefers(claim, mine, rival[0], match[1]) for match in matches):
            return _contradicted(claim, mine, *rival)
        return _supported(claim, mine, relation, theirs, passage)
    rivals = [rival for rival in rivals if rival[0].token.key not in others]
    forecast = any(token.key in FORECASTS - claim.known.keys() for token in claim.parse.words)
    if rivals and not forecast and _is_about(claim, mine, rivals[0][0]):
        return _contradicted(claim, mine, *rivals[0])
    return _undated(claim, mine)


def _undated(claim: Claim, mine: Setting) -> Finding | None:
    period, day = _period(mine), claim.sources.day
    if mine.token.text in claim.sources.folded:
        return None
    if day and period.first and period.last and period.first <= day <= period.last:
        step = f"the source is dated {day}"
        return claim.deduction(mine.token, [step], claim.evidence[:1])
    return claim.finding(
        mine.token, "not_found", f"The sources do not give the date {mine.spelling}."
    )


def _ranked(claim: Claim, mine: Setting, passages: list[Passage]) -> list[_Dated]:
    found = [(other, passage) for passage in passages for other in passage.dates]
    return sorted(found, key=lambda other: -claim.fit(mine.weights, other[0].weights))


def _period(dated: Setting) -> DateMention:
    assert dated.token.date
    return dated.token.date


def _weekday(dated: Setting) -> int | None:
    if not (match := _WEEKDAY.search(dated.token.text)):
        return None
    return _WEEKDAYS.index(match[1]) if match[1] else min("一二三四五六日天".index(match[2]), 6)


def _relation(mine: Setting, theirs: Setting, passage: Passage) -> Verdict | None:
    """Whether the claim's date is the source's, follows from it, or neither."""
    one, other = _period(mine), _period(theirs)
    if mine.token.text == theirs.token.text:
        return "stated"
    weekday = _weekday(mine)
    if weekday is not None and one.relative:
        steps = {step[0] for s in (mine, theirs) for step in _WEEK_STEP.findall(s.token.text)}
        if weekday == _weekday(theirs) and len(steps) < 2:
            return "stated"
        if _weekday(theirs) is None and not steps and other.first and other.first == other.last:
            known = passage.day or _YEAR.search(theirs.token.text)
            return "deduced" if known and other.first.weekday() == weekday else None
    if not (one.first and one.last and other.first and other.last):
        return None
    if not passage.day and one.relative != other.relative:
        return None
    first, last = other.first, other.last
    if (
        not one.relative
        and not _YEAR.search(mine.token.text)
        and (first.month, first.day) != (2, 29)
    ):
        # A date without a year may have been placed in the wrong one.
        shift = first.replace(year=one.first.year) - first
        first, last = first + shift, last + shift
    if not one.first <= first <= last <= one.last:
        return None
    adds_year = bool(_YEAR.search(mine.token.text)) and not _YEAR.search(theirs.token.text)
    alike = one.relative == other.relative and (
        not one.relative or mine.token.key == theirs.token.key
    )
    adds_month = "月" in mine.token.text and theirs.parse.chinese and "月" not in theirs.token.text
    return "stated" if alike and not adds_year and not adds_month else "deduced"


def _are_comparable(mine: Setting, theirs: Setting) -> bool:
    """Whether the two cannot both be true of one thing, and are of much the same length."""
    one, other = _period(mine), _period(theirs)
    if not (one.first and one.last and other.first and other.last):
        return False
    if one.first <= other.last and other.first <= one.last:
        return False
    return ((one.last - one.first).days > 300) == ((other.last - other.first).days > 300) or (
        (one.last - one.first).days > 300 and bool(_YEAR.search(theirs.token.text))
    )


def _core(mine: Setting) -> dict[str, float]:
    words = [word for word in mine.parse.words if not word.is_light]
    near = {w.key: mine.weights[w.key] for w in words if mine.weights[w.key] >= OWN}
    return near or {word.key: mine.weights[word.key] for word in words}


def _is_about(claim: Claim, mine: Setting, theirs: Setting) -> bool:
    core = _core(mine)
    anywhere = dict.fromkeys(theirs.weights, 1.0)
    total = sum(core.values())
    if claim.fit(core, theirs.weights) < claim.sources.bar - 1:
        return False
    return claim.share_known(core) >= 0.6 and claim.fit(core, anywhere) >= 0.25 * total > 0


def _prefers(claim: Claim, mine: Setting, rival: Setting, match: Setting) -> bool:
    if any(token.text in ("比", "较", "than") for token in match.parse.before(match.token)):
        return False
    if mine.role and match.role and mine.role != match.role:
        return mine.role == rival.role
    names = {token.key for name in claim.names for token in name.tokens}
    core = {key: weight for key, weight in _core(mine).items() if key not in names}
    for_match, for_rival = claim.contrast(core, match.weights, rival.weights)
    return for_rival >= 0.7 * claim.sources.bar and for_match <= 0.3 * for_rival


def _supported(
    claim: Claim, mine: Setting, verdict: Verdict, theirs: Setting, passage: Passage
) -> Finding:
    if verdict == "stated":
        return claim.finding(mine.token, verdict, "The sources give this date.", [passage])
    counted = f" in a report of {passage.day}" if passage.day else ""
    step = f"“{theirs.spelling}”{counted} is {mine.spelling}"
    return claim.deduction(mine.token, [step], [passage])


def _contradicted(claim: Claim, mine: Setting, theirs: Setting, passage: Passage) -> Finding:
    one, other = _period(mine), _period(theirs)
    if not passage.day and one.relative != other.relative:
        message = f"The source says {theirs.spelling} and has no date to count from."
        return claim.finding(mine.token, "not_found", message, [passage])
    meant = (
        f" ({other.first})" if other.relative and passage.day and other.first == other.last else ""
    )
    quote = passage.quote(theirs.token)
    message = f"The date differs: the source says {theirs.spelling}{meant}, in {quote}"
    return claim.finding(mine.token, "contradicted", message, [passage])


def _is_this_year(claim: Claim, mine: Setting) -> bool:
    period, day = _period(mine), claim.sources.day
    if not (day and period.first and period.last):
        return False
    return (period.last - period.first).days > 300 and period.first.year == day.year
