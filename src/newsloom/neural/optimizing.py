"""The optimizer and its schedule. A pretrained encoder has a rate and a warm-up of its own."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from newsloom.neural.settings import Settings


class Optimizer:
    def __init__(self, network: nn.Module, settings: Settings) -> None:
        self._settings = settings
        own: list[Tensor] = []
        pretrained: list[Tensor] = []
        for name, weight in network.named_parameters():
            (pretrained if "pretrained" in name.split(".") else own).append(weight)
        self._weights = own + pretrained
        groups = [
            {"params": own, "peak": settings.rate, "warmup": settings.warmup},
            {
                "params": pretrained,
                "peak": settings.encoder_rate,
                "warmup": settings.encoder_warmup,
            },
        ]
        self._inner = (
            torch.optim.Adagrad(groups, initial_accumulator_value=0.1)
            if settings.optimizer == "adagrad"
            else torch.optim.Adam(groups, betas=(0.9, settings.beta2), fused=True)
        )

    def update(self, step: int, done: float) -> None:
        """Apply and clear the gradients. `step` counts from 1, and `done` runs from 0 to 1."""
        for group in self._inner.param_groups:
            factor = rate_factor(self._settings.schedule, step, group["warmup"], done)
            group["lr"] = group["peak"] * factor
        if self._settings.clip:
            nn.utils.clip_grad_norm_(self._weights, self._settings.clip)
        self._inner.step()
        self._inner.zero_grad()

    def moments(self) -> dict[str, Tensor]:
        state = self._inner.state_dict()["state"]
        return {f"{index}.{name}": state[index][name] for index in state for name in state[index]}

    def restore(self, moments: Mapping[str, Tensor]) -> None:
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in moments.items():
            index, name = key.split(".")
            state.setdefault(int(index), {})[name] = tensor
        self._inner.load_state_dict(self._inner.state_dict() | {"state": state})


def rate_factor(schedule: str, step: int, warmup: int, done: float) -> float:
    if schedule == "noam":
        return float(min(step**-0.5, step * warmup**-1.5))
    if schedule == "linear":
        # It reaches zero at the limit, so a run ends settled however fast the machine is.
        return min(1, step / warmup, 1.5 * (1 - done))
    return 1
