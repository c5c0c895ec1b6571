"""Label name-rich English sentences with dslim/bert-base-NER, for the tagger to learn from.

Usage: python training/names/label_english.py DATA english.jsonl
"""

import argparse
import heapq
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import torch
from news_text import articles
from transformers import AutoModelForTokenClassification, AutoTokenizer

from newsloom.text.sentences import split_sentences
from newsloom.workers import chunked

TEACHER, REVISION = "dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
_CAPITALISED_RUN = re.compile(r"[A-Z][\w.&-]*\w(?: [A-Z][\w.&-]*\w)*")
_CAPITALISED = re.compile(r"\b[A-Z]")


def candidates(data: Path) -> list[str]:
    """Short sentences in ordinary case; the teacher is unreliable on Title Case."""
    sentences = dict.fromkeys(
        " ".join(sentence.split())
        for title, text in articles(data, "en")
        for sentence in (title, *split_sentences(text[:2000]))
    )
    return [
        sentence
        for sentence in sentences
        if 5 <= (length := sentence.count(" ") + 1) <= 36
        and len(_CAPITALISED.findall(sentence)) < 0.6 * length
    ]


def richest_first(sentences: list[str]) -> Iterator[str]:
    """Greedily, the sentence with the most frequent names not yet seen, for its length."""
    names = [set(_CAPITALISED_RUN.findall(sentence)) for sentence in sentences]
    frequency = Counter(name for found in names for name in found)
    seen: Counter[str] = Counter()

    def loss(index: int) -> float:
        gain = sum(math.log(1 + frequency[name]) / (1 + seen[name]) ** 2 for name in names[index])
        return -gain / (len(sentences[index]) + 40)

    queue = sorted((loss(index), index) for index in range(len(sentences)))
    while queue:
        old, index = heapq.heappop(queue)
        if (new := loss(index)) > 0.9 * old:
            heapq.heappush(queue, (new, index))
        else:
            seen.update(names[index])
            yield sentences[index]


def spans(labels: list[str], words: list[int | None], offsets: list[list[int]]) -> list[list]:
    """A word takes the label of its first piece."""
    found: list[list] = []
    previous_word, label = None, "O"
    for piece_label, word, (start, end) in zip(labels, words, offsets, strict=True):
        if word is None:
            continue
        if word != previous_word:
            if piece_label != "O" and (piece_label[0] == "B" or label == "O"):
                found.append([start, end, piece_label[2:]])
            previous_word, label = word, piece_label
        if label != "O":
            found[-1][1] = end
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=16_000)
    options = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(TEACHER, revision=REVISION)
    model = torch.ao.quantization.quantize_dynamic(
        AutoModelForTokenClassification.from_pretrained(TEACHER, revision=REVISION).eval(),
        {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig},
    )
    chosen = islice(richest_first(candidates(options.data)), options.sentences)
    with options.output.open("w") as output, torch.inference_mode():
        for block in chunked(chosen, 1000):
            block.sort(key=lambda sentence: len(tokenizer.tokenize(sentence)))
            for batch in chunked(block, 10):
                inputs = tokenizer(
                    batch, padding=True, return_offsets_mapping=True, return_tensors="pt"
                )
                offsets = inputs.pop("offset_mapping").tolist()
                for row, best in enumerate(model(**inputs).logits.argmax(-1).tolist()):
                    labels = [model.config.id2label[label] for label in best]
                    found = spans(labels, inputs.word_ids(row), offsets[row])
                    print(json.dumps({"text": batch[row], "entities": found}), file=output)
            output.flush()


if __name__ == "__main__":
    main()
