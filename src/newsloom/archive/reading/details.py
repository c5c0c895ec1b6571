"""A group's members, and why each of them is there."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass

from newsloom.models import Article, Elements, Event
from newsloom.store import articles, groups, intake, membership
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
    """The article that it was most like."""
    shared_names: tuple[str, ...] = ()
    shared_words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Member:
    item: Article | Event
    link: Link
    copies: tuple[Article, ...] = ()


def members(db: sqlite3.Connection, group: Key) -> tuple[Member, ...]:
    """In date order, with reprints folded under their originals."""
    if group.kind == "s":
        return tuple(
            Member(event, _link(db, Key("e", number_of(event.id)), event.elements))
            for event in groups.events_of(db, group.number)
        )
    by_original: defaultdict[str | None, list[Article]] = defaultdict(list)
    for article in articles.select(db, Selection(within=group)):
        by_original[article.copy_of].append(article)
    return tuple(
        Member(article, article_link(db, number_of(article.id)), tuple(by_original[article.id]))
        for article in by_original[None]
        if article.id
    )


def article_link(db: sqlite3.Connection, number: int) -> Link:
    return _link(db, Key("a", number), articles.elements_of(db, number))


def _link(db: sqlite3.Connection, member: Key, elements: Elements) -> Link:
    score, closest, pinned = membership.link_of(db, member)
    if score is None:
        return Link("placed" if pinned else "opened")
    if closest is None or not intake.exists(db, closest):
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
