"""The thresholds and weights that are fitted after the term model."""

import math
from functools import cache
from pathlib import Path
from typing import Any

import orjson

CALIBRATION = Path(__file__).with_name("calibration.json")

_SUREST = 0.001


@cache
def calibration() -> Any:
    return orjson.loads(CALIBRATION.read_bytes())


def log_odds(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return math.log(chance / (1 - chance))
