"""Whether a name of the sources is a name of the claim."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from newsloom.checking.checks.support import Support
from newsloom.checking.evidence.sources import Passage
from newsloom.models import Entity
from newsloom.text.lexicon import word_labels
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import pinyin, rarity
from newsloom.text.names.matching import Match, abbreviates, match_names
from newsloom.text.tokens import fold

_PART, _SEAT, _OVERLAP = 0.9, 0.8, 0.6
_PLACING = re.compile(r"(?:\b(?:in|at|to|near|visit\w*) (?:the )?|[在到赴于往抵达访问])\Z")
_SPELLINGS = (("isation", "ization"), ("Centre", "Center"), ("efence", "efense"), ("abour", "abor"))
_UNCOMMON, _LONG_NAME = 5, 6
_NAMING_PASSAGES = 6


def match_name(name: Term, spelling: str, other: Term, passage: Passage) -> Support | None:
    """The same name, a part of it, or another form of it. A tagger may have missed either."""
    mine, theirs = set(name.keys), set(other.keys)
    shared = mine & theirs
    if shared and (mine <= theirs or (mine <= set(passage.keys) and other.tag != "person")):
        return Support()
    said = passage.parse.spelling(other)
    is_chinese = not other.text.isascii() and len(other.text) > 1
    if other.kind == "name" or (is_chinese and not set(said).isdisjoint(spelling)):
        how = _match(spelling, said)
        if how in ("acronym", "abbreviation"):
            return Support(1.0, (" = ".join(sorted((spelling, said), key=len)),))
        if how:
            return Support(_PART if how == "part" else 1.0)
    if (
        is_chinese
        and name.tag != "person"
        and other.text in name.text
        and _spells_out(name, passage)
    ):
        return Support(_PART)
    if shared:
        is_half = other.text.isascii() or 2 * len(other.text) >= max(len(name.text), 4)
        is_telling = other.kind == "name" or (is_half and max(map(rarity, theirs)) > _UNCOMMON)
        if theirs <= mine and is_telling:
            return Support(_PART)
        return Support(_OVERLAP * sum(map(rarity, shared)) / (sum(map(rarity, mine)) + 0.1))
    if is_chinese and len(name.text) > 1 and (other.text in name.text or name.text in other.text):
        return Support(_PART if other.kind == "name" else _OVERLAP)
    return None


def match_seat(name: Term, before: str, other: Term, said: str) -> Support | None:
    """Moscow for Russia, unless the text `before` it makes a place of it."""
    country = word_labels("seats").get(name.text)
    is_country = country and other.kind == "name" and _match(country, said)
    return Support(_SEAT) if is_country and not _PLACING.search(before.lower()) else None


def missed_names(text: str, passages: Sequence[Passage]) -> Iterator[Entity]:
    """The passages' Chinese people and short forms of organizations, which pass for words."""
    folded = fold(text)
    for passage in passages[:_NAMING_PASSAGES]:
        for name in (each for each in passage.names if each.type == "person"):
            if len(full := passage.folded[name.start : name.end]) > 2:
                yield from (
                    Entity(*at.span(), "person") for at in re.finditer(re.escape(full), folded)
                )
        for name in (each for each in passage.names if each.type == "organization"):
            full = passage.folded[name.start : name.end]
            for run in re.finditer(f"[{re.escape(full)}]{{2,}}", folded):
                if run[0] not in passage.folded and abbreviates(run[0], full):
                    yield Entity(*run.span(), "organization")


def _spells_out(name: Term, passage: Passage) -> bool:
    """Whether the passage has a long Chinese name with a few words more: 美国国会参议院."""
    pattern = r"\w{0,4}?".join(map(re.escape, name.text))
    found = len(name.text) >= _LONG_NAME and re.search(pattern, passage.folded)
    return bool(found and len(found[0]) <= 1.5 * len(name.text))


@lru_cache(maxsize=50_000)
def _match(one: str, other: str) -> Match | None:
    return match_names(_american(one), _american(other), pinyin=pinyin)


def _american(name: str) -> str:
    """Writers respell an organization's name for their readers."""
    for british, american in _SPELLINGS if " " in name else ():
        name = name.replace(british, american)
    return name
