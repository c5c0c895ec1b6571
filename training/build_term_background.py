"""Measure how common each hashed term is in news at large, for the linker.

python training/build_term_background.py DATA_FOLDER
"""

import lzma
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import orjson

from newsloom.grouping.profiles import TERMS, USAGE_BITS, Profiles, make_profiles
from newsloom.grouping.vectors.rarity import BACKGROUND_FILE, LEVELS, to_levels
from newsloom.models import Article, Elements

# Stream -> its language, its weight within that language, and the stride at which it is sampled.
STREAMS = {
    "reuters": ("en", 0.25, 5),
    "gva": ("en", 0.1, 1),
    "allsides": ("en", 0.15, 1),
    "dtels": ("zh", 0.7, 1),
    "xinwenlianbo": ("zh", 0.3, 3),
}
MULTI_NEWS_WEIGHT = 0.5
MULTI_NEWS_CLUSTERS = 12_000
# The other English corpora end in 2018, and would take the words of later years for rare names.
RECENT_WEIGHT, RECENT_FROM, ENTRIES_AN_ARTICLE = 0.15, "2021", 5
FEWEST_BLOCKS = 4


def rows(path: Path) -> Iterator[dict]:
    with lzma.open(path) as lines:
        yield from map(orjson.loads, lines)


def shares(blocks: list[list[Article]]) -> tuple[np.ndarray, np.ndarray]:
    """Each term's mean share of a block's articles, and how many blocks have it.

    A term's best block is left out, so that one affair does not make its own names look common.
    """
    total, best, seen = np.zeros((3, TERMS))
    for block in blocks:
        entries = Profiles.of(make_profiles(block, [Elements()] * len(block))).entries
        terms, counts = np.unique(entries >> USAGE_BITS, return_counts=True)
        total[terms] += counts / len(block)
        best[terms] = np.maximum(best[terms], counts / len(block))
        seen[terms] += 1
    return (total - best) / (len(blocks) - 1), seen


def corpora(data: Path) -> Iterator[tuple[float, list[list[Article]]]]:
    for name, (lang, weight, stride) in STREAMS.items():
        blocks = defaultdict(list)
        for row in islice(rows(data / f"streams/{name}.jsonl.xz"), 0, None, stride):
            block = row["gold_storyline"] if name == "dtels" else row["date"][:7]
            blocks[block].append(Article(row["text"], row["title"], lang=lang))
        yield weight, list(blocks.values())
    clusters = islice(rows(data / "summaries/multi_news_train.jsonl.xz"), MULTI_NEWS_CLUSTERS)
    articles = [Article(row["documents"][0]["text"], lang="en") for row in clusters]
    yield MULTI_NEWS_WEIGHT, [articles[start::200] for start in range(200)]
    months = defaultdict(list)
    for row in rows(data / "developments/current_events.jsonl.xz"):
        if row["date"] >= RECENT_FROM:
            months[row["date"][:7]].append(row["text"])
    yield RECENT_WEIGHT, [list(joined(entries)) for entries in months.values()]


def joined(entries: list[str]) -> Iterator[Article]:
    for start in range(0, len(entries), ENTRIES_AN_ARTICLE):
        yield Article(" ".join(entries[start : start + ENTRIES_AN_ARTICLE]), lang="en")


def main(data: Path) -> None:
    share, seen = np.zeros((2, TERMS))
    for weight, blocks in corpora(data):
        corpus_share, corpus_seen = shares(blocks)
        share += weight * corpus_share
        seen += corpus_seen
    levels = to_levels(np.maximum(share, 1e-9))
    terms = np.flatnonzero((levels < LEVELS - 1) & (seen >= FEWEST_BLOCKS))
    gaps = np.diff(terms, prepend=0).astype(np.uint16)
    np.savez_compressed(BACKGROUND_FILE, gaps=gaps, levels=levels[terms])
    print(f"{len(terms):,} terms, {BACKGROUND_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
