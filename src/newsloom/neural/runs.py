"""What every training starts with: held-out data, and a folder that is new or is this run's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import TypeVar

import numpy as np
import torch
from xxhash import xxh3_64

from newsloom.errors import InputError
from newsloom.neural import checkpoints
from newsloom.neural.checkpoints import Description
from newsloom.neural.settings import Settings
from newsloom.neural.trainer import Run

Item = TypeVar("Item")

_HELD_OUT_SHARE = 0.05


def split(
    training: Sequence[Item], validation: Sequence[Item] | None, most: int, seed: int
) -> tuple[Sequence[Item], Sequence[Item]]:
    """At most `most` items to validate on. If none are given, they are taken out of `training`."""
    if validation is not None:
        if not training or not validation:
            raise InputError(
                f"the {'validation' if training else 'training'} data has no usable text"
            )
        return training, validation[:most]
    if len(training) < 2:
        raise InputError("training needs at least two usable examples, one of them to validate on")
    order = np.random.default_rng(seed).permutation(len(training))
    held = min(most, max(1, round(_HELD_OUT_SHARE * len(training))))
    return [training[at] for at in order[held:]], [training[at] for at in order[:held]]


def begin(
    method: str, settings: Settings, texts: Iterable[str], words: Callable[[], list[str]], run: Run
) -> Description:
    """Describe a new run in its folder, or make sure that the folder holds this same run."""
    digest = xxh3_64()
    for text in texts:
        digest.update(text.encode(errors="replace"))
    torch.manual_seed(run.seed)
    if not any(
        (run.folder / name).exists() for name in (checkpoints.WEIGHTS, checkpoints.TRAINING)
    ):
        description = Description(method, settings, run.seed, digest.hexdigest(), words())
        run.folder.mkdir(parents=True, exist_ok=True)
        checkpoints.write_description(run.folder, description)
        return description
    if not (run.folder / checkpoints.DESCRIPTION).exists():
        raise InputError(f"{run.folder} holds another program's model: choose another folder")
    found = checkpoints.read_description(run.folder, [method])
    earlier = {"seed": found.seed, "data": found.data, **asdict(found.settings)}
    asked = {"seed": run.seed, "data": digest.hexdigest(), **asdict(settings)}
    if changed := [name for name in asked if asked[name] != earlier[name]]:
        raise InputError(
            f"{run.folder} was trained with other {', '.join(changed)}: "
            "repeat the first command to resume it, or choose another folder"
        )
    return found
