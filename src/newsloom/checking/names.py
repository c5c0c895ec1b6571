"""Judge a claim's names: given, shortened, implied by a place, replaced or invented."""

import re
from collections.abc import Iterator
from itertools import takewhile

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.context import OWN, weigh
from newsloom.checking.entities import Name, same_name
from newsloom.checking.geography import is_elsewhere, is_place, related_place
from newsloom.checking.lexicon import RELATED, SAME, pinyin, rarity
from newsloom.checking.parsing import Token
from newsloom.checking.results import Finding
from newsloom.checking.short_names import expansion, short_form
from newsloom.checking.sources import Passage
from newsloom.text.language import has_han
from newsloom.text.places import find_places, find_regions
from newsloom.text.tokens import fold

_SUFFIX = re.compile(r"(?<=..)(?:[省市县区镇村]|公司|集团)\Z")
_COMPANY_FORMS = frozenset({"inc", "corp", "co", "ltd", "plc", "llc", "group", "compani"})
_AND = re.compile(" and |[和与及、]")
_EVERYDAY_RARITY = 5.5


def check_names(claim: Claim) -> Iterator[Finding]:
    for name in claim.names:
        if _is_given(claim, name):
            spelled = fold(name.text) in claim.sources.folded
            claim.settled.update(t for t in name.tokens if spelled or t.kind != "quantity")
        elif finding := related_place(claim, name) or _other_form(claim, name) or _new(claim, name):
            claim.settled.update(name.tokens)
            yield finding
    yield from _short_words(claim)


def _is_given(claim: Claim, name: Name) -> bool:
    sources = claim.sources
    if has_han(name.text):
        parts = [token.text for token in name.tokens if token.is_content]
        in_parts = name.type != "person" and all(len(p) > 1 and p in sources.folded for p in parts)
        return in_parts or _SUFFIX.sub("", fold(name.text).replace(" ", "")) in sources.folded
    keys = [t.key for t in name.tokens if t.kind == "word" and t.key not in _COMPANY_FORMS]
    if not keys:  # WHO and US are not "who" and "us".
        letters = r"\.?".join(map(re.escape, name.text.replace(".", "")))
        spelled = re.compile(rf"(?<![A-Za-z]){letters}(?![A-Za-z])")
        return any(spelled.search(passage.text) for passage in sources.passages)
    if fold(name.text) in sources.folded and len(name.text) > 3:
        return True
    return all(key in sources.postings for key in keys) and (
        name.type != "person" or _stand_together(claim, keys[0], keys[-1])
    )


def _stand_together(claim: Claim, first: str, last: str) -> bool:
    """Whether a forename and a surname that the sources both use are one person's."""
    for number in claim.sources.postings[first]:
        keys = claim.sources.passages[number].keys
        if any(last in keys[max(0, at - 2) : at + 5] for at, k in enumerate(keys) if k == first):
            return True
    return False


def _other_form(claim: Claim, name: Name) -> Finding | None:
    if found := expansion(claim, name.text, named=name.type == "person") or short_form(claim, name):
        return claim.deduction(name, [f"{name.text} = {found[0]}"], [found[1]])
    for passage in claim.evidence:
        for other in claim.names_in(passage) if passage.parse.chinese != has_han(name.text) else ():
            if _spell_alike(name.text, other.text):
                return claim.finding(name, "stated", f"The sources name {other.text}.", [passage])
    return None


def _spell_alike(one: str, other: str) -> bool:
    """Whether one name is the other in pinyin, in either order."""
    latin, chinese = sorted((fold(one), fold(other)), key=has_han)
    reading, parts = pinyin(chinese), re.findall("[a-z]+", latin)
    if reading in ("".join(parts), "".join(parts[::-1])):
        return True
    return any(len(part) > 3 and reading.startswith(part) for part in parts[:1])


def _short_words(claim: Claim) -> Iterator[Finding]:
    """Chinese abbreviations that the tagger did not take for names."""
    for word in claim.parse.words if claim.parse.chinese else ():
        row = [word, *claim.parse.after(word, 2)]
        characters = list(takewhile(lambda token: len(token.text) == 1 and token.is_content, row))
        for tokens in (characters, characters[:2]) if len(word.text) == 1 else ([word],):
            text = "".join(token.text for token in tokens)
            if text in claim.sources.folded or claim.settled.intersection(tokens):
                continue
            if has_han(text) and (found := expansion(claim, text, named=True)):
                claim.settled.update(tokens)
                span = Stretch(word.start, tokens[-1].end)
                yield claim.deduction(span, [f"{text} = {found[0]}"], [found[1]])


