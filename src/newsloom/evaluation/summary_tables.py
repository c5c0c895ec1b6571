"""The table that summarization papers print: ROUGE for each system on one corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np

from newsloom import methods
from newsloom.evaluation.corpora import Example
from newsloom.metrics.pair_scores import Scores
from newsloom.metrics.scoring import RougeScores, Text
from newsloom.metrics.significance import bootstrap_interval, paired_test
from newsloom.models import Summary
from newsloom.neural.presets import SUMMARIZERS
from newsloom.text.tokens import count_words
from newsloom.workers import map_in_order


@dataclass(frozen=True, slots=True)
class Cell:
    """Mean scores, F1's 95% interval, and the paired test of F1 against the first system."""

    precision: float
    recall: float
    f1: float
    f1_low: float
    f1_high: float
    difference: float | None = None
    p_value: float | None = None


@dataclass(frozen=True, slots=True)
class Row:
    system: str
    group: str
    """Either "all" or a CNewSum group such as A0D1: Adequacy 0, Deducibility 1."""
    examples: int
    words: float
    """The summaries' mean length, in which a Chinese character counts as a word."""
    scores: Mapping[str, Cell]


def run_method(
    method: str,
    examples: Sequence[Example],
    *,
    words: int | None = None,
    chars: int | None = None,
    model: str | None = None,
    workers: int | None = None,
) -> Iterator[list[str]]:
    """Each example's summary as a list of sentences."""
    summarize = partial(methods.summarize, words=words, chars=chars, method=method)
    if methods.takes_model(method):  # So that baselines can share a table with a trained model.
        summarize = partial(summarize, model=model)
    if method in SUMMARIZERS:  # Checking would put the sources' sentences in the model's place.
        summarize = partial(summarize, checked=False)
    return map_in_order(partial(_summarize, summarize), examples, workers=workers, chunk_size=32)


def tabulate(
    examples: Sequence[Example],
    summaries: Mapping[str, Sequence[Text]],
    scores: Mapping[str, RougeScores],
    *,
    seed: int = 0,
) -> list[Row]:
    """A row for each system, then the same for each labelled group. The first is the baseline."""
    baseline = next(iter(scores.values()))
    rows = []
    for group, members in _groups(examples).items():
        for system, result in scores.items():
            cells = {
                metric: _cell(
                    values[members],
                    None if result is baseline else baseline.per_summary[metric][members],
                    seed,
                )
                for metric, values in result.per_summary.items()
            }
            words = fmean(_length(summaries[system][index]) for index in members)
            rows.append(Row(system, group, len(members), words, cells))
    return rows


def reference_words(examples: Sequence[Example]) -> float:
    """The mean length of the references."""
    return fmean(count_words(text) for example in examples for text in example.references)


def _summarize(summarize: partial[Summary], example: Example) -> list[str]:
    if summarize.keywords["method"] == "oracle":  # No other method may see the references.
        summarize = partial(summarize, references=example.references)
    summary = summarize(example.documents)
    return [sentence.text for sentence in summary.sentences] or [summary.text]


def _groups(examples: Sequence[Example]) -> dict[str, list[int]]:
    labelled: dict[str, list[int]] = {}
    for index, example in enumerate(examples):
        labels = {"A": example.adequacy, "D": example.deducibility}
        if name := "".join(f"{key}{value}" for key, value in labels.items() if value is not None):
            labelled.setdefault(name, []).append(index)
    return {"all": list(range(len(examples))), **dict(sorted(labelled.items(), reverse=True))}


def _cell(scores: Scores, baseline: Scores | None, seed: int) -> Cell:
    precision, recall, f1 = np.mean(scores, axis=0).tolist()
    interval = bootstrap_interval(scores[:, 2], seed=seed)
    if baseline is None:
        return Cell(precision, recall, f1, interval.low, interval.high)
    test = paired_test(scores[:, 2], baseline[:, 2], seed=seed)
    return Cell(precision, recall, f1, interval.low, interval.high, test.difference, test.p_value)


def _length(summary: Text) -> int:
    return count_words(summary if isinstance(summary, str) else " ".join(summary))
