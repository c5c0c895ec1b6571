"""Every size, rate and search option of a network. Each network reads those that concern it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from math import inf
from typing import Any

from newsloom.errors import InputError

_CHOICES = {
    "attention": ("additive", "bilinear"),
    "optimizer": ("adam", "adagrad"),
    "schedule": ("linear", "noam", "constant"),
}
_SHARES = ("dropout", "label_smoothing", "beta2", "coverage_share", "mmr_lambda", "shorter_share")
_MAY_BE_ZERO = (
    *("encoder_layers", "shortest", "longest", "blocked_ngram", "picks"),
    *("clip", "encoder_rate", "length_penalty", "coverage_penalty", "caution"),
)
FEWEST_TOKENS = 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    # Text
    vocabulary: int = 50_000
    output_vocabulary: int = 50_000
    """A network that copies generates only this many of the commonest words."""
    source_tokens: int = 500
    target_tokens: int = 300

    # Network
    embedding: int = 128
    width: int = 512
    """The size of a state; a two-way recurrent layer has half of it each way."""
    layers: int = 4
    sentence_layers: int = 2
    heads: int = 8
    feed_forward: int = 2048
    dropout: float = 0.0
    attention: str = "additive"
    input_feeding: bool = True
    match_bias: bool = False
    """Tell the copy attention which source tokens would continue the phrase just written."""
    guided: bool = False
    """Give the PreSumm models the head start of `networks/guided.py`."""
    mmr: bool = True
    mmr_lambda: float = 0.5
    encoder: str = ""
    """A pretrained encoder's name or folder."""
    encoder_layers: int = 0
    """Keep only this many of its layers; 0 keeps all."""

    # Training
    batch_size: int = 8
    accumulation: int = 1
    optimizer: str = "adam"
    beta2: float = 0.999
    schedule: str = "linear"
    rate: float = 0.002
    warmup: int = 50
    encoder_rate: float = 5e-5
    """0 freezes a pretrained encoder."""
    encoder_warmup: int = 50
    bfloat16: bool = False
    """Multiply in 16 bits, where the CPU has instructions for that."""
    clip: float = 2.0
    label_smoothing: float = 0.0
    coverage_share: float = 0.0
    """The last part of the training that has coverage and its loss."""
    validations: int = 10
    validation_examples: int = 200

    # Summarizing
    beam: int = 4
    shortest: int = 0
    longest: int = 0
    """In tokens. A length of 0 is taken from the training references."""
    shorter_share: float = 0.35
    """`shortest` is then taken so that this share of the references are shorter."""
    length_penalty: float = 0.9
    caution: float = 0.0
    """How much a guided writer's search dislikes leaving the source's clause."""
    coverage_penalty: float = 0.0
    blocked_ngram: int = 3
    """No run of this many tokens may occur twice; 0 allows any."""
    picks: int = 2
    """How many sentences an extractor learns to pick, and picks when it has no budget.

    0 takes the usual number in the training references.
    """

    def __post_init__(self) -> None:
        for field in fields(self):
            if demand := _unmet_demand(field.name, getattr(self, field.name)):
                raise InputError(f"the setting {field.name} must be {demand}")
        if self.width % 2:
            raise InputError("the setting width must be even")

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """A copy with other values, which may be given as text."""
        kinds = {name: type(value) for name, value in asdict(Settings()).items()}
        values: dict[str, Any] = {}
        for name, value in changes.items():
            if name not in kinds:
                raise InputError(f"unknown setting {name!r}: choose from {', '.join(kinds)}")
            try:
                kind, text = kinds[name], str(value)
                values[name] = (
                    bool(("false", "true").index(text.lower())) if kind is bool else kind(text)
                )
            except ValueError:
                raise InputError(
                    f"the setting {name} takes {kind.__name__}, not {value!r}"
                ) from None
        return replace(self, **values)


def _unmet_demand(name: str, value: float | str) -> str | None:
    if isinstance(value, str):
        choices = _CHOICES.get(name, (value,))
        return None if value in choices else " or ".join(choices)
    if isinstance(value, bool):
        return None
    if name in _SHARES:
        return None if 0 <= value < 1 else "at least 0 and below 1"
    if name in _MAY_BE_ZERO:
        return None if 0 <= value < inf else "at least 0"
    if name.endswith(("vocabulary", "source_tokens")):
        return None if value >= FEWEST_TOKENS else f"at least {FEWEST_TOKENS}"
    return None if 0 < value < inf else "above 0"


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """Training ends at whichever comes first. Both count from the start, across resumptions."""

    steps: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        given = [value for value in (self.steps, self.minutes) if value is not None]
        if not given or not all(0 < value < inf for value in given):
            raise InputError("the limit on steps or minutes must be above 0")

    def share(self, steps: int, seconds: float) -> float:
        """How much of the training is done, from 0 to 1."""
        return min(1, max(steps / (self.steps or inf), seconds / 60 / (self.minutes or inf)))
