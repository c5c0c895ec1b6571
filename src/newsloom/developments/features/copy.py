"""What a copy editor sees in a sentence at a glance, and how it sits in its own article."""

import re

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.features.rivals import best_of_each
from newsloom.text.language import HAN, has_han

_MARKS = {
    "digits": re.compile(r"\d+"),
    "commas": re.compile("[,，]"),
    "colons": re.compile("[:：]"),
    "dashes": re.compile("--|[—–]"),
    "outcries": re.compile("[!！?？]"),
    "labels": re.compile(r"[#@【】|*]"),
    "gaps": re.compile(rf"[{HAN}] +[{HAN}\d]"),
    "capitals": re.compile(r"(?<=\s)[A-Z]"),
}
_STOP = re.compile(r"""[.。][”"’')）]*\Z""")
_HEADING_CHARS, _REPEAT_CHARS = 6, 4


def copy_features(coverage: Coverage, sentences: Ints) -> dict[str, Floats]:
    pool = coverage.pool
    texts = [pool.texts[sentence] for sentence in sentences.tolist()]
    titles = [pool.articles[position].title for position in pool.position[sentences].tolist()]
    told = _headline_told(coverage)
    best = best_of_each(pool.position, told * (pool.rank >= 0))[pool.position]
    columns = {
        **{name: np.log1p([len(mark.findall(t)) for t in texts]) for name, mark in _MARKS.items()},
        "chinese": np.array([has_han(text) for text in texts]),
        "stopped": np.array([_STOP.search(text) is not None for text in texts]),
        "opens_as_headline": np.array(list(map(_opens_as, texts, titles))),
        "starts_again": np.array([_starts_again(text) for text in texts]),
        "headline": pool.rank[sentences] < 0,
        "headline_told": told[sentences],
        "headline_told_better": (best - told)[sentences],
        "needs_previous": pool.needs_previous[sentences],
        "unfit": pool.unfit[sentences],
        "opinion": pool.opinion[sentences],
        "undated": coverage.basis[sentences] == Basis.PUBLISHED,
        "terms": np.log1p(pool.meanings.sizes[sentences]),
    }
    return {f"copy_{name}": column.astype(float) for name, column in columns.items()}


def _headline_told(coverage: Coverage) -> Floats:
    """The share of its headline's terms that each sentence has. An empty lead has few."""
    pool, terms = coverage.pool, coverage.pool.meanings
    cell = pool.position[terms.sentence] * terms.width + terms.term
    in_headline = (pool.rank < 0)[terms.sentence]
    sizes = np.bincount(pool.position[terms.sentence], in_headline, len(pool.articles))
    shares: Floats = terms.total(np.isin(cell, cell[in_headline])) / (sizes[pool.position] + 1)
    return shares


def _opens_as(text: str, title: str) -> bool:
    return len(text) > len(title) > 0 and text.startswith(title[:_HEADING_CHARS])


def _starts_again(text: str) -> bool:
    """A heading that has run into its first sentence is often repeated by it."""
    return has_han(text) and text[:_REPEAT_CHARS] in text[_REPEAT_CHARS:]
