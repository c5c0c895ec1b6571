"""Which sentences hold which meaningful terms: words, or Chinese characters and their pairs."""

from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, starts_run
from newsloom.extracts.synonyms import merge_synonyms
from newsloom.text.ngrams import Grams


@dataclass(frozen=True, slots=True)
class Terms:
    """A sparse table with one entry for each term of each sentence, in sentence order."""

    sentence: Ints
    term: Ints
    count: Ints
    bounds: Ints
    """Sentence `i` has the entries from `bounds[i]` to `bounds[i + 1]`."""
    width: int
    """Term numbers are below this."""
    sizes: Ints
    """Distinct terms in each sentence."""

    @property
    def height(self) -> int:
        return len(self.bounds) - 1

    def entries(self, index: int) -> slice:
        return slice(self.bounds[index], self.bounds[index + 1])

    def of(self, index: int) -> Ints:
        return self.term[self.entries(index)]

    def total(self, values: Floats | Bools) -> Floats:
        """Each sentence's sum of one value for each entry."""
        return np.bincount(self.sentence, values, self.height).astype(float, copy=False)

    def shared(self, index: int) -> Floats:
        """How many terms each sentence shares with one of them."""
        held = np.zeros(self.width)
        held[self.of(index)] = 1
        return self.total(held.take(self.term))


def index_terms(grams: Grams, *, synonyms: bool = False) -> Terms:
    """A term's number is its word's, or the number of words plus its pair's."""
    word = merge_synonyms(grams)[grams.word] if synonyms else grams.word
    tokens, words = grams.tokens, len(grams.word_first)
    content = grams.content[grams.word]
    left = grams.pair_token
    chinese = tokens.han[left] & tokens.han[left + 1] & (content[left] | content[left + 1])
    width = words + len(grams.pair_first) + 1
    cells = np.concatenate(
        (
            (tokens.sentence * width + word)[content],
            tokens.sentence[left[chinese]] * width + words + grams.pair[chinese],
        )
    )
    cells.sort()
    firsts = np.flatnonzero(starts_run(cells))
    sentence, term = np.divmod(cells[firsts], width)
    bounds = sentence.searchsorted(np.arange(len(grams.lengths) + 1))
    return Terms(sentence, term, np.diff(firsts, append=len(cells)), bounds, width, np.diff(bounds))
