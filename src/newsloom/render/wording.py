"""Phrases that the terminal and Markdown share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from newsloom.models import Elements, Event, Reference, Sentence, Storyline

if TYPE_CHECKING:
    from newsloom.archive.reading.details import Link
    from newsloom.archive.reading.digests import Digest, DigestItem
    from newsloom.render.interface import Interface

_MOST_MARKERS = 4


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def days(start: str | None, end: str | None) -> str:
    return f"{start} to {end}" if start and end and start != end else start or end or "undated"


def day_labels(
    sentences: Iterable[Sentence], *, dated: bool = True
) -> Iterator[tuple[str, Sentence]]:
    """Each sentence after its ISO day, or after "" where the one before it has the same day.

    A sentence with no day says so after one that has, or it would seem to share that day.
    """
    previous = None
    for sentence in sentences:
        day = sentence.date[:10] if dated and sentence.date else None
        yield "" if day == previous else day or "undated", sentence
        previous = day


def dated_text(sentences: Iterable[Sentence]) -> str:
    """Plain text for a table's cell: "(2025-03-04) It sank. Nine died. (2025-03-06) ..."."""
    return " ".join(f"({day}) {s.text}" if day else s.text for day, s in day_labels(sentences))


def group_facts(group: Event | Storyline) -> str:
    facts = [days(group.start, group.end), counted(group.articles, "article")]
    if isinstance(group, Storyline):
        facts = [group.state, facts[0], counted(group.events, "event"), facts[1]]
    elif group.copies:
        facts[1] += f" ({counted(group.copies, 'reprint')})"
    if group.sources:
        facts.append(counted(group.sources, "source"))
    return " · ".join(facts)


def choice_label(group: Event | Storyline, ui: "Interface") -> str:
    """One line in a list to choose from, where titles alone are often alike."""
    return f"{group.id} · {group.title} · {ui.days(group.start, group.end)}"


def digest_heading(digest: "Digest", ui: "Interface") -> str:
    title = ui.say("What is new" if digest.reader else "Digest")
    if not digest.since:
        return title
    period = (days if ui.lang == "en" else ui.days)(digest.since, digest.until)
    return ui.say("{title}, {period}", title=title, period=period)


def digest_facts(digest: "Digest", ui: "Interface") -> str:
    facts = ui.say(
        "{articles} in {groups}",
        articles=ui.count(digest.articles, "article"),
        groups=ui.count(digest.storylines, "storyline"),
    )
    if len(digest.items) < digest.storylines:
        return ui.say("{facts}; the top {n}", facts=facts, n=len(digest.items))
    return facts


def item_facts(item: "DigestItem", ui: "Interface") -> str:
    storyline = item.storyline
    age = "new" if item.new else "since {day}" if storyline.start else "continued"
    age = ui.say(age, day=storyline.start)
    if storyline.state == "revived" and not item.new:
        age = ui.say("revived, {age}", age=age)
    news = ui.say(
        "{articles} in {groups}",
        articles=ui.count(item.articles, "article"),
        groups=ui.count(len(item.events), "event"),
    )
    threads = [
        f"{ui.say('Thread: {title}', title=each.title)} ({each.id})" for each in item.named_threads
    ]
    return " · ".join([storyline.id, age, news, *threads])


def element_lines(elements: Elements) -> list[tuple[str, str]]:
    kinds = {
        "Who": elements.persons,
        "Groups": elements.organizations,
        "Where": elements.locations,
        "Keywords": elements.keywords,
    }
    return [(label, ", ".join(names)) for label, names in kinds.items() if names]


def link_reason(link: "Link") -> str:
    if link.score is None:
        return "placed here by a correction" if link.reason == "placed" else "opened it"
    reason = f"score {link.score:.2f}" + (f", closest to {link.closest}" if link.closest else "")
    shared = ", ".join((*link.shared_names, *link.shared_words))
    return f"{reason}; shares {shared}" if shared else reason


class Footnotes:
    """Numbers the cited articles in the order in which a text first marks them."""

    def __init__(self, references: Iterable[Reference]) -> None:
        self._references = {reference.article: reference for reference in references}
        self._numbers: dict[str | int, int] = {}
        self._listed = 0

    def markers(self, sentence: Sentence) -> str:
        """Such as "[1][2]". Past a few, the rest are only counted."""
        cited = list(dict.fromkeys(citation.article for citation in sentence.citations))
        shown = cited[:_MOST_MARKERS]
        numbers = [self._numbers.setdefault(key, len(self._numbers) + 1) for key in shown]
        more = f"(+{len(cited) - len(shown)})" if len(cited) > len(shown) else ""
        return "".join(f"[{number}]" for number in sorted(numbers)) + more

    def unlisted(self) -> Sequence[tuple[int, Reference]]:
        """The sources marked since the last call."""
        marked = [(number, self._references[key]) for key, number in self._numbers.items()]
        fresh, self._listed = marked[self._listed :], len(marked)
        return fresh
