"""What each of a period's sentences is worth to a digest: to open an item, or to add to one."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.dating import FRESH_DAYS, Basis
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.ranking import Developments

_RECORD_POWER, _SUPPORT_POWER = 0.7, 0.3
_BREADTH = 0.35
"""Worth grows as this power of a storyline's reports: a chronicle has one line for any size."""
_UNASKED_WORTH = 0.1
_BACKGROUND_DAYS, _BACKGROUND_WORTH = 3, 0.1
_DAILY_DECAY, _WEEK = 0.8, 7
"""An item should not open with a state of affairs that its later news has overtaken."""
_CENTRALITY, _DECISIVENESS = 0.8, 0.25
_LEAST_ALONE = 0.08
_LEAST_SOUND, _FURTHER_SOUND = 0.35, 0.5
_SAFE, _SAFE_OPENING = 0.65, 0.55


def news_value(found: Developments, affair: Ints, chinese: Bools) -> Floats:
    """Less for background, for what misses the query, and for a storyline's lesser language."""
    mostly_chinese = 2 * np.bincount(affair, chinese) > np.bincount(affair)
    value: Floats = (
        found.recorded**_RECORD_POWER
        * found.support**_SUPPORT_POWER
        * np.exp(_BREADTH * found.features["storyline_size"])
        * found.direct
        * np.where(found.published - found.day > _BACKGROUND_DAYS, _BACKGROUND_WORTH, 1)
        * np.where(found.matches, 1, _UNASKED_WORTH)
        * (chinese == mostly_chinese[affair])
    )
    return value


def days_behind(found: Developments, affair: Ints) -> Floats:
    """From each row's article to its storyline's newest."""
    return best_of_each(affair, found.published)[affair] - found.published


def as_first(found: Developments, affair: Ints) -> Floats:
    """An item opens with the news that most of its reports tell, and not with a detail of it."""
    is_fit = _is_fresh_news(found) & (found.alone > _LEAST_ALONE) & (found.sound > _LEAST_SOUND)
    worth: Floats = (
        is_fit
        * found.opening
        * found.decisive**_DECISIVENESS
        * (found.support / best_of_each(affair, found.support)[affair]) ** _CENTRALITY
        * _DAILY_DECAY ** np.minimum(days_behind(found, affair), _WEEK)
    )
    return worth


def as_further(found: Developments) -> Floats:
    """A further sentence must be a development of its own, told by a lead."""
    is_lead = (found.rank <= 0) | ((found.rank == 1) & (found.basis == Basis.STATED))
    is_clear = (found.opening > _SAFE_OPENING) | ((found.rank <= 0) & (found.follows > _SAFE))
    is_deed = (found.sound > _FURTHER_SOUND) & (found.forecast < 1 - _SAFE)
    is_fit = _is_fresh_news(found) & is_lead & is_clear & is_deed
    worth: Floats = is_fit * found.clarity * found.decisive**_DECISIVENESS
    return worth


def _is_fresh_news(found: Developments) -> Bools:
    is_fresh = (found.basis != Basis.RECAP) & (found.published - found.day <= FRESH_DAYS)
    news: Bools = found.is_news & is_fresh
    return news
