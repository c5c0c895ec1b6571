"""NSEM's parameters. A name in brackets is the paper's symbol."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import inf
from typing import Any

from newsloom.errors import InputError

_ABOVE_ZERO = frozenset(
    {"period_days", "slots", "dimensions", "keywords", "word_window", "batch", "sharpness"}
    | {"coverage_periods", "coverage_elements", "slot_storylines"}
)
_SWITCHES = ("tied", "inner_product", "guide_new", "bias")
PRESETS: Mapping[str, Mapping[str, object]] = {
    "laptop": {},
    "paper": {
        **{"slots": 100, "margin": 10, "slot_storylines": 1, "coverage": 3},
        **{"tied": 0, "inner_product": 0, "guide_new": 1, "bias": 1},
    },
}


@dataclass(frozen=True, slots=True, kw_only=True)
class NsemSettings:
    period_days: int = 1
    slots: int = 200
    """[S] How many storylines the model can follow at once."""
    dimensions: int = 100
    """Of a word's vector, and so of each of the four element groups."""
    keywords: int = 20
    """How many of a text's words are kept, by TF-IDF."""
    word_epochs: int = 3
    word_window: int = 5
    word_rate: float = 0.06
    margin: float = 5.0
    """[Ω] How much closer a body must be to its own title than to another."""
    ranking_weight: float = 1.0
    """[α] Of the pairwise ranking loss."""
    previous_weight: float = 0.5
    """[β] Of the loss against the previous period's model."""
    replay: int = 48
    """How many earlier articles join each period's training."""
    steps: int = 30
    batch: int = 128
    learning_rate: float = 0.5
    sharpness: float = 10.0
    """What the layers' cosines are multiplied by before the softmax."""
    tied: int = 1
    """With 1, titles go through the body's layer; with 0, through one of their own."""
    inner_product: int = 1
    """With 1, g(d, h) is log Σ p(s|d) p(s|h); with 0, it is −KL(p(s|d) ‖ p(s|h))."""
    guide_new: int = 0
    """With 1, the previous model guides the period's own articles, and not only replayed ones."""
    bias: int = 0
    """With 1, each slot learns a bias."""
    coverage: int = 4
    """[N] A slot that shares fewer elements with its own past starts a new storyline."""
    coverage_periods: int = 7
    """[M] How many of a slot's periods make up that past."""
    coverage_elements: int = 20
    """How many elements of each group stand for a slot in one period."""
    slot_storylines: int = 4
    """How many of a slot's storylines can be resumed, the current one included."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            positive = name in _ABOVE_ZERO
            if not 0 <= value < inf or (positive and not value):
                demand = "above 0" if positive else "at least 0"
                raise InputError(f"the setting {name} must be {demand}, not {value}")
            if name in _SWITCHES and value > 1:
                raise InputError(f"the setting {name} must be 0 or 1, not {value}")

    @classmethod
    def read(cls, given: Mapping[str, object]) -> "NsemSettings":
        """The defaults with these changes, whose values may be text. `preset` names several."""
        kinds = {name: type(default) for name, default in asdict(cls()).items()}
        values: dict[str, Any] = {}
        for name, value in with_preset(given).items():
            if name not in kinds:
                raise InputError(f"NSEM has no setting {name!r}: choose from {', '.join(kinds)}")
            try:
                values[name] = kinds[name](str(value))
            except ValueError:
                wanted = "a whole number" if kinds[name] is int else "a number"
                raise InputError(f"the setting {name} takes {wanted}, not {value!r}") from None
        return cls(**values)


def with_preset(given: Mapping[str, object]) -> dict[str, object]:
    """The settings, with those of the preset that they name beneath them."""
    own = dict(given)
    preset = str(own.pop("preset", "laptop"))
    if preset not in PRESETS:
        raise InputError(f"NSEM has no preset {preset!r}: choose from {', '.join(PRESETS)}")
    return {**PRESETS[preset], **own}
