"""English dates: one scan finds a telling word, and short matches around it read the rest."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, cast

from newsloom.text.dates import periods
from newsloom.text.dates.guessing import Reading, in_likely_year, likeliest
from newsloom.text.dates.periods import DateMention, Period, Tense, Unit, mention
from newsloom.text.dates.tense import future_odds
from newsloom.text.lexicon import any_of, word_list, word_numbers, word_table
from newsloom.text.regexes import lazy_regex

_MONTH_NAMES = list(word_table("calendar.months"))
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for spelling in (name, *word_table("calendar.short_months").get(name, ()))
}
_WEEKDAYS = tuple(word_table("calendar.weekdays"))
_NEAR_DAYS, _STEPS = word_numbers("dates.near_days"), word_numbers("dates.steps", "en")
_COUNTS = {"a": 1} | {word: n for n, word in enumerate(word_list("numbers.ones")[1:13], 1)}

_WORDS = [*_MONTHS, *_WEEKDAYS, *_NEAR_DAYS, "last", "this", "next", "ago"]
_TELLING_WORD = lazy_regex(
    r"(?<![a-z0-9])(?:(?=[jfmasondtwyl][aeiouphcgr])(?:{})(?![a-z])|(?:1[89]|20)[0-9][0-9])".format(
        "|".join(_WORDS)
    )
)

_STEP = f"(?P<step>{any_of('dates.steps', 'en')})"
_DAY = "(?:[12][0-9]|3[01]|0?[1-9])"
_TH = "(?:st|nd|rd|th)"
_NUMBER_ENDS = r"(?![0-9a-z%]|[.,:][0-9])"
_NOT_COUNTED = rf"(?! (?:{any_of('dates.after_amount')}|[ap]\.?m\b))"
_DAY_AFTER = lazy_regex(
    rf"(?: ?\. ?|\s)(?:the (?=\d+{_TH}))?(?P<day>{_DAY}){_TH}?"
    rf"(?: ?(?:-|–|to) ?(?P<until>{_DAY}){_TH}?)?{_NUMBER_ENDS}{_NOT_COUNTED}"
)
_DAY_BEFORE = lazy_regex(
    rf"(?<![\w.,:$£€])(?P<day>{_DAY}){_TH}?(?: ?(?:-|–|to) ?(?P<until>{_DAY}){_TH}?)?"
    r"(?:\s(?:of )?|-)\Z"
)
_YEAR_AFTER = lazy_regex(
    rf"\.?(?: ?, ?|\s|-)(?:of )?(?:(?P<year>(?:1[0-9]|20)[0-9][0-9]){_NUMBER_ENDS}{_NOT_COUNTED}"
    rf"|{_STEP} year\b)"
)
_WEEKDAY_BEFORE = lazy_regex(rf"\b({'|'.join(_WEEKDAYS)})(?: ?,)? (?:the )?\Z")
_STEP_BEFORE = lazy_regex(rf"(?<!the )(?<!his )(?<!her )(?<!its )\b{_STEP} \Z")
_WEEK_AFTER = lazy_regex(rf" (?:of )?{_STEP} week\b")
_TIME_WORD_BEFORE = lazy_regex(rf"\b{any_of('dates.before')}[ -]\Z")
_FIRM_TIME_WORD_BEFORE = lazy_regex(rf"\b{any_of('dates.firmly_before')}[ -]\Z")
_ARTICLE_BEFORE = lazy_regex(r"(?:\b(?:the|a|his|her|its|their)|'s) \Z")
_NAME_AFTER = lazy_regex(r" (?!I\b)[A-Z][a-z]")
_PAPER_AFTER = lazy_regex(rf" {any_of('dates.title_after')}\b")
_NAME_BEFORE = lazy_regex(rf"\b{any_of('dates.title_before')} \Z")
_PERIOD_AFTER = lazy_regex(
    r" (?:(?P<unit>week|month|year)|(?P<weekend>weekend)|night|morning|afternoon|evening)\b"
)
_AMOUNT_BEFORE = lazy_regex(
    rf"(?<![\w.,-])(?P<count>[0-9]{{1,3}}|{'|'.join(_COUNTS)}) (?P<unit>day|week|month|year)s? \Z"
)
_TWO_DAYS_OFF = lazy_regex(r"(?:the )?day (?:before|after) \Z")
_MONTH_AND_DAY_AFTER = lazy_regex(rf"([-/.])(1[0-2]|0?[1-9])\1({_DAY})(?![0-9])")
_MONTH_AND_DAY_BEFORE = lazy_regex(rf"(?<![\w./-])({_DAY})([-/.])({_DAY})\2\Z")
_AMOUNT_AFTER = lazy_regex(
    rf"[0-9a-z%]|[.,:][0-9]| (?:{any_of('dates.counted')}"
    rf"|(?!{any_of('dates.not_counted')}\b)[a-z]{{2,20}}[a-rtv-z]s)\b"
)

_PHRASE_REACH = 24


class _Context(NamedTuple):
    text: str
    lowered: str
    today: date | None
    previous: DateMention | None = None

    def told_of(self, position: int) -> date | None:
        """The date just before this place, if it spelled out its month and year."""
        previous = self.previous
        if previous is None or position - previous.end > periods.CARRY_REACH:
            return None
        words = self.lowered[previous.start : previous.end]
        return previous.first if len(words) > 4 and words[-4:].isdigit() else None

    def before(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        return pattern.search(self.lowered, max(0, position - _PHRASE_REACH), position)

    def odds(self, start: int, end: int) -> float:
        return future_odds(self.lowered, start, end)


def english_dates(text: str, lowered: str, today: date | None) -> Iterator[DateMention]:
    """Mentions that may overlap, where a shorter one is part of a longer."""
    context = _Context(text, lowered, today)
    read_to = 0
    for match in _TELLING_WORD.finditer(lowered):
        if match.start() < read_to:
            continue
        word = match.group()
        if found := _READERS.get(word, _read_year)(context, word, *match.span()):
            read_to, context = found.end, _Context(text, lowered, today, found)
            yield found


def _read_month(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    after = _DAY_AFTER.match(context.lowered, end)
    before = context.before(_DAY_BEFORE, start)
    if after and word in ("may", "march") and "." in after.group():
        after = None
    days = after or before
    year = _YEAR_AFTER.match(context.lowered, after.end() if after else end)
    if not days:
        return _read_whole_month(context, word, start, end, year)
    first = start if after else days.start()
    if not (after or year) and _is_verb(context, word, start, first):
        return None
    if weekday := context.before(_WEEKDAY_BEFORE, first):
        first = weekday.start()
    last = year.end() if year else after.end() if after else end
    period, tense = _in_year(context, _MONTHS[word], int(days["day"]), year, (first, last))
    if weekday and not year:
        period, tense = _on_weekday(context, Reading(period, tense), _WEEKDAYS.index(weekday[1]))
    period = periods.through(period, int(days["until"]) if days["until"] else None)
    return mention(first, last, period, tense, relative=bool(year and year["step"]))


def _on_weekday(context: _Context, guess: Reading, weekday: int) -> Reading:
    """Of "Monday, March 4", only one nearby year can be meant."""
    if not (guess.period and context.today) or (day := guess.period[0]).weekday() == weekday:
        return guess
    years = (periods.named(context.today.year + step, day.month, day.day) for step in (-1, 0, 1))
    return next((Reading(p, "unknown") for p in years if p and p[0].weekday() == weekday), guess)


def _is_verb(context: _Context, word: str, start: int, phrase_start: int) -> bool:
    """Whether this is "12 may have died" and not "on 12 may"."""
    return (
        word in ("may", "march", "mar")
        and context.text[start].islower()
        and not context.before(_TIME_WORD_BEFORE, phrase_start)
    )


def _read_whole_month(
    context: _Context, word: str, start: int, end: int, year: re.Match[str] | None
) -> DateMention | None:
    month, today = _MONTHS[word], context.today
    capital = context.text[start].isupper()
    plain = word not in ("may", "march", "august")
    if year and (year["year"] or capital or plain or context.before(_TIME_WORD_BEFORE, start)):
        period = _in_year(context, month, None, year, (start, end)).period
        return mention(start, year.end(), period, relative=bool(year["step"]))
    if word not in _MONTH_NAMES:
        return None
    step = context.before(_STEP_BEFORE, start)
    if step and (capital or plain or step["step"] != "this"):
        period = _stepped_month(today, month, _STEPS[step["step"]]) if today else None
        return mention(step.start(), end, period, relative=True)
    # April, May and June are names too, and "may" and "march" verbs.
    could_be_name = word in ("april", "may", "june") and _NAME_AFTER.match(context.text, end)
    doubtful = could_be_name or word == "may" or not (capital or plain)
    cue = _FIRM_TIME_WORD_BEFORE if doubtful else _TIME_WORD_BEFORE
    if not context.before(cue, start) and (doubtful or month in range(3, 9)):
        return None
    reading = likeliest("month", today, context.odds(start, end), 0, month)
    return mention(start, end, *reading, relative=False)


def _stepped_month(today: date, month: int, step: int) -> Period:
    already_that_way = (month - today.month) * step > 0
    return periods.named(today.year + (0 if already_that_way else step), month)


def _in_year(
    context: _Context,
    month: int,
    day: int | None,
    year: re.Match[str] | None,
    span: tuple[int, int],
) -> Reading:
    today = context.today
    if year is None:
        return in_likely_year(today, context.odds(*span), month, day, context.told_of(span[0]))
    if year["year"]:
        return Reading(periods.named(int(year["year"]), month, day), "unknown")
    period = periods.named(today.year + _STEPS[year["step"]], month, day) if today else None
    return Reading(period, "unknown")


def _read_weekday(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    if _is_part_of_name(context, start, end):
        return None
    weekday, today = _WEEKDAYS.index(word), context.today
    if week := _WEEK_AFTER.match(context.lowered, end):
        period = periods.weekday_in_week(today, weekday, _STEPS[week["step"]])
        return mention(start, week.end(), period, relative=True)
    step = context.before(_STEP_BEFORE, start)
    if step and (direction := _STEPS[step["step"]]):
        tense: Tense = "future" if direction > 0 else "past"
        period = periods.nearest_weekday(today, weekday, tense, strict=True)
    elif context.lowered.endswith("since ", 0, start):
        period, tense = periods.nearest_weekday(today, weekday, "past"), "past"
    else:
        # "This Friday" leans ahead, where a bare "Friday" leans back.
        odds = context.odds(step.start(), end) + 2 if step else context.odds(start, end)
        period, tense = likeliest("weekday", today, odds, weekday)
    return mention(step.start() if step else start, end, period, tense, relative=True)


def _is_part_of_name(context: _Context, start: int, end: int) -> bool:
    """As in the Sunday Times or USA Today."""
    return bool(
        _PAPER_AFTER.match(context.lowered, end) or context.before(_NAME_BEFORE, start)
    ) and (context.text[start].isupper())


def _read_near_day(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    if _is_part_of_name(context, start, end):
        return None
    offset = _NEAR_DAYS[word]
    if offset and (further := context.before(_TWO_DAYS_OFF, start)):
        start, offset = further.start(), 2 * offset
    return mention(start, end, periods.shifted(context.today, "day", offset), relative=True)


def _read_step(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    unit = _PERIOD_AFTER.match(context.lowered, end)
    # "The last year" and "the next morning" do not count from today.
    if not unit or context.before(_ARTICLE_BEFORE, start):
        return None
    today, step = context.today, _STEPS[word]
    if unit["weekend"]:
        ahead = step > 0 or (not step and context.odds(start, unit.end()) > 0)
        tense: Tense = "future" if ahead else "past"
        if not step and today and today.weekday() == 6:
            tense = "past"  # Its Saturday was yesterday.
        saturday = periods.nearest_weekday(today, 5, tense, strict=bool(step))
        sunday = saturday and periods.shifted(saturday[0], "day", 1)
        period = (saturday[0], sunday[0]) if saturday and sunday else None
    else:
        period = periods.shifted(today, cast(Unit, unit["unit"] or "day"), step)
    return mention(start, unit.end(), period, relative=True)


def _read_ago(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    amount = context.before(_AMOUNT_BEFORE, start)
    if not amount:
        return None
    count = _COUNTS.get(amount["count"]) or int(amount["count"])
    period = periods.shifted(context.today, cast(Unit, amount["unit"]), -count)
    return mention(amount.start(), end, period, relative=True)


def _read_year(context: _Context, word: str, start: int, end: int) -> DateMention | None:
    year = int(word)
    if rest := _MONTH_AND_DAY_AFTER.match(context.lowered, end):
        period = periods.named(year, int(rest[2]), int(rest[3]))
        return mention(start, rest.end(), period, relative=False)
    if rest := context.before(_MONTH_AND_DAY_BEFORE, start):
        one, other = int(rest[1]), int(rest[3])
        readings = {periods.named(year, one, other), periods.named(year, other, one)} - {None}
        period = readings.pop() if len(readings) == 1 else None  # 3/4/2024 could be either.
        return mention(rest.start(), end, period, relative=False)
    cue = _FIRM_TIME_WORD_BEFORE if year % 100 == 0 else _TIME_WORD_BEFORE
    if not (context.before(cue, start) or (year % 100 and context.before(_ARTICLE_BEFORE, start))):
        return None
    counted = _AMOUNT_AFTER.match(context.lowered, end)
    if counted and not (
        counted.group()[0] == " " and context.before(_FIRM_TIME_WORD_BEFORE, start)
    ):
        return None
    return mention(start, end, periods.named(year), relative=False)


_READERS = {
    **dict.fromkeys(_MONTHS, _read_month),
    **dict.fromkeys(_WEEKDAYS, _read_weekday),
    **dict.fromkeys(_NEAR_DAYS, _read_near_day),
    **dict.fromkeys(("last", "this", "next"), _read_step),
    "ago": _read_ago,
}
