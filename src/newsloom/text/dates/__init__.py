"""Find the dates that a text mentions, and place them on the calendar."""

from datetime import date

from newsloom.text.dates.chinese import chinese_dates
from newsloom.text.dates.english import english_dates
from newsloom.text.dates.periods import DateMention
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
        lowered = text.lower()  # Far quicker than folding, and nearly always as long as the text.
        found = list(
            english_dates(text, lowered if len(lowered) == len(text) else fold(text), published)
        )
    else:
        folded = fold(text)
        found = [*chinese_dates(folded, published), *english_dates(text, folded, published)]
    mentions: list[DateMention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not mentions or mention.start >= mentions[-1].end:
            mentions.append(mention)
    return mentions
