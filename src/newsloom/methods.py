"""Summary methods by name. Each is loaded only when it is used."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from newsloom import summaries
from newsloom.errors import InputError
from newsloom.models import Article, Summary
from newsloom.neural import needs_extra
from newsloom.neural.presets import SUMMARIZERS

# Methods that take a model -> the module whose `summarize` has the signature of the one below.
_WITH_MODEL = {
    **dict.fromkeys(SUMMARIZERS, "newsloom.neural.summarizing"),
    **dict.fromkeys(("abstractive", "llm"), "newsloom.neural.fluent"),
}
METHODS = (*summaries.METHODS, *_WITH_MODEL)
_FIRST_K = re.compile(r"first-?(\d{1,9})")


def takes_model(method: str) -> bool:
    return method in _WITH_MODEL


def summarize(articles: Sequence[Article], **options: Any) -> Summary:
    """Every method takes `words`, `chars`, `query` and `explain`; see `summaries.summarize`."""
    return summarize_each([articles], **options)[0]


def summarize_each(
    groups: Sequence[Sequence[Article]],
    *,
    method: str = "learned",
    model: str | None = None,
    **options: Any,
) -> list[Summary]:
    if first := _FIRST_K.fullmatch(method):
        method, options = "first", options | {"first_k": int(first[1])}
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
    if not takes_model(method):
        if model is not None:
            raise InputError(f"the method {method!r} takes no model: name the model's own method")
        return summaries.summarize_each(groups, method=method, **options)
    with needs_extra(f"the method {method}"):
        module = import_module(_WITH_MODEL[method])
        return [module.summarize(each, method=method, model=model, **options) for each in groups]
