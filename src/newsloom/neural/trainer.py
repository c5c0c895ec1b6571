"""The one training loop: limits, validation, the best weights, and resumption after a kill.

Batches and dropout depend only on the seed and the step, so a resumed run with a limit on steps
ends with the same weights as one that was never interrupted.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from math import ceil, isfinite
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from newsloom.errors import InputError
from newsloom.models import Progress
from newsloom.neural import checkpoints
from newsloom.neural.optimizing import Optimizer
from newsloom.neural.settings import Limit, Settings

Item = TypeVar("Item")

_SECONDS_BETWEEN_SAVES = 60
_BATCHES_SORTED_TOGETHER = 50


class Trainable(nn.Module, Generic[Item]):
    """A network that makes its own batches of items."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def loss(self, items: Sequence[Item]) -> Tensor:
        raise NotImplementedError

    def length(self, item: Item) -> int:
        """Items of like length share a batch, which saves padding."""
        return 0

    def enter_stage(self, done: float) -> bool:
        """Adapt to how much of the training is done. True if earlier weights no longer compete."""
        return False


@dataclass(frozen=True, slots=True)
class Status:
    """How far a training has come."""

    steps: int = 0
    seconds: float = 0.0
    training_loss: float | None = None
    validation_loss: float | None = None
    best_loss: float | None = None
    """The validation loss of the weights in `model.safetensors`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """Where and for how long to train, and whom to tell."""

    folder: Path
    limit: Limit
    seed: int = 0
    device: str = "auto"
    progress: Progress = lambda step, done, total: None
    report: Callable[[Status], None] = lambda status: None
    """Called after each validation."""


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    known = ["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if (name if name != "cuda" else "cuda:0") not in known:
        raise InputError(f"PyTorch finds no device {name!r} here, only {', '.join(known)}")
    return torch.device(name)


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """Tiny attention weights and fading moments would put a CPU on its slow path."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_flushing_denormals()
def fit(
    network: Trainable[Item], training: Sequence[Item], validation: Sequence[Item], run: Run
) -> Status:
    """Train until the limit, from wherever the run's folder left off."""
    settings = network.settings
    network.to(choose_device(run.device))
    optimizer = Optimizer(network, settings)
    status = _resume(network, optimizer, run.folder)
    lengths = [network.length(item) for item in training]
    order = batch_order(
        lengths, settings.batch_size, run.seed, status.steps * settings.accumulation
    )
    saved = monotonic()
    began = saved - status.seconds
    losses: list[float] = []
    while (done := run.limit.share(status.steps, status.seconds)) < 1:
        run.progress("Training, %", int(100 * done), 100)
        if network.enter_stage(done):
            status = replace(status, best_loss=None)
        torch.manual_seed(hash((run.seed, status.steps)))
        batches = [[training[at] for at in batch] for batch in islice(order, settings.accumulation)]
        losses.append(_backpropagate(network, batches))
        optimizer.update(status.steps + 1, done)
        status = replace(status, steps=status.steps + 1, seconds=monotonic() - began)
        reached = run.limit.share(status.steps, status.seconds)
        due = int(reached * settings.validations) > int(done * settings.validations)
        if due:
            status = _validate(
                network, validation, replace(status, training_loss=fmean(losses)), run
            )
            losses.clear()
        if due or monotonic() - saved > _SECONDS_BETWEEN_SAVES:
            _save(network, optimizer, status, run.folder)
            saved = monotonic()
        if due:
            run.report(status)
    if status.best_loss is None:  # Resumed with a limit that it had already passed.
        status = _validate(network, validation, status, run)
    return status


def batch_order(lengths: Sequence[int], size: int, seed: int, skip: int = 0) -> Iterator[list[int]]:
    """Endless batches of indices, each item once an epoch, starting after `skip` batches."""
    first_epoch, skip = divmod(skip, ceil(len(lengths) / size))
    pool = size * _BATCHES_SORTED_TOGETHER
    for epoch in count(first_epoch):
        random = np.random.default_rng([seed, epoch])
        items = random.permutation(len(lengths)).tolist()
        for start in range(0, len(items), pool):
            items[start : start + pool] = sorted(
                items[start : start + pool], key=lengths.__getitem__
            )
        for start in random.permutation(range(0, len(items), size))[skip:]:
            yield items[start : start + size]
        skip = 0


def _precision(network: Trainable[Item]) -> torch.autocast:
    """Elsewhere bfloat16 is emulated, and slower than 32 bits."""
    native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=network.settings.bfloat16 and native)


def _backpropagate(network: Trainable[Item], batches: list[list[Item]]) -> float:
    network.train()
    total = 0.0
    for batch in batches:
        with _precision(network):
            loss = network.loss(batch) / len(batches)
        torch.autograd.backward(loss)
        total += loss.item()
    if not isfinite(total):
        raise InputError("training diverged: start again in a new folder with a lower rate")
    return total


def _validate(network: Trainable[Item], items: Sequence[Item], status: Status, run: Run) -> Status:
    network.eval()
    size = network.settings.batch_size
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    with torch.no_grad(), _precision(network):
        loss = fmean([network.loss(batch).item() for batch in batches], list(map(len, batches)))
    status = replace(status, validation_loss=loss)
    if status.best_loss is None or loss < status.best_loss:
        status = replace(status, best_loss=loss)
        path = run.folder / checkpoints.WEIGHTS
        checkpoints.write_tensors(path, network.state_dict(), {"steps": status.steps})
    return status


def _save(network: nn.Module, optimizer: Optimizer, status: Status, folder: Path) -> None:
    parts = {"weights": network.state_dict(), "moments": optimizer.moments()}
    tensors = {f"{part}/{name}": parts[part][name] for part in parts for name in parts[part]}
    checkpoints.write_tensors(folder / checkpoints.TRAINING, tensors, asdict(status))


def _resume(network: nn.Module, optimizer: Optimizer, folder: Path) -> Status:
    path = folder / checkpoints.TRAINING
    if not path.exists():
        return Status()
    tensors, notes = checkpoints.read_tensors(path)
    parts: dict[str, dict[str, Any]] = {"weights": {}, "moments": {}, "status": notes}
    for key, tensor in tensors.items():
        part, _, name = key.partition("/")
        parts.setdefault(part, {})[name] = tensor
    checkpoints.set_weights(network, parts["weights"], path)
    optimizer.restore(parts["moments"])
    return Status(**parts["status"])
