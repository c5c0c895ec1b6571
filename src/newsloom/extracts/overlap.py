"""The expected overlap of a growing summary with a reference, as ROUGE-N counts it."""

import numpy as np

from newsloom.arrays import Floats, Ints, starts_run


class Overlap:
    """`chances[g, k]` is the chance that the reference holds gram `g` more than `k` times.

    `gram` and `sentence` list each occurrence. The last column serves for all later uses.
    """

    def __init__(self, gram: Ints, sentence: Ints, chances: Floats, sentences: int) -> None:
        cells = np.sort(sentence * len(chances) + gram)
        places = np.arange(len(cells))
        self._earlier = places - np.maximum.accumulate(places * starts_run(cells))
        self._sentence, self._gram = np.divmod(cells, len(chances))
        self._bounds = self._sentence.searchsorted(np.arange(sentences + 1))
        self._chances, self._last = chances.ravel(), chances.shape[1] - 1
        self._row = self._gram * chances.shape[1]
        self._used = np.zeros(len(chances), np.intp)
        self._gains: Floats | None = None
        self.sizes = np.diff(self._bounds)
        self.matched = 0.0
        self.length = 0

    def gains(self) -> Floats:
        """The matches that each sentence would add."""
        if self._gains is None:
            use = np.minimum(self._used.take(self._gram) + self._earlier, self._last)
            chances = self._chances.take(self._row + use)
            self._gains = np.bincount(self._sentence, chances, len(self.sizes)).astype(float)
        return self._gains

    def f1_with_each(self, reference_length: float) -> Floats:
        lengths = np.maximum(self.length + self.sizes + reference_length, 1)
        scores: Floats = 2 * (self.matched + self.gains()) / lengths
        return scores

    def add(self, index: int) -> None:
        self.matched += self.gains()[index]
        self.length += self.sizes[index]
        np.add.at(self._used, self._gram[self._bounds[index] : self._bounds[index + 1]], 1)
        self._gains = None
