"""A place that the sources imply: Zhejiang, where they say Hangzhou."""

from collections.abc import Iterator

from newsloom.checking.claim import Claim
from newsloom.checking.entities import Name
from newsloom.checking.results import Finding
from newsloom.checking.sources import Passage
from newsloom.text.language import has_han
from newsloom.text.places import Place, find_places, find_regions


def is_place(name: Name) -> bool:
    return bool(_meanings(name)) or (name.type == "location" and len(name.tokens) == 1)


def related_place(claim: Claim, name: Name) -> Finding | None:
    """A finding if the sources name this place in other words, or name a place inside it."""
    where = _opening_region(name) or name
    mine = _meanings(where) or (find_places(name.text) if claim.is_translation else [])
    pairs = [
        (outer.path != inner.path, spelling, passage)
        for spelling, places, passage in (_source_places(claim) if mine else ())
        for outer in mine
        for inner in places
        if outer.contains(inner)
    ]
    if not pairs:
        return None
    inside, spelling, passage = min(pairs, key=lambda pair: pair[0])
    if inside:
        step = f"{spelling} is in {where.text}"
        return claim.deduction(where, [step], [passage], outside_knowledge=True)
    if where.text.isupper() or spelling.isupper():
        return claim.deduction(where, [f"{where.text} = {spelling}"], [passage])
    return claim.finding(where, "stated", f"The sources name {spelling}.", [passage])


def is_elsewhere(name: Name, other: Name) -> bool:
    """Whether the source's place rules this one out. A country does not rule out its towns."""
    _, theirs = _place_in(other)
    if not theirs:
        return other.type == "location" and not find_regions(name.text)
    mine = _meanings(_opening_region(name) or name)
    is_continent = any(len(place.path) == 1 for place in mine)
    return not is_continent and not any(outer.contains(inner) for outer in theirs for inner in mine)


def _meanings(name: Name) -> list[Place]:
    name = _opening_region(name) or name
    return find_places(name.text) if name.type == "location" else find_regions(name.text)


def _opening_region(name: Name) -> Name | None:
    """The 浙江 of 浙江杭州 and of 浙江警方, which a tagger may take for one name."""
    first = name.first
    if len(name.tokens) > 1 and has_han(first.text) and find_regions(first.text):
        return Name(first.start, first.end, first.text, "location", (first,))
    return None


def _source_places(claim: Claim) -> Iterator[tuple[str, list[Place], Passage]]:
    """The places that the evidence and the sources' opening name."""
    for passage in dict.fromkeys((*claim.evidence, *claim.sources.passages[:2])):
        for name in claim.names_in(passage):
            spelling, places = _place_in(name)
            if places:
                yield spelling, places, passage
        for word in passage.parse.words if passage.parse.chinese else ():
            if (places := find_places(word.text)) and places[0].path[1:2] == ("CN",):
                yield word.text, places, passage


def _place_in(name: Name) -> tuple[str, list[Place]]:
    """The place that a name is, or that opens it as in "Leeds City Council"."""
    opening = name.text[: name.first.end - name.start]
    for spelling in (name.text,) if name.type == "person" else (name.text, opening):
        if places := find_places(spelling):
            return spelling, places
    return name.text, []
