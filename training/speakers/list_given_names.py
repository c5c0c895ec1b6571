"""List the given names that news pairs with "he" or with "she".

Usage: python training/speakers/list_given_names.py DATA
"""

import argparse
import json
import lzma
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from newsloom.text import lexicon
from newsloom.text.names.lexicon import lexicon as statistics

_FILES = ("streams/outlets", "streams/gva", "streams/reuters", "timelines/entities_articles")
_FULL_NAME = re.compile(r" ([A-Z][a-z]+) (?=([A-Z][a-z]+)\b(?! [A-Z]))")
_OWN_PRONOUN = re.compile(r" ([A-Z][a-z]+) (?:said|says|and|[a-z]+ed)(?: that)? (s?he|his|her)\b")
_TITLED = re.compile(r" (Mr|Mrs|Ms)\.? ([A-Z][a-z]+)")
_HEADER = """\
# Given names, by the pronoun that follows them in news.
# Written by training/speakers/list_given_names.py.
"""


def gendered_names(text: str) -> Iterator[tuple[str, str, bool]]:
    """A given name, its surname, and whether the text treats the person as female."""
    signs = _OWN_PRONOUN.findall(text) + [pair[::-1] for pair in _TITLED.findall(text)]
    full_names = set(_FULL_NAME.findall(text)) if signs else ()
    for surname, sign in signs:
        given = [first for first, last in full_names if last == surname]
        given = [first for first in given if first not in lexicon.word_set("names.titles")]
        if len(given) == 1:
            yield given[0], surname, sign in ("she", "her", "Mrs", "Ms")


def main(data: Path) -> None:
    pairs = set()
    for name in _FILES:
        with lzma.open(data / f"{name}.jsonl.xz") as lines:
            for row in map(json.loads, lines):
                pairs.update(gendered_names(row["text"]))
    counts = Counter((given.lower(), female) for given, _, female in pairs)
    sections = []
    for title, female in (("he", False), ("she", True)):
        names = sorted(
            given
            for (given, is_female), count in counts.items()
            if is_female == female and count >= 1 + 3 * counts[given, not female]
            if statistics("en").lowercase.get(given, 10) < 3
        )
        sections.append(f"[{title}]\n{textwrap.fill(' '.join(names), 100)}\n")
    path = Path(lexicon.__file__).with_name("given_names.txt")
    path.write_text(_HEADER + "\n".join(sections), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
