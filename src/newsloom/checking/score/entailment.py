"""What an entailment model is asked."""

from newsloom.checking.checks.alignment import Alignment
from newsloom.text.tokens import squeeze

_MOST_PASSAGES = 5


def entailment_pair(aligned: Alignment) -> tuple[str, str]:
    """The evidence in its sources' order, with what it leans on; and the claim."""
    passages = list(aligned.evidence)
    for passage in aligned.evidence:
        leans = len(passage.terms) > len(passage.parse.terms) or len(aligned.evidence) == 1
        if leans and passage.previous and passage.previous not in passages:
            passages.append(passage.previous)
    passages = sorted(passages[:_MOST_PASSAGES], key=lambda passage: passage.number)
    return " ".join(squeeze(passage.text) for passage in passages), squeeze(aligned.claim.text)
