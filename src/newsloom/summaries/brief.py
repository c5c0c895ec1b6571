"""A storyline's brief: where the affair stands, then how it began, then its turning points."""

from collections.abc import Sequence

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.account import Account
from newsloom.developments.coverage import read_coverage
from newsloom.developments.ranking import Developments, find_developments
from newsloom.extracts.budget import Budget, default_budget, join_sentences
from newsloom.extracts.relevance import in_main_language
from newsloom.models import Article, Summary

_BREVITY = 0.5
"""A sentence twice as long must be this power of two likelier to tell a key development."""
_CROWDING = 0.8
_BEFORE_ORIGIN_WORTH = 0.3
_OUTCOME_WORTH = 0.8
_FILLER_SHARE = 0.3
"""A sentence this far below the best one left would be told only because it is short."""
_LEAST_SHARE, _LEAST_SHARE_UNASKED = 0.02, 0.06
"""Of the best sentence's worth. With no length asked for, there is no call to fill the room."""


def write_brief(
    articles: Sequence[Article], budget: Budget, *, query: Sequence[str], explain: bool
) -> Summary | None:
    """None if no whole sentence that matches the query fits the budget."""
    found = find_developments(read_coverage(articles), query=query)
    return brief_of(found, budget, explain=explain) if found else None


def brief_of(found: Developments, budget: Budget, *, explain: bool = False) -> Summary | None:
    pool, account = found.pool, Account(found, crowding=_CROWDING)
    least = _LEAST_SHARE
    if budget == Budget():
        budget = default_budget(len(np.unique(pool.voice)), chinese=pool.chinese)
        least = _LEAST_SHARE_UNASKED
    costs, room = budget.price(found.texts)
    wanted = found.matches & in_main_language(pool, pool.body)[found.sentences]
    worth = wanted * found.direct * found.on_subject / np.maximum(costs, np.median(costs) / 2) ** _BREVITY
    reasons: dict[int, str] = {}

    def told(rows: list[int], why: str) -> bool:
        nonlocal room
        room -= costs[rows].sum()
        reasons.update(
            {row: "it denies the one before" if at else why for at, row in enumerate(rows)}
        )
        return bool(rows)

    def take(scores: Floats, why: str, *, first: bool = False) -> bool:
        return told(account.take(scores, costs, room, first=first), why)

    if not take(
        found.standing(worth) * worth * found.opening, "where the storyline stands", first=True
    ):
        return None
    opening = list(account.rows)
    worth *= found.is_news
    before_the_end = found.day < found.day[opening[0]]
    if take(found.in_affair["origin"] * worth * found.opening * before_the_end * (1 - found.denial), "how the storyline began"):
        origin = account.rows[len(opening)]
        worth *= np.where(found.day < found.day[origin], _BEFORE_ORIGIN_WORTH, 1)
    for row in account.take_latest_tolls(opening[0], costs, room):
        told([row], "it gives the latest figure")
    chance = found.in_affair["key"] + _OUTCOME_WORTH * found.in_affair["outcome"]
    scores = chance * worth * found.clarity
    floor = least * scores.max()
    while True:
        left = scores * account.untold
        if not take(scores * (left > max(floor, _FILLER_SHARE * left.max())), "a turning point"):
            break

    def quoted(rows: list[int]) -> Summary:
        ordered = [*rows[: len(opening)], *account.in_time_order(rows[len(opening) :])]
        sentences = [account.quote(row, why=reasons[row] if explain else None) for row in ordered]
        return Summary(join_sentences(sentences), tuple(sentences))

    # Words are counted a little differently once the two scripts share a line.
    drafts = (quoted(account.rows[:end]) for end in range(len(account.rows), 0, -1))
    return next((draft for draft in drafts if budget.fits(draft.text)), None)
