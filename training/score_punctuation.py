"""Score the punctuation tagger on held-out articles: python training/score_punctuation.py DATA"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

from chinese_streams import STREAMS, rows

from newsloom.neural.punctuating import clean_paragraphs, load_tagger
from newsloom.readers.files import json_lines
from newsloom.text.punctuation import punctuate
from newsloom.text.punctuation.network import Tagger, read_tagger
from newsloom.text.punctuation.words import MARKS


def marks_of(text: str) -> tuple[str, dict[int, str]]:
    """The text without its marks, and the first mark at each place in that."""
    bare: list[str] = []
    marks: dict[int, str] = {}
    for char in text:
        if char in MARKS:
            marks.setdefault(len(bare), char)
        else:
            bare.append(char)
    return "".join(bare), marks


def score(name: str, texts: list[str], trained_on: set[str], tagger: Tagger) -> None:
    """Each article's paragraphs are joined, so that no line break gives a full stop away."""
    wanted: Counter[str] = Counter()
    given: Counter[str] = Counter()
    right: Counter[str] = Counter()
    characters = touched = scored = 0
    began = process_time()
    for text in texts:
        if whole := "".join(line for line in clean_paragraphs(text) if line not in trained_on):
            bare, expected = marks_of(whole)
            _, found = marks_of(punctuate(bare, tagger=tagger))
            wanted.update([*expected.values(), *["place"] * len(expected)])
            given.update([*found.values(), *["place"] * len(found)])
            right.update(mark for at, mark in found.items() if expected.get(at) == mark)
            right["place"] += len(found.keys() & expected.keys())
            touched += punctuate(whole, tagger=tagger) != whole
            characters, scored = characters + len(bare), scored + 1
    print(f"\n{name}: {scored} articles, {characters:,} characters, {process_time() - began:.1f} s")
    print(f"{touched} of them are changed when given with their own punctuation")
    for label in ("place", *MARKS):
        precision, recall = right[label] / (given[label] or 1), right[label] / (wanted[label] or 1)
        f1 = 2 * right[label] / (given[label] + wanted[label] or 1)
        print(f"{label}\t{wanted[label]}\tP {precision:.3f}\tR {recall:.3f}\tF1 {f1:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("val", "test"), default="test")
    parser.add_argument("--model", type=Path, help="a trained folder, in place of the shipped file")
    arguments = parser.parse_args()
    data, tagger = (
        arguments.data,
        load_tagger(arguments.model) if arguments.model else read_tagger(),
    )
    trained_on = {
        line.strip()
        for stream in STREAMS
        for row in rows(data, stream, "train")
        for line in row["text"].splitlines()
    }
    for stream in STREAMS:
        score(
            stream, [row["text"] for row in rows(data, stream, arguments.split)], trained_on, tagger
        )
    other = [row["text"] for row in json_lines(data / "streams" / "eventmonitor.jsonl.xz")]
    score("eventmonitor", other[arguments.split == "val" :: 2], trained_on, tagger)


if __name__ == "__main__":
    main()
