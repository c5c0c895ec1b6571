"""Score linkers and baselines on a labelled stream of articles."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from newsloom.archive.facade import Archive
from newsloom.errors import InputError
from newsloom.evaluation.grouping_baseline import tfidf_groups
from newsloom.metrics.clustering import b_cubed, pairwise
from newsloom.models import Article
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.readers import read_rows

COLUMNS = (
    *("stream", "level", "method", "articles", "groups", "gold_groups"),
    *("bcubed_p", "bcubed_r", "bcubed_f1", "pairwise_f1"),
)

Grouping = Mapping[str, Sequence[Hashable]]
"""For "event" and for "storyline", each article's group."""


class Variant(NamedTuple):
    linker: str
    settings: Mapping[str, str]

    @property
    def name(self) -> str:
        return " ".join([self.linker, *map("=".join, self.settings.items())])


def linker_variants(linkers: Sequence[str], changes: Sequence[str]) -> list[Variant]:
    """NSEM once for each combination of the values in changes such as "steps=0,30"."""
    if changes and "nsem" not in linkers:
        raise InputError("--set is for nsem: add --linker nsem")
    values = {name: text.split(",") for name, _, text in (each.partition("=") for each in changes)}
    combinations = [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
    for settings in combinations:
        NsemSettings.read(settings)  # A slip should not surface after minutes of linking.
    return [
        Variant(linker, settings)
        for linker in linkers
        for settings in (combinations if linker == "nsem" else [{}])
    ]


def score_stream(
    source: str,
    *,
    labels: Mapping[str, str],
    linkers: Sequence[Variant],
    days: tuple[str | None, str | None] = (None, None),
    headlines: bool = False,
    parts: int = 1,
) -> Iterator[dict[str, Any]]:
    """A row for each labelled level and method. `labels` names each level's column.

    Articles without a label are grouped with the rest, but not scored.
    """
    rows = [row for row in read_rows(source) if isinstance(row, Article)]
    if any(days):
        first, last = days[0] or "0", days[1] or "9"
        rows = [row for row in rows if row.day and first <= row.day <= last]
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
        **{each.name: link(articles, variant=each, parts=parts) for each in linkers},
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


def link(articles: Sequence[Article], *, variant: Variant, parts: int) -> Grouping:
    """Add the articles to an empty archive. A row that it does not keep apart counts as alone."""
    size = -(-len(articles) // parts)
    with Archive(":memory:") as archive:
        for start in range(0, len(articles), size):
            part = articles[start : start + size]
            archive.add(part, linker=variant.linker, linker_settings=variant.settings)
        stored = {article.external_id: article for article in archive.iter_articles()}
    return {
        level: [
            getattr(stored[row.external_id], level) if row.external_id in stored else position
            for position, row in enumerate(articles)
        ]
        for level in ("event", "storyline")
    }
