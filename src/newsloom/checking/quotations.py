"""Words in quotation marks must be the source's own."""

import re
from collections.abc import Iterator

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.results import Finding

_OMISSION = re.compile(r"\.\.\.|…+|\[[^\]]*\]")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_MESSAGE = "Not verbatim: these words are in quotation marks, but the sources do not have them."


def check_quotations(claim: Claim) -> Iterator[Finding]:
    if not claim.quoted or claim.is_translation:  # A translation cannot be verbatim.
        return
    letters = _NOT_A_LETTER.sub("", claim.sources.folded)
    for span in map(Stretch._make, claim.quoted):
        parts = _OMISSION.split(claim.folded[span.start : span.end])
        if not all(_NOT_A_LETTER.sub("", part) in letters for part in parts):
            claim.settled.update(t for t in claim.parse.tokens if span.start <= t.start < span.end)
            closest = claim.evidence[:1] if claim.relevance else ()
            yield claim.finding(span, "not_found", _MESSAGE, closest)
