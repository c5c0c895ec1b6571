"""A place that the sources imply: Zhejiang, where they say Hangzhou."""

from newsloom.checking.checks.support import Support
from newsloom.text.meaning.terms import Term
from newsloom.text.places import Place, find_places, find_regions


def places_of(term: Term, *, towns: bool) -> list[Place]:
    """What a name may mean, or the place that opens it as in "Leeds City Council" and 浙江警方."""
    if term.kind != "name" and (term.kind != "word" or term.text.isascii()):
        return []
    find = find_places if towns else find_regions
    return find(term.text) or (find(term.keys[0]) if term.tag != "person" else [])


def match_place(mine: list[Place], spelling: str, other: Term, said: str) -> Support | None:
    """The same place in other words, or one inside it."""
    pairs = [(a, b) for a in mine for b in places_of(other, towns=True) if a.contains(b)]
    if any(outer.path == inner.path for outer, inner in pairs):
        return Support()
    return Support(0.95, (f"{said} is in {spelling}",), outside_knowledge=True) if pairs else None