def _new(claim: Claim, name: Name) -> Finding | None:
    """A name that the sources lack. Ordinary words in capitals are left to the wording check."""
    words = [token for token in name.tokens if token.kind == "word"]
    missing = [word for word in words if not _is_known(claim, word, name)]
    if name.type == "person" and not missing and claim.is_translation:
        return None
    if words and not _is_place_name(name) and _is_ordinary(claim, name, words, missing):
        return None
    if replaced := _replaced(claim, name):
        other, passage = replaced
        message = f"The source names {other.text}, not {name.text}: {passage.quote(other.first)}"
        return claim.finding(name, "contradicted", message, [passage])
    return claim.finding(name, "not_found", f"The sources do not name {name.text}.")


def _is_place_name(name: Name) -> bool:
    return is_place(name) and (name.first.index > 0 or bool(find_places(name.text)))


def _is_ordinary(claim: Claim, name: Name, words: list[Token], missing: list[Token]) -> bool:
    everyday = all(rarity(word.key) < _EVERYDAY_RARITY for word in missing)
    if name.last.index == 0 and name.text.istitle():  # Any word has a capital there.
        return everyday or claim.closeness(name.first.key, claim.known) >= RELATED
    return name.type != "person" and everyday and len(missing) < len(words)


def _is_known(claim: Claim, word: Token, name: Name) -> bool:
    key = word.key
    if key in claim.sources.postings or (has_han(key) and key in claim.sources.folded):
        return True
    enough = 0.85 if name.type == "person" or len(name.tokens) == 1 else SAME
    near = [closeness for other, closeness in claim.links[key].items() if other != key]
    return max(near, default=0) >= enough and not find_regions(word.text)


def _replaced(claim: Claim, name: Name) -> tuple[Name, Passage] | None:
    """The source's name in the place of this one, if the rest of the claim is the source's."""
    mine = weigh(claim.parse, name.first, name.last, [])
    telling = {w.key: mine[w.key] for w in claim.parse.words if w.key in mine and not w.is_light}
    near = {key: weight for key, weight in telling.items() if weight >= OWN} or telling
    known = max(
        map(
            claim.share_known,
            (near, telling) if find_regions(name.text) and name.first.clause == 0 else (near,),
        )
    )
    if not near or known < 0.6 or _is_listed(claim, name):
        return None
    located = is_place(name)
    options = [
        (claim.fit(mine, weigh(passage.parse, other.first, other.last, [])), other, passage)
        for passage in claim.evidence
        for other in claim.names_in(passage)
        if (is_elsewhere(name, other) if located else _are_alike(claim, name, other))
        and not (same_name(other, name) or _is_mentioned(claim, other, name))
    ]
    if not options:
        return None
    fit, other, passage = max(options, key=lambda option: option[0])
    only_place = located and not any(n.type == "location" and n is not name for n in claim.names)
    enough = (0 if only_place else 0.4) + 1.2 * (claim.sources.bar - 1)
    return (other, passage) if fit >= enough else None


def _are_alike(claim: Claim, name: Name, other: Name) -> bool:
    if name.type == other.type != "other":
        return True
    # Taggers confuse the types of names that they have never seen.
    same_shape = len(name.tokens) == len(other.tokens) > 1 and not is_place(other)
    return same_shape and claim.sources.is_brief


def _is_mentioned(claim: Claim, other: Name, name: Name) -> bool:
    for mine in claim.names:
        if mine is not name and same_name(mine, other):
            gap = max(mine.start, name.start) - min(mine.end, name.end)
            # "Wuhan, Hunan" has the source's own city, in the wrong province.
            return not (gap <= 2 and is_place(mine) and find_regions(name.text))
    return False


def _is_listed(claim: Claim, name: Name) -> bool:
    """Whether the name is added to another, as in "Porto and Lisbon"."""
    return any(
        _AND.fullmatch(claim.text, min(name.end, other.end), max(name.start, other.start))
        for other in claim.names
        if other is not name
    )
