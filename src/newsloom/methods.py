"""Summary methods by name. Each is loaded only when it is used."""

from collections.abc import Sequence
from typing import Any

from newsloom import summaries
from newsloom.errors import InputError
from newsloom.models import Article, Summary


def summarize(
    articles: Sequence[Article],
    *,
    method: str = "learned",
    model: str | None = None,
    **options: Any,
) -> Summary:
    """`options` are those of `summaries.summarize`."""
    if model is not None:
        raise InputError(f"the method {method!r} takes no model")
    return summaries.summarize(articles, method=method, **options)
