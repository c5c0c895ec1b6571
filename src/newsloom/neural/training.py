"""Train a summarizer on pairs of articles and a reference summary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from newsloom.models import Article
from newsloom.neural import building, checkpoints, runs
from newsloom.neural.settings import FEWEST_TOKENS, Settings
from newsloom.neural.sources import Pair
from newsloom.neural.trainer import Run, Status, fit
from newsloom.neural.vocabulary import commonest_words, split_tokens

Examples = Iterable[tuple[Sequence[Article], str]]

_REFERENCES_MEASURED = 2000
# A search stops as early as it may, so the floor is what sets a summary's length.
_LENGTH_PERCENTILES = (35, 99)


def train_summarizer(
    method: str, training: Examples, validation: Examples | None, settings: Settings, run: Run
) -> Status:
    """Examples without words in both their articles and their reference are left out."""
    most = settings.validation_examples
    given = None if validation is None else list(islice(_usable(validation), most))
    learned, held = runs.split(list(_usable(training)), given, most, run.seed)
    settings = _with_lengths(settings, learned)

    def words() -> list[str]:
        fresh = method not in building.PRETRAINED
        return commonest_words(_texts(learned), settings.vocabulary) if fresh else []

    description = runs.begin(method, settings, _texts(chain(learned, held)), words, run)
    resumed = (run.folder / checkpoints.TRAINING).exists()
    return fit(building.build(description, run.folder, trained=resumed), learned, held, run)


def _usable(examples: Examples) -> Iterator[Pair]:
    for articles, reference in examples:
        if reference.strip() and any(map(str.isalnum, _openings(articles))):
            yield Pair(articles, reference)


def _openings(articles: Sequence[Article]) -> str:
    return "".join(article.title + article.text[:FEWEST_TOKENS] for article in articles)


def _texts(pairs: Iterable[Pair]) -> Iterator[str]:
    for articles, reference in pairs:
        yield from (article.text or article.title for article in articles)
        yield reference


def _with_lengths(settings: Settings, pairs: Sequence[Pair]) -> Settings:
    lengths = [len(split_tokens(pair.reference)) for pair in pairs[:_REFERENCES_MEASURED]]
    usual, longest = np.percentile(lengths, _LENGTH_PERCENTILES).astype(int).tolist()
    # One step more than the longest, for the end token.
    longest = settings.longest or max(settings.shortest, min(longest + 1, settings.target_tokens))
    return replace(settings, shortest=min(settings.shortest or usual, longest), longest=longest)
