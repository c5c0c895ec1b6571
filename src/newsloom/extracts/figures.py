"""The former home of tolls and figures, until its callers import from `text.quantities`."""

from newsloom.text.quantities import figures, tolls
from newsloom.text.quantities import written_numbers as numerals

__all__ = ["figures", "numerals", "tolls"]
