"""Store each row as what it is: a new article, a reprint, a version of one, or nothing new."""

import sqlite3
from collections import Counter
from dataclasses import replace
from typing import Literal

from newsloom.archive.importing import identity, mending, timing, tombstones
from newsloom.archive.importing.analysis import analyse
from newsloom.archive.importing.evidence import Pair
from newsloom.archive.importing.keys import fingerprint, keys_of
from newsloom.archive.linking.relinking import Relinking
from newsloom.grouping.reprints import is_reprint, reprint_buckets
from newsloom.models import Article, Skip
from newsloom.store import articles, history, intake, lookalikes, membership, removal, reprints
from newsloom.store.intake import Analysis
from newsloom.store.lookalikes import Keys
from newsloom.store.staging import Staging

Outcome = Literal["added", "updated", "unchanged"]

REMOVED = "was removed as"
_REPRINT_CANDIDATES = 3
_ROWS_THAT_SHOW_AN_ORDER = 5


def name_of(row: Article) -> str:
    """How a row is named once its place in its file is no longer known."""
    return row.url or row.title[:120] or row.text[:60]


class Matcher:
    """Serves one import. A user's import may mend dates and outlets; a feed only fills them in."""

    def __init__(self, db: sqlite3.Connection, staging: Staging, *, by_feed: bool) -> None:
        self._db, self._staging, self._by_feed = db, staging, by_feed
        self._arrival = intake.begin_import(db)
        self.last_old = membership.last_id(db, "articles")
        """Later articles are this import's, which indexes them at its end."""
        self._any_removed = removal.any_marks(db)
        self._met: set[int] = set()
        """The older articles that a row of this import has been matched to."""
        self._reordered = 0
        """How many rows were found with their day and month the other way round."""
        self.relinking = Relinking(db)

    def store(
        self, key: bytes, row: Article, keys: Keys, analysis: Analysis | None
    ) -> Outcome | Skip:
        """`analysis` may be missing only for a row whose fingerprint is known."""
        db = self._db
        seen = lookalikes.find_fingerprint(db, key)
        number = seen[0] if seen else self._find(row, keys)
        removed = (number if seen and seen[1] else None) if number else self._removed_as(row)
        if removed:
            return Skip(name_of(row), f"{REMOVED} a{removed}")
        outcome: Outcome = "added"
        if number:
            outcome = self._update(number, row, analysis, key, seen=bool(seen))
        else:
            assert analysis is not None
            original = self._find_original(row, analysis)
            number = intake.insert(db, row, analysis, keys, arrival=self._arrival, copy_of=original)
        if not seen:
            lookalikes.remember_fingerprint(db, key, number)
        if self._by_feed:
            intake.mark_fed(db, number, self._arrival)
        return outcome

    def _removed_as(self, row: Article) -> int | None:
        return tombstones.removed_as(self._db, row) if self._any_removed else None

    def _find(self, row: Article, keys: Keys) -> int | None:
        db = self._db
        linked = lookalikes.with_guid(db, row.guid) if row.guid else []
        linked += lookalikes.at_url(db, keys.url) if keys.url else []
        pairs = {each: self._pair(each, row) for each in linked}
        # Of a bulletin's issues, the one with the row's own text or day is asked first.
        for number, pair in sorted(pairs.items(), key=lambda each: _distance(each[1])):
            if identity.is_same_article(pair):
                return number
        if not self.last_old:
            return None
        doubtful = self._reordered < _ROWS_THAT_SHOW_AN_ORDER
        days = timing.days_it_could_be(row.day)
        alike = lookalikes.with_same_words(
            db, keys, source=row.source, days=days, up_to=self.last_old
        )
        pairs = {each: self._pair(each, row) for each in alike if each not in pairs}
        for number, pair in sorted(pairs.items(), key=lambda each: _distance(each[1])):
            recurs = lookalikes.title_recurs(db, keys.title, pair.stored.source)
            if identity.is_same_article(replace(pair, title_recurs=recurs and doubtful)):
                self._reordered += timing.same_but_for_order(row.date, pair.stored.date)
                return number
        return None

    def _pair(self, number: int, row: Article) -> Pair:
        stored = articles.get(self._db, number)
        together = self._is_met(number) or self._position(stored) is not None
        return Pair(row, stored, together=together)

    def _recurring(self, *versions: Article) -> frozenset[str]:
        """Those of their texts that also stand under another title, here or in the input."""
        return frozenset(
            each.text
            for each, keys in zip(versions, map(keys_of, versions), strict=True)
            if lookalikes.text_recurs(self._db, keys) or self._staging.text_recurs(keys)
        )

    def _is_met(self, number: int) -> bool:
        return number > self.last_old or number in self._met

    def _position(self, article: Article) -> int | None:
        return self._staging.position(fingerprint(article), article)

    def _update(
        self, number: int, row: Article, analysis: Analysis | None, key: bytes, *, seen: bool
    ) -> Outcome:
        stored = articles.get(self._db, number)
        stored_at, row_at = self._position(stored), self._staging.position(key, row)
        pair = Pair(row, stored, together=self._is_met(number) or stored_at is not None)
        if pair.same_title and pair.same_text:
            if self._by_feed:
                history.forget_versions(self._db, number)
            return self._mend(number, pair, itself=stored_at == row_at, same_words=True)
        known = seen or any(
            keys_of(version)[1:] == keys_of(row)[1:]
            for version in intake.other_versions(self._db, number)
        )
        # Of two rows of this input, their order there decides; else the one stored first is older.
        came_first = (row_at or 0) < stored_at if stored_at else known
        pair = replace(pair, came_first=came_first, recurring=self._recurring(row, stored))
        if not identity.row_is_current(pair):
            return self._set_aside(number, pair, known=known)
        revised = mending.revised(stored, row, outlet=not self._by_feed)
        if keys_of(revised)[1:] == keys_of(stored)[1:]:
            return self._mend(number, pair, itself=False, same_words=True)
        self._revise(number, pair, revised, analysis)
        return "updated"

    def _set_aside(self, number: int, pair: Pair, *, known: bool) -> Outcome:
        db, row = self._db, pair.row
        if self._by_feed and any(
            former.text != row.text and identity.row_is_current(Pair(row, former))
            for former in history.former_versions(db, number)
        ):
            history.forget_versions(db, number)  # An undo would go back behind the feed's version.
        outcome = self._mend(number, pair, itself=False, same_words=False)
        if known or (not row.text.strip() and (pair.same_title or pair.same_headline)):
            return outcome
        intake.keep_aside(db, number, row, arrival=self._arrival)
        if pair.newer_headline:
            stored = articles.get(db, number)
            retitled = mending.revised(stored, replace(row, text=stored.text), outlet=False)
            self._revise(number, pair, retitled, None)
        return "updated"

    def _mend(self, number: int, pair: Pair, *, itself: bool, same_words: bool) -> Outcome:
        """Of several rows of one import for one article, only the first may overrule it."""
        row, stored = pair.row, pair.stored
        overrules = same_words and not self._is_met(number) and (itself or not pair.together)
        more_exact = timing.says_less(stored.date or "", row.date or "")
        redates = overrules or (same_words and (pair.order > 0 or more_exact))
        if same_words or not row.text.strip():
            self._met.add(number)
        if self._by_feed:  # A feed that stamps its entries anew does not move them.
            redates = redates and timing.same_but_for_zone(row.date, stored.date)
        outlet = overrules and not self._by_feed
        mended = mending.mended(stored, row, outlet=outlet, date=redates, extra=overrules)
        if mended == stored:
            return "unchanged"
        if mended.title != stored.title:
            self._revise(number, pair, mended, None)
            return "updated"
        intake.mend(self._db, number, mended, keys_of(mended))
        if not self._by_feed and _moved(stored, mended):
            self._relink(number, mended, analyse([mended])[0])
        # A guid that an older archive lacked is no news.
        return "unchanged" if replace(mended, guid=stored.guid) == stored else "updated"

    def _revise(self, number: int, pair: Pair, revised: Article, analysis: Analysis | None) -> None:
        db, row, stored = self._db, pair.row, pair.stored
        self._met.add(number)
        if not analysis or (revised.title, revised.text) != (row.title, row.text):
            (analysis,) = analyse([revised])
        keys, indexed = keys_of(revised), number <= self.last_old
        intake.revise(db, number, revised, analysis, keys, arrival=self._arrival, indexed=indexed)
        if revised.text != stored.text:
            self._part_from_reprints(number, revised, analysis, was_copy=bool(stored.copy_of))
        if self._by_feed:
            history.forget_versions(db, number)
        elif _moved(stored, revised) if pair.same_text else pair.text_newly_read:
            self._relink(number, revised, analysis)

    def _part_from_reprints(
        self, number: int, revised: Article, analysis: Analysis, *, was_copy: bool
    ) -> None:
        """A new text is no longer a reprint, nor the original of those that kept the old one."""
        db = self._db
        if was_copy:
            reprints.detach(db, number)
            lookalikes.fill_buckets(db, number, analysis.buckets)
        for first in reprints.copies_of(db, number)[:1]:
            copy = articles.get(db, first)
            if not is_reprint(copy, articles.elements_of(db, first), revised, analysis.elements):
                reprints.promote_heir(db, number)
                lookalikes.fill_buckets(db, first, reprint_buckets(copy))

    def _relink(self, number: int, article: Article, analysis: Analysis) -> None:
        """It was grouped by a wrong date or without its text, so it is grouped again."""
        if self.relinking.release(number):
            if original := self._find_original(article, analysis, other_than=number):
                reprints.attach(self._db, number, original)
            else:
                lookalikes.fill_buckets(self._db, number, analysis.buckets)

    def _find_original(self, row: Article, analysis: Analysis, other_than: int = 0) -> int | None:
        db = self._db
        candidates = Counter(lookalikes.in_buckets(db, analysis.buckets))
        del candidates[other_than]
        for number, _ in candidates.most_common(_REPRINT_CANDIDATES):
            if not intake.exists(db, number):
                continue
            other = articles.get(db, number)
            if not other.copy_of and is_reprint(
                row, analysis.elements, other, articles.elements_of(db, number)
            ):
                return number
        return None


def _distance(pair: Pair) -> tuple[bool, bool, bool, float]:
    other_outlet = pair.row.source != pair.stored.source
    hours = timing.hours_apart(pair.row.date, pair.stored.date)
    return not pair.same_guid, not pair.same_text, other_outlet, hours


def _moved(before: Article, after: Article) -> bool:
    return timing.days_apart(before.date, after.date) > 1 or bool(after.date and not before.date)
