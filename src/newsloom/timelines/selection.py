"""Decide which days get an entry, and which sentences tell each."""

from datetime import date
from math import log2

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.account import Account
from newsloom.developments.dating import Basis
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.ranking import Developments
from newsloom.developments.verdicts import judge
from newsloom.extracts.budget import join_sentences
from newsloom.models import TimelineEntry
from newsloom.timelines.request import Request

_DEFAULT_LENGTHS = (8, 25)
_LEAST_SHARE = 0.02
"""Of the best entry's worth, where no number of dates is asked for."""
_REPORTS, _POWERS = (80, 220), ((1.5, 5), (1, 0.3), (0.55, 0.08))
"""With few reports and with many: what a sentence's likeness to an editor's entry counts for, what
its worth does within its day, and what a day's best sentence does beside the day's own weight."""
_KEY_POWER = 0.7
_CARE_WHEN_ASKED = 0.5
"""Where a number of dates is asked for, a great day counts for more than a fine sentence."""
_UNASKED_WORTH = 0.3
_LEAST_FIT, _FIT_SHARE = 0.3, 0.55
_UNFIT = 0.7
# In fewer reports, any word that is asked for may be in half of them by chance.
_REPORTS_TO_JUDGE_A_QUERY = 20


def days_within(found: Developments, request: Request) -> Bools:
    within: Bools = (request.since.toordinal() <= found.day) & (
        found.day <= request.until.toordinal()
    )
    return within


def choose_entries(found: Developments, request: Request) -> list[TimelineEntry]:
    """With a number of dates asked for, fill them if possible; otherwise keep only good entries."""
    account, reports = Account(found), len(np.unique(found.pool.voice))
    length = request.dates or int(np.clip(2.5 * log2(1 + reports), *_DEFAULT_LENGTHS))
    wanted = days_within(found, request) * _focus(found, request, reports)
    care, verdicts = _CARE_WHEN_ASKED if request.dates else 1, judge(found, "brief")
    readable = (
        wanted
        * (found.direct * found.clarity * verdicts.fit) ** care
        * found.on_subject
        * (found.basis != Basis.RECAP)
    )
    chosen: dict[int, list[int]] = {}
    costs = np.ones(len(found), np.intp)

    def take(scores: Floats) -> bool:
        free = ~np.isin(found.day, list(chosen))
        rows = account.take(scores * free, costs, length - len(chosen), lenient=True)
        # A denial on the day of its claim takes the day, since it tells of both.
        chosen.update({int(found.day[row]): [row] for row in rows if wanted[row]})
        return bool(rows)

    if not request.dates:
        fit = verdicts.fit * verdicts.on_subject
        readable *= fit >= min(_LEAST_FIT, _FIT_SHARE * (fit * (readable > 0)).max())
    take(found.standing(readable) * readable)
    plenty = np.interp(reports, _REPORTS, (0, 1))
    entry_power, telling_power, day_power = (np.interp(plenty, (0, 1), each) for each in _POWERS)
    telling = found.in_affair["key"] ** _KEY_POWER * found.entry**entry_power * readable
    aptness = telling**telling_power * found.entry**plenty
    scores = found.turning_point * _among_its_day(telling, aptness, found.day, day_power)
    floor = 0 if request.dates else _LEAST_SHARE * scores.max()
    while take(scores * (scores * account.untold > floor)):
        pass
    if not chosen:  # Posts and cuttings may have no whole sentence.
        while take(wanted * found.turning_point * (found.follows + 1e-6)):
            pass
    for rows in chosen.values():
        _extend(account, rows, aptness * (found.day == found.day[rows[0]]), request.sentences or 1)
    return [_entry(account, day, chosen[day]) for day in sorted(chosen)]


def _focus(found: Developments, request: Request, reports: int) -> Floats:
    """A query that only names what the articles are all about need not be in every entry."""
    matching = len(np.unique(found.pool.voice[found.sentences[found.matches]]))
    is_broad = reports >= _REPORTS_TO_JUDGE_A_QUERY and 2 * matching >= reports
    return np.where(found.matches, 1, _UNASKED_WORTH if is_broad and request.dates else 0.0)


def _among_its_day(telling: Floats, aptness: Floats, day: Ints, power: float) -> Floats:
    """A day counts by its best telling, and its sentences by their aptness."""
    _, of = np.unique(day, return_inverse=True)
    best, aptest = best_of_each(of, telling), best_of_each(of, aptness, 1e-200)
    scores: Floats = best[of] ** power * aptness / aptest[of]
    return scores


def _extend(account: Account, rows: list[int], scores: Floats, most: int) -> None:
    """Add more of the day's news, or else the next sentence of the last one's article."""
    found = account.found
    while len(rows) < most:
        row = account.best(scores, lenient=True)
        if row is None:
            row = rows[-1] + 1
            if row == len(found) or row in account.rows or not _continues(found, row):
                return
        account.add(row)
        rows.append(row)


def _continues(found: Developments, row: int) -> bool:
    return bool(
        found.position[row] == found.position[row - 1]
        and found.rank[row] == found.rank[row - 1] + 1
        and found.day[row] == found.day[row - 1]
        and found.pool.unfit[found.sentences[row]] < _UNFIT
    )


def _entry(account: Account, day: int, rows: list[int]) -> TimelineEntry:
    cited = tuple(account.quote(row) for row in rows)
    return TimelineEntry(date.fromordinal(day).isoformat(), join_sentences(cited), cited)
