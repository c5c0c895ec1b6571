"""What can be said of an incoming row beside a stored article. `identity.py` weighs it."""

from dataclasses import dataclass
from functools import cached_property

from newsloom.api import check
from newsloom.archive.importing import timing
from newsloom.archive.importing.keys import is_front_page, keys_of
from newsloom.models import Article
from newsloom.store.lookalikes import Keys
from newsloom.text import versions
from newsloom.text.notices import Kind, kind_of_text
from newsloom.text.tokens import count_words

# Sites restamp a page within the day; a routine notice comes again on the next.
_RESTAMPED_HOURS = 12
_LONGEST_LOCAL_GUID = 15
_OPENING_CHARS = 400
_ON_TOPIC = 0.2
_WORDS_OF_A_TEASER = 60
# Many corrections get no verdict but "cannot tell". At this chance of support, four in five of
# SummEdits' true summaries pass and as many of its subtly untrue ones fail.
_BORNE_OUT = 0.6


@dataclass(frozen=True)
class Pair:
    """Each fact is worked out only if a rule asks for it."""

    row: Article
    stored: Article
    together: bool = False
    """Both came in this import."""
    came_first: bool = False
    """The row was imported before, or stands above the stored version in this input."""
    title_recurs: bool = False
    """The outlet has several articles under the stored title, so a swapped date may be chance."""
    recurring: frozenset[str] = frozenset()
    """Those of the two texts that stand under other titles too."""

    @cached_property
    def _new(self) -> Keys:
        return keys_of(self.row)

    @cached_property
    def _old(self) -> Keys:
        return keys_of(self.stored)

    @property
    def same_url(self) -> bool:
        return self._new.url is not None and self._new.url == self._old.url

    @property
    def own_url(self) -> bool:
        """The URL is the same, and is more than a site's front page."""
        return self.same_url and not is_front_page(self._new.url or "")

    @property
    def other_url(self) -> bool:
        return None not in (self._new.url, self._old.url) and not self.same_url

    @property
    def same_guid(self) -> bool:
        """A short guid, such as a serial number, holds within one outlet alone."""
        guid = self.row.guid
        if not guid or guid != self.stored.guid:
            return False
        return len(guid) > _LONGEST_LOCAL_GUID or self.row.source == self.stored.source

    @property
    def other_guid(self) -> bool:
        return bool(self.row.guid and self.stored.guid) and not self.same_guid

    @property
    def same_title(self) -> bool:
        return self._new.title == self._old.title

    @property
    def same_text(self) -> bool:
        return self._new.text == self._old.text

    @cached_property
    def same_headline(self) -> bool:
        return versions.same_headline(self.row.title, self.stored.title)

    @cached_property
    def unrelated_headlines(self) -> bool:
        titled = self.row.title and self.stored.title
        return bool(titled) and versions.shared_terms(self.row.title, self.stored.title) < 0.5

    @cached_property
    def unrelated(self) -> bool:
        """Title and text together have next to no word in common."""
        both = (f"{each.title}\n{each.text}" for each in (self.row, self.stored))
        return versions.shared_terms(*both) < 0.15

    @cached_property
    def much_the_same(self) -> bool:
        first, second = (each.text.strip() or each.title for each in (self.row, self.stored))
        if not self.own_url and not self._has_texts:
            return self.same_headline
        strict = self.unrelated_headlines or not self.own_url
        if versions.shared_phrases(first, second) >= (0.8 if strict else 0.5):
            return True
        # A rewrite under a similar headline keeps the words, though not their order.
        close = not strict and not self.together and self.days_apart <= 1
        return close and self._has_texts and versions.shared_terms(first, second) >= 0.5

    @cached_property
    def newer_headline(self) -> bool:
        if self.same_headline or not (self.row.title and self.stored.title) or self.came_first:
            return False
        return self.kind != "notice" and (self.order > 0 or (self.order == 0 and self.same_guid))

    @cached_property
    def kind(self) -> Kind:
        return self._kind_of(self.row, self.stored)

    @cached_property
    def stored_kind(self) -> Kind:
        return self._kind_of(self.stored, self.row)

    @cached_property
    def text_tells_nothing(self) -> bool:
        """One text is a notice, or the text that both have is about neither headline."""
        if "notice" in (self.kind, self.stored_kind):
            return True
        both = self.row, self.stored
        return (self.same_text and self._has_texts) and all(
            each.title and versions.shared_terms(each.title, each.text) < _ON_TOPIC for each in both
        )

    @property
    def one_is_blank(self) -> bool:
        """Just one of the two has no text, or only a notice."""
        row = self._new.text is None or self.kind == "notice"
        return row != (self._old.text is None or self.stored_kind == "notice")

    @property
    def withdrawn(self) -> bool:
        return "withdrawal" in (self.kind, self.stored_kind)

    @cached_property
    def blocked(self) -> bool:
        """One of the two is a notice from top to bottom, its title included."""
        return any(
            kind == "notice" and kind_of_text(each.title) == "notice"
            for kind, each in ((self.kind, self.row), (self.stored_kind, self.stored))
        )

    @cached_property
    def next_issue(self) -> bool:
        """A daily bulletin keeps its URL and its title, and changes most figures or words."""
        if not self.days_apart or not self._has_texts or self.same_text or self.same_date:
            return False
        if {self.kind, self.stored_kind} != {"news"}:
            return False
        shorter, longer = sorted(count_words(each.text) for each in (self.row, self.stored))
        if 2 * shorter < longer:
            return versions.shared_terms(self.row.text, self.stored.text) < 0.3
        return versions.other_figures(self.row.text, self.stored.text) or (
            versions.shared_terms(self.row.text, self.stored.text) < 0.5
        )

    @property
    def days_apart(self) -> int:
        return timing.days_apart(self.row.date, self.stored.date)

    @property
    def order(self) -> int:
        return timing.order(self.row.date, self.stored.date)

    @property
    def same_date(self) -> bool:
        """The two could be one date, read with another zone or order, or restamped."""
        dates = self.row.date, self.stored.date
        if timing.same_but_for_zone(*dates):
            return True
        copied = self.same_text and self._has_texts
        if timing.same_but_for_order(*dates):
            return copied or not self.title_recurs
        return copied and timing.hours_apart(*dates) <= _RESTAMPED_HOURS

    @property
    def text_newly_read(self) -> bool:
        """The row has a text, where the article had none or had it from another column."""
        remapped = not self.together and self._remapped(self.row.text, self.stored.text)
        return self._new.text is not None and (self._old.text is None or remapped)

    @property
    def read_differently(self) -> bool:
        """Each field is equal, missing in one of them, or among the other's extra columns."""
        new, old = self.row, self.stored
        outlets = (new.source or "", old.source or "")
        agreed = (self.same_title and new.title.strip()) or (self.same_text and self._has_texts)
        return bool(
            agreed
            and (self.same_title or self._fits(new.title, old.title))
            and (self.same_text or self._fits(new.text, old.text))
            and (outlets[0].lower() == outlets[1].lower() or self._fits(*outlets))
            and self.same_date
        )

    @property
    def is_teaser(self) -> bool:
        if self.newer_headline and count_words(self.stored.text) < _WORDS_OF_A_TEASER:
            return False  # One teaser follows another.
        return _is_teaser(self.row, self.stored)

    @property
    def stored_is_teaser(self) -> bool:
        return _is_teaser(self.stored, self.row)

    @property
    def _has_texts(self) -> bool:
        return None not in (self._new.text, self._old.text)

    def _kind_of(self, one: Article, other: Article) -> Kind:
        """A text that recurs, and is not about this article, is a notice in any language."""
        parts = (one.title, other.title, "" if self.same_text else other.text[:_OPENING_CHARS])
        topic = "\n".join(part for part in parts if kind_of_text(part) == "news")
        kind = kind_of_text(one.text, about=topic)
        if kind == "news" and one.text in self.recurring:
            return "notice" if versions.shared_terms(one.text, topic) < _ON_TOPIC else kind
        return kind

    def _fits(self, new: str, old: str) -> bool:
        return not new.strip() or not old.strip() or self._remapped(new, old)

    def _remapped(self, new: str, old: str) -> bool:
        return new != old and (new in self.stored.extra.values() or old in self.row.extra.values())


def _is_teaser(short: Article, full: Article) -> bool:
    """A line or two with a new date is a new version unless the checker bears out its claims.

    Keeping a withdrawn claim is worse than showing a summary in place of its article.
    """
    order = timing.order(short.date, full.date)
    by_day_alone = timing.says_less(short.date or "?", full.date or "")
    redated = order > 0 or by_day_alone
    # In a longer summary the checker is likely to miss some claim that is merely reworded.
    strict = redated and count_words(short.text) < _WORDS_OF_A_TEASER

    def is_doubted(text: str) -> bool:
        if order < 0:
            return False
        report = check(text, sources=[full])
        if strict:
            unsure = (each for each in report.findings if each.verdict == "cannot_tell")
            differing = " ".join(text[start:end] for each in unsure for start, end in each.marked)
            is_unlikely = any(each.score < _BORNE_OUT for each in report.sentences)
            return is_unlikely or versions.brings_a_new_word(differing, full)
        denied = (each for each in report.findings if each.verdict == "contradicted")
        return any(versions.is_claim(text[each.start : each.end]) for each in denied)

    return versions.is_teaser(short.text, full, later=order > 0, is_doubted=is_doubted)
