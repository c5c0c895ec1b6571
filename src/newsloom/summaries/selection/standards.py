"""How demanding to be of a sentence, which depends on what the summary is for."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from newsloom.extracts.flaws import DEPENDENT, JUNK, Flaw
from newsloom.extracts.redundancy import REPEAT_COSINE


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Standard:
    refused: Flaw = JUNK
    """A sentence with one of these flaws is never used."""
    overlooked: Flaw = Flaw.NONE
    needs_full_names: bool = True
    keeps_context: bool = False
    """Whether so much of the sources is kept that a sentence's surroundings are never far off."""
    repeat_cosine: float = REPEAT_COSINE
    most_said: float = 0.36
    """The share of a sentence's terms that a pick or two may hold before it is a repeat."""
    most_retold: float = 0.27
    """The same for another report's lead, or the same toll again: one fact in other words."""
    chance_terms: int = 0
    """So many shared terms never make a repeat."""
    selective: bool = False
    """Whether to stop short rather than take a detail that is out of context or in doubt."""


BRIEF = Standard(refused=JUNK | Flaw.INFORMAL)
SELECTIVE = replace(BRIEF, selective=True, most_said=0.3, most_retold=0.18, chance_terms=2)
"""For a summary whose length was left open."""
UPDATE = replace(SELECTIVE, overlooked=Flaw.PRESUMING)
ABRIDGEMENT = Standard(
    overlooked=Flaw.INFORMAL,
    keeps_context=True,
    repeat_cosine=0.47,
    most_said=0.7,
    most_retold=0.42,
)
"""For a summary that is nearly half as long as its sources."""
OUT_OF_CONTEXT = Standard(
    overlooked=~JUNK, needs_full_names=False, keeps_context=True, most_said=0.7
)
"""For a text in which no sentence stands alone."""
LAST_RESORT = Standard(
    overlooked=~Flaw.BOILERPLATE, needs_full_names=False, keeps_context=True, most_said=0.7
)
"""For a text with no sound sentence at all."""


class Verdict(NamedTuple):
    refused: bool
    dependent: bool
    """It may come only straight after the sentence before it."""
    flawless: bool


@cache
def judge(flaws: Flaw, standard: Standard, *, is_lead: bool) -> Verdict:
    """What its own editor put first, the lead, needs no introduction."""
    flaws &= ~standard.overlooked & ~(Flaw.PRESUMING if is_lead else Flaw.NONE)
    return Verdict(bool(flaws & standard.refused), bool(flaws & DEPENDENT), not flaws)
