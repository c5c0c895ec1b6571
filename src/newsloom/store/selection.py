"""Which articles a list, a digest or a timeline is about, as SQL."""

from dataclasses import dataclass

from newsloom.store.ids import Key
from newsloom.store.search import match_expression

_MEMBER_OF = {
    "a": "a.id = ?",
    "e": "a.event = ?",
    "s": "a.event IN (SELECT id FROM events WHERE storyline = ?)",
}


@dataclass(frozen=True, slots=True)
class Selection:
    """Conditions that must all hold. `since` and `until` are ISO days, both included."""

    query: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    source: tuple[str, ...] = ()
    lang: str | None = None
    within: Key | None = None
    before: str | None = None
    undated: bool = False
    arrived_after: int | None = None
    arrived_by: int | None = None
    copies: bool = True

    def where(self) -> tuple[str, list[object]]:
        """A condition on `articles AS a`, with its parameters."""
        search = "a.id IN (SELECT rowid FROM search WHERE search MATCH ?)"
        conditions: dict[str, object] = {
            search: match_expression(self.query) if self.query else None,
            "a.day >= ?": self.since,
            "a.day <= ?": self.until,
            "a.lang = ?": self.lang,
            "a.day < ?": self.before,
            "a.arrival > ?": self.arrived_after,
            "a.arrival <= ?": self.arrived_by,
        }
        if self.within:
            conditions[_MEMBER_OF[self.within.kind]] = self.within.number
        given = {clause: value for clause, value in conditions.items() if value is not None}
        clauses = list(given)
        if self.source:
            clauses.append(f"a.source COLLATE NOCASE IN ({', '.join('?' * len(self.source))})")
        if self.undated:
            clauses.append("a.day IS NULL")
        if not self.copies:
            clauses.append("a.copy_of IS NULL")
        return " AND ".join(clauses) or "1", [*given.values(), *self.source]


EVERYTHING = Selection()
