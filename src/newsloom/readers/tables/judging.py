"""Check the names of a table's columns against their values, and fill the fields left over."""

import re
from collections.abc import Iterable, Mapping, Sequence
from string import digits
from typing import Any

from newsloom.readers.dates import read_date, writes_year_first
from newsloom.readers.outlets import site_of, spells
from newsloom.readers.tables.columns import Judgement, map_columns, plain_name
from newsloom.readers.tables.profiles import Profile, is_number
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_labels, word_set, word_table
from newsloom.text.regexes import lazy_regex

SAMPLE_ROWS = 200
_MOST_COLUMNS = 300
_ADDRESS = lazy_regex(r"\w[./]\w|^/\w")
_CLOCK = lazy_regex(r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?$", re.IGNORECASE)
_WORDS_OF_AN_ARTICLE = 20
_WORDS_OF_A_TEASER = 80
_NOTES = "looks like short notes, such as a log's, and not like news"
_FIGURES = "looks like a table of figures, such as a bank statement, and not like news"


def judge_columns(rows: Sequence[Mapping[str, Any]], chosen: Mapping[str, str]) -> Judgement:
    """What the first rows of a table show. A field that the user chose is left alone."""
    names = list(dict.fromkeys(name for row in rows for name in row))[:_MOST_COLUMNS]
    layout = map_columns(names, chosen)
    if layout.own or not names:
        return Judgement()
    profiles = {name: Profile([row.get(name) for row in rows]) for name in names}
    return _Judge(rows, profiles, layout.fields, chosen).verdict()


class _Judge:
    def __init__(
        self,
        rows: Sequence[Mapping[str, Any]],
        profiles: Mapping[str, Profile],
        named: Mapping[str, tuple[str, ...]],
        chosen: Mapping[str, str],
    ) -> None:
        self._rows, self._of, self._chosen = rows, profiles, chosen
        self._named = {field: list(columns) for field, columns in named.items()}
        self._found: dict[str, str] = {}
        self._misnamed: set[tuple[str, str]] = set()

    def verdict(self) -> Judgement:
        steps = {"url": self._url, "date": self._date, "time": self._time, "text": self._text}
        for field, step in (steps | {"title": self._title, "source": self._source}).items():
            if field not in self._chosen and (column := step()):
                self._found[field] = column
        parts = {"date": self._date_parts(), "text": self._text_parts()}
        date = self._column("date")
        chinese = any(map(has_han, self._of))
        year_first = date and writes_year_first(self._of[date].texts, chinese=chinese)
        return Judgement(
            found=tuple(self._found.items()),
            misnamed=frozenset(self._misnamed),
            date_order="ymd" if year_first else None,
            doubt=self._doubt(),
            columns=tuple(self._of),
            parts=tuple((field, names) for field, names in parts.items() if names),
        )

    def _column(self, field: str) -> str | None:
        filled = (name for name in self._named[field] if self._of[name].texts)
        return self._found.get(field) or next(filled, None)

    def _free(self) -> list[str]:
        taken = {*self._found.values(), *(name for each in self._named.values() for name in each)}
        return [name for name, profile in self._of.items() if name not in taken and profile.texts]

    def _reject(self, field: str, columns: Iterable[str]) -> None:
        for column in list(columns):
            self._named[field].remove(column)
            self._misnamed.add((field, column))

    def _url(self) -> str | None:
        labels = (
            name
            for name in self._named["url"]
            if self._of[name].texts and not self._of[name].share(_ADDRESS.search)
        )
        self._reject("url", labels)
        if self._column("url"):
            return None
        others = [name for field in ("source", "id") for name in self._open(field)]
        links = [name for name in (*self._free(), *others) if self._of[name].is_page_link]
        best = max(links, key=lambda name: self._of[name].variety, default=None)
        if best is None or self._of[best].variety < 0.5:
            return None
        if best in self._named["source"]:
            self._reject("source", [best])
        return best

    def _open(self, field: str) -> list[str]:
        """A field's columns, unless the user chose them."""
        return [] if field in self._chosen else self._named[field]

    def _date(self) -> str | None:
        named = self._column("date")
        if named and (self._of[named].days or self._of[named].share(_is_stamp)):
            return None
        dated = [
            name
            for name in (*self._named["date"], *self._free())
            if not _mentions(name, word_set("columns.other_dates"))
            and (self._of[name].days or (_hints(name, "date") and self._of[name].share(_is_stamp)))
        ]
        # An article is published before it is changed, crawled or loaded.
        return min(dated, key=lambda name: max(self._of[name].days, default="9"), default=None)

    def _date_parts(self) -> tuple[str, ...]:
        if self._column("date"):
            return ()
        units = word_labels("columns.date_parts")
        found = {units.get(plain_name(name)): name for name in self._free()}
        parts = tuple(found[unit] for unit in ("year", "month", "day") if unit in found)
        return parts if len(parts) == len(set(units.values())) else ()

    def _text_parts(self) -> tuple[str, ...]:
        """Numbered columns of one name, as for paragraphs or a text too long for a cell."""
        text = self._column("text")
        stem = plain_name(text or "").rstrip(digits)
        if not text or not stem or stem == "column":
            return ()
        parts = tuple(name for name in self._of if plain_name(name).rstrip(digits) == stem)
        numbered = all(name[-1:].isdigit() for name in parts[1:])
        filled = [self._of[name] for name in parts if self._of[name].texts]
        # A copy or a translation beside a text is no continuation of it.
        openings = {"".join(text[:30] for text in each.texts) for each in filled}
        continued = len(openings) == len(filled) and len(set(map(has_han, openings))) == 1
        named = _hints(stem, "text") or _hints(stem, "paragraph")
        fits = named and numbered and continued and all(each.sentences for each in filled)
        return parts if fits and len(parts) > 1 and self._found.get("title") not in parts else ()

    def _time(self) -> str | None:
        if self._column("time") or "date" not in self._found:
            return None
        # Only straight after the date: elsewhere it may be a duration.
        names = list(self._of)
        after = names[names.index(self._found["date"]) + 1 :][:1]
        clocks = (name for name in after if self._of[name].share(_CLOCK.match) > 0.8)
        return next((name for name in clocks if name in self._free()), None)

    def _text(self) -> str | None:
        named = self._column("text")
        if named and self._of[named].words >= _WORDS_OF_A_TEASER:
            return None
        others = [name for name in self._free() if self._may_be_text(name, beside=named)]
        prose = [name for name in (*self._named["text"], *others) if self._of[name].is_prose]
        best = max(prose, key=lambda name: self._of[name].words, default=None)
        if not named or not best:
            return best
        length = self._of[named].words
        if length < 4 and not self._of[named].sentences:
            self._reject("text", [name for name in self._named["text"] if self._of[name].words < 4])
            return None if self._column("text") in prose else best
        # A teaser's column does not hide the whole text beside it.
        return best if best in others and self._of[best].words > 3 * length else None

    def _may_be_text(self, name: str, *, beside: str | None) -> bool:
        if _hints(name, "title") and self._of[name].is_headline:
            return False
        has_words = beside or self._column("title")
        return not (has_words and _mentions(name, word_set("columns.other_prose")))

    def _title(self) -> str | None:
        named = self._column("title")
        if named and (self._of[named].words > 1 or len(self._rows) < 3):
            return None
        text = self._column("text")
        longest = self._of[text].words if text else 99
        fitting = [
            name
            for name in self._free()
            if not _mentions(name, word_set("columns.other_prose"))
            and self._of[name].words <= longest
            and (self._is_titled(name) or (self._of[name].is_headline and not self._is_press(name)))
        ]
        best = min(
            fitting,
            key=lambda name: (not _hints(name, "title"), self._of[name].sentences),
            default=None,
        )
        if named and best:
            if self._of[named].variety > 0.5 and not self._of[named].share(is_number):
                return None
            self._reject("title", [named])
        return best

    def _is_titled(self, name: str) -> bool:
        profile = self._of[name]
        return _hints(name, "title") and 1 < profile.words <= 40 and profile.is_language

    def _is_press(self, name: str) -> bool:
        return self._of[name].outlets > 0.5 or _hints(name, "source")

    def _source(self) -> str | None:
        counts = [name for name in self._named["source"] if self._of[name].share(is_number) > 0.8]
        self._reject("source", counts)
        if self._column("source"):
            return None
        merits = {
            name: max(self._of[name].outlets, self._follows_links(name))
            + 0.5 * (_hints(name, "source") and not _mentions(name, ("type", "id", "类")))
            for name in self._free()
            if self._of[name].is_name
            and not _mentions(name, word_set("columns.other_prose") | word_set("columns.sections"))
        }
        best = max(merits, key=merits.__getitem__, default=None)
        return best if best and merits[best] >= 0.5 else None

    def _follows_links(self, name: str) -> float:
        """The share of a column's values that spell the site of their row's link."""
        url = self._column("url")
        pairs = [(str(row.get(name)), site_of(str(row.get(url or "")))) for row in self._rows]
        return sum(bool(site and spells(value, site)) for value, site in pairs) / len(pairs)

    def _doubt(self) -> str | None:
        text, title = self._column("text"), self._column("title")
        if not (text or title) or len(self._rows) < 2 or title in self._named["title"]:
            return None
        is_prose = text is not None and self._of[text].is_prose
        if not is_prose and any(self._of[name].is_amount for name in self._free()):
            return _FIGURES
        named = text in self._named["text"] or {"title", "text"} & self._chosen.keys()
        placed = self._column("url") or self._column("source")
        long = text is not None and self._of[text].words >= _WORDS_OF_AN_ARTICLE
        return None if named or placed or long or (title and _hints(title, "title")) else _NOTES


def _is_stamp(text: str) -> bool:
    return len(text) > 4 and is_number(text) and read_date(text) is not None


def _hints(name: str, field: str) -> bool:
    return _mentions(name, word_table("columns.hints")[field])


def _mentions(name: str, parts: Iterable[str]) -> bool:
    return any(part in plain_name(name) for part in parts)
