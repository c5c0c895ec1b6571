"""Let an entailment model settle what word matching cannot: whether a rewording holds."""

import math
from dataclasses import replace

from newsloom.checking.claim import Claim
from newsloom.checking.judging import Judgement
from newsloom.text.tokens import squeeze

_SURE, _DOUBTFUL = 0.9, 0.02
_PASSAGES = 3


def entailment_pair(claim: Claim) -> tuple[str, str]:
    """The best evidence in its sources' order, and the claim."""
    passages = sorted(claim.evidence[:_PASSAGES], key=lambda passage: passage.number)
    return " ".join(squeeze(passage.text) for passage in passages), squeeze(claim.text)


def reconsider(judgement: Judgement, chance: float, *, spliced: bool) -> Judgement:
    """Figures, names, dates and quotations keep their verdicts: models are weak at them.

    They also reject many faithful sentences that are `spliced` from copied stretches.
    """
    if math.isnan(chance) or _DOUBTFUL < chance < _SURE:
        return judgement
    if chance >= _SURE:
        return replace(judgement, details=judgement.details | {"wording": []})
    if spliced or any(f.verdict != "stated" for found in judgement.details.values() for f in found):
        return judgement
    claim = judgement.claim
    message = (
        "The sources have these words, but the entailment model finds that they do not say this."
    )
    doubt = claim.finding(claim.whole, "not_found", message, claim.evidence[:_PASSAGES])
    return replace(judgement, details=judgement.details | {"wording": [doubt]})
