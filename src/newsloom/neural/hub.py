"""Load a published model and its tokenizer, quietly, or say in one line why not."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoTokenizer
from transformers.utils import logging

from newsloom.errors import InputError


def load_pretrained(name: str, auto: Any, *, role: str) -> tuple[Any, Any]:
    """`name` is a folder or a name on the Hugging Face hub, and `auto` an `AutoModel` class."""
    if name.startswith(("/", ".", "~")) and not Path(name).expanduser().is_dir():
        raise InputError(f"cannot load the {role} {name}: there is no such folder")
    name = str(Path(name).expanduser()) if name.startswith("~") else name
    if multiprocessing.parent_process():
        torch.set_num_threads(1)  # The other workers have the other cores.
    with loading(name, role):
        model = auto.from_pretrained(name, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(name)
    return tokenizer, model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


@contextmanager
def loading(name: str, role: str) -> Iterator[None]:
    """Without progress bars or the library's remarks, and with any failure as one line."""
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    level = logging.get_verbosity()
    logging.set_verbosity(ERROR)  # Its remarks on a checkpoint are for the model's authors.
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"cannot load the {role} {name}: {cause}") from error
    finally:
        logging.set_verbosity(level)
