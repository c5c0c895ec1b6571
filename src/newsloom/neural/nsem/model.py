"""One period at a time: learn the words, train, assign, check Coverage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsloom.neural.nsem import network
from newsloom.neural.nsem.coverage import Hashes, coverage, key_elements
from newsloom.neural.nsem.documents import GROUPS, Document, tokens_of
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.words import Floats, Lexicon, Weighted, unit


@dataclass(frozen=True, slots=True)
class Slots:
    """What one period hands to the next, beside the words. The arrays change in place."""

    layers: Floats
    """The body layer and the title layer."""
    past: Hashes
    """For each slot and each of its storylines, the key elements of its last periods."""
    storylines: NDArray[np.int64]
    """Each slot's storylines, the current one first; 0 where the caller has yet to name one."""

    @classmethod
    def untrained(cls, settings: NsemSettings) -> "Slots":
        shape = (2, settings.slots, GROUPS * settings.dimensions + 1)
        layers = unit(np.random.default_rng(settings.seed).standard_normal(shape, np.float32))
        storylines = np.zeros((settings.slots, settings.slot_storylines), np.int64)
        remembered = (settings.coverage_periods, GROUPS * settings.coverage_elements)
        return cls(layers, np.zeros((*storylines.shape, *remembered), np.uint32), storylines)


@dataclass(frozen=True, slots=True)
class Choice:
    """An article's most probable slot."""

    slot: int
    chance: float


def learn_period(
    documents: Sequence[Document],
    replayed: Sequence[Document],
    *,
    slots: Slots,
    lexicon: Lexicon,
    settings: NsemSettings,
    chance: np.random.Generator,
) -> list[Choice]:
    """Train on the period's documents, and say where each belongs."""
    if not documents:
        return []
    count, every = len(documents), [*documents, *replayed]
    lexicon.load(text for document in every for text in (document.body, document.title))
    lexicon.count([document.body for document in documents])
    bodies = [lexicon.weigh(document.body) for document in every]
    titles = [lexicon.weigh(document.title) for document in every]
    lexicon.train(bodies, chance)
    body_inputs, title_inputs = np.split(lexicon.embed([*bodies, *titles]), 2)

    previous = network.log_chances(slots.layers[0], body_inputs, settings)
    # The previous model has never seen today's new affairs, and would push them into old slots.
    guided = np.arange(len(every)) >= (0 if settings.guide_new else count)
    examples = network.Examples(
        body_inputs, title_inputs, _unrelated(bodies, titles), previous, guided
    )
    network.train(slots.layers, examples, settings, chance)

    found = network.log_chances(slots.layers[0], body_inputs[:count], settings)
    chosen = found.argmax(1)
    for slot in np.unique(chosen).tolist():
        members = [bodies[at] for at in np.flatnonzero(chosen == slot)]
        _check_coverage(slots, slot, members, settings)
    return list(map(Choice, chosen.tolist(), np.exp(found.max(1)).tolist()))


def _unrelated(bodies: Sequence[Weighted], titles: Sequence[Weighted]) -> NDArray[np.bool_]:
    """For each article and each title, whether the two share no element."""
    title_sets = [set(tokens_of(title)) for title in titles]
    articles = (
        own.union(*body) if own else own for body, own in zip(bodies, title_sets, strict=True)
    )
    return np.array([[bool(a and b) and a.isdisjoint(b) for b in title_sets] for a in articles])


def _check_coverage(
    slots: Slots, slot: int, bodies: Sequence[Weighted], settings: NsemSettings
) -> None:
    """Bring to the front the slot's storyline that these bodies continue, or else a new one."""
    elements = key_elements(bodies, settings.coverage_elements)
    pasts, storylines = slots.past[slot], slots.storylines[slot]
    shared = [coverage(elements, past) for past in pasts]
    chosen = int(np.argmax(shared))
    if shared[chosen] < settings.coverage:
        chosen = len(storylines) - 1
        pasts[chosen] = storylines[chosen] = 0
    for column in (pasts, storylines):
        column[: chosen + 1] = np.roll(column[: chosen + 1], 1, axis=0)
    pasts[0] = np.roll(pasts[0], 1, axis=0)
    pasts[0, 0] = elements
