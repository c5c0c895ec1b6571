"""A rise or a fall that the sources show only by giving two figures."""

from collections.abc import Iterator
from itertools import permutations

from newsloom.checking.claim import Claim
from newsloom.checking.context import weigh
from newsloom.checking.measures import Candidate
from newsloom.checking.operands import are_comparable, comes_first
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import direction


def check_trends(claim: Claim) -> Iterator[Finding]:
    passage = claim.evidence[0]
    if any(direction(word.key) for word in passage.parse.words):
        return  # The check of opposites compares the words themselves.
    for word in claim.parse.words:
        has_figure = any(token.clause == word.clause for token in claim.parse.quantities)
        if word in claim.settled or has_figure or not (claimed := direction(word.key)):
            continue
        mine = weigh(claim.parse, word, word, [])
        found = [Candidate(f, passage, claim.fit(mine, f.weights), 0) for f in passage.figures]
        for before, after in permutations(found, 2):
            alike = before.quantity.unit == after.quantity.unit and are_comparable(before, after)
            if alike and after.fit >= claim.sources.bar and comes_first(before, after):
                claim.settled.add(word)
                if claimed * (after.quantity.value - before.quantity.value) < 0:
                    change = f"from {before.spelling} to {after.spelling}"
                    message = f"The direction differs: it went {change}."
                    yield claim.finding(word, "contradicted", message, [passage])
                break
