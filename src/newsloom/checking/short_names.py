"""Match an abbreviation with the name that it shortens: ECB, 发改委, 北大."""

import re

from newsloom.checking.claim import Claim
from newsloom.checking.entities import Name
from newsloom.checking.sources import Passage
from newsloom.text.language import has_han
from newsloom.text.tokens import fold

_LINKING_WORDS = "of|for|and|the|on|in|de|&"
_CAPITALISED = re.compile(rf"[A-Z][\w'’]*(?:[ -](?:(?:{_LINKING_WORDS}) ){{0,2}}[A-Z][\w'’]*)+")
_ACRONYM = re.compile(r"(?:[A-Z]\.?){2,7}")
_INSTITUTION = re.compile(
    "大学|学院|委员会|组织|银行|总局|管理局|总署|中心|公司|集团|协会|联合会|联盟|法院|检察院|研究院|科学院|"
    "医院|大会|会议|办公室|交易所|博览会|运动会|航空|铁路|基金|中学|小学|[部局厅院会]\\Z"
)
_LONGEST_CHINESE = 10
_GAP = 5
_IRREGULAR = {"央行": "人民银行", "高院": "高级人民法院", "广交会": "进出口商品交易会"}


def expansion(claim: Claim, short: str, *, named: bool = False) -> tuple[str, Passage] | None:
    """The full name in the sources. With `named`, it must also look like an institution's."""
    for passage in dict.fromkeys((*claim.evidence, *claim.sources.passages[:200])):
        if has_han(short):
            full = _chinese_expansion(fold(short), passage, named=named)
        else:
            full = _initialled(short, passage.text) if _ACRONYM.fullmatch(short) else None
        if full:
            return full, passage
    return None


def short_form(claim: Claim, full: Name) -> tuple[str, Passage] | None:
    """The abbreviation by which the sources know a name that the claim spells out."""
    for passage in claim.evidence if full.type != "person" else ():
        for name in claim.names_in(passage):
            if _shortens(name, full.text):
                return name.text, passage
    return None


def _shortens(name: Name, full: str) -> bool:
    if _ACRONYM.fullmatch(name.text):
        return bool(_initialled(name.text, full))
    if name.type == "person" or len(full) <= len(name.text) + 1 or name.text in full:
        return False
    pattern = _spread(fold(name.text))
    return bool(pattern and _INSTITUTION.search(full) and pattern.match(fold(full)))


def _initialled(acronym: str, text: str) -> str | None:
    letters = acronym.replace(".", "").lower()
    for run in _CAPITALISED.finditer(text):
        words = list(re.finditer(r"[\w'’&]+", run.group()))
        for first, word in enumerate(words):
            if word.group()[0].lower() != letters[0]:
                continue
            for last in range(first + 1, len(words)):
                initials = [w.group()[0] for w in words[first : last + 1]]
                capitals = "".join(filter(str.isupper, initials))
                if letters in (capitals.lower(), "".join(initials).lower()):
                    return run.group()[word.start() : words[last].end()]
                if len(capitals) > len(letters):
                    break
    return None


def _spread(short: str) -> re.Pattern[str] | None:
    if not 2 <= len(short) <= _LONGEST_CHINESE or not all(map(has_han, short)):
        return None
    return re.compile(rf"[^\Wa-z0-9]{{0,{_GAP}}}?".join(short))


def _chinese_expansion(short: str, passage: Passage, *, named: bool) -> str | None:
    """Words that have the abbreviation's characters in order, and name an institution."""
    if (irregular := _IRREGULAR.get(short, "")) and irregular in passage.folded:
        return irregular
    pattern = _spread(short) if set(short) <= set(passage.folded) else None
    match = pattern.search(passage.folded) if pattern else None
    if not match or len(match.group()) == len(short):
        return None
    covering = [t for t in passage.parse.tokens if t.start < match.end() and match.start() < t.end]
    in_name = any(
        name.type == "organization" and name.start <= match.start() and match.end() <= name.end
        for name in passage.names
    )
    is_institution = bool(_INSTITUTION.search(passage.folded, covering[0].start, covering[-1].end))
    if named:
        opens_word = covering[0].start == match.start()
        fits = is_institution and (in_name or (opens_word and len(short) > 2))
    else:
        fits = is_institution or in_name
    return passage.parse.spelling(covering[0], covering[-1]) if fits else None
