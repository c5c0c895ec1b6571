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


@dataclass(frozen=True, slots=True)
class Examples:
    """One row for each article of the period, then one for each that is replayed."""

    bodies: Floats
    titles: Floats
    unrelated: NDArray[np.bool_]
    """For each pair, whether both have a title and the titles share no element."""
    previous: Floats
    """The previous model's log p(s | body)."""


def log_chances(layer: Floats, inputs: Floats, settings: NsemSettings) -> Floats:
    """log p(s | input). A layer has one row for each slot: its weights, then its bias."""
    with _one_thread():
        found = _forward(torch.from_numpy(layer), torch.from_numpy(inputs), settings.sharpness)
    return found.numpy()


def ranking_loss(body: Tensor, own_title: Tensor, other_title: Tensor, margin: float) -> Tensor:
    """max(0, Ω − g(d, h_pos) + g(d, h_neg)), where g(d, h) = −KL(p(s|d) ‖ p(s|h))."""
    return (margin + divergence(body, own_title) - divergence(body, other_title)).relu()


def divergence(first: Tensor, second: Tensor) -> Tensor:
    """KL(first ‖ second) for each row of log chances."""
    return (first.exp() * (first - second)).sum(-1)


def train(
    layers: Floats, examples: Examples, settings: NsemSettings, chance: np.random.Generator
) -> None:
    """Update the body layer, `layers[0]`, and the title layer, `layers[1]`, in place."""
    weights = [torch.from_numpy(layer).requires_grad_() for layer in layers]
    with _one_thread():
        for _ in range(settings.steps):
            rows = chance.permutation(len(examples.bodies))[: settings.batch]
            loss = _loss(weights, examples, rows, settings, chance)
            # Plain descent: Adam would move the slots of dormant storylines as far as any.
            for layer, gradient in zip(weights, torch.autograd.grad(loss, weights), strict=True):
                layer.detach().sub_(gradient, alpha=settings.learning_rate)
    layers[..., :-1] = unit(layers[..., :-1])


def _loss(
    weights: list[Tensor],
    examples: Examples,
    rows: NDArray[np.int64],
    settings: NsemSettings,
    chance: np.random.Generator,
) -> Tensor:
    unrelated = examples.unrelated[rows]
    others = (chance.random(unrelated.shape) * unrelated).argmax(1)
    bodies = _forward(weights[0], torch.from_numpy(examples.bodies[rows]), settings.sharpness)
    titles = _forward(weights[1], torch.from_numpy(examples.titles), settings.sharpness)
    ranking = ranking_loss(bodies, titles[rows], titles[others], settings.margin)
    ranking = ranking * torch.from_numpy(unrelated.any(1))
    previous = divergence(torch.from_numpy(examples.previous[rows]), bodies)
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
