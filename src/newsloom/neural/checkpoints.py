"""A model's folder: what it is, its best weights, and the state from which training resumes."""

import json
import os
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from newsloom.errors import InputError
from newsloom.neural.settings import Settings

DESCRIPTION = "newsloom.json"
WEIGHTS = "model.safetensors"
TRAINING = "training.safetensors"
ENCODER = "encoder"
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Description:
    """All that it takes to build the network again."""

    method: str
    settings: Settings
    seed: int
    data: str
    """A digest of the training and validation data."""
    words: list[str]


def write_description(folder: Path, description: Description) -> None:
    content = json.dumps({"format": _FORMAT, **asdict(description)}, indent=1)
    draft = _draft(folder / DESCRIPTION)
    draft.write_text(content, encoding="utf-8")
    _commit(draft, folder / DESCRIPTION)


def read_description(folder: Path, methods: Collection[str]) -> Description:
    """The folder's description, if it was trained as one of `methods`."""
    path = folder / DESCRIPTION
    if not path.is_file():
        raise InputError(
            f"{folder} holds no trained model: make one with `newsloom train {next(iter(methods))}`"
        )
    try:
        content = json.loads(path.read_bytes())
        if content.pop("format") != _FORMAT:
            raise InputError(f"{folder} was trained by another version of Newsloom")
        description = Description(**content | {"settings": Settings().changed(content["settings"])})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged") from error
    if description.method not in tuple(methods):
        raise InputError(f"{folder} holds a {description.method} model, not {' or '.join(methods)}")
    return description


def write_tensors(path: Path, tensors: Mapping[str, Tensor], notes: Mapping[str, object]) -> None:
    """A kill at any moment leaves either the old file or the new one."""
    draft = _draft(path)
    packed = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    draft.write_bytes(save(packed, {name: json.dumps(value) for name, value in notes.items()}))
    _commit(draft, path)


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, object]]:
    if not path.is_file():
        raise InputError(f"{path} is missing: run `newsloom train` again to finish the model")
    try:
        with safe_open(path, "pt") as file:
            names, notes = file.keys(), file.metadata() or {}
            tensors = {name: file.get_tensor(name) for name in names}
        return tensors, {name: json.loads(value) for name, value in notes.items()}
    except (SafetensorError, ValueError) as error:
        raise InputError(f"{path} is damaged") from error


def set_weights(network: nn.Module, tensors: Mapping[str, Tensor], path: Path) -> None:
    try:
        network.load_state_dict(tensors)
    except RuntimeError as error:
        raise InputError(f"{path} does not match the {DESCRIPTION} beside it") from error


def load_weights(network: nn.Module, folder: Path) -> None:
    set_weights(network, read_tensors(folder / WEIGHTS)[0], folder / WEIGHTS)
    network.eval()


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


def _commit(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
