"""NSEM's parameters. A name in brackets is the paper's symbol."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import inf

from newsloom.errors import InputError

_ABOVE_ZERO = frozenset(
    {"period_days", "slots", "dimensions", "keywords", "word_window", "batch", "sharpness"}
    | {"coverage_periods", "coverage_elements"}
)


@dataclass(frozen=True, slots=True, kw_only=True)
class NsemSettings:
    period_days: int = 1
    slots: int = 400
    """[S] How many storylines the model can follow at once."""
    dimensions: int = 100
    """Of a word's vector, and so of each of the four element groups."""
    keywords: int = 20
    """How many of a text's words are kept, by TF-IDF."""
    word_epochs: int = 3
    word_window: int = 5
    word_rate: float = 0.06
    margin: float = 0.5
    """[Ω] How much closer a body must be to its own title than to another."""
    ranking_weight: float = 1.0
    """[α] Of the pairwise ranking loss."""
    previous_weight: float = 0.5
    """[β] Of the loss against the previous period's model."""
    replay: int = 48
    """How many earlier articles join each period's training."""
    steps: int = 10
    batch: int = 128
    learning_rate: float = 0.05
    sharpness: float = 10.0
    """What the layers' cosines are multiplied by before the softmax."""
    novelty: float = 0.5
    """A body whose cosine with every slot is below this gets a slot. With 0, none ever does."""
    follow: float = 0.25
    """How far a slot moves towards each body that is nearest to it, before training."""
    coverage: int = 3
    """[N] A slot that shares fewer elements with its own past starts a new storyline."""
    coverage_periods: int = 7
    """[M] How many of a slot's periods make up that past."""
    coverage_elements: int = 20
    """How many elements of each group stand for a slot in one period."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            positive = name in _ABOVE_ZERO
            if not 0 <= value < inf or (positive and not value):
                demand = "above 0" if positive else "at least 0"
                raise InputError(f"the setting {name} must be {demand}, not {value}")

    @classmethod
    def read(cls, given: Mapping[str, object]) -> "NsemSettings":
        """The defaults with these changes, whose values may be text."""
        kinds = {name: type(default) for name, default in asdict(cls()).items()}
        values = {}
        for name, value in given.items():
            if name not in kinds:
                raise InputError(f"NSEM has no setting {name!r}: choose from {', '.join(kinds)}")
            try:
                values[name] = kinds[name](str(value))
            except ValueError:
                wanted = "a whole number" if kinds[name] is int else "a number"
                raise InputError(f"the setting {name} takes {wanted}, not {value!r}") from None
        return cls(**values)
