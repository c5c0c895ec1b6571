"""Score linkers and baselines on a labelled stream of articles."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from newsloom.archive.facade import Archive
from newsloom.errors import InputError
from newsloom.evaluation.grouping_baseline import tfidf_groups
from newsloom.metrics.clustering import b_cubed, pairwise
from newsloom.models import Article
from newsloom.readers import read_rows

COLUMNS = (
    *("stream", "level", "method", "articles", "groups", "gold_groups"),
    *("bcubed_p", "bcubed_r", "bcubed_f1", "pairwise_f1"),
)

Grouping = Mapping[str, Sequence[Hashable]]
"""For "event" and for "storyline", each article's group."""


def score_stream(
    source: str,
    *,
    labels: Mapping[str, str],
    linkers: Sequence[str],
    headlines: bool = False,
    parts: int = 1,
) -> Iterator[dict[str, Any]]:
    """A row for each labelled level and method. `labels` names each level's column.

    Articles without a label are grouped with the rest, but not scored.
    """
    rows = [row for row in read_rows(source) if isinstance(row, Article)]
    gold = {level: [row.extra.get(column) for row in rows] for level, column in labels.items()}
    labelled = {
        level: [i for i, label in enumerate(found) if label not in (None, "")]
        for level, found in gold.items()
    }
    if not any(labelled.values()):
        raise InputError(f"{source}: no article has a {' or '.join(labels.values())} column")
    articles = [
        replace(row, extra={}, external_id=str(i), text="" if headlines else row.text)
        for i, row in enumerate(rows)
    ]
    groupings: dict[str, Grouping] = {
        "singletons": dict.fromkeys(labels, range(len(articles))),
        "tfidf": tfidf_groups(articles),
        **{linker: link(articles, linker=linker, parts=parts) for linker in linkers},
    }
    for level, scored in labelled.items():
        wanted = [str(gold[level][i]) for i in scored]
        for method, grouping in groupings.items() if scored else ():
            found = [grouping[level][i] for i in scored]
            cubed = b_cubed(found, wanted)
            cells = (
                *(Path(source).name.partition(".")[0], level, method),
                *(len(scored), len(set(found)), len(set(wanted))),
                *(cubed.precision, cubed.recall, cubed.f1, pairwise(found, wanted).f1),
            )
            yield dict(zip(COLUMNS, cells, strict=True))


def link(articles: Sequence[Article], *, linker: str, parts: int) -> Grouping:
    """Add the articles to an empty archive. A row that it does not keep apart counts as alone."""
    size = -(-len(articles) // parts)
    with Archive(":memory:") as archive:
        for start in range(0, len(articles), size):
            archive.add(articles[start : start + size], linker=linker)
        stored = {article.external_id: article for article in archive.iter_articles()}
    return {
        level: [
            getattr(stored[row.external_id], level) if row.external_id in stored else position
            for position, row in enumerate(articles)
        ]
        for level in ("event", "storyline")
    }
