"""Summarize with a trained model's folder."""

import multiprocessing
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

import torch

from newsloom.errors import InputError
from newsloom.extracts.budget import Budget
from newsloom.models import Article, Summary
from newsloom.neural import building, checkpoints
from newsloom.neural.extracting import extract
from newsloom.neural.generating import generate
from newsloom.neural.networks.base import Extractor, Generator, Summarizer
from newsloom.neural.presets import SUMMARIZERS
from newsloom.neural.trainer import choose_device
from newsloom.summaries.assembly import assemble


def summarize(
    articles: Sequence[Article],
    *,
    method: str,
    model: str | Path | None,
    words: int | None = None,
    chars: int | None = None,
    query: Sequence[str] = (),
    explain: bool = False,
    checked: bool = True,
) -> Summary:
    """`words` and `chars` are ceilings. With neither, the length is the one the model learned."""
    trained_as = SUMMARIZERS[method]
    if model is None:
        raise InputError(
            f"the method {method} needs a model: the folder that "
            f"`newsloom train {trained_as[0]}` writes"
        )
    budget, weights = Budget(words, chars), Path(model).resolve() / checkpoints.WEIGHTS
    written = (weights, weights.stat().st_mtime_ns) if weights.is_file() else None
    network = _load(Path(model), trained_as, written)
    query = [item for item in ([query] if isinstance(query, str) else query) if item.strip()]
    with torch.inference_mode():
        if isinstance(network, Generator):
            return generate(
                network, method, articles, budget, query=query, explain=explain, checked=checked
            )
        assert isinstance(network, Extractor)
        most = network.settings.picks if budget == Budget() else None
        pick = partial(extract, network, most=most)
        return assemble(articles, pick, budget, query=query, explain=explain)


@lru_cache(maxsize=2)
def _load(folder: Path, trained_as: tuple[str, ...], written: object) -> Summarizer:
    """`written` is part of the cache's key, so that further training is noticed."""
    if multiprocessing.parent_process():
        torch.set_num_threads(1)  # The other workers have the other cores.
    return building.load(folder, trained_as).to(choose_device("auto"))
