"""Publication dates as people write them, to ISO 8601. Nothing missing is ever filled in."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any

from newsloom.readers.options import DateOrder, find_zone
from newsloom.text.lexicon import word_labels, word_table
from newsloom.text.regexes import lazy_regex

_LONGEST_DATE = 80
_YEARS = range(1600, 2200)
_ISO = lazy_regex(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?")
_NUMBER = lazy_regex(r"\d+(?:\.\d+)?")
_YEAR_LAST = lazy_regex(r"(?<![\d:./-])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)(?![\d:])")
_CLOCK = lazy_regex(r"\d:\d\d")
# Taiwan counts years from 1912. One below 100 could be a short Western year, unless it says so.
_REPUBLIC_YEAR = lazy_regex(
    r"^(?:中[華华])?民[國国] ?(\d\d\d?)(?= ?年)|^(1[0-4]\d)(?=[-/.年]\d\d?[-/.月]\d)"
)
_ZONE_NAME = lazy_regex(r"\[?\b([A-Z][a-z]+/[A-Za-z_/]+)\]?$")
_REWRITES = [
    (lazy_regex(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"^(?:published|posted|updated|date|发[布表][于时间]*|發[佈布表][於時間]*)(?: on)?:?", ""),
        (r" *[来來]源.*", ""),
        (r"^(\d{4}-\d\d-\d\d)(\d\d:)", r"\1 \2"),
        (r"(?<=\d) (\d\d?)\.(\d\d)(?= ?[ap]\.?m|$)", r" \1:\2"),
        (r"\(?(?:星期|周|週|礼拜|禮拜)[一二三四五六日天]\)?", " "),
        (r"(\d{4}) *年 *(\d+) *月 *(\d+) *[日号號]?", r"\1-\2-\3 "),
        (r"(\d+) *[时時点點](?: *(\d+) *分?)?(?: *(\d+) *秒)?(?![前间間])", r"\1:0\2:0\3"),
        (r":0(\d\d)(?!\d)", r":\1"),
        (r":0(?!\d)", ":00"),
        (r"(?:上午|凌晨|早上) *([\d:]+)", r"\1 AM"),
        (r"(?:下午|晚上|傍晚) *([\d:]+)", r"\1 PM"),
        (r"中午", ""),
        (r"北京[时時][间間](.*)", r"\1 +0800"),
        # In "GMT+8" people mean east of Greenwich, where dateutil follows POSIX and reads west.
        (r"\(?(?:GMT|UTC) ?([+-][\d:]+)\)?(?: \(.*\))?", r" \1"),
        (r"(\d{4})\.(\d\d?)\.(\d\d?)\.?", r"\1-\2-\3"),
    ]
]
_NAMED_AFTER_CLOCK = lazy_regex(r"\d:\d\d(?: ?[AP]M)? ?(?![AP]M)([A-Z]{3,5})\b")
_LANGUAGES = ["en", "zh", "fr", "de", "es", "it", "pt", "nl", "ru", "ja"]
_DEFAULT, _OTHER_DEFAULT = datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_EXCEL_DAYS = (20_000, 70_000)  # 1954 to 2091: smaller numbers are years or counts.


def possible_orders(value: object) -> tuple[DateOrder, ...]:
    """The orders that fit a date such as 03/04/2025. None are given if order makes no odds."""
    found = _YEAR_LAST.search(_tidy(value)) if isinstance(value, str) else None
    if not found:
        return ()
    first, second = int(found[1]), int(found[3])
    if len(found[4]) == 1:  # No year is written with one digit.
        return ()
    if first == second or min(first, second) > 12 or max(first, second) > 31:
        return ()
    return ("dmy",) if first > 12 else ("mdy",) if second > 12 else ("dmy", "mdy")


def writes_year_first(values: Iterable[str], *, chinese: bool) -> bool:
    """Whether a column of dates such as 25/03/04 opens with the year, as is usual in Chinese."""
    found = [each for value in values if (each := _YEAR_LAST.search(_tidy(value)))]
    if not found or any(
        len(each[1]) < 2 or int(each[3]) > 12 or int(each[4]) > 31 for each in found
    ):
        return False
    firsts, lasts = ({each[group] for each in found} for group in (1, 4))
    if any(len(last) == 1 for last in lasts):
        return True
    # News of many days and one year, not of one day in each of many years.
    if chinese and found[0][2] != ".":
        return len(lasts) >= len(firsts)
    return len(lasts) > 2 * len(firsts)


def read_iso(value: object, zone: tzinfo | None) -> str | None:
    """The quick way, for a date that is already ISO 8601."""
    if isinstance(value, str) and _ISO.fullmatch(value):
        try:
            day_only = len(value) == len("2025-03-04")
            return _write((date if day_only else datetime).fromisoformat(value), zone)
        except ValueError:
            return None
    return None


def read_date(
    value: object,
    *,
    zone: tzinfo | None = None,
    order: DateOrder | None = None,
    fetched: str | None = None,
) -> str | None:
    """None unless the value names a whole day. `fetched` anchors dates such as "2 hours ago"."""
    try:
        if isinstance(value, date):
            # Spreadsheets and data frames store a bare day as its midnight.
            midnight = isinstance(value, datetime) and not value.tzinfo and value.time() == time()
            return _write(date(value.year, value.month, value.day) if midnight else value, zone)
        return read_iso(value, zone) or _read_text(str(value), zone, order, fetched)
    except (ValueError, OverflowError):
        return None


def is_later(published: str, fetched: str) -> bool:
    """Whether a date is certainly after another, allowing for unknown zones and fast clocks."""
    first, second = datetime.fromisoformat(published), datetime.fromisoformat(fetched)
    if first.tzinfo and second.tzinfo:
        return first - second > timedelta(minutes=10)
    return first.replace(tzinfo=None) - second.replace(tzinfo=None) > timedelta(hours=26)


def _write(moment: date | None, zone: tzinfo | None) -> str | None:
    if moment is None or moment.year not in _YEARS:
        return None
    if not isinstance(moment, datetime):
        return moment.isoformat()
    if zone and not moment.tzinfo:
        moment = moment.replace(tzinfo=zone)
    written = moment.isoformat(timespec="seconds")
    return None if written.startswith("1970-01-01T00:00:00") else written  # Zero means unknown.


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[: _LONGEST_DATE + 1]).split()).strip("'\"=")


@lru_cache(maxsize=4096)
def _read_text(
    text: str, zone: tzinfo | None, order: DateOrder | None, fetched: str | None
) -> str | None:
    if len(text.strip()) > _LONGEST_DATE:
        return None
    text = _tidy(text.strip())
    if _NUMBER.fullmatch(text):
        return _write(_from_number(text, zone), zone)
    text = _REPUBLIC_YEAR.sub(lambda found: str(int(found[1] or found[2]) + 1911), text)
    if named := _ZONE_NAME.search(text):
        text, zone = text[: named.start()], _zone_called(named[1]) or zone
    spelled = _YEAR_LAST.sub(lambda found: _year_first(found, order), text)
    for pattern, replacement in _REWRITES:
        spelled = pattern.sub(replacement, spelled)
    moment = _from_english(spelled) or _from_any_language(text, fetched)
    named = _NAMED_AFTER_CLOCK.search(spelled)
    if named and zone and isinstance(moment, datetime) and not _goes_by(zone, named[1], moment):
        zone = None
    return _write(moment, zone)


def _goes_by(zone: tzinfo, name: str, moment: datetime) -> bool:
    """Whether the zone that the user gave can be the one that a date names."""
    local = moment.replace(tzinfo=zone)
    hours = (local.utcoffset() or timedelta()) / timedelta(hours=1)
    return local.tzname() == name or name in word_table("zones.shared").get(f"{hours:g}", ())


def _zone_called(name: str) -> tzinfo | None:
    from zoneinfo import available_timezones

    return find_zone(name) if name in available_timezones() else None


def _from_number(digits: str, zone: tzinfo | None) -> date | None:
    number = float(digits)
    whole = str(int(number))
    if len(whole) == len("20250304"):
        return date.fromisoformat(whole)
    if len(whole) in (len("202503040915"), len("20250304091500")) and whole[:2] in ("19", "20"):
        return datetime.fromisoformat(f"{whole[:8]}T{whole[8:]}")
    if _EXCEL_DAYS[0] < number < _EXCEL_DAYS[1]:
        moment = _EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
        return moment.date() if number.is_integer() else moment
    for per_second in (1, 1e3, 1e6, 1e9):
        if 2e8 < number / per_second < 4e9:
            return datetime.fromtimestamp(number / per_second, zone or UTC)
    return None


def _year_first(found: re.Match[str], order: DateOrder | None) -> str:
    first, _, second, third = found.groups()
    if order == "ymd" or int(first) > 31 or len(third) == 1:
        year, month, day = first, second, third
    elif order == "dmy" or first.lstrip("0") == second.lstrip("0"):
        year, month, day = third, second, first
    elif order == "mdy":
        year, month, day = third, first, second
    else:
        raise ValueError("the order of day and month is unknown")
    full_year = datetime.strptime(year, "%Y" if len(year) == 4 else "%y").year
    return date(full_year, int(month), int(day)).isoformat()


def _from_english(text: str) -> date | None:
    from dateutil import parser

    def offset_of(name: str | None, seconds: int | None) -> tzinfo | int | None:
        if seconds is None and (hours := word_labels("zones.certain").get(name or "")):
            return round(float(hours) * 3600)
        if seconds is None and (place := word_labels("zones.seasonal").get(name or "")):
            return find_zone(place)
        return seconds

    # Whatever differs between two readings, with other defaults and order, was not in the text.
    day_first = not re.search(r"\d{4}\W\d\d?\W\d|\d{8}", text)
    try:
        one = parser.parse(text, default=_DEFAULT, tzinfos=offset_of)
        other = parser.parse(text, default=_OTHER_DEFAULT, tzinfos=offset_of, dayfirst=day_first)
    except (ValueError, OverflowError):
        return None
    if one.date() != other.date():
        return None
    moment: date = one if one.hour == other.hour else one.date()
    return moment


def _from_any_language(text: str, fetched: str | None) -> date | None:
    """Month names in other languages and, given a crawl time, relative or yearless dates."""
    has_year = re.search(r"\d{4}", text)
    if not (has_year or fetched) or (has_year and not re.search(r"[^\W\d]{3}", text)):
        return None
    anchor = None if has_year or not fetched else datetime.fromisoformat(fetched)
    if anchor and text in ("刚刚", "剛剛", "just now"):
        text = "0 seconds ago"
    text = re.sub(r"^(\d+)月(\d+)日", r"\1-\2 ", text)
    found = _date_parser(anchor and anchor.replace(tzinfo=None)).get_date_data(text)
    moment: datetime | None = found.date_obj
    if moment is None or found.period not in ("day", "time"):
        return None
    counts_time = anchor and "T" in str(fetched) and re.search("秒|分|[时時]|sec|min|h(ou)?r", text)
    if not (_CLOCK.search(text) or counts_time):
        return moment.date()
    return moment.replace(tzinfo=anchor.tzinfo) if anchor else moment


@lru_cache(maxsize=8)
def _date_parser(anchor: datetime | None) -> Any:
    from dateparser import DateDataParser

    settings: dict[str, Any] = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True}
    if anchor:
        settings = {
            "PARSERS": ["relative-time", "absolute-time"],
            "RELATIVE_BASE": anchor,
            "PREFER_DATES_FROM": "past",
            "REQUIRE_PARTS": ["day", "month"],
        }
    return DateDataParser(languages=_LANGUAGES, settings=settings)
