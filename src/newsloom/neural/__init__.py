"""PyTorch models, in the extra `neural`. Importing this package does not import PyTorch."""

from collections.abc import Iterator
from contextlib import contextmanager

from newsloom.errors import MissingExtraError

_PACKAGES = ("safetensors", "scipy", "torch", "transformers")


@contextmanager
def needs_extra(feature: str) -> Iterator[None]:
    """Around imports: if a package of the extra is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _PACKAGES:
            raise
        raise MissingExtraError(feature, "neural") from error
