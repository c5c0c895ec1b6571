"""A large storyline for a terminal: its threads in place of its hundreds of events."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from newsloom.grouping.threads.thread import Thread, main_events
from newsloom.models import Event, Storyline
from newsloom.render import wording
from newsloom.render.listings import group_view
from newsloom.render.terminal import Prose, labelled


def threads_view(
    storyline: Storyline, threads: Sequence[Thread], events: Sequence[Event]
) -> Iterator[RenderableType]:
    yield from group_view(storyline, (), ())
    yield labelled((thread.id, _thread(thread, events)) for thread in threads)
    others = len(events) - sum(thread.events for thread in threads)
    apart = f"In no thread: {wording.counted(others, 'event')}. " if others else ""
    hint = f"`show {threads[0].id}` lists a thread's events; `show {storyline.id} --events` all."
    yield Prose((apart + hint, "dim"))


def _thread(thread: Thread, events: Sequence[Event]) -> RenderableType:
    return Group(
        Prose((thread.title, "bold")),
        Prose((wording.group_facts(thread), "dim")),
        *(
            Prose((f"{event.id} {event.start or 'undated'} ", "dim"), event.title)
            for event in main_events(thread, events)
        ),
        "",
    )
