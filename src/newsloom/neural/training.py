"""Train a summarizer on pairs of articles and a reference summary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from statistics import median_high

import numpy as np

from newsloom.models import Article
from newsloom.neural import building, checkpoints, runs
from newsloom.neural.settings import FEWEST_TOKENS, Settings
from newsloom.neural.sources import Pair
from newsloom.neural.trainer import Run, Status, fit
from newsloom.neural.vocabulary import commonest_words, split_tokens
from newsloom.text.sentences import split_sentences

Examples = Iterable[tuple[Sequence[Article], str]]

_REFERENCES_MEASURED = 2000
_LONGEST_QUANTILE = 0.99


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
    network = building.build(description, run.folder, trained=resumed)
    vocabulary, measured = network.vocabulary, learned[:_REFERENCES_MEASURED]
    network.start_from_references(
        [vocabulary.encode(vocabulary.split(pair.reference), {}) for pair in measured]
    )
    return fit(network, learned, held, run)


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
    references = [pair.reference for pair in pairs[:_REFERENCES_MEASURED]]
    picks = settings.picks or median_high(len(split_sentences(each)) or 1 for each in references)
    lengths = [len(split_tokens(each)) for each in references]
    # A long search stops as early as it may, so the floor is what sets a summary's length.
    shares = settings.shorter_share, _LONGEST_QUANTILE
    usual, longest = np.quantile(lengths, shares).astype(int).tolist()
    # One step more than the longest, for the end token.
    longest = settings.longest or max(settings.shortest, min(longest + 1, settings.target_tokens))
    shortest = min(settings.shortest or usual, longest)
    return replace(settings, shortest=shortest, longest=longest, picks=picks)
