"""A number as a text gives it: with its unit, its precision and any hedge."""

import math
from dataclasses import dataclass
from typing import Literal

Bound = Literal["exact", "about", "nearly", "over", "at_least", "under", "at_most", "several"]

_ABOUT = (0.04, 0.15)
"""The least and the most that "about" may be off by, as a share of the value."""
_UNHEDGED_ERROR = 0.05
_NEARLY = 0.85


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: float
    kind: str = "count"
    """count, money, share, multiple, ordinal, clock, age, or a dimension such as mass."""
    unit: str = ""
    """Pint's name for the unit, a currency's code, or a count's Chinese measure word."""
    bound: Bound = "exact"
    step: float = 1.0
    """The size of its last written digit: 100,000 for "3.1 million"."""
    per: str = ""
    """The unit that it is a rate of, as in "2 yuan a kilogram"."""

    def equals(self, value: float) -> bool:
        return math.isclose(self.value, value, rel_tol=1e-9)

    def allows(self, value: float, *, slack: float = 0.0) -> bool:
        """Whether a writer who knew `value`, to within a share `slack`, could have put it so."""
        low, high = self._limits()
        give = slack * abs(value)
        return (self.equals(value) and self.bound not in ("over", "under")) or (
            low - give < value < high + give
        )

    def _limits(self) -> tuple[float, float]:
        value = self.value
        if self.bound in ("over", "at_least"):
            return value, math.inf
        if self.bound in ("under", "at_most"):
            return -math.inf, value
        if self.bound == "nearly":
            return _NEARLY * value, value
        if self.bound == "several":
            return 1.5 * value, (100 if value >= 1000 else 15) * value
        if self.bound == "about":
            least, most = (share * abs(value) for share in _ABOUT)
            error = min(max(self._roundness() / 2, least), most)
        else:
            error = min(self.step / 2, _UNHEDGED_ERROR * abs(value))
        return value - error * 1.0001, value + error * 1.0001

    def _roundness(self) -> float:
        step = self.step
        while step * 10 <= abs(self.value) and round(self.value / step) % 10 == 0:
            step *= 10
        return step
