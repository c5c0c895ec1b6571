"""How often to do something, as users write it."""

import re

from newsloom.errors import InputError

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def interval_seconds(written: str, option: str) -> float:
    found = re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([smhd])", written.strip().lower())
    seconds = float(found[1]) * _SECONDS[found[2]] if found else 0
    if seconds < 1:
        raise InputError(f"{option} takes an interval such as 30s, 15m or 2h, not {written!r}")
    return seconds
