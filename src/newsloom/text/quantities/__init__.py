"""Quantities in English or Chinese text: their values and units, what they count, and tolls."""

from newsloom.text.quantities.casualties import Toll, find_tolls, tolls
from newsloom.text.quantities.counted import counted_thing, figures, may_be_money, written_numbers
from newsloom.text.quantities.finder import find_quantities
from newsloom.text.quantities.quantity import Quantity

__all__ = [
    "Quantity",
    "Toll",
    "counted_thing",
    "figures",
    "find_quantities",
    "find_tolls",
    "may_be_money",
    "tolls",
    "written_numbers",
]
