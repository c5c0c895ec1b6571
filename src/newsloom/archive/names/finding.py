"""The name that a user means, or else a message with the near ones."""

import difflib
import sqlite3
from collections.abc import Collection, Sequence
from itertools import combinations

from newsloom.archive.names.results import Name, UnknownNameError
from newsloom.store import name_index, names
from newsloom.store.names import Spelling
from newsloom.text.lexicon import word_set
from newsloom.text.names.keys import TICKER, key_words, typed_keys

_NEAR_NAMES = 6
_MOST_PIECES = 20
_LEAST_LIKENESS = 0.75


def find_name(db: sqlite3.Connection, typed: str) -> Name:
    """Raises `UnknownNameError` unless it is one name."""
    key = names.name_meant(db, typed)
    if found := names_keyed(db, [key]):
        return found[key]
    keys = typed_keys(typed)
    fuller = {each.fuller for each in name_index.evidence_of(db, keys) if each.tie != "apart"}
    bearers = _heaviest(names.spellings_keyed(db, fuller))
    if not bearers and _is_untagged(db, typed, keys[0]):
        return Name(typed.strip(), None, (typed.strip(),))
    near = names_keyed(db, (bearers or near_keys(db, keys[0]))[:_NEAR_NAMES])
    raise UnknownNameError(typed, list(near.values()), ambiguous=len(bearers) > 1)


def _is_untagged(db: sqlite3.Connection, typed: str, key: str) -> bool:
    """The tagger misses some names, and reads only openings. Half a known name is not one."""
    if not key or not names.is_written(db, typed):
        return False
    if (len(key) > 2 and not key.isascii()) or not names.spellings_holding(db, key):
        return True
    return names.is_headlined_alone(db, typed, key)


def near_keys(db: sqlite3.Connection, key: str) -> list[str]:
    """The names with a spelling that holds this one or else looks like it, likeliest first."""
    if not key:
        return []
    if holding := _heaviest(names.spellings_holding(db, key)):
        return holding
    matcher = difflib.SequenceMatcher(b=key)
    least = _LEAST_LIKENESS if key.isascii() else 0.6
    alike = []
    for each in names.spellings_near(db, key):
        matcher.set_seq1(each.key)
        if each.meant and matcher.quick_ratio() >= least and matcher.ratio() >= least:
            alike.append((-round(matcher.ratio(), 1), -each.articles, each.name))
    return list(dict.fromkeys(name for *_, name in sorted(alike)))


def similar_names(db: sqlite3.Connection, name: Name) -> list[Name]:
    """Others of its type that have all its words, or are some of them: perhaps the same one."""
    words = [word for word in key_words(name.name) if word not in word_set("names.links")]
    pieces = words if name.name.isascii() else list("".join(words))
    pieces = pieces[:_MOST_PIECES]
    if not pieces:
        return []
    inner = {"".join(pieces[start:end]) for start, end in combinations(range(len(pieces) + 1), 2)}
    found = [*names.spellings_holding(db, *words[:_MOST_PIECES]), *names.spellings_keyed(db, inner)]
    own = names.name_meant(db, name.name)
    keys = _heaviest([each for each in found if each.articles and each.name != own])
    others = names_keyed(db, keys[: 4 * _NEAR_NAMES]).values()
    return [
        each
        for each in others
        if each.type == (name.type or "organization")
        and any(_overlaps(words, s) for s in each.spellings)
    ][:_NEAR_NAMES]


def _overlaps(words: Sequence[str], spelling: str) -> bool:
    """In Latin letters only whole words count: Intel is not like Intelsat."""
    theirs = set(key_words(spelling))
    return not spelling.isascii() or theirs >= set(words) or theirs <= set(words)


def names_keyed(db: sqlite3.Connection, keys: Collection[str]) -> dict[str, Name]:
    """In the order given, less those that the index lacks."""
    members: dict[str, list[Spelling]] = {key: [] for key in keys}
    spellings = names.spellings_of(db, keys)
    aliases = name_index.aliases(db)
    real = names.written_somewhere(db, [each.key for each in spellings if not each.articles])
    real.update(each.key for each in aliases)
    for spelling in spellings:
        if spelling.articles or spelling.key in real:
            members[spelling.name].append(spelling)
    chosen = [each.key for each in reversed(aliases) if each.joins == each.key]
    return {key: _name(each, chosen) for key, each in members.items() if each}


def _name(spellings: Sequence[Spelling], chosen: Sequence[str]) -> Name:
    """It goes by the spelling that the user last chose, or else by its commonest full one."""
    ranked = sorted(spellings, key=lambda each: (-_fitness(each), -len(each.key), each.key))
    written = {each.key: TICKER * each.key.startswith(TICKER) + each.written for each in ranked}
    name = written[next((key for key in chosen if key in written), ranked[0].key)]
    is_listed = any(key.startswith(TICKER) for key in written)
    # The tagger takes many a brand for a person, but not once "Group" stands after it.
    fullest = next(
        (each for each in ranked if each.key == each.root and ranked[0].key in each.key), ranked[0]
    )
    kind = "organization" if is_listed else fullest.kind
    return Name(name, kind, tuple(dict.fromkeys((name, *written.values()))))


def _fitness(spelling: Spelling) -> float:
    """A surname does not head a page, and an acronym or "Acme Group" only if the news insists."""
    if spelling.written.rpartition(" ")[2].lower() in word_set("firms.descriptors"):
        return spelling.articles / 5
    if spelling.key == spelling.root or not spelling.key.isascii() or " " in spelling.written:
        return spelling.articles
    if spelling.kind == "person":
        return 0
    is_acronym = spelling.written.isupper() and not spelling.root.startswith(spelling.key)
    return spelling.articles / (10 if is_acronym else 1)


def _heaviest(spellings: Sequence[Spelling]) -> list[str]:
    weights: dict[str, int] = {}
    for each in spellings:
        if each.meant == each.root or each.name != each.root:
            weights[each.name] = weights.get(each.name, 0) + each.articles + each.about
    return sorted(weights, key=lambda name: (-weights[name], name))
