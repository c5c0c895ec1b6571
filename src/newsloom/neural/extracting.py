"""An extractor's scores as picks under a budget."""

import numpy as np

from newsloom.neural.networks.base import Extractor
from newsloom.summaries.request import Pick, Request
from newsloom.text.tokens import words


def extract(network: Extractor, request: Request, *, most: int | None) -> list[Pick]:
    """Take the best sentence that fits and repeats no phrase, `most` times or while one is left."""
    eligible = np.flatnonzero(request.eligible)
    source = network.read([request.pool.candidates[at] for at in eligible])
    in_pool: list[int] = eligible[[sentence.origin for sentence in source.sentences]].tolist()
    phrases = [_phrases(each.text, network.settings.blocked_ngram) for each in source.sentences]
    costs, room = request.costs[in_pool], request.room
    chances_after = network.scorer(source)
    chosen: list[int] = []
    picks, still_open = [], list(range(len(in_pool)))
    while len(chosen) != most and (still_open := [at for at in still_open if costs[at] <= room]):
        chances = chances_after(chosen).tolist()
        best = max(still_open, key=chances.__getitem__)
        chosen.append(best)
        picks.append(
            Pick(in_pool[best], f"pick {len(chosen)}, with a chance of {chances[best]:.2f}")
        )
        room -= costs[best]
        # A sentence's phrases include its whole self, so this also closes it and its copies.
        still_open = [at for at in still_open if phrases[at].isdisjoint(phrases[best])]
    return sorted(picks)


def _phrases(text: str, size: int) -> set[tuple[str, ...]]:
    own = words(text)
    return {tuple(own), *zip(*(own[shift:] for shift in range(size)), strict=False)}
