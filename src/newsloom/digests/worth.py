"""What each of a period's sentences is worth to a digest: to open an item, or to add to one."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.dating import FRESH_DAYS, Basis
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.ranking import Developments
from newsloom.developments.verdicts import Verdicts

_RECORD_POWER, _SUPPORT_POWER = 0.7, 0.3
_BREADTH = 0.35
"""Worth grows as this power of a storyline's reports: a chronicle has one line for any size."""
_UNASKED_WORTH = 0.1
_BACKGROUND_DAYS, _BACKGROUND_WORTH = 3, 0.1
_DAILY_DECAY, _WEEK = 0.9, 7
"""An item should not open with a state of affairs that its later news has overtaken."""
_CENTRALITY, _OPENING_POWER = 0.3, 0.5
_CARE = 3
"""A doubt of a sentence's fitness counts this many times over."""
_FURTHER_FIT, _FURTHER_WORTH, _FURTHER_ON_SUBJECT = 0.9, 0.6, 0.95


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


def as_first(found: Developments, verdicts: Verdicts, affair: Ints) -> Floats:
    """An item opens with the news that most of its reports tell, and not with a detail of it."""
    worth: Floats = (
        _is_fresh_news(found)
        * verdicts.opens
        * verdicts.worth
        * (verdicts.fit * verdicts.on_subject) ** _CARE
        * found.opening**_OPENING_POWER
        * (found.support / best_of_each(affair, found.support)[affair]) ** _CENTRALITY
        * _DAILY_DECAY ** np.minimum(days_behind(found, affair), _WEEK)
    )
    return worth


def as_further(found: Developments, verdicts: Verdicts) -> Floats:
    """A further sentence must be a development of its own, and surely fit to send."""
    is_sure = (verdicts.fit > _FURTHER_FIT) & (verdicts.worth > _FURTHER_WORTH)
    is_sure &= verdicts.on_subject > _FURTHER_ON_SUBJECT
    worth: Floats = _is_fresh_news(found) * is_sure * verdicts.worth * verdicts.fit**_CARE
    return worth * found.clarity**_OPENING_POWER


def _is_fresh_news(found: Developments) -> Bools:
    is_fresh = (found.basis != Basis.RECAP) & (found.published - found.day <= FRESH_DAYS)
    news: Bools = found.is_news & is_fresh
    return news
