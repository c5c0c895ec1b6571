"""Tell apart storylines that have one title and are shown together."""

from collections import defaultdict
from collections.abc import Sequence

from newsloom.models import Event, Storyline

_MONTH, _DAY = len("2024-03"), len("2024-03-04")


def distinct_titles(storylines: Sequence[Storyline]) -> dict[str, str]:
    """New titles by id, for those that share one: with their months, or else their days or id."""
    bearers = defaultdict(list)
    for storyline in storylines:
        bearers[storyline.title.casefold()].append(storyline)
    titles = {}
    for alike in (each for each in bearers.values() if len({one.id for one in each}) > 1):
        choices = ([_span(each, length) for each in alike] for length in (_MONTH, _DAY))
        marks = next((marks for marks in choices if len(set(marks)) == len(alike)), None)
        for each, mark in zip(alike, marks or [each.id for each in alike], strict=True):
            titles[each.id] = f"{each.title} ({mark})"
    return titles


def _span(storyline: Storyline, length: int) -> str:
    if not (storyline.start and storyline.end):
        return storyline.id
    return _from_to(storyline.start[:length], storyline.end[:length], storyline.lang)


def _from_to(first: str, last: str, lang: str) -> str:
    """Bare dates would read as the affair's, and a two-day strike may be news for months."""
    if first == last:
        return first
    return f"{first} – {last} 的报道" if lang == "zh" else f"reports of {first} – {last}"


def with_period(title: str, events: Sequence[Event]) -> str:
    """With the months or days of these events, less a tenth at each end, which may be strays."""
    if not (days := sorted(each.start for each in events if each.start)):
        return title
    first, last = days[len(days) // 10], days[-1 - len(days) // 10]
    if first[:_MONTH] != last[:_MONTH]:
        first, last = first[:_MONTH], last[:_MONTH]
    return f"{title} ({_from_to(first, last, events[0].lang)})"
