"""The figures on which reports of one event disagree."""

import re
from collections import defaultdict
from collections.abc import Sequence

from newsloom.checking.results import Disagreement, Figure
from newsloom.models import Article, Citation

_TOLL = re.compile(r"(\d+)(?: people were |人)(killed|injured|死亡|受伤)")


def find_disagreements(articles: Sequence[Article]) -> tuple[Disagreement, ...]:
    tolls: dict[str, dict[str, list[Citation]]] = defaultdict(lambda: defaultdict(list))
    for position, article in enumerate(articles):
        if toll := _TOLL.search(article.text):
            tolls[toll[2]][toll[1]].append(Citation.of(article, position, "text", *toll.span()))
    return tuple(
        Disagreement(about, tuple(Figure(text, tuple(cited)) for text, cited in figures.items()))
        for about, figures in tolls.items()
        if len(figures) > 1
    )
