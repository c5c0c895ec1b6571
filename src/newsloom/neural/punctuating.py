"""Train the punctuation tagger on well-punctuated Chinese text, and load the result."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from newsloom.errors import InputError
from newsloom.neural import checkpoints, runs
from newsloom.neural.networks.tagger import PunctuationTagger, Window
from newsloom.neural.settings import Settings
from newsloom.neural.trainer import Run, Status, fit
from newsloom.text.language import detect_language
from newsloom.text.punctuation.network import WINDOW, Tagger
from newsloom.text.punctuation.words import LINE_BREAK, MARK, read_words

METHOD = "punctuation"

_FINISHED = re.compile(r"[。！？][”\"」]?$")
_QUOTES = re.compile('[“”‘’"《》「」]')
_LONGEST_CLAUSE = 80
# Text that has lost its marks has often lost its quotation marks and line breaks too.
_SHARE_WITHOUT_QUOTES = 0.25
_SHARE_OF_LOST_BREAKS = 0.6


class _Corpus:
    """Texts as one stream of words, each a number that stands for its features."""

    def __init__(self, texts: Iterable[str], seed: int) -> None:
        random = Random(seed)
        kinds: dict[tuple[str, ...], int] = {}
        rows = []
        for text in texts:
            words = read_words(_worn(text, random))[1:]
            numbered = [(kinds.setdefault(w.features(), len(kinds)), w.label) for w in words]
            rows.append(np.array(numbered, np.int32))
        self._kinds = list(kinds)
        self._stream, self._labels = np.concatenate(rows).T

    def commonest_features(self, most: int) -> list[str]:
        counts: Counter[str] = Counter()
        for features, count in zip(self._kinds, np.bincount(self._stream).tolist(), strict=True):
            counts.update(dict.fromkeys(features, count))
        return [feature for feature, _ in counts.most_common(most)]

    def windows(self, features: Sequence[str]) -> list[Window]:
        ids = {feature: index for index, feature in enumerate(features, 1)}
        table = np.array([[ids.get(each, 0) for each in kind] for kind in self._kinds], np.int32)
        rows = np.column_stack([table[self._stream], self._labels])
        size = min(WINDOW, len(rows))
        return [rows[start : start + size] for start in range(0, len(rows) - size + 1, size)]


def clean_paragraphs(text: str) -> list[str]:
    """The Chinese paragraphs whose punctuation can be trusted: no headings, captions or credits."""
    return [
        line
        for line in map(str.strip, text.splitlines())
        if _FINISHED.search(line)
        and max(map(len, MARK.split(line))) <= _LONGEST_CLAUSE
        and detect_language(line) == "zh"
    ]


def train_tagger(
    training: Iterable[str], validation: Iterable[str] | None, settings: Settings, run: Run
) -> Status:
    texts = _distinct_passages(training)
    if not texts:
        raise InputError("the training data has no punctuated Chinese text")
    given = None if validation is None else _distinct_passages(validation)
    learned, held = runs.split(texts, given, settings.validation_examples, run.seed)
    corpus = _Corpus(learned, run.seed)
    features = runs.begin(
        METHOD,
        settings,
        chain(learned, held),
        lambda: corpus.commonest_features(settings.vocabulary),
        run,
    ).words
    network = PunctuationTagger(settings, len(features))
    return fit(network, corpus.windows(features), _Corpus(held, run.seed).windows(features), run)


def load_tagger(folder: Path) -> Tagger:
    description = checkpoints.read_description(folder, [METHOD])
    network = PunctuationTagger(description.settings, len(description.words))
    checkpoints.load_weights(network, folder)
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    return Tagger(description.words, weights)


def _distinct_passages(texts: Iterable[str]) -> list[str]:
    """Each text's clean paragraphs, less those that an earlier text has."""
    seen: set[str] = set()
    passages = []
    for text in texts:
        if fresh := [line for line in clean_paragraphs(text) if line not in seen]:
            seen.update(fresh)
            passages.append(LINE_BREAK.join(fresh))
    return passages


def _worn(text: str, random: Random) -> str:
    if random.random() < _SHARE_WITHOUT_QUOTES:
        text = _QUOTES.sub("", text)
    return re.sub(
        LINE_BREAK, lambda _: "" if random.random() < _SHARE_OF_LOST_BREAKS else LINE_BREAK, text
    )
