"""Train the default summarizer's network: python training/train_summarizer.py DATA

It learns from the large sets first, then from all sets together. With --folds it also writes one
model for each fold of the small sets, which benchmarks/summaries_quality.py scores on that fold.
"""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from summary_examples import (
    SMALL_SETS,
    Example,
    chinese_events,
    chinese_headlines,
    multi_news,
    read_set,
    shortened,
)

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.pool import Pool
from newsloom.summaries.model.features import SLOT_BITS, Features, extract_features, gram_slots
from newsloom.summaries.model.network import MODEL_FILE, SPREAD, Backend, forward, row_table
from newsloom.text.ngrams import Grams, index_grams
from newsloom.text.sentences import split_sentences

FOLDS = 4
KNOWN_WORDS, KNOWN_PAIRS = 24_000, 60_000
WORD_USES, PAIR_USES = 16, 3
UNITS, POOLED, SENTENCE_UNITS, PAIR_UNITS = 48, 10, 24, 32
WORD_VECTOR, PAIR_VECTOR = 12, 4
BATCH = 16
OPENING_CHARS = 120

Weights = dict[str, torch.Tensor]
TORCH = Backend(
    torch.relu,
    torch.log1p,
    lambda values, index: values.index_select(0, index),
    lambda values, group, size: values.new_zeros(size, values.shape[1]).index_add(0, group, values),
)


class Row(NamedTuple):
    """Each target has two columns: a gram's count in the reference's opening, and in all of it."""

    features: Features
    word_counts: Any
    pair_counts: Any


class Vocabulary(NamedTuple):
    """The slots of the commonest grams, and how many examples hold each."""

    slots: Any
    frequencies: Any


def encode(examples: Iterable[Example]) -> list[Row]:
    rows = []
    for articles, reference, budget in examples:
        pool = Pool(articles, find_candidates(articles, depth=15_000))
        if len(pool.grams.pair) < 10:
            continue
        features = extract_features(pool, budget.tokens(chinese=pool.chinese))
        compact = (a.astype(np.float16 if a.ndim == 2 else np.int32) for a in features)
        counts = reference_counts(pool.grams, reference, pool.chinese)
        rows.append(Row(Features(*compact), *counts))
    return rows


def reference_counts(source: Grams, reference: str, chinese: bool) -> list[Any]:
    sentences = split_sentences(reference) or [""]
    grams = index_grams(sentences)
    starts = np.cumsum([0, *map(len, sentences[:-1])])
    opening = (starts < OPENING_CHARS / (3 if chinese else 1))[grams.tokens.sentence]
    occurrences = ((grams.word, opening), (grams.pair, opening[grams.pair_token]))
    targets = []
    for wanted, held, (gram, early) in zip(
        gram_slots(source), gram_slots(grams), occurrences, strict=True
    ):
        counts = np.zeros((len(wanted), 2), np.int16)
        _, mine, theirs = np.intersect1d(wanted, held, return_indices=True)
        counts[mine] = np.column_stack((np.bincount(gram, early), np.bincount(gram)))[theirs]
        targets.append(counts)
    return targets


def commonest(slots: list[Any], size: int) -> Vocabulary:
    counts = np.bincount(np.concatenate(slots), minlength=1 << SLOT_BITS)
    kept = np.sort(np.argsort(-counts, kind="stable")[:size])
    return Vocabulary(kept.astype(np.int32), counts[kept])


def initial_weights(sample: Features, words: Vocabulary, pairs: Vocabulary) -> Weights:
    layers = {
        "word": (sample.words.shape[1], UNITS),
        "sentence": (sample.sentences.shape[1], SENTENCE_UNITS),
        "sentence_again": (SENTENCE_UNITS, SENTENCE_UNITS),
        "word_again": (UNITS, UNITS),
        "pair": (sample.pairs.shape[1], PAIR_UNITS),
        "word_out": (UNITS, 1 + WORD_USES),
        "pair_out": (PAIR_UNITS, 1 + PAIR_USES),
    }
    links = {
        "word_vector": (WORD_VECTOR, UNITS),
        "word_pooled": (UNITS, POOLED),
        "sentence_words": (POOLED, SENTENCE_UNITS),
        "word_home": (SENTENCE_UNITS, UNITS),
        "word_salience": (SPREAD, UNITS),
        "pair_vector": (PAIR_VECTOR, PAIR_UNITS),
        "pair_left": (UNITS, PAIR_UNITS),
        "pair_right": (UNITS, PAIR_UNITS),
        "pair_home": (SENTENCE_UNITS, PAIR_UNITS),
        "pair_salience": (SPREAD, PAIR_UNITS),
    }
    weights = {
        name: torch.randn(shape) * 0.6 / max(shape[0], 16) ** 0.5
        for name, shape in (layers | links).items()
    }
    for name, (_, units) in layers.items():
        weights[f"{name}_bias"] = torch.full((units,), -3.0 if name.endswith("out") else 0.2)
    for name, known, width in (("word", words, WORD_VECTOR), ("pair", pairs, PAIR_VECTOR)):
        vectors = torch.zeros(len(known.slots) + 1, width)
        vectors[1:, 0] = torch.from_numpy(np.log1p(known.frequencies) / 2 - 0.5)
        weights[f"{name}_vectors"] = vectors
    return weights


