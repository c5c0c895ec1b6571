"""Tiny archives of look-alikes, made by altering the profiles of real articles.

A handful of articles gives no counts by which to know a template, and the labelled streams have
too few such cases to learn them from.
"""

from dataclasses import replace

import numpy as np

from linking.replay import Run
from linking.streams import UNKNOWN, Stream
from newsloom.grouping.profiles import FIRST_CHINESE_TERM, USAGE_BITS, USAGES, Kind

DAY = 86_400
NAMES = (Kind.ORGANIZATION, Kind.PERSON, Kind.LOCATION)


class Maker:
    def __init__(self, stream: Stream, random: np.random.Generator) -> None:
        self.stream, self.random = stream, random
        self.pool = np.frombuffer(b"".join(stream.profiles["snippet"][:600]), "<u4")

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
        part = (self._share_place, self._other_subjects, self._next_issues)[case % 3](part)
        blobs = np.array([_distinct(each).tobytes() for each in part.profiles["full"]], object)
        order = np.argsort(part.seconds, kind="stable")
        return Run(replace(part, profiles={"full": blobs}), [order], sourced=random.random() < 0.4)

    def _share_place(self, part: Stream) -> Stream:
        """Two articles, related or not, both name one little-known town in title and lead."""
        profiles = part.profiles["full"]
        script = int(self.pool[0] >> USAGE_BITS) // FIRST_CHINESE_TERM * FIRST_CHINESE_TERM
        town = script + self.random.integers(1, FIRST_CHINESE_TERM)
        for i in range(2):
            has_text = (profiles[i] & 0b1110).any()
            count, position = self.random.integers(1, 3, 2) * has_text
            entry = town << USAGE_BITS | Kind.LOCATION << 7 | count << 4 | position << 1 | 1
            profiles[i] = np.append(profiles[i], np.uint32(entry))
        return part

    def _other_subjects(self, part: Stream) -> Stream:
        """The first article's wording again on its day, about other people and places."""
        first = part.profiles["full"][0]
        kinds, in_title = first >> 7 & 7, first & 1 > 0
        named = np.flatnonzero(np.isin(kinds, NAMES) & in_title)
        if not len(named):
            return part
        # A person in the title stays, as the host of a meeting, if another name there changes.
        host = (kinds == Kind.PERSON) & in_title & (kinds[named] != Kind.PERSON).any()
        if host.any() and self.stream.name.startswith("xinwenlianbo") and self.random.integers(2):
            # The same guest with another host is another meeting of the same visit.
            return self._with_copies(part, host, days=0, storyline=int(part.storyline[0]))
        changed = (np.isin(kinds, NAMES) & ~host) | (kinds == Kind.NUMBER)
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
