"""Chinese dates, read from folded text: Simplified script and half-width digits."""

import re
from collections.abc import Iterator
from datetime import date

from newsloom.text.dates import periods
from newsloom.text.dates.guessing import Reading, in_likely_year, likeliest
from newsloom.text.dates.periods import DateMention, Tense, Unit, mention
from newsloom.text.dates.tense import future_odds
from newsloom.text.lexicon import any_of, word_list, word_numbers
from newsloom.text.regexes import lazy_regex

_DIGITS = str.maketrans("〇○零一二两三四五六七八九", "0001223456789")
_YEAR_STEPS, _DAY_STEPS = word_numbers("dates.year_steps"), word_numbers("dates.day_steps")
_STEPS = word_numbers("dates.steps", "zh")
_UNITS: dict[str, Unit] = {"天": "day", "周": "week", "星期": "week", "月": "month", "年": "year"}

_NUMERALS = "0-9〇○零一二两三四五六七八九十"
_SPELLED_YEAR = "(?:一[八九]|二[〇○零])[〇○零一二三四五六七八九]{2}"
_MONTH = "(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])"
_DAY = "(?:[12][0-9]|3[01]|0?[1-9]|三十一?|二?十[一二三四五六七八九]?|[一二三四五六七八九])"
_STEP = "(?:上上|下下|(?<![以晚早马网线加向之])上|(?<![以线之])下|(?<![日基成资版])本|这)"
_WEEK = "(?:周|星期|礼拜)"
_DAYS = rf"(?P<day>{_DAY}) ?(?:[日号]?[至到\-—~](?P<until>{_DAY}))?[日号](?![元圆线楼])"
# 2024年3月4日, 去年3月, 上月4日, 4日 and the like: any of a year, a month and a day.
_CALENDAR = lazy_regex(
    rf"(?=[{_NUMERALS}去今明前后同当次翌上下本这].{{0,8}}[年月日号])"
    rf"(?:(?:(?<![{_NUMERALS}.])(?P<year>(?:1[89]|20)[0-9]{{2}}|{_SPELLED_YEAR})"
    r"|(?P<year_step>[去今明]|(?<![此之目以提日年])前(?=年)|(?<![此之以今随最年])后(?=年))"
    rf"|(?P<year_carried>[同当次翌])(?=年的?{_MONTH}月))"
    r" ?年(?![代轻])(?:的(?=\d{1,2}月))? ?)?"
    rf"(?:(?:(?<![{_NUMERALS}.])(?P<month>{_MONTH}) ?|(?P<month_step>{_STEP})个?)月份? ?)?"
    rf"(?:(?<![{_NUMERALS}.第]){_DAYS})?"
)
_WEEKDAY = lazy_regex(
    rf"(?:(?P<step>{_STEP})个?)?(?<![每{_NUMERALS}]){_WEEK}"
    r"(?:(?P<weekday>[一二三四五六日]|(?<!周)天)(?![次度直些起共般定百千万十])|(?P<weekend>末)|(?![年岁期边围]))"
)
_NEAR_DAY = lazy_regex(
    r"(?P<step>昨|(?<![如至迄当])今)(?:天|日|晚|夜|晨|早)(?!头条|俄罗斯|美国报)"
    r"|(?<![说表证声发文透聪查])(?P<ahead>明)(?:天|日|晚|早|晨)"
    r"|(?<![此之目以提日年随最今然先午战雨灾])(?P<far>大?[前后])(?:天(?![气然津空])|晚)"
    r"|(?P<carried>同|次|翌)日"
)
_AGO = lazy_regex(
    rf"(?<![{_NUMERALS}.百千万第])(?P<count>[0-9]{{1,3}}|[一二两三四五六七八九]|十)"
    r"(?:个(?=月|星期))?(?P<unit>天|周|星期|(?<=个)月|年)[之以]?前"
)
# Trying those four only where a date could be is several times quicker than trying everywhere.
_DATE_LETTERS = lazy_regex(
    rf"[{_NUMERALS}年月份日号天晚夜晨早周星期礼拜末个的"
    r"去今昨明大前后同当次翌上下本这之以至到\-—~ ]{2,}"
)
_UNIT_LETTER = lazy_regex("[年月日号天晚夜晨早周期拜]")
_LOOK_AHEAD = 3
_WEEKDAY_AFTER = lazy_regex(rf" ?\(?{_WEEK}[一二三四五六日天]\)?")
_WEEKDAY_SPAN = lazy_regex(rf"{_WEEK}[一二三四五六][至到\-~]{_WEEK}")
_DURATION_BEFORE = lazy_regex(rf"{any_of('dates.before_duration')}\Z")
_DURATION_AFTER = lazy_regex("[内游均线]|以[上下内]")


def chinese_dates(folded: str, today: date | None) -> Iterator[DateMention]:
    """Mentions that may overlap, where a shorter one is part of a longer."""
    matches = [
        match
        for run in _DATE_LETTERS.finditer(folded)
        if _UNIT_LETTER.search(folded, *run.span())
        for pattern in (_CALENDAR, _WEEKDAY, _NEAR_DAY, _AGO)
        for match in pattern.finditer(folded, run.start(), run.end() + _LOOK_AHEAD)
        if match.group() and match.start() < run.end()
    ]
    previous: DateMention | None = None
    for match in sorted(matches, key=lambda match: (match.start(), -match.end())):
        if previous and match.start() < previous.end:
            continue
        near = previous if previous and match.start() - previous.end < periods.CARRY_REACH else None
        if match.re.pattern == _CALENDAR.pattern:
            found = _read_calendar(match, today, near)
        elif match.re.pattern == _WEEKDAY.pattern:
            found = _read_week(match, today)
        elif match.re.pattern == _NEAR_DAY.pattern:
            found = _read_near_day(match, today, near)
        else:
            period = periods.shifted(today, _UNITS[match["unit"]], -_number(match["count"]))
            found = mention(*match.span(), period, relative=True)
        if found:
            previous = found
            yield found


