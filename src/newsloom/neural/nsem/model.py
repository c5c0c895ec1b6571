"""One period at a time: learn the words, prepare the slots, train, assign, check Coverage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsloom.neural.nsem import network
from newsloom.neural.nsem.coverage import Hashes, coverage, key_elements
from newsloom.neural.nsem.documents import GROUPS, Document, tokens_of
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.words import Floats, Lexicon, Weighted, unit

# While word2vec has read few articles, only shared words make two alike and cosines are lower.
_NOVELTY_SHARES = ((0, 500), (0.55, 1))


@dataclass(frozen=True, slots=True)
class Slots:
    """What one period hands to the next, beside the words. The arrays change in place."""

    layers: Floats
    """The body layer and the title layer."""
    past: Hashes
    """Each slot's key elements in its last periods, newest first."""
    used: NDArray[np.int64]
    """The higher, the more recently each slot got an article."""
    storylines: NDArray[np.int64]
    """The storyline that each slot holds; 0 where the caller has yet to name one."""

    @classmethod
    def untrained(cls, settings: NsemSettings) -> "Slots":
        shape = (2, settings.slots, GROUPS * settings.dimensions + 1)
        layers = unit(np.random.default_rng(settings.seed).standard_normal(shape, np.float32))
        remembered = (settings.coverage_periods, GROUPS * settings.coverage_elements)
        past = np.zeros((settings.slots, *remembered), np.uint32)
        return cls(layers, past, *np.zeros((2, settings.slots), np.int64))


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
    """Train on the period's documents, at most one for each slot, and say where each belongs."""
    if not documents:
        return []
    count, every = len(documents), [*documents, *replayed]
    lexicon.load(text for document in every for text in (document.body, document.title))
    lexicon.count([document.body for document in documents])
    bodies = [lexicon.weigh(document.body) for document in every]
    titles = [lexicon.weigh(document.title) for document in every]
    lexicon.train(bodies, chance)
    body_inputs, title_inputs = np.split(lexicon.embed([*bodies, *titles]), 2)

    novelty = settings.novelty * float(np.interp(lexicon.articles, *_NOVELTY_SHARES))
    guide = _prepare_slots(slots, body_inputs[:count], novelty, settings.follow)
    previous = network.log_chances(guide, body_inputs, settings)
    examples = network.Examples(body_inputs, title_inputs, _unrelated(titles), previous)
    network.train(slots.layers, examples, settings, chance)

    found = network.log_chances(slots.layers[0], body_inputs[:count], settings)
    chosen = found.argmax(1)
    for slot in np.unique(chosen).tolist():
        members = [bodies[at] for at in np.flatnonzero(chosen == slot)]
        _check_coverage(slots, slot, members, settings)
    return list(map(Choice, chosen.tolist(), np.exp(found.max(1)).tolist()))


def _prepare_slots(slots: Slots, bodies: Floats, novelty: float, follow: float) -> Floats:
    """One pass of k-means. Returns the previous body layer, with the slots that the pass opened.

    Without those, the loss against the previous period would push each new affair into an old slot.
    """
    guide: Floats = slots.layers[0].copy()
    weights = slots.layers[..., :-1]
    for body in bodies:
        cosines = np.einsum("sd,d->s", weights[0], body)
        slot = int(cosines.argmax())
        if novelty and cosines[slot] < novelty:
            slot = int(slots.used.argmin())
            guide[slot] = slots.layers[:, slot] = np.append(body, 0)
            _end_storyline(slots, slot)
        else:
            weights[:, slot] = unit(weights[:, slot] + follow * (body - weights[:, slot]))
        slots.used[slot] = slots.used.max() + 1
    return guide


def _unrelated(titles: Sequence[Weighted]) -> NDArray[np.bool_]:
    sets = [set(tokens_of(title)) for title in titles]
    return np.array([[bool(a and b) and a.isdisjoint(b) for b in sets] for a in sets])


def _check_coverage(
    slots: Slots, slot: int, bodies: Sequence[Weighted], settings: NsemSettings
) -> None:
    elements, past = key_elements(bodies, settings.coverage_elements), slots.past[slot]
    if coverage(elements, past) < settings.coverage:
        _end_storyline(slots, slot)
    past[1:] = past[:-1]
    past[0] = elements


def _end_storyline(slots: Slots, slot: int) -> None:
    slots.past[slot] = slots.storylines[slot] = 0
