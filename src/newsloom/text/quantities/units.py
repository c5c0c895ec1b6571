"""How news spells units and currencies. Pint and the ECB's rates hold the factors."""

import re
from datetime import date
from functools import cache, lru_cache
from typing import Any

from newsloom.text.language import has_han
from newsloom.text.lexicon import word_labels, word_set

_KINDS = "mass length area volume duration age power energy data temperature share multiple money"
UNITS = {
    spelling: (kind, name)
    for kind in _KINDS.split()
    for spelling, name in word_labels(f"units.{kind}").items()
}
CURRENCY_SIGNS = word_labels("numbers.currency_signs")
UNIT = "(?:{})(?:s?(?![a-z])|(?<![a-z]))".format(
    "|".join(
        re.escape(spelling).replace(r"\ ", " ?[ -] ?")
        for spelling in sorted(UNITS, key=len, reverse=True)
    )
)
_SYMBOLS = word_set("numbers.symbols")
_DEFINITIONS = (
    "jin = 500 * gram",
    "li = 500 * meter",
    "chinese_mu = hectare / 15",
    "permyriad = 1e-4",
    "ten_years = 10 * year",  # Pint's decade is logarithmic.
)


def read_unit(spelling: str) -> tuple[str, str]:
    """The kind and name of a unit that `UNIT` matched."""
    spelling = re.sub("[ -]+", " ", spelling)
    return UNITS.get(spelling) or UNITS[spelling[:-1]]


def unit_name(unit: str, *, chinese: bool) -> str:
    """How to write a unit after a number, with the space that English needs."""
    spellings = [spelling for spelling, (_, name) in UNITS.items() if name == unit]
    if chinese:
        return next((spelling for spelling in spellings if has_han(spelling)), unit)
    short = next((spelling for spelling in spellings if spelling in _SYMBOLS), None)
    return f" {unit if unit.isupper() else short or spellings[0] + 's'}"


def convert(value: float, unit: str, wanted: str) -> float:
    """The same amount in another unit of its kind."""
    if unit == wanted:
        return value
    offset, factor = _line(unit, wanted)
    return offset + factor * value


@lru_cache(maxsize=4096)
def exchange_rate(currency: str, wanted: str, day: date | None) -> float | None:
    """The ECB's rate on the nearest day that it covers; its newest rate if there is no day."""
    rates = _rates()
    if not {currency, wanted} <= rates.currencies:
        return None
    return float(rates.convert(1, currency, wanted, day))


@cache
def _line(unit: str, wanted: str) -> tuple[float, float]:
    zero, one = (_registry().Quantity(value, unit).to(wanted).magnitude for value in (0.0, 1.0))
    return zero, one - zero


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry


@cache
def _rates() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter(
        fallback_on_wrong_date=True,
        fallback_on_missing_rate=True,
        fallback_on_missing_rate_method="last_known",
    )
