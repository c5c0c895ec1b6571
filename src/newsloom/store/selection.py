"""Which articles a list, a digest or a timeline is about, as SQL."""

from dataclasses import dataclass, replace

from newsloom.store.ids import Key
from newsloom.store.matches import IS_MATCH
from newsloom.store.names import name_condition
from newsloom.store.search import expression

_MEMBER_OF = {
    "a": "a.id = ?",
    "e": "a.event = ?",
    "s": "a.event IN (SELECT id FROM events WHERE storyline = ?)",
    "t": "a.event IN (SELECT value FROM threads AS t, json_each(t.events) WHERE t.id = ?)",
}
_SUBJECTS = ("query", "about", "mentions")
_FOUND = "a.id IN (SELECT rowid FROM search WHERE search MATCH ?)"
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
    about: tuple[str, ...] = ()
    """Names as they were typed, of which any one may match; likewise `mentions`."""
    mentions: tuple[str, ...] = ()
    left_out: tuple[int, ...] = ()
    """Articles by number."""
    also: "Selection | None" = None
    """Further conditions, of kinds that this one may have already."""

    def narrowed(self, other: "Selection") -> "Selection":
        """The part that also passes the other's search, or has its names."""
        own = {name: value for name in _SUBJECTS if (value := getattr(other, name))}
        is_taken = any(getattr(self, name) for name in own)
        return replace(self, also=other) if is_taken else replace(self, **own)

    def inside(self, group: Key) -> "Selection":
        """The part of this selection that lies in one group."""
        if self.within in (None, group):
            return replace(self, within=group)
        return replace(self, also_within=(*self.also_within, group))

    def where(self) -> tuple[str, list[object]]:
        """A condition on `articles AS a`, with its parameters."""
        return self._where(search_leads=self.within is None)

    def test(self) -> tuple[str, list[object]]:
        """The same, hidden from the query planner: for rows that another index has found."""
        condition, parameters = self._where(search_leads=False)
        return f"+({condition})", parameters

    def _where(self, *, search_leads: bool) -> tuple[str, list[object]]:
        selected, parameters = self._conditions(search_leads=search_leads)
        if self.copies:
            return selected, parameters
        if selected == "1":
            return "a.copy_of IS NULL", []
        once = _ORIGINAL_OR_STAND_IN.format(selected=selected)
        return f"{selected} AND {once}", parameters * 3

    def _conditions(self, *, search_leads: bool) -> tuple[str, list[object]]:
        match, absent = expression(self.query) if self.query else (None, False)
        search = f"NOT {IS_MATCH}" if absent else _FOUND if search_leads else IS_MATCH
        conditions: list[tuple[str, object]] = [
            (search, match),
            (
                "a.id NOT IN (SELECT value FROM json_each(?))",
                str(list(self.left_out)) if self.left_out else None,
            ),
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
        for names, about in ((self.about, True), (self.mentions, False)):
            if named := [name_condition(name, about=about) for name in names]:
                clauses.append(f"({' OR '.join(clause for clause, _ in named)})")
                values += (value for _, parameters in named for value in parameters)
        if self.also:
            clause, parameters = self.also._conditions(search_leads=search_leads)
            clauses.append(clause)
            values += parameters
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
    # The limit keeps SQLite from moving the condition inside, where it would run for each article.
    stored = "SELECT DISTINCT source COLLATE NOCASE AS name FROM articles LIMIT -1"
    return f"SELECT name FROM ({stored}) WHERE casefold(name) IN ({folded})"


EVERYTHING = Selection()
