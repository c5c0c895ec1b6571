"""Fit the network that tells which names an article is mainly about.

It learns from two thirds of SEL, from our labels, and from articles whose headline is hidden and
serves as a weak label. Each article also comes as its headline alone, as feeds often give it.

Usage: python training/train_salience.py DATA
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from salience.examples import Example, labelled
from sklearn.neural_network import MLPClassifier

from newsloom.text.names.salience import FEATURES, PATH, Network, describe

_UNITS, _SEEDS, _DECAY, _EPOCHS = 12, 3, 0.3, 60
# For a name that the article is not about, and for one that it is. With a headline to go by, a
# wrong article in a brief costs more than a missed one; without one, the reverse.
_OWN_WEIGHTS = (1.0, 0.85)
_WEIGHTS = {"headlines": (0.1, 0.3), "sel": (1.0, 2.2), "dtels": (1.0, 1.2)}


def fit(examples: Sequence[Example]) -> Network:
    """Several small networks side by side, which is steadier than one on so few labels."""
    examples = [*examples, *_headlines_alone(examples)]
    rows = np.log1p([row for each in examples for row in describe(each.reading, each.referents)])
    labels = [bool(about) for each in examples for about in each.about]
    weights = [_weight(each.source, about) for each in examples for about in each.about]
    mean, spread = rows.mean(0), rows.std(0)
    models = [
        MLPClassifier(
            (_UNITS,), alpha=_DECAY, max_iter=_EPOCHS, learning_rate_init=0.004, random_state=seed
        ).fit((rows - mean) / spread, labels, sample_weight=np.array(weights))
        for seed in range(_SEEDS)
    ]
    hidden = np.hstack([model.coefs_[0] for model in models]).T / spread
    arrays = (
        hidden,
        np.hstack([model.intercepts_[0] for model in models]) - hidden @ mean,
        np.hstack([model.coefs_[1][:, 0] for model in models]) / _SEEDS,
        np.mean([model.intercepts_[1] for model in models], 0),
    )
    return Network(FEATURES, *(each.astype(np.float32) for each in arrays))


def _weight(source: str, about: bool | None) -> float:
    return 0 if about is None else _WEIGHTS.get(source, _OWN_WEIGHTS)[about]


def _headlines_alone(examples: Sequence[Example]) -> Iterator[Example]:
    for example in examples:
        cut = example.reading.title_end
        kept = [
            (replace(each, spans=each.spans[:1], later=[], incorporated=False), about)
            for each, about in zip(example.referents, example.about, strict=True)
            if each.spans[0][0] < cut
        ]
        if kept:
            reading = replace(example.reading, opening=example.reading.opening[: cut + 1], rest="")
            referents, about = map(list, zip(*kept, strict=True))
            yield replace(example, reading=reading, referents=referents, about=about)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    examples = [each for each in labelled(parser.parse_args().data) if not each.held_out]
    np.savez_compressed(PATH, **fit(examples)._asdict())


if __name__ == "__main__":
    main()
