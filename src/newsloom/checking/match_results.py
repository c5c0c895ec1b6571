"""Judge the result of a game or a vote."""

import re
from collections.abc import Iterator

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.results import Finding

_SCORE = re.compile(r"(?<![0-9.,])([0-9]{1,3}) ?[-–:比] ?([0-9]{1,3})(?![0-9]|[.,][0-9])")


def check_scores(claim: Claim) -> Iterator[Finding]:
    """A result such as 3-1 or 104比92 is one figure, whichever side is named first."""
    for mine in _SCORE.finditer(claim.folded):
        tokens = [t for t in claim.parse.quantities if mine.start() <= t.start < mine.end()]
        if len(tokens) != 2 or any(t.quantity and t.quantity.kind != "count" for t in tokens):
            continue
        if any({*mine.groups()} == {*pair} for pair in _SCORE.findall(claim.sources.folded)):
            claim.settled.update(tokens)
        elif other := next((p for p in claim.evidence if _SCORE.search(p.folded)), None):
            claim.settled.update(tokens)
            message = f"The result differs: {other.quote(other.parse.quantities[0])}"
            yield claim.finding(Stretch(*mine.span()), "contradicted", message, [other])
