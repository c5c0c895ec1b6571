"""The words, counts and dates of a page, in English or Chinese."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Literal

from newsloom.render.wording import counted
from newsloom.text.language import detect_language

Language = Literal["en", "zh"]

_CHINESE_SHARE = 2 / 3
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True, slots=True)
class Interface:
    lang: Language
    translations: Mapping[str, str]
    """Keyed by the English wording, which stands in wherever one is missing."""

    def say(self, english: str, /, **values: object) -> str:
        wording = self.translations.get(english, english)
        return wording.format(**values) if values else wording

    def count(self, number: int, noun: str) -> str:
        if self.lang == "en":
            return counted(number, noun)
        return self.say(f"{{n}} {noun}s", n=f"{number:,}")

    def day(self, iso: str | None, *, year: bool = True) -> str:
        if not iso:
            return self.say("Undated")
        day = date.fromisoformat(iso[:10])
        month = self.month(day, year=year)
        return f"{month}{day.day}日" if self.lang == "zh" else f"{day.day} {month}"

    def moment(self, iso: str | None) -> str:
        """The day, with the time and its offset where the source gave them."""
        if not iso or "T" not in iso:
            return self.day(iso)
        offset = iso[-6:] if iso[-6] in "+-" else ""
        zone = "UTC" if offset == "+00:00" or iso.endswith("Z") else offset
        return f"{self.day(iso)} {iso[11:16]} {zone}".rstrip()

    def days(self, start: str | None, end: str | None) -> str:
        if not start or not end or start == end:
            return self.day(start or end)
        other_year = start[:4] != end[:4]
        same_month = start[:7] == end[:7]
        if self.lang == "zh":
            last = f"{int(end[8:10])}日" if same_month else self.day(end, year=other_year)
            return f"{self.day(start)}至{last}"
        if same_month:
            return f"{int(start[8:10])}–{self.day(end)}"
        return f"{self.day(start, year=other_year)} – {self.day(end)}"

    def month(self, day: date, *, year: bool = False) -> str:
        if self.lang == "zh":
            return f"{day.year}年{day.month}月" if year else f"{day.month}月"
        return _MONTHS[day.month - 1] + (f" {day.year}" if year else "")


def language_for(texts: Sequence[str]) -> Language:
    """Chinese for a page that is mostly Chinese, and English for any other."""
    chinese = sum(detect_language(text) == "zh" for text in texts)
    return "zh" if chinese > _CHINESE_SHARE * len(texts) else "en"


@cache
def interface(lang: Language) -> Interface:
    """Its translations are all the files in `strings/LANG/`, one for each part of the product."""
    translations: dict[str, str] = {}
    if lang != "en":
        for catalogue in sorted((files("newsloom.render") / "strings" / lang).iterdir(), key=str):
            if catalogue.name.endswith(".toml"):
                translations |= tomllib.loads(catalogue.read_text("utf-8"))
    return Interface(lang, translations)
