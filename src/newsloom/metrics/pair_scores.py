"""Precision, recall and F1 for each candidate, in batches spread over threads."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from newsloom.metrics.matching import (
    Counts,
    match_grams,
    match_sentences,
    match_subsequence,
    match_words,
)
from newsloom.metrics.tokenizer import Offsets, Tokenizer, Tokens
from newsloom.text.sentences import sentence_spans

Scores = NDArray[np.float64]
Example = Sequence[str]
"""A candidate, then its references."""

# Small enough for a batch's arrays to stay near the processor's cache.
_BATCH_CHARACTERS = 400_000
_MOST_THREADS = 8
_GAPS = {"rouge2": (1, 1), "rougeSU4": (0, 5)}
_LINE_BREAK = re.compile("\n")


def score_examples(
    examples: Sequence[Example], metrics: Sequence[str], *, stem: bool, tokenizer: str, best: bool
) -> Scores:
    """An array indexed by metric, by example, and by precision, recall and F1."""
    score = partial(
        _score_batch, metrics=metrics, tokenize=Tokenizer(tokenizer, stem=stem), best=best
    )
    # The kernels release the interpreter's lock, so threads do what processes would cost more for.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return np.concatenate(list(pool.map(score, _batches(examples))), axis=1)


def _batches(examples: Sequence[Example]) -> Iterator[Sequence[Example]]:
    start = size = 0
    for end, example in enumerate(examples, 1):
        size += sum(map(len, example))
        if size >= _BATCH_CHARACTERS or end == len(examples):
            yield examples[start:end]
            start, size = end, 0


def _score_batch(
    examples: Sequence[Example], *, metrics: Sequence[str], tokenize: Tokenizer, best: bool
) -> Scores:
    texts = list(chain.from_iterable(examples))
    tokens = tokenize(texts)
    sizes = np.array([len(example) - 1 for example in examples])
    owners = np.repeat(np.arange(len(examples)), sizes)
    first_pairs = np.cumsum(sizes) - sizes
    pairs = np.column_stack([first_pairs[owners] + owners, np.arange(len(owners)) + owners + 1])
    results = []
    for metric in metrics:
        counts = _count(metric, texts, tokens, pairs)
        if best:
            scores = _ratios(counts)
            results.append(scores[np.lexsort((-scores[:, 2], owners))[first_pairs]])
        else:
            results.append(_ratios(np.add.reduceat(counts, first_pairs)))
    return np.stack(results)


def _count(metric: str, texts: list[str], tokens: Tokens, pairs: Offsets) -> Counts:
    if metric == "rougeLsum":
        starts = [_sentence_starts(text) for text in texts]
        sizes = list(map(len, starts))
        offsets = np.repeat(tokens.text_starts[:-1], sizes) + list(chain.from_iterable(starts))
        bounds = tokens.bounds(np.append(offsets, tokens.text_starts[-1]))
        firsts = np.cumsum([0, *sizes])
        return match_sentences(tokens.ids, bounds, firsts, pairs, tokens.vocabulary_size)
    bounds = tokens.bounds(tokens.text_starts)
    if metric == "rouge1":
        return match_words(tokens.ids, bounds, pairs, tokens.vocabulary_size)
    if metric == "rougeL":
        return match_subsequence(tokens.ids, bounds, pairs, tokens.vocabulary_size)
    return match_grams(tokens.ids, bounds, pairs, *_GAPS[metric])


def _sentence_starts(text: str) -> list[int]:
    """A text with line breaks is taken as already split, as every other scorer takes it."""
    if "\n" in text:
        return [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
    return [0, *(start for start, _ in sentence_spans(text)[1:])]


def _ratios(counts: Counts) -> Scores:
    hits, candidate, reference = counts.T
    totals = np.column_stack([candidate, reference, (candidate + reference) / 2])
    scores: Scores = hits[:, None] / np.maximum(totals, 1)
    return scores
