"""Word statistics counted on news by `training/names/count_words.py`."""

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import orjson

FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Lexicon:
    weights: dict[str, int]
    """How well a folded word or two-word phrase serves as a keyword; 0 if it does not."""
    lowercase: dict[str, int]
    """How many tenths of a word's uses inside a sentence are in lower case."""
    towns: frozenset[str]


@cache
def lexicon(lang: str) -> Lexicon:
    tables = orjson.loads(gzip.decompress((FOLDER / f"{lang}.json.gz").read_bytes()))
    return Lexicon(tables["weights"], tables["lowercase"], frozenset(tables["towns"]))
