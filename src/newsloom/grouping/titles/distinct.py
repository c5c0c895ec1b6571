"""Tell apart storylines that have one title and are shown together."""

from collections import defaultdict
from collections.abc import Sequence

from newsloom.models import Event, Storyline

_MONTH = len("2024-03")


def distinct_titles(storylines: Sequence[Storyline]) -> dict[str, str]:
    """New titles by id, for those that share one: with their month, or else their day or id."""
    bearers = defaultdict(list)
    for storyline in storylines:
        bearers[storyline.title.casefold()].append(storyline)
    titles = {}
    for alike in (each for each in bearers.values() if len({one.id for one in each}) > 1):
        days = [each.start or each.id for each in alike]
        choices = [each.start[:_MONTH] if each.start else each.id for each in alike], days
        marks = next((marks for marks in choices if len(set(marks)) == len(alike)), None)
        for each, mark in zip(alike, marks or [each.id for each in alike], strict=True):
            titles[each.id] = f"{each.title} ({mark})"
    return titles


def with_period(title: str, events: Sequence[Event]) -> str:
    """With the months or days of these events, less a tenth at each end, which may be strays."""
    if not (days := sorted(each.start for each in events if each.start)):
        return title
    first, last = days[len(days) // 10], days[-1 - len(days) // 10]
    if first[:_MONTH] != last[:_MONTH]:
        first, last = first[:_MONTH], last[:_MONTH]
    return f"{title} ({first})" if first == last else f"{title} ({first} – {last})"
