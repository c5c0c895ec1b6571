"""List the words whose capital shows that a sentence has begun, for use after an abbreviation.

Usage: python training/list_sentence_openers.py DATA

This is the orthographic evidence of Kiss and Strunk's Punkt (2006), counted once over news.
"""

import argparse
import re
import textwrap
from collections import Counter
from pathlib import Path

from page.corpus import read_corpus

from newsloom.text import lexicon

SHIPPED = Path(lexicon.__file__).with_name("sentence_openers.txt")
HEADER = "# With a capital, these mostly open a sentence.\n# Written by {script}.\n"
_CAPITALISED = re.compile(r"([a-z]{3}\.\s+|[a-z],? )([A-Z][a-z]+),?(?= [a-z])")
_LEAST_OPENINGS, _LEAST_SHARE = 8, 0.6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    opening, inside = Counter[str](), Counter[str]()
    for key, article in read_corpus(parser.parse_args().data).items():
        if not key.startswith("multi_news_val"):  # It has lost its capitals.
            for before, word in _CAPITALISED.findall(article.text):
                (opening if "." in before else inside)[word.lower()] += 1
    words = [
        word
        for word, count in sorted(opening.items())
        if count >= _LEAST_OPENINGS and count >= _LEAST_SHARE * (count + inside[word])
    ]
    header = HEADER.format(script=f"training/{Path(__file__).name}")
    SHIPPED.write_text(header + textwrap.fill(" ".join(words), 100) + "\n")


if __name__ == "__main__":
    main()