def _number(numeral: str) -> int:
    tens, ten, ones = numeral.translate(_DIGITS).partition("十")
    return 10 * int(tens or 1) + int(ones or 0) if ten else int(tens)


def _odds(match: re.Match[str]) -> float:
    return future_odds(match.string, *match.span())


def _read_calendar(
    match: re.Match[str], today: date | None, previous: DateMention | None
) -> DateMention | None:
    month = _number(match["month"]) if match["month"] else None
    day = _number(match["day"]) if match["day"] else None
    start, end = match.start(), match.start() + len(match.group().rstrip())
    tense: Tense = "unknown"
    if match["month_step"]:
        period = periods.shifted(today, "month", _STEPS[match["month_step"]])
        period = period and periods.named(period[0].year, period[0].month, day)
    elif match["year"] or match["year_step"] or match["year_carried"]:
        year = _year(match, today, previous)
        period = periods.named(year, month, day) if year else None
    elif month:
        told_of = _carried_from(match, previous)
        period, tense = in_likely_year(today, _odds(match), month, day, told_of)
    elif day and _is_day_of_month(match):
        period, tense = _in_unstated_month(match, day, today, previous)
    else:
        return None
    if day and (weekday := _WEEKDAY_AFTER.match(match.string, end)):
        end = weekday.end()
    period = periods.through(period, _number(match["until"]) if match["until"] else None)
    relative = bool(match["month_step"] or match["year_step"] or match["year_carried"])
    return mention(start, end, period, tense, relative=relative)


def _year(match: re.Match[str], today: date | None, previous: DateMention | None) -> int | None:
    if match["year"]:
        return int(match["year"].translate(_DIGITS))
    if match["year_step"]:
        return today.year + _YEAR_STEPS[match["year_step"]] if today else None
    if previous and previous.first:
        return previous.first.year + (match["year_carried"] in "次翌")
    return None


def _carried_from(match: re.Match[str], previous: DateMention | None) -> date | None:
    """The date just before, whose year and month a shorter one may share."""
    words = match.string[previous.start : previous.end] if previous else ""
    is_by_calendar = previous and (
        "月" in words or (words.endswith("日") and not previous.relative)
    )
    return previous.first if previous and is_by_calendar else None


def _in_unstated_month(
    match: re.Match[str], day: int, today: date | None, previous: DateMention | None
) -> Reading:
    guess = likeliest("day", today, _odds(match), day)
    earlier = _carried_from(match, previous)
    if not (previous and earlier and earlier == previous.last and -2 <= day - earlier.day <= 10):
        return guess
    is_fresh = today and guess.period and 0 <= (today - guess.period[0]).days <= 1
    if is_fresh and "。" in match.string[previous.end : match.start()]:
        return guess
    return Reading(periods.named(earlier.year, earlier.month, day), "unknown")


def _is_day_of_month(match: re.Match[str]) -> bool:
    """Whether a bare 5日 is the fifth. It can mean five days, and 5号 is usually number five."""
    text, (start, end) = match.string, match.span()
    if text[end - 1] == "号":
        return match["day"].isascii() and text.startswith(
            word_list("dates.after_numbered_day"), end
        )
    return (
        (match["day"].isascii() or len(match["day"]) > 1)
        and not _DURATION_BEFORE.search(text, max(0, start - 3), start)
        and not _DURATION_AFTER.match(text, end)
    )


def _read_week(match: re.Match[str], today: date | None) -> DateMention | None:
    step = _STEPS.get(match["step"])
    if match["weekday"]:
        weekday = min("一二三四五六日天".index(match["weekday"]), 6)
        if step is None and _is_weekly(match):
            return None
        if step is None:
            reading = likeliest("weekday", today, _odds(match), weekday)
            return mention(*match.span(), *reading, relative=True)
        period = periods.weekday_in_week(today, weekday, step)
    elif step is None:
        return None
    else:
        period = periods.shifted(today, "week", step)
        if match["weekend"] and period and (saturday := periods.weekday_in_week(today, 5, step)):
            period = saturday[0], period[1]
    return mention(*match.span(), period, relative=True)


def _is_weekly(match: re.Match[str]) -> bool:
    """Whether a weekday is one end of opening hours, as in 周一至周五."""
    return bool(_WEEKDAY_SPAN.search(match.string, max(0, match.start() - 4), match.end() + 4))


def _read_near_day(
    match: re.Match[str], today: date | None, previous: DateMention | None
) -> DateMention | None:
    if not match["carried"]:
        step = _DAY_STEPS[match["step"] or match["ahead"] or match["far"]]
        return mention(*match.span(), periods.shifted(today, "day", step), relative=True)
    if previous is None or previous.first != previous.last:
        return None
    period = periods.shifted(previous.first, "day", int(match["carried"] != "同"))
    return mention(*match.span(), period, relative=True)
