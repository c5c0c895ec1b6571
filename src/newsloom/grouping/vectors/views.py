"""The views in which articles are compared: each is one way of weighting their terms.

A term's weight in a view is the product of two table entries, one for its usage in the article
and one for its rarity.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import COUNT_STEPS, USAGES, Kind
from newsloom.grouping.vectors.rarity import LEVEL_STEP, LEVELS


class View(IntEnum):
    STORYLINE = 0
    EVENT = 1
    OWN_NAMES = 2
    OWN_WORDS = 3
    """What happened, whoever it happened to."""
    OWN = 4
    """As `STORYLINE`, without what the whole archive shares, such as an export's search word."""
    TITLE_NAMES = 5
    TITLE = 6
    LEAD = 7
    SUBJECT = 8
    """The whole text, stressing what is rare in news at large."""
    NAMES = 9
    LOCATIONS = 10
    NUMBERS = 11
    CALENDAR = 12
    TITLE_PERSONS = 13
    SOURCE = 14
    PRESENCE = 15
    """One for every term. It is the last view, and the only one not scaled to unit length."""


NAME_KINDS = (Kind.ORGANIZATION, Kind.PERSON, Kind.LOCATION)
VIEWS = len(View)
MAIN_VIEWS = (View.STORYLINE, View.EVENT, View.OWN_NAMES)
"""The first views, which are compared in more ways than the rest."""
OWN_VIEWS = slice(View.OWN_NAMES, View.TITLE_NAMES + 1)
"""In these a term counts less the more of the archive has it."""


class Weighting(NamedTuple):
    """Two tables with a column for each view."""

    by_usage: NDArray[np.float32]
    by_rarity: NDArray[np.float32]


def learned_weighting(learned: Weighting) -> Weighting:
    """All views, given the columns of the first two."""
    weighting = fixed_weighting()
    for table, columns in zip(weighting, learned, strict=True):
        table[:, [View.STORYLINE, View.EVENT, View.OWN]] = columns[:, [0, 1, 0]]
    return weighting


def fixed_weighting() -> Weighting:
    """All views by rule. For the two that are learned, this is where their training starts."""
    usage = np.arange(USAGES)
    kind, position, in_title = usage >> 7, usage >> 1 & 7, usage & 1
    often = 1 + np.log(np.maximum(np.append(0, COUNT_STEPS)[usage >> 4 & 7] + in_title, 1))
    often *= kind != Kind.SOURCE
    is_name = np.isin(kind, NAME_KINDS)
    in_lead = in_title | ((position > 0) & (position <= 3))
    whole = often * (kind != Kind.PAIR)
    blend = often * (1 + 0.5 * in_title + 0.5 * in_lead) * np.where(kind == Kind.PAIR, 0.4, 1)

    in_archive, at_large = (0.2 + LEVEL_STEP * x for x in np.divmod(np.arange(LEVELS**2), LEVELS))
    rare = (in_archive + at_large) / 2
    columns = {
        View.STORYLINE: (blend, rare),
        View.EVENT: (blend, in_archive),
        View.OWN: (blend, rare),
        View.OWN_NAMES: (is_name * often * (1 + in_title + in_lead), rare),
        View.OWN_WORDS: (blend * (kind == Kind.WORD), rare),
        View.TITLE: (in_title * (kind != Kind.NUMBER), in_archive),
        View.LEAD: (in_lead + 2 * in_title, in_archive),
        View.SUBJECT: (whole, at_large),
        View.NAMES: (often * is_name, rare),
        View.LOCATIONS: (often * (kind == Kind.LOCATION), rare),
        View.NUMBERS: (kind == Kind.NUMBER, rare),
        View.TITLE_NAMES: (in_title * is_name, rare),
        View.CALENDAR: ((kind == Kind.CALENDAR) * often / (1 + position), rare**0),
        View.TITLE_PERSONS: (in_title * (kind == Kind.PERSON), rare**0),
        View.SOURCE: (kind == Kind.SOURCE, rare**0),
        View.PRESENCE: (usage**0, rare**0),
    }
    by_usage, by_rarity = zip(*(columns[view] for view in View), strict=True)
    return Weighting(*(np.column_stack(t).astype(np.float32) for t in (by_usage, by_rarity)))
