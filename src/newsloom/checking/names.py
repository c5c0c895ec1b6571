"""Judge a claim's names: given, shortened, implied by a place, replaced or invented."""

import re
from collections.abc import Iterator

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, weigh
from newsloom.checking.entities import Name
from newsloom.checking.lexicon import SAME, pinyin
from newsloom.checking.results import Finding
from newsloom.checking.short_names import expansion, short_form
from newsloom.checking.sources import Passage
from newsloom.text.language import has_han
from newsloom.text.places import Place, find_places, find_regions
from newsloom.text.tokens import fold

_SUFFIX = re.compile(r"(?<=..)(?:[省市县区镇村]|公司|集团)\Z")
_COMPANY_FORMS = frozenset("inc corp co ltd plc llc group compani".split())
_TOWN_LEVEL = 4


def check_names(claim: Claim) -> Iterator[Finding]:
    for name in claim.names:
        if all(token in claim.settled for token in name.tokens):
            continue
        if _is_given(claim, name):
            claim.settled.update(
                t for t in name.tokens if t.kind != "quantity" or _is_spelled(claim, name)
            )
        elif (
            finding := _related_place(claim, name)
            or _other_form(claim, name)
            or _unknown(claim, name)
        ):
            claim.settled.update(name.tokens)
            yield finding
    yield from _short_words(claim)


def _is_spelled(claim: Claim, name: Name) -> bool:
    return fold(name.text) in claim.sources.folded


def _is_given(claim: Claim, name: Name) -> bool:
    sources = claim.sources
    if has_han(name.text):
        if _SUFFIX.sub("", fold(name.text)) in sources.folded:
            return True
        parts = [token.text for token in name.tokens if token.is_content]
        whole_words = name.type != "person" and len(parts) > 1
        return (
            whole_words
            and all(part in sources.folded for part in parts if len(part) > 1)
            and max(map(len, parts)) > 1
        )
    words = [t for t in name.tokens if t.kind == "word" and t.key not in _COMPANY_FORMS]
    if name.text.isupper() and len(words) < 2:  # WHO and US are not "who" and "us".
        letters = r"\.?".join(map(re.escape, name.text.replace(".", "")))
        spelled = re.compile(rf"(?<![A-Za-z]){letters}(?![A-Za-z])")
        if any(spelled.search(passage.text) for passage in sources.passages):
            return True
        return bool(words) and words[0].key in sources.postings
    return all(word.key in sources.postings for word in words) and (
        name.type != "person" or len(words) < 2 or _are_one_name(claim, words[0].key, words[-1].key)
    )


def _are_one_name(claim: Claim, first: str, last: str) -> bool:
    """Whether a forename and a surname that the sources both use ever stand together."""
    for number in claim.sources.postings[first]:
        keys = claim.sources.passages[number].keys
        if any(
            last in keys[max(0, at - 2) : at + 5] for at, key in enumerate(keys) if key == first
        ):
            return True
    return False


def _places(claim: Claim) -> Iterator[tuple[Name, list[Place], Passage]]:
    """The places that the evidence and the sources' opening name."""
    for passage in dict.fromkeys((*claim.evidence, *claim.sources.passages[:2])):
        for name in passage.names:
            starts = [name.text]
            if name.type != "location":  # As in "Leeds City Council" and 杭州市公安局.
                starts += [passage.parse.spelling(name.first), name.text[:2] * has_han(name.text)]
            places = next(filter(None, map(find_places, filter(None, starts))), [])
            if places and (name.type != "person" or places is find_places(name.text)):
                yield name, places, passage


def _meanings(name: Name) -> list[Place]:
    return find_places(name.text) if name.type == "location" else find_regions(name.text)


def _related_place(claim: Claim, name: Name) -> Finding | None:
    mine = _meanings(name)
    pairs = [
        (outer.path != inner.path, other, inner, passage)
        for other, places, passage in (_places(claim) if mine else ())
        for outer in mine
        for inner in places
        if outer.contains(inner)
    ]
    if not pairs:
        return None
    inside, other, place, passage = min(pairs, key=lambda pair: pair[0])
    if inside:
        step = f"{other.text} is in {name.text}"
    elif name.text.replace(".", "").isupper() and name.text.isascii() or other.text.isupper():
        step = f"{name.text} = {other.text}"
    else:
        return claim.finding(name, "stated", f"The sources name {other.text}.", [passage])
    message = f"Follows from the sources: {step}."
    return claim.finding(
        name, "deduced", message, [passage], steps=[step], outside_knowledge=inside
    )


def _other_form(claim: Claim, name: Name) -> Finding | None:
    if name.type != "person" and (
        found := expansion(claim, name.text) or short_form(claim, name.text)
    ):
        return _shortened(claim, name, name.text, *found)
    for passage in claim.evidence:
        for other in passage.names if passage.parse.chinese != has_han(name.text) else ():
            if _spell_alike(name.text, other.text):
                return claim.finding(name, "stated", f"The sources name {other.text}.", [passage])
    return None


def _shortened(claim: Claim, where: Name, text: str, other: str, passage: Passage) -> Finding:
    step = f"{text} = {other}"
    return claim.finding(
        where, "deduced", f"Another form of the name: {step}.", [passage], steps=[step]
    )


