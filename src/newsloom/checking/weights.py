"""The fitted weights of the checker's small logistic models, each a JSON object in data/."""

import json
from functools import cache
from pathlib import Path


def weights_file(model: str) -> Path:
    return Path(__file__).parent / "data" / f"{model}.json"


@cache
def weights(model: str) -> dict[str, float]:
    found: dict[str, float] = json.loads(weights_file(model).read_text("utf-8"))
    return found
