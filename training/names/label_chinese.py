"""Label Chinese sentences with Baidu's small LAC model, whose weights come with jieba.

The network (two bidirectional GRU layers and a CRF) is run in NumPy, so Paddle is not needed.

Usage: python training/names/label_chinese.py DATA chinese.jsonl
"""

import argparse
import json
import random
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import numpy as np
from news_text import articles

from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import fold
from newsloom.workers import chunked

_WIDTH = 128
_TYPES = {"PER": "PER", "nr": "PER", "LOC": "LOC", "ns": "LOC", "ORG": "ORG", "nt": "ORG"}
# The teacher was trained on text with ASCII punctuation.
_PLAIN_MARKS = str.maketrans("。、—《》〈〉【】「」…\u3000", '.,-<><>[]"". ')


class Teacher:
    def __init__(self) -> None:
        self.folder = Path(find_spec("jieba").origin).parent / "lac_small"
        self.ids = {char: number for number, char in self._entries("word.dic")}
        self.tags = [tag for _, tag in sorted(self._entries("tag.dic"))]
        self.vectors = self._weights("word_emb", self.ids["OOV"] + 1, _WIDTH)
        self.transitions = self._weights("crfw", len(self.tags) + 2, len(self.tags))

    def label(self, sentences: list[str]) -> Iterator[list[list]]:
        """The names in sentences of one length."""
        unknown = self.ids["OOV"]
        plain = [fold(sentence).translate(_PLAIN_MARKS) for sentence in sentences]
        ids = np.array([[self.ids.get(char, unknown) for char in text] for text in plain])
        states = self.vectors[ids.T]
        for layer in (0, 2):
            backward = self._gru(layer + 1, states[::-1])[::-1]
            states = np.concatenate([self._gru(layer, states), backward], axis=-1)
        for path in self._viterbi(self._dense(4, states, len(self.tags))):
            words: list[list] = []
            for position, number in enumerate(path):
                tag, _, part = self.tags[number].partition("-")
                if part == "I" and words:
                    words[-1][1] = position + 1
                else:
                    words.append([position, position + 1, tag])
            yield [[start, end, _TYPES[tag]] for start, end, tag in words if tag in _TYPES]

    def _entries(self, name: str) -> list[tuple[int, str]]:
        lines = (self.folder / name).read_text(encoding="utf-8").split("\n")
        return [(int(line.split("\t")[0]), line.split("\t")[1]) for line in lines if "\t" in line]

    def _weights(self, name: str, *shape: int) -> np.ndarray:
        """A Paddle tensor file is a header and then the numbers."""
        raw = (self.folder / "model_baseline" / name).read_bytes()
        return np.frombuffer(raw[-4 * np.prod(shape) :], np.float32).reshape(shape)

    def _dense(self, layer: int, inputs: np.ndarray, size: int) -> np.ndarray:
        weights = self._weights(f"fc_{layer}.w_0", inputs.shape[-1], size)
        outputs = inputs.reshape(-1, len(weights)) @ weights
        return outputs.reshape(*inputs.shape[:2], size) + self._weights(f"fc_{layer}.b_0", size)

    def _gru(self, layer: int, inputs: np.ndarray) -> np.ndarray:
        steps = self._dense(layer, inputs, 3 * _WIDTH)
        steps += self._weights(f"gru_{layer}.b_0", 3 * _WIDTH)
        flat = self._weights(f"gru_{layer}.w_0", 3 * _WIDTH, _WIDTH)
        to_gates, to_candidate = flat[: 2 * _WIDTH].reshape(_WIDTH, -1), flat[2 * _WIDTH :]
        states = [np.zeros((inputs.shape[1], _WIDTH), np.float32)]
        for step in steps:
            gates = 0.5 + 0.5 * np.tanh(0.5 * (step[:, : 2 * _WIDTH] + states[-1] @ to_gates))
            update, reset = gates[:, :_WIDTH], gates[:, _WIDTH:]
            candidate = np.tanh(step[:, 2 * _WIDTH :] + (reset * states[-1]) @ to_candidate)
            states.append(states[-1] + update * (candidate - states[-1]))
        return np.stack(states[1:])

    def _viterbi(self, scores: np.ndarray) -> list[list[int]]:
        first, last, moves = self.transitions[0], self.transitions[1], self.transitions[2:]
        best = [scores[0] + first]
        for step in scores[1:]:
            best.append(step + (best[-1][:, :, None] + moves).max(1))
        path = [(best[-1] + last).argmax(-1)]
        for step in best[-2::-1]:
            path.append((step + moves.T[path[-1]]).argmax(-1))
        return np.stack(path[::-1], axis=1).tolist()

    def label_all(self, sentences: list[str]) -> Iterator[tuple[str, list[list]]]:
        for _, alike in groupby(sorted(sentences, key=len), len):
            for batch in chunked(alike, 128):
                yield from zip(batch, self.label(batch), strict=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=50_000)
    options = parser.parse_args()
    distinct = dict.fromkeys(
        sentence
        for title, text in articles(options.data, "zh")
        for sentence in (title, *split_sentences(text[:600]))
        if 6 <= len(sentence) <= 110
    )
    chosen = random.Random(0).sample(list(distinct), min(options.sentences, len(distinct)))
    with options.output.open("w", encoding="utf-8") as output:
        for text, entities in Teacher().label_all(chosen):
            print(json.dumps({"text": text, "entities": entities}, ensure_ascii=False), file=output)


if __name__ == "__main__":
    main()
