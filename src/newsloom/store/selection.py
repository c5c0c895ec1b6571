"""Which articles a list, a digest or a timeline is about, as SQL."""

from dataclasses import dataclass, replace

from newsloom.store.ids import Key
from newsloom.store.search import match_expression

_MEMBER_OF = {
    "a": "a.id = ?",
    "e": "a.event = ?",
    "s": "a.event IN (SELECT id FROM events WHERE storyline = ?)",
}
_ORIGINAL_OR_STAND_IN = """(a.copy_of IS NULL OR a.id IN (
    SELECT stand_in FROM (
        SELECT min(a.id) AS stand_in, a.copy_of AS original FROM articles AS a
        WHERE a.copy_of IS NOT NULL AND {selected} GROUP BY 2
    ) WHERE (SELECT {selected} FROM articles AS a WHERE a.id = original) IS NOT 1
))"""


@dataclass(frozen=True, slots=True)
class Selection:
    """Conditions that must all hold. `since` and `until` are ISO days, both included."""

    query: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    source: tuple[str, ...] = ()
    lang: str | None = None
    within: Key | None = None
    also_within: tuple[Key, ...] = ()
    before: str | None = None
    undated: bool = False
    arrived_after: int | None = None
    arrived_by: int | None = None
    copies: bool = True
    """If false, each text is selected once: as its original, or else as its first reprint."""

    def inside(self, group: Key) -> "Selection":
        """The part of this selection that lies in one group."""
        if self.within in (None, group):
            return replace(self, within=group)
        return replace(self, also_within=(*self.also_within, group))

    def where(self) -> tuple[str, list[object]]:
        """A condition on `articles AS a`, with its parameters."""
        selected, parameters = self._conditions()
        if self.copies:
            return selected, parameters
        if selected == "1":
            return "a.copy_of IS NULL", []
        once = _ORIGINAL_OR_STAND_IN.format(selected=selected)
        return f"{selected} AND {once}", parameters * 3

    def test(self) -> tuple[str, list[object]]:
        """The same, hidden from the query planner: for rows that another index has found."""
        condition, parameters = self.where()
        return f"+({condition})", parameters

    def _conditions(self) -> tuple[str, list[object]]:
        search = "a.id IN (SELECT rowid FROM search WHERE search MATCH ?)"
        conditions: list[tuple[str, object]] = [
            (search, match_expression(self.query) if self.query else None),
            ("a.day >= ?", self.since),
            ("a.day <= ?", self.until),
            ("a.lang = ?", self.lang),
            ("a.day < ?", self.before),
            ("a.arrival > ?", self.arrived_after),
            ("a.arrival <= ?", self.arrived_by),
            *(
                (_MEMBER_OF[key.kind], key.number)
                for key in (self.within, *self.also_within)
                if key
            ),
        ]
        clauses = [clause for clause, value in conditions if value is not None]
        values = [value for _, value in conditions if value is not None]
        if self.source:
            clauses.append(f"a.source COLLATE NOCASE IN ({_spellings(self.source)})")
        if self.undated:
            clauses.append("a.day IS NULL")
        return " AND ".join(clauses) or "1", [*values, *self.source]


def _spellings(outlets: tuple[str, ...]) -> str:
    """NOCASE knows ASCII alone, so other letters are compared with each stored outlet in turn."""
    if all(char.isascii() or char.lower() == char.upper() for char in "".join(outlets)):
        return ", ".join("?" * len(outlets))
    folded = ", ".join(["casefold(?)"] * len(outlets))
    return (
        "WITH outlets AS MATERIALIZED (SELECT DISTINCT source COLLATE NOCASE AS name FROM articles)"
        f" SELECT name FROM outlets WHERE casefold(name) IN ({folded})"
    )


EVERYTHING = Selection()
