"""A group's members, and why each of them is there."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from newsloom.archive.reading.parts import originals
from newsloom.models import Article, Elements, Event
from newsloom.store import articles, membership, tallies
from newsloom.store.ids import Key, number_of
from newsloom.store.selection import Selection
from newsloom.text.tokens import fold

_MOST_SHARED = 5


@dataclass(frozen=True, slots=True)
class Link:
    """Why a member is in its group."""

    reason: str
    """`opened` the group, `linked` by the linker, or `placed` by a user."""
    score: float | None = None
    closest: str | None = None
    """The article that it was most like, unless that is gone or filtered out."""
    shared_names: tuple[str, ...] = ()
    shared_words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Member:
    """An article of an event, with its reprints, or an event of a storyline."""

    item: Article | Event
    link: Link
    copies: tuple[Article, ...] = ()


def event_members(
    db: sqlite3.Connection, selection: Selection, events: Sequence[Event]
) -> tuple[Member, ...]:
    links = _links(db, selection, {Key("e", number_of(each.id)): each.elements for each in events})
    return tuple(map(Member, events, links))


def article_members(db: sqlite3.Connection, selection: Selection, event: int) -> tuple[Member, ...]:
    """In date order, with reprints folded under their originals."""
    picks = tallies.picks_by_event(db, selection, "events", [event]).get(event, [])
    copies: defaultdict[int, list[Article]] = defaultdict(list)
    listed = []
    for number, original in originals(picks).items():
        if number == original:
            listed.append(number)
        else:
            copies[original].append(articles.get(db, number))
    links = _links(db, selection, {Key("a", n): articles.elements_of(db, n) for n in listed})
    return tuple(
        Member(articles.get(db, number), link, tuple(copies[number]))
        for number, link in zip(listed, links, strict=True)
    )


def article_link(db: sqlite3.Connection, selection: Selection, number: int) -> Link:
    return _links(db, selection, {Key("a", number): articles.elements_of(db, number)})[0]


def _links(
    db: sqlite3.Connection, selection: Selection, members: Mapping[Key, Elements]
) -> list[Link]:
    stored = {member: membership.link_of(db, member) for member in members}
    shown = tallies.among(db, selection, [closest for _, closest, _ in stored.values() if closest])
    return [
        _link(db, members[member], score, closest if closest in shown else None, pinned=pinned)
        for member, (score, closest, pinned) in stored.items()
    ]


def _link(
    db: sqlite3.Connection,
    elements: Elements,
    score: float | None,
    closest: int | None,
    *,
    pinned: bool,
) -> Link:
    if score is None:
        return Link("placed" if pinned else "opened")
    if closest is None:
        return Link("linked", round(score, 3))
    other = articles.get(db, closest)
    text = fold(f"{other.title}\n{other.text}")
    names = (*elements.persons, *elements.organizations, *elements.locations)
    shared_names, shared_words = (
        tuple(each for each in candidates if fold(each) in text)[:_MOST_SHARED]
        for candidates in (names, elements.keywords)
    )
    only_words = tuple(word for word in shared_words if word not in shared_names)
    return Link("linked", round(score, 3), other.id, shared_names, only_words)