def _spell_alike(one: str, other: str) -> bool:
    """Whether one name is the other in pinyin, in either order."""
    latin, chinese = sorted((fold(one), fold(other)), key=has_han)
    reading, parts = pinyin(chinese), re.findall("[a-z]+", latin)
    return bool(parts) and (
        reading == "".join(parts[::-1])
        or (len(parts[0]) > 3 and reading.startswith(parts[0]))
        or reading == "".join(parts)
    )


def _short_words(claim: Claim) -> Iterator[Finding]:
    """Chinese abbreviations that the tagger did not take for names."""
    for word in claim.parse.words:
        unknown = has_han(word.key) and word.key not in claim.sources.folded
        if (
            unknown
            and word not in claim.settled
            and (found := expansion(claim, word.text, named=True))
        ):
            claim.settled.add(word)
            name = Name(word.start, word.end, claim.parse.spelling(word), "other", (word,))
            yield _shortened(claim, name, name.text, *found)


def _unknown(claim: Claim, name: Name) -> Finding | None:
    """A name that the sources lack. Ordinary words in capitals are left to the wording check."""
    missing = [
        word
        for word in name.tokens
        if word.kind == "word"
        and max(claim.links[word.key].values(), default=0) >= 0
        and not _is_known(claim, word.key, name)
    ]
    if not missing and name.type != "person":
        claim.settled.update(name.tokens)
        return None
    if (
        name.type == "other"
        and not _meanings(name)
        and not claim.parse.chinese
        and len(missing) < len(name.tokens)
    ):
        return None
    if replaced := _replaced(claim, name):
        other, passage = replaced
        message = f"The source names {other.text}, not {name.text}: {passage.quote(other.first)}"
        return claim.finding(name, "contradicted", message, [passage])
    return claim.finding(name, "not_found", f"The sources do not name {name.text}.")


def _is_known(claim: Claim, key: str, name: Name) -> bool:
    if key in claim.sources.postings or (
        has_han(key) and len(key) > 1 and key in claim.sources.folded
    ):
        return True
    if name.type == "person" or (
        name.type == "location" and not claim.is_translation and _meanings(name)
    ):
        return claim.is_translation and any(
            near >= 0.85 for k, near in claim.links[key].items() if k != key
        )
    return any(
        near >= SAME for other, near in claim.links[key].items() if other != key
    ) and not find_regions(key)


def _replaced(claim: Claim, name: Name) -> tuple[Name, Passage] | None:
    """The source's name in the place of this one, if the rest of the claim is the source's."""
    mine = weigh(claim.parse, name.first, name.last, [])
    core = {
        word.key: mine[word.key]
        for word in claim.parse.words
        if mine.get(word.key, 0) >= OWN and not word.is_light
    } or mine
    known = {key: 1.0 for passage in claim.evidence for key in passage.keys}
    if not core or claim.fit(core, known) < 0.6 * sum(core.values()) or _is_listed(claim, name):
        return None
    is_place = name.type == "location" or bool(find_regions(name.text))
    options = []
    for passage in claim.evidence:
        for other in passage.names:
            kind_fits = (
                _is_elsewhere(name, other) if is_place else other.type == name.type != "other"
            )
            if kind_fits and not _is_mentioned(claim, other, name):
                theirs = weigh(passage.parse, other.first, other.last, [])
                options.append((claim.fit(mine, theirs), other, passage))
    fit, other, passage = max(options, key=lambda option: option[0], default=(-1, None, None))
    has_own_place = any(n.type == "location" and n is not name for n in claim.names)
    enough = 0 if is_place and not has_own_place else 0.4
    return (other, passage) if other and passage and fit >= enough else None


def _is_elsewhere(name: Name, other: Name) -> bool:
    """Whether the source's place rules this one out. A country does not rule out its towns."""
    if other.type != "location" and not (other.type != "person" and find_places(other.text)):
        return False
    return not any(
        outer.contains(inner)
        for outer in find_places(other.text)
        for inner in find_places(name.text)
    ) and (bool(find_places(other.text)) or not find_regions(name.text) or len(other.text) <= 3)


def _is_mentioned(claim: Claim, other: Name, name: Name) -> bool:
    if name.type == "location" and find_regions(name.text) and _adjoins(claim, other, name):
        return False  # "Wuhan, Hunan" puts the source's own city in the wrong province.
    rest = claim.folded[: name.start] + " " + claim.folded[name.end :]
    return fold(other.text) in rest or (other.type == "person" and other.last.text in rest.split())


def _adjoins(claim: Claim, other: Name, name: Name) -> bool:
    around = claim.folded[max(0, name.start - len(other.text) - 2) : name.end + len(other.text) + 1]
    return fold(other.text) in around and bool(find_places(other.text))


def _is_listed(claim: Claim, name: Name) -> bool:
    """Whether the name is added to another, as in "Porto and Lisbon"."""
    return any(
        other is not name
        and re.fullmatch(
            r" and |[和与及、]", claim.text[min(name.end, other.end) : max(name.start, other.start)]
        )
        for other in claim.names
    )
