"""Which province, country and continent a place is in, by GeoNames' towns of 15,000 or more."""

import gzip
import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import orjson

from newsloom.text.lexicon import word_table
from newsloom.text.tokens import fold

_SUFFIX = re.compile(
    r"(?<=..)(?:[省市县州区]|(?:壮族|回族|维吾尔)?自治区| province| city| state| region)\Z"
)


class Place(NamedTuple):
    name: str
    path: tuple[str, ...]
    """Codes from the continent down to the place itself: country, region, town."""

    def contains(self, other: "Place") -> bool:
        return other.path[: len(self.path)] == self.path


def find_regions(name: str) -> list[Place]:
    """The continents, countries and provinces of that name. The towns stay unloaded."""
    key, index = place_key(name), _regions()
    return index.get(key) or index.get(without_rank(key), [])


def find_places(name: str) -> list[Place]:
    """Everything that an English or Chinese name may mean."""
    if regions := find_regions(name):
        return regions
    key, index = place_key(name), _table("towns")
    listed = index.get(key) or index.get(without_rank(key), "")
    towns = (each.split("|") for each in listed.split("\t") if each)
    return [Place(town, (*_country_paths()[iso], region, town)) for town, iso, region in towns]


def place_key(name: str) -> str:
    folded = fold(name)
    if not folded.isascii():
        folded = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", folded)).lower()
    return folded.replace(".", "").replace("'", "").removeprefix("the ")


def without_rank(key: str) -> str:
    """Without a closing "province", "city", 省 or the like."""
    return _SUFFIX.sub("", key)


@cache
def _table(name: str) -> Any:
    return orjson.loads(gzip.decompress((files(__name__) / f"{name}.json.gz").read_bytes()))


@cache
def _country_paths() -> dict[str, tuple[str, str]]:
    return {
        iso: (continent, iso) for iso, (continent, *_) in _table("regions")["countries"].items()
    }


@cache
def _regions() -> dict[str, list[Place]]:
    paths = _country_paths()
    names: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for iso, (_, *spellings) in _table("regions")["countries"].items():
        names[paths[iso]] += spellings
    for code, state in _table("regions")["states"].items():
        names[*paths["US"], code].append(state)
    for code, listed in word_table("places.countries").items():
        names[paths[code]] += listed
    for code, listed in word_table("places.continents").items():
        names[code,] += listed
    for codes, listed in word_table("places.provinces").items():
        iso, code = codes.split()
        names[*paths[iso], code] += listed
    index = defaultdict(list)
    for path, spellings in names.items():
        for key in dict.fromkeys(map(place_key, spellings)):
            index[key].append(Place(spellings[0], path))
    return dict(index)
