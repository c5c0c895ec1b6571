"""The body and title layers, and their training for one period."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.words import Floats, unit

_TINY = 1e-20


@dataclass(frozen=True, slots=True)
class Examples:
    """One row for each article of the period, then one for each that is replayed."""

    bodies: Floats
    titles: Floats
    unrelated: NDArray[np.bool_]
    """For each article and each title, whether the two share no element."""
    previous: Floats
    """The previous model's log p(s | body)."""
    guided: NDArray[np.bool_]
    """The rows that the previous model has a say in."""


def log_chances(layer: Floats, inputs: Floats, settings: NsemSettings) -> Floats:
    """log p(s | input). A layer has one row for each slot: its weights, then its bias."""
    with _one_thread():
        found = _forward(torch.from_numpy(layer), torch.from_numpy(inputs), settings.sharpness)
    return found.numpy()


def similarities(bodies: Tensor, titles: Tensor, *, inner_product: bool) -> Tensor:
    """g(d, h) for every body and title, from their log chances."""
    chances = bodies.exp()
    if inner_product:
        return (chances @ titles.exp().T + _TINY).log()
    return chances @ titles.T - (chances * bodies).sum(1, keepdim=True)


def ranking_loss(own: Tensor, others: Tensor, unrelated: Tensor, margin: float) -> Tensor:
    """max(0, Ω − g(d, h_pos) + g(d, h_neg)), as a mean over each body's unrelated titles."""
    hinges = (margin - own[:, None] + others).relu() * unrelated
    return hinges.sum(1) / unrelated.sum(1).clamp(min=1)


def divergence(first: Tensor, second: Tensor) -> Tensor:
    """KL(first ‖ second) for each row of log chances."""
    return (first.exp() * (first - second)).sum(-1)


def train(
    layers: Floats, examples: Examples, settings: NsemSettings, chance: np.random.Generator
) -> None:
    """Update the body layer, `layers[0]`, and the title layer, `layers[1]`, in place."""
    weights = torch.from_numpy(layers[: 2 - settings.tied]).requires_grad_()
    with _one_thread():
        for _ in range(settings.steps):
            rows = chance.permutation(len(examples.bodies))[: settings.batch]
            (gradient,) = torch.autograd.grad(_loss(weights, examples, rows, settings), weights)
            gradient[..., -1] *= settings.bias
            # Plain descent: Adam would move the slots of dormant storylines as far as any.
            weights.detach().sub_(gradient, alpha=settings.learning_rate)
    layers[..., :-1] = unit(layers[..., :-1])


def _loss(
    weights: Tensor, examples: Examples, rows: NDArray[np.int64], settings: NsemSettings
) -> Tensor:
    bodies = _forward(weights[0], torch.from_numpy(examples.bodies[rows]), settings.sharpness)
    titles = _forward(weights[-1], torch.from_numpy(examples.titles), settings.sharpness)
    # A title that favours no slot stands in where every other title is of the same affair.
    titles = torch.cat((titles, torch.zeros_like(titles[:1]).log_softmax(-1)))
    unrelated = examples.unrelated[rows]
    lonely = ~unrelated.any(1) & examples.titles[rows].any(1)
    alike = similarities(bodies, titles, inner_product=bool(settings.inner_product))
    negatives = torch.from_numpy(np.column_stack((unrelated, lonely)))
    ranking = ranking_loss(alike[np.arange(len(rows)), rows], alike, negatives, settings.margin)
    previous = divergence(torch.from_numpy(examples.previous[rows]), bodies)
    previous = previous * torch.from_numpy(examples.guided[rows])
    return (settings.ranking_weight * ranking + settings.previous_weight * previous).mean()


def _forward(layer: Tensor, inputs: Tensor, sharpness: float) -> Tensor:
    weights, bias = torch.split(layer, [inputs.shape[1], 1], 1)
    return torch.addmm(bias.T, inputs, weights.T, alpha=sharpness).log_softmax(-1)


@contextmanager
def _one_thread() -> Iterator[None]:
    """The matrices are small, and sums must not depend on how many cores share them."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
