"""Words in quotation marks must be the source's own."""

import re
from collections.abc import Iterator

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.results import Finding
from newsloom.text.language import has_han

_QUOTED = re.compile(
    r'“([^“”]+)”?|「([^「」]+)」|(?<![A-Za-z0-9.,!?])"([^"]+)(?:"|\Z)|``(.+?)\'\''
    r"|(?<!\w)['‘](?!s\b)(\w.*?[^\s])['’](?!\w)|\A([^“”\"]+)[”\"](?![^\s,，])"
)
_OMISSION = re.compile(r"\.\.\.|…+|\[[^\]]*\]")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def check_quotations(claim: Claim) -> Iterator[Finding]:
    for quoted in _QUOTED.finditer(claim.text):
        span = Stretch(*quoted.span(quoted.lastindex or 0))
        words = claim.folded[span.start : span.end]
        if has_han(words) != has_han(claim.evidence[0].text) and claim.is_translation:
            continue  # A translation cannot be verbatim.
        letters = _NOT_A_LETTER.sub("", claim.sources.folded)
        if all(_NOT_A_LETTER.sub("", part) in letters for part in _OMISSION.split(words)):
            continue
        inside = [t for t in claim.parse.words if span.start <= t.start < span.end]
        claim.settled.update(inside)
        message = (
            "Not verbatim: the sources do not have these words, though they are in quotation marks."
        )
        yield claim.finding(
            span, "not_found", message, claim.evidence[:1] if claim.relevance else ()
        )