def collate(rows: list[Row], word_rows: Any, pair_rows: Any) -> Row:
    """Several examples as one graph of tensors."""
    points_into = {
        **dict.fromkeys(("left", "right", "token_word"), "words"),
        **dict.fromkeys(("word_home", "pair_home"), "sentences"),
        **dict.fromkeys(("token_sentence", "occurrence_sentence"), "sentences"),
        "occurrence_pair": "pairs",
    }
    tables = {"word_slot": word_rows, "pair_slot": pair_rows}
    tensors = []
    for name in Features._fields:
        parts = [getattr(row.features, name) for row in rows]
        if name in points_into:
            sizes = [len(getattr(row.features, points_into[name])) for row in rows]
            parts = [a + b for a, b in zip(parts, np.cumsum([0, *sizes[:-1]]), strict=True)]
        joined = np.concatenate(parts)
        tensor = torch.from_numpy(tables[name][joined] if name in tables else joined)
        tensors.append(tensor.float() if tensor.ndim == 2 else tensor.long())
    _, word_counts, pair_counts = zip(*rows, strict=True)
    return Row(
        Features(*tensors),
        torch.from_numpy(np.concatenate(word_counts)),
        torch.from_numpy(np.concatenate(pair_counts)),
    )


def loss_of(weights: Weights, batch: Row) -> torch.Tensor:
    total = torch.zeros(())
    for odds, counts in zip(forward(weights, batch.features, TORCH), batch[1:], strict=True):
        uses = counts[:, 1:] > torch.arange(odds.shape[1] - 1)
        targets = torch.cat((counts[:, :1] > 0, uses), dim=1).float()
        total += torch.nn.functional.binary_cross_entropy_with_logits(
            odds, targets, reduction="sum"
        )
    return total / (100 * BATCH)


def fit(
    start: Weights,
    rows: list[Row],
    known: tuple[Vocabulary, Vocabulary],
    *,
    epochs: int,
    rate: float,
) -> Weights:
    weights = {name: value.detach().clone().requires_grad_() for name, value in start.items()}
    tables = [row_table(vocabulary.slots) for vocabulary in known]
    rng = random.Random(0)
    order = [row for _ in range(epochs) for row in rng.sample(rows, len(rows))]
    steps = range(0, len(order), BATCH)
    optimizer = torch.optim.AdamW(weights.values(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, len(steps), pct_start=0.08)
    for step in steps:
        optimizer.zero_grad()
        loss_of(weights, collate(order[step : step + BATCH], *tables)).backward()
        optimizer.step()
        schedule.step()
    return weights


def save(weights: Weights, known: tuple[Vocabulary, Vocabulary], path: Path) -> None:
    arrays = {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()}
    np.savez(path, word_slots=known[0].slots, pair_slots=known[1].slots, **arrays)


def large_rows(data: Path) -> list[Row]:
    rng = random.Random(0)
    return [
        *encode(multi_news(data, rng)),
        *encode(chinese_headlines(data, rng)),
        *encode(chinese_events(data, rng)),
    ]


def small_rows(data: Path) -> list[list[Row]]:
    """The small sets by fold. The raw clusters, being few and long, come at several budgets."""
    rng = random.Random(0)
    folds: list[list[Row]] = [[] for _ in range(FOLDS)]
    for name, budget in SMALL_SETS.items():
        for index, example in enumerate(read_set(data, name, budget)):
            examples = [example]
            if name == "multi_news_raw":
                examples += [example._replace(articles=example.articles[::-1])]
                examples += [shortened(example, rng)]
            folds[index % FOLDS] += encode(examples)
    return folds


def pretrain(large: list[Row]) -> tuple[Weights, tuple[Vocabulary, Vocabulary]]:
    known = (
        commonest([row.features.word_slot for row in large], KNOWN_WORDS),
        commonest([row.features.pair_slot for row in large], KNOWN_PAIRS),
    )
    start = initial_weights(large[0].features, *known)
    return fit(start, large, known, epochs=3, rate=5e-3), known


def adapt(
    weights: Weights, known: tuple[Vocabulary, Vocabulary], large: list[Row], small: list[Row]
) -> Weights:
    rows = 2 * small + random.Random(1).sample(large, 2 * len(small))
    return fit(weights, rows, known, epochs=1, rate=2e-3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds summaries/ and streams/")
    parser.add_argument("--output", type=Path, default=MODEL_FILE)
    parser.add_argument("--folds", type=Path, help="a folder for the cross-fitted models")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    large, folds = large_rows(arguments.data), small_rows(arguments.data)
    weights, known = pretrain(large)
    paths = {None: arguments.output}
    if arguments.folds:
        arguments.folds.mkdir(parents=True, exist_ok=True)
        paths |= {fold: arguments.folds / f"{fold}.npz" for fold in range(FOLDS)}
    for held_out, path in paths.items():
        small = [row for fold, rows in enumerate(folds) if fold != held_out for row in rows]
        save(adapt(weights, known, large, small), known, path)
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
