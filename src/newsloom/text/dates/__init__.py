"""Find the dates that a text mentions, and place them on the calendar."""

from dataclasses import replace
from datetime import date

from newsloom.text.dates.chinese import chinese_dates
from newsloom.text.dates.english import english_dates
from newsloom.text.dates.guessing import PLANNED_ODDS
from newsloom.text.dates.periods import DateMention, Tense
from newsloom.text.dates.tense import future_odds
from newsloom.text.language import has_han
from newsloom.text.tokens import fold

__all__ = ["DateMention", "find_dates"]

# Counting from a day at the calendar's very edge would run off it.
_USABLE_YEARS = range(1000, 9000)


def find_dates(text: str, published: date | None) -> list[DateMention]:
    """English and Chinese date mentions in order, none overlapping, read as of `published`."""
    if published and published.year not in _USABLE_YEARS:
        published = None
    if not has_han(text):
        folded = text.lower()  # Far quicker than folding, and nearly always as long as the text.
        folded = folded.replace("’", "'") if len(folded) == len(text) else fold(text)
        found = list(english_dates(text, folded, published))
    else:
        folded = fold(text)
        found = [*chinese_dates(folded, published), *english_dates(text, folded, published)]
    mentions: list[DateMention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not mentions or mention.start >= mentions[-1].end:
            tense = _tense(mention, folded, published)
            mentions.append(mention if tense == mention.tense else replace(mention, tense=tense))
    return mentions


def _tense(mention: DateMention, folded: str, today: date | None) -> Tense:
    """The calendar says, unless the date holds the day of writing or cannot be placed."""
    if mention.tense != "unknown":
        return mention.tense
    if today and mention.first and mention.last and not mention.first <= today <= mention.last:
        return "future" if mention.first > today else "past"
    return "future" if future_odds(folded, mention.start, mention.end) > PLANNED_ODDS else "past"
