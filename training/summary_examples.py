"""Training examples for the summarizer's network: articles, a reference and a budget."""

import lzma
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from newsloom.extracts.budget import Budget, usual_length
from newsloom.extracts.candidates import find_candidates
from newsloom.models import Article
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import count_words

SMALL_SETS = {
    "multi_news_raw": Budget(words=250),
    "allsides": Budget(words=80),
    "lcsts": Budget(chars=40),
    "newsbench": Budget(chars=130),
}
_SAME_REFERENCE_LETTERS = 60


class Example(NamedTuple):
    articles: list[Article]
    reference: str
    budget: Budget


def read_set(data: Path, name: str, budget: Budget) -> Iterator[Example]:
    for row in _rows(data / "summaries" / f"{name}.jsonl.xz"):
        articles = [Article(item["text"], item.get("title") or "") for item in row["documents"]]
        yield Example(articles, row["references"][0], budget)


def multi_news(data: Path, rng: random.Random) -> Iterator[Example]:
    """Rows of the training split, less those that the raw set repeats. Some are shortened."""
    raw = {_fingerprint(example) for example in read_set(data, "multi_news_raw", Budget())}
    for example in read_set(data, "multi_news_train", Budget()):
        if _fingerprint(example) not in raw:
            whole = example._replace(budget=Budget(words=rng.choice((250, 300))))
            yield shortened(example, rng) if rng.random() < 0.15 else whole


def shortened(example: Example, rng: random.Random) -> Example:
    """The same articles under a smaller budget, with the opening of the reference to match."""
    words = round(30 * 7 ** rng.random())
    reference = _opening(split_sentences(example.reference), usual_length(words))
    return Example(example.articles, reference, Budget(words=words))


def chinese_headlines(data: Path, rng: random.Random) -> Iterator[Example]:
    """An article's opening, with its headline as the reference."""
    for name, step in (("dtels", 1), ("xinwenlianbo", 10)):
        for row in islice(_rows(data / "streams" / f"{name}.jsonl.xz"), 0, None, step):
            title, text = row["title"], _chinese_opening(row, rng.choice((110, 110, 110, 400)))
            found = sum(character in text for character in title)
            if 8 <= len(title) <= 32 and title[:12] not in text and found > 0.5 * len(title):
                yield Example([Article(text)], title, Budget(chars=rng.choice((30, 40, 40, 50))))


def chinese_events(data: Path, rng: random.Random) -> Iterator[Example]:
    """One day's reports of a storyline, with the opening of a held-out one as the reference."""
    days = defaultdict(list)
    for row in _rows(data / "streams" / "dtels.jsonl.xz"):
        days[row["gold_storyline"], row["date"][:10]].append(row)
    for rows in days.values():
        for _ in range(len(rows) // 3):
            held_out, *others = rng.sample(rows, min(len(rows), rng.randint(2, 6)))
            words = rng.randint(80, 340)
            reference = _chinese_opening(held_out, usual_length(words))
            articles = [
                Article(row["text"][:900], row["title"])
                for row in others
                if reference[10:40] not in row["text"]
            ]
            if articles and count_words(reference) > 0.3 * words:
                yield Example(articles, reference, Budget(words=words))


def _chinese_opening(row: dict[str, Any], length: float) -> str:
    candidates = find_candidates([Article(row["text"])], depth=800)
    return _opening([item.text for item in candidates if item.text.endswith("。")], length)


def _opening(sentences: list[str], length: float) -> str:
    """The first sentences whose words come closest to `length`."""
    kept: list[str] = []
    for sentence in sentences:
        if kept and count_words(sentence) > 2 * length:
            break
        kept.append(sentence)
        length -= count_words(sentence)
    return " ".join(kept)


def _fingerprint(example: Example) -> str:
    return "".join(filter(str.isalpha, example.reference[:200].lower()))[:_SAME_REFERENCE_LETTERS]


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with lzma.open(path) as lines:
        yield from map(orjson.loads, lines)
