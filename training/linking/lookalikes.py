"""Tiny archives of look-alikes, made by altering the profiles of real articles.

A handful of articles gives no counts by which to know a template, and the labelled streams have
too few such cases to learn them from.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from linking.exports import UNKNOWN
from linking.replay import Run
from linking.streams import Stream
from newsloom.grouping.profiles import FIRST_CHINESE_TERM, USAGE_BITS, USAGES, Kind
from newsloom.grouping.vectors.views import NAME_KINDS

DAY = 86_400
# The terms of Gdansk, San Remo, lockdown and H5-2, which the tagger may take for any kind of name.
SHARED_WORDS = (
    (Kind.LOCATION,),
    (Kind.LOCATION, Kind.LOCATION, Kind.PAIR),
    (Kind.WORD,),
    (Kind.WORD, Kind.NUMBER, Kind.PAIR),
    (Kind.ORGANIZATION, Kind.NUMBER, Kind.PAIR),
    (Kind.PERSON, Kind.NUMBER, Kind.PAIR),
)


class Maker:
    def __init__(self, stream: Stream, random: np.random.Generator) -> None:
        self.stream, self.random = stream, random
        self.pool = np.frombuffer(b"".join(stream.profiles["snippet"][:600]), "<u4")

    def feed(self) -> Run:
        """Short items of which several have the same stub for a text, or end in the same footer."""
        stream, random = self.stream, self.random
        size = random.choice((3, 4, 6, 10, 20, 40))
        rows = random.integers(len(stream.ids) - size) + np.arange(size)
        is_stub = random.random() < 0.6
        form = "headline" if is_stub else "snippet"
        profiles = [np.frombuffer(stream.profiles[form][row], "<u4") for row in rows]
        for _ in range(random.integers(1, 3)):
            stock = self._stock_phrase(is_stub=is_stub)
            for i in random.permutation(size)[: random.choice((2, 3, size // 2 + 1, size))]:
                if not (is_stub and (profiles[i] & 0b1110).any()):
                    profiles[i] = np.append(profiles[i], stock)
        return self._added(self._part(rows, profiles), sourced=random.random() < 0.7)

    def namesakes(self) -> Run:
        """Headlines of a day or two, some pairs of which happen to share a word."""
        size = self.random.choice((4, 8, 16, 32))
        rows = self.random.integers(len(self.stream.ids) - size) + np.arange(size)
        profiles = [np.frombuffer(self.stream.profiles["headline"][row], "<u4") for row in rows]
        part = self._part(rows, profiles)
        for pair in self.random.permutation(size).reshape(-1, 2)[: size // 4]:
            self._share_word(part, pair)
        return self._added(part, sourced=self.random.random() < 0.7)

    def twins(self) -> Run:
        """A few reports on one affair, and the same again weeks apart with other names in them."""
        stream, random = self.stream, self.random
        sizes = np.bincount(stream.storyline)
        rows = np.flatnonzero(stream.storyline == random.choice(np.flatnonzero(sizes > 1)))
        rows = rows[random.integers(len(rows) - 1) :][: random.integers(1, 5)]
        form = random.choice(("full", "snippet", "snippet", "headline"))
        told = [np.frombuffer(stream.profiles[form][row], "<u4") for row in rows]
        entries = np.concatenate(told)
        terms, first = np.unique(entries >> USAGE_BITS, return_index=True)
        kinds = entries[first] >> 7 & 7
        in_title = np.isin(terms, entries[entries & 1 > 0] >> USAGE_BITS)
        changed = np.isin(kinds, (*NAME_KINDS, Kind.NUMBER, Kind.CALENDAR))
        if (in_title & np.isin(kinds, (Kind.LOCATION, Kind.ORGANIZATION))).any():
            # The host of a visit stays, while its guest changes.
            changed &= ~(in_title & (kinds == Kind.PERSON) & (random.random() < 0.5))
        copies = (
            random.integers(2, 5) if (changed & in_title & np.isin(kinds, NAME_KINDS)).any() else 1
        )
        share, profiles = random.uniform(0.03, 0.4), list(told)
        chances = np.where(kinds == Kind.PAIR, share + 0.15, share) * (kinds != Kind.SOURCE)
        for _ in range(copies - 1):
            swapped = self._swap(entries[first], changed | (random.random(len(terms)) < chances))
            into = swapped >> USAGE_BITS << USAGE_BITS
            profiles += [into[terms.searchsorted(e >> USAGE_BITS)] | e % USAGES for e in told]
        part, copy = (
            self._part(np.tile(rows, copies), profiles),
            np.arange(copies).repeat(len(rows)),
        )
        later = np.cumsum(random.choice((2, 7, 20, 60), copies))[copy] * DAY
        numbered = {
            column: np.where(labels == UNKNOWN, UNKNOWN, labels + copy * len(stream.ids))
            for column in ("original", "event", "storyline", "burst")
            for labels in [getattr(part, column)]
        }
        part = replace(part, seconds=part.seconds + later, **numbered)
        return self._added(part, sourced=random.random() < 0.5)

    def run(self, case: int) -> Run:
        """A few neighbouring articles, some of which get look-alikes."""
        stream, random = self.stream, self.random
        form = random.choice(("full", "snippet", "snippet", "headline"))
        size = random.choice((1, 2, 3, 5, 8))
        size += case % 3 == 0
        rows = random.integers(len(stream.ids) - size) + np.arange(size)
        profiles = [np.frombuffer(stream.profiles[form][row], "<u4") for row in rows]
        if form == "snippet" and random.integers(2):
            profiles = [each[(each >> 1 & 7 <= 2) | (each & 1 > 0)] for each in profiles]
        part = self._part(rows, profiles)
        part = (self._share_word, self._other_subjects, self._next_issues)[case % 3](part)
        return self._added(part, sourced=random.random() < 0.4)

    def _stock_phrase(self, *, is_stub: bool) -> np.ndarray:
        """The opening of a text from elsewhere, with now and then a number in the title too."""
        random = self.random
        entries = np.frombuffer(random.choice(self.stream.profiles["untitled"]), "<u4")
        kinds, positions = entries >> 7 & 7, entries >> 1 & 7
        plain = entries[np.isin(kinds, (Kind.WORD, Kind.PAIR, Kind.NUMBER)) & (positions <= 3)]
        stock = random.permutation(plain)[: random.choice((4, 7, 12, 25, 50))]
        if not is_stub:
            return stock & ~np.uint32(0b1110) | np.uint32(random.integers(2, 5) << 1)
        stock = stock & ~np.uint32(0b1111110) | np.uint32(0b0010010)
        if random.integers(3):
            return stock
        return np.append(stock, np.uint32(self._new_term() | Kind.NUMBER << 7 | 0b0010011))

    def _new_term(self) -> int:
        script = int(self.pool[0] >> USAGE_BITS) // FIRST_CHINESE_TERM * FIRST_CHINESE_TERM
        return int(script + self.random.integers(1, FIRST_CHINESE_TERM)) << USAGE_BITS

    def _added(self, part: Stream, *, sourced: bool) -> Run:
        blobs = np.array([_distinct(each).tobytes() for each in part.profiles["full"]], object)
        order = np.argsort(part.seconds, kind="stable")
        return Run(replace(part, profiles={"full": blobs}), [order], sourced=sourced)

    def _share_word(self, part: Stream, pair: Iterable[int] = (0, 1)) -> Stream:
        """Two articles, related or not, both have one little-known place or word in the title."""
        profiles = part.profiles["full"]
        kinds = SHARED_WORDS[self.random.integers(len(SHARED_WORDS))]
        word = np.array([self._new_term() | kind << 7 | 1 for kind in kinds])
        for i in pair:
            has_text = (profiles[i] & 0b1110).any()
            count, position = self.random.integers(1, 3, 2) * has_text
            profiles[i] = np.append(profiles[i], (word | count << 4 | position << 1).astype("<u4"))
        return part

    def _other_subjects(self, part: Stream) -> Stream:
        """The first article's wording again on its day, about other people and places."""
        first = part.profiles["full"][0]
        kinds, in_title = first >> 7 & 7, first & 1 > 0
        named = np.flatnonzero(np.isin(kinds, NAME_KINDS) & in_title)
        if not len(named):
            return part
        # A person in the title stays, as the host of a meeting, if another name there changes.
        host = (kinds == Kind.PERSON) & in_title & (kinds[named] != Kind.PERSON).any()
        if host.any() and self.stream.name.startswith("xinwenlianbo") and self.random.integers(2):
            # The same guest with another host is another meeting of the same visit.
            return self._with_copies(part, host, days=0, storyline=int(part.storyline[0]))
        changed = (np.isin(kinds, NAME_KINDS) & ~host) | (kinds == Kind.NUMBER)
        return self._with_copies(part, changed, days=0, storyline=None)

    def _next_issues(self, part: Stream) -> Stream:
        """The first article's wording again on the following days, with other figures."""
        kinds = part.profiles["full"][0] >> 7 & 7
        changed = np.isin(kinds, (Kind.NUMBER, Kind.CALENDAR))
        if not (kinds == Kind.CALENDAR).any():
            return part
        return self._with_copies(part, changed, days=1, storyline=UNKNOWN)

    def _with_copies(
        self, part: Stream, changed: np.ndarray, *, days: int, storyline: int | None
    ) -> Stream:
        first, copies = part.profiles["full"][0], np.arange(1, self.random.integers(2, 5))
        kinds, share = first >> 7 & 7, self.random.uniform(0.05, 0.35)
        chances = np.where(kinds == Kind.PAIR, share + 0.2, share) * (kinds != Kind.SOURCE)
        made = [
            self._swap(first, changed | (self.random.random(len(first)) < chances)) for _ in copies
        ]
        fresh = len(self.stream.ids) + copies
        storylines = fresh if storyline is None else np.full(len(copies), storyline)
        return replace(
            part,
            seconds=np.append(part.seconds, part.seconds[0] + days * DAY * copies),
            original=np.append(part.original, fresh),
            profiles={"full": part.profiles["full"] + made},
            event=np.append(part.event, fresh),
            storyline=np.append(part.storyline, storylines),
            burst=np.append(part.burst, np.full(len(copies), UNKNOWN)),
            fold=np.append(part.fold, np.full(len(copies), part.fold[0])),
        )

    def _swap(self, entries: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """The chosen terms give way to others of their kind."""
        entries, kinds = entries.copy(), entries >> 7 & 7
        for kind in np.unique(kinds[chosen]):
            places = chosen & (kinds == kind)
            if len(others := self.pool[self.pool >> 7 & 7 == kind]):
                terms = self.random.choice(others, places.sum()) >> USAGE_BITS
                entries[places] = terms << USAGE_BITS | entries[places] % USAGES
        return entries

    def _part(self, rows: np.ndarray, profiles: list[np.ndarray]) -> Stream:
        columns = ("ids", "seconds", "original", "event", "storyline", "burst", "fold")
        cut = {column: getattr(self.stream, column)[rows] for column in columns}
        return replace(self.stream, profiles={"full": profiles}, **cut)


def _distinct(entries: np.ndarray) -> np.ndarray:
    return entries[np.unique(entries >> USAGE_BITS, return_index=True)[1]]
