"""The former home of the tokenizer, until its callers import from `text` and `arrays`."""

from newsloom.arrays import Bools, Floats, Ints, Keys, number_distinct, starts_run
from newsloom.text.ngrams import Grams, index_grams
from newsloom.text.tokenizer import Tokens, tokenize

__all__ = [
    "Bools",
    "Floats",
    "Grams",
    "Ints",
    "Keys",
    "Tokens",
    "index_grams",
    "number_distinct",
    "starts_run",
    "tokenize",
]
