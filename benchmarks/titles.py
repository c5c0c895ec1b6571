"""Print the title that each labelled affair's largest storyline gets, and how many fit.

Usage: python benchmarks/titles.py DATA
"""

import argparse
import re
import tempfile
from collections import defaultdict
from pathlib import Path

import newsloom as nl
from newsloom.evaluation.affairs import affair_of
from newsloom.readers.files import json_lines

MOST_WORDS, MOST_CHARACTERS = 8, 18


def title_of(articles: list[nl.Article]) -> str:
    with tempfile.TemporaryDirectory() as folder, nl.Archive(Path(folder, "news.db")) as archive:
        archive.add(articles)
        return archive.storylines(sort="size", limit=1)[0].title


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    fitting = defaultdict(list)
    for row in json_lines(parser.parse_args().data / "developments" / "affairs.jsonl.xz"):
        title, lang = title_of(affair_of(row).articles), row["lang"]
        is_short = (
            len(title.split()) <= MOST_WORDS if lang == "en" else len(title) <= MOST_CHARACTERS
        )
        fits = is_short and all(re.search(need, title, re.I) for need in row["title_needs"])
        fitting[lang].append(fits)
        print("fits  " if fits else "misses", title, "|", row["title"])
    for lang, own in fitting.items():
        print(f"{lang}: {sum(own)} of {len(own)}")


if __name__ == "__main__":
    main()
