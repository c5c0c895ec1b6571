"""Count how writers use each word when they retell news.

    python training/count_word_habits.py DATA

A word that writers often bring themselves ("amid", 备受) is weak evidence of an invention, and one
that they only take from a source ("manslaughter", 受贿) is strong evidence. Three shares are kept:
of retellings that have the word, those whose sources lack it; of articles that have it, those that
repeat it; and of its uses, those that look like an English verb's.
"""

import lzma
import re
import sys
from collections import Counter, defaultdict
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import orjson

from newsloom.text.meaning.habits import HABITS
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.tokens import fold, stem

SUMMARIES = 14_000
LEAST_USES, PRIOR_USES = 8, 6
BEFORE_VERB = {"to", "will", "would", "could", "should", "might", "must", "can", "not", "he", "she"}


def rows(data, name, count=None):
    with lzma.open(data / f"{name}.jsonl.xz") as lines:
        yield from map(orjson.loads, islice(lines, count))


def retellings(data):
    """Summaries with their articles; and in Chinese, a report with the one before it."""
    for row in rows(data, "summaries/multi_news_train", SUMMARIES):
        yield row["references"][0], " ".join(each["text"] for each in row["documents"])
    affairs = defaultdict(list)
    for row in rows(data, "streams/dtels"):
        affairs[row["gold_storyline"]].append(f"{row['title']}。{row['text'][:900]}")
    for reports in affairs.values():
        yield from ((later[:450], earlier) for earlier, later in pairwise(reports))


def shares(keys, part, whole):
    """Smoothed towards the mean of the word's language, in hundredths."""
    is_english = np.array([key.isascii() for key in keys])
    part, whole = (np.array([counts[key] for key in keys], float) for counts in (part, whole))
    raw = part / np.maximum(whole, 1)
    usual = np.where(is_english, raw[is_english].mean(), raw[~is_english].mean())
    return 100 * (part + PRIOR_USES * usual) / (whole + PRIOR_USES)


def main(data):
    told, brought, held, repeated, words, verbs = (Counter() for _ in range(6))
    for text, source in retellings(data):
        own, given = set(word_keys(fold(text))), Counter(word_keys(fold(source)))
        told.update(own)
        brought.update(own.difference(given))
        held.update(given.keys())
        repeated.update(key for key, count in given.items() if count > 1)
        for before, word in pairwise(re.findall("[a-z]+", text.lower())):
            words[stem(word)] += 1
            verbs[stem(word)] += before in BEFORE_VERB or word.endswith("ed")
    keys = sorted(key for key, count in told.items() if count >= LEAST_USES and key.isalpha())
    pairs = (brought, told), (repeated, held), (verbs, words)
    np.savez_compressed(
        HABITS,
        keys=np.frombuffer(" ".join(keys).encode(), np.uint8),
        shares=np.column_stack([shares(keys, *pair) for pair in pairs]).round().astype(np.uint8),
    )
    print(f"{len(keys)} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
