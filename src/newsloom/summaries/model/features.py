"""What the network sees of each word, word pair and sentence."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Floats, Ints, Keys, starts_run
from newsloom.extracts.pool import Pool
from newsloom.text.ngrams import Grams

SLOT_BITS = 22
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
# The training sets have few reports of each event, so more are counted as if they were this many.
_MOST_VOICES = 6
_LEAD_RANKS = 3


class Features(NamedTuple):
    """NumPy arrays, or tensors in training. A gram is a word or, after all the words, a pair."""

    words: Any
    pairs: Any
    sentences: Any
    word_slot: Any
    """Each word's hash, by which its learned vector is found."""
    pair_slot: Any
    left: Any
    """Each pair's first word."""
    right: Any
    word_home: Any
    """The sentence in which each word first occurs."""
    pair_home: Any
    token_word: Any
    token_sentence: Any
    occurrence_pair: Any
    occurrence_sentence: Any
    weight: Any
    """One column: how much each sentence counts."""
    token_share: Any
    """One column: the reciprocal of each sentence's length."""


def extract_features(pool: Pool, budget_tokens: float) -> Features:
    grams, tokens = pool.grams, pool.grams.tokens
    size, left = len(grams.word_first), grams.pair_first
    voices = int(np.count_nonzero(starts_run(pool.position) & (pool.weight == 1)))
    weight = pool.weight * min(1, _MOST_VOICES / voices)
    voices = min(voices, _MOST_VOICES)
    pair_sentence = tokens.sentence[grams.pair_token]
    counts = _counts(
        pool,
        weight,
        np.concatenate((grams.word, grams.pair + size)),
        np.concatenate((tokens.sentence, pair_sentence)),
    )
    length = weight @ grams.lengths
    places = _places(pool)
    job = np.array(
        [
            np.log(np.clip(budget_tokens, 15, 400)) - 5,
            np.log(np.clip(length, 50, 10_000)) - 6.5,
            np.log(voices),
            not pool.body.all(),
            np.count_nonzero(tokens.han) / len(tokens.han),
            min(1, 6 * np.count_nonzero(tokens.capital) / len(tokens.han)),
        ]
    )
    shared = np.empty((len(job) + len(counts) + 3, counts.shape[1]), np.float32)
    shared[: len(job)] = job[:, None]
    shared[len(job) : -3] = np.log1p(counts)
    shared[-3:] = counts[1:4] / voices
    word_slot, pair_slot = gram_slots(grams)
    return Features(
        _table(shared[:, :size], *_word_columns(grams, places)),
        _table(shared[:, size:], *_pair_columns(grams, places, counts[0])),
        _table(np.repeat(job[:, None], len(pool), 1), *_sentence_columns(pool, places, counts)),
        word_slot >> (64 - SLOT_BITS),
        pair_slot >> (64 - SLOT_BITS),
        grams.word[left],
        grams.word[left + 1],
        tokens.sentence[grams.word_first],
        tokens.sentence[left],
        grams.word,
        tokens.sentence,
        grams.pair,
        pair_sentence,
        weight.astype(np.float32)[:, None],
        1 / np.maximum(grams.lengths, 1, dtype=np.float32)[:, None],
    )


def gram_slots(grams: Grams) -> tuple[Keys, Keys]:
    """A 64-bit hash of each word and each pair, the same in every text."""
    keys = grams.tokens.key[grams.word_first]
    words = (keys ^ (keys >> 29)) * _MIXERS[0]
    left, right = words[grams.word[grams.pair_first]], words[grams.word[grams.pair_first + 1]]
    return words, (left + (right >> 23)) * _MIXERS[1]


class _Places(NamedTuple):
    """Where each token stands."""

    in_article: Ints
    in_sentence: Ints
    quoted: Bools
    opens_clause: Bools
    clause_length: Ints


def _places(pool: Pool) -> _Places:
    tokens, lengths = pool.grams.tokens, pool.grams.lengths
    steps, firsts = np.arange(len(tokens.key)), lengths.cumsum() - lengths
    opens_field = starts_run(2 * pool.position + (pool.rank >= 0))
    codes = tokens.codes
    marks = np.flatnonzero(_is_quotation_mark(codes))
    quotes = np.bincount(tokens.start.searchsorted(marks), minlength=len(steps)).cumsum()
    in_sentence = steps - firsts.repeat(lengths)
    opens_clause = in_sentence == 0
    opens_clause[1:] |= tokens.start[1:] - tokens.end[:-1] + tokens.han[1:] > 1
    clause = opens_clause.cumsum()
    # A mark before a sentence's first token may also be the one that ends the previous sentence.
    opened = _is_quotation_mark(codes[tokens.start.take(firsts, mode="clip") - 1])
    before = quotes.take(firsts, mode="clip") - opened
    return _Places(
        steps - np.maximum.accumulate(firsts * opens_field).repeat(lengths),
        in_sentence,
        (quotes[: len(steps)] - before.repeat(lengths)) & 1 == 1,
        opens_clause,
        np.bincount(clause)[clause],
    )


