"""Build a corpus: examples from an archive's events, seeded splits, oracle labels, files."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, pairwise
from math import inf
from pathlib import Path
from typing import Literal

import orjson

from newsloom.errors import InputError
from newsloom.evaluation.corpora import json_rows, multi_news
from newsloom.evaluation.corpora.example import Example
from newsloom.models import Article
from newsloom.readers.files import json_lines
from newsloom.workers import map_in_order

Layout = Literal["multi-news", "multi-news-preprocessed", "cnewsum", "jsonl"]

_SUFFIXES = {
    "multi-news": (".src", ".tgt", ".labels"),
    "multi-news-preprocessed": (".txt.src", ".txt.tgt", ".txt.labels"),
    "cnewsum": (".simple.label.jsonl",),
    "jsonl": (".jsonl",),
}
_PREPROCESSED_TOKENS = 500
_GROUP_ID = re.compile(r"[es]\d+")


def examples_from_events(
    references: str | Path, articles_of: Callable[[str], Sequence[Article]]
) -> Iterator[Example]:
    """An example for each event or storyline that the rows name, without its reprints."""
    by_id: dict[str, list[str]] = {}
    for number, row in enumerate(json_lines(references), 1):
        key = str(row.get("event") or row.get("id"))
        try:
            if not _GROUP_ID.fullmatch(key):
                raise InputError("expected an id such as e7 or s3")
            by_id.setdefault(key, []).extend(json_rows.references_of(row))
        except InputError as error:
            raise InputError(f"{references}, row {number}: {error}") from error
    for key, texts in by_id.items():
        articles = articles_of(key)
        originals = [article for article in articles if article.copy_of is None]
        yield Example(key, tuple(originals or articles), tuple(texts))


def split_examples(
    examples: Iterable[Example], shares: Sequence[float] = (80, 10, 10), *, seed: int = 0
) -> list[list[Example]]:
    """Train, validation and test. The ids and the seed decide, never the order of the input."""
    if len(shares) != 3 or min(shares) < 0 or not 0 < sum(shares) < inf:
        raise InputError("the splits must be three shares, such as 80,10,10")
    ordered = sorted(
        examples, key=lambda each: hashlib.sha256(f"{seed}:{each.id}".encode()).digest()
    )
    if not ordered:
        raise InputError("there are no examples to write")
    cuts = [round(len(ordered) * share / sum(shares)) for share in accumulate(shares)]
    return [ordered[start:end] for start, end in pairwise([0, *cuts])]


def write_corpus(
    splits: Sequence[Sequence[Example]],
    folder: Path,
    *,
    layout: Layout = "multi-news",
    max_tokens: int | None = None,
    overwrite: bool = False,
    workers: int | None = None,
) -> dict[str, list[Path]]:
    """Write the three splits with oracle labels, and return each one's files."""
    names = ("train", "dev" if layout == "cnewsum" else "val", "test")
    paths = {name: [folder / (name + suffix) for suffix in _SUFFIXES[layout]] for name in names}
    existing = [path for files in paths.values() for path in files if path.exists()]
    if existing and not overwrite:
        raise InputError(f"{existing[0]} exists; choose another folder, or overwrite it")
    folder.mkdir(parents=True, exist_ok=True)
    to_lines = partial(_lines, layout=layout, max_tokens=max_tokens)
    for name, examples in zip(names, splits, strict=True):
        with ExitStack() as stack:
            files = [stack.enter_context(path.open("wb")) for path in paths[name]]
            for lines in map_in_order(to_lines, examples, workers=workers):
                for file, line in zip(files, lines, strict=True):
                    file.write(line + b"\n")
    return paths


def _lines(example: Example, *, layout: Layout, max_tokens: int | None) -> list[bytes]:
    """The example's line in each of the layout's files."""
    from newsloom.summaries.baselines.oracle import oracle_labels

    if layout == "multi-news-preprocessed":
        example = multi_news.preprocess(example)
        max_tokens = max_tokens or _PREPROCESSED_TOKENS
    if max_tokens:
        example = example.truncated(max_tokens)
    sentences = example.sentences()
    if layout == "cnewsum":
        labels = oracle_labels(sentences, example.references[0])
        return [orjson.dumps(json_rows.cnewsum_row(example, labels))]
    # CNewSum's cap of three suits its one-sentence summaries; longer ones need more.
    labels = oracle_labels(sentences, example.references[0], most=len(sentences))
    if layout == "jsonl":
        return [orjson.dumps(json_rows.newsloom_row(example, labels))]
    to_lines = multi_news.raw_lines if layout == "multi-news" else multi_news.preprocessed_lines
    source, target = to_lines(example)
    oracle = {"id": example.id, "label": labels, "sentences": [sentences[i] for i in labels]}
    return [source.encode(), target.encode(), orjson.dumps(oracle)]