def _is_quotation_mark(codes: NDArray[np.uint32]) -> Bools:
    found: Bools = (codes == ord('"')) | (codes == ord("“")) | (codes == ord("”"))
    return found


def _ranks(pool: Pool) -> Ints:
    """A headline with no text under it is its article's lead."""
    return np.where(pool.body, np.maximum(pool.rank, 0), -1)


def _counts(pool: Pool, weight: Floats, gram: Ints, sentence: Ints) -> Floats:
    """For each gram: occurrences, then articles, headlines and leads that hold it, and so on."""
    bits = len(pool).bit_length()
    cells = np.sort((gram << bits | sentence).astype(np.min_scalar_type(gram.max() + 1 << bits)))
    gram, sentence = (cells >> bits).astype(np.intp), (cells & (1 << bits) - 1).astype(np.intp)
    rank, size = _ranks(pool), gram[-1] + 1
    in_title = rank[sentence] < 0
    first = starts_run(gram) | starts_run(pool.position[sentence])
    first_in_text = (first | starts_run(in_title)) & ~in_title
    lead_gram, lead = gram[first_in_text], sentence[first_in_text]
    early = weight / (1 + np.maximum(rank, 0))
    return np.array(
        [
            np.bincount(gram, weight[sentence], size),
            np.bincount(gram[first], weight[sentence[first]], size),
            np.bincount(gram[in_title], weight[sentence[in_title]], size),
            np.bincount(lead_gram, early[lead], size),
            np.bincount(lead_gram, (weight * (rank < _LEAD_RANKS))[lead], size),
            np.bincount(gram, np.sqrt(early * weight)[sentence], size),
        ]
    )


def _word_columns(grams: Grams, places: _Places) -> list[Any]:
    tokens, first = grams.tokens, grams.word_first
    count = np.bincount(grams.word)
    lead_byte = tokens.key[first] & 0xFF
    return [
        np.bincount(grams.word, places.quoted) / count,
        np.bincount(grams.word, tokens.capital & (places.in_sentence > 0)) / count,
        (lead_byte >= ord("0")) & (lead_byte <= ord("9")),
        np.log(tokens.end[first] - tokens.start[first]),
        grams.content,
        *_place_columns(places, first),
    ]


def _pair_columns(grams: Grams, places: _Places, count: Floats) -> list[Any]:
    first, own = grams.pair_first, count[len(grams.word_first) :]
    return [
        own / count[grams.word[first]],
        own / count[grams.word[first + 1]],
        places.quoted[first],
        places.opens_clause[first + 1],
        *_place_columns(places, first),
    ]


def _place_columns(places: _Places, first: Ints) -> list[Any]:
    logs = np.log1p(
        [places.in_article[first], places.in_sentence[first], places.clause_length[first]],
        dtype=np.float32,
    )
    return [*(logs / 2 - 1.5), places.opens_clause[first]]


def _sentence_columns(pool: Pool, places: _Places, counts: Floats) -> list[Any]:
    grams, terms, rank, position = pool.grams, pool.terms, _ranks(pool), pool.position
    spread = terms.total(np.log1p(np.maximum(counts[1] - 1, 0))[terms.term])
    article_sentences = np.bincount(position)[position]
    article_spread = np.bincount(position, spread) / (np.bincount(position, terms.sizes) + 1)
    return [
        np.log1p(grams.lengths) - 3,
        np.log(rank + 2) - 2,
        rank < 0,
        rank == 0,
        rank / article_sentences,
        np.log(np.minimum(article_sentences, 200)) - 3,
        position == position[0],
        np.bincount(grams.tokens.sentence, places.quoted, len(pool)) / (grams.lengths + 1),
        np.array([text[-1] in '.。"”' for text in pool.texts]),
        3 * spread / (terms.sizes + 1),
        3 * article_spread[position],
        article_spread[position] / (article_spread.max() + 1e-6),
    ]


def _table(block: Floats, *columns: Any) -> NDArray[np.float32]:
    table = np.empty((len(block) + len(columns), block.shape[1]), np.float32)
    table[: len(block)] = block
    for row, column in enumerate(columns, len(block)):
        table[row] = column
    return table.T
