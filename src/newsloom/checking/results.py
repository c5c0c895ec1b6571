"""What a check returns. Field names are also the JSON names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from newsloom.models import Citation

Verdict = Literal["stated", "deduced", "cannot_tell", "not_found", "contradicted"]
VERDICTS: tuple[Verdict, ...] = ("stated", "deduced", "cannot_tell", "not_found", "contradicted")
"""From the best to the worst."""
Answer = Literal["verified", "problem", "unsure"]
ANSWERS: dict[Verdict, Answer] = {
    "stated": "verified",
    "deduced": "verified",
    "cannot_tell": "unsure",
    "not_found": "problem",
    "contradicted": "problem",
}
UNVERIFIED = {"en": "[unverified]", "zh": "〔未核实〕"}
"""What a model's sentence carries in its text if its verdict is `cannot_tell`."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A sentence of a draft, or a faulty detail of one, with its verdict and the evidence."""

    start: int
    end: int
    verdict: Verdict
    message: str
    citations: tuple[Citation, ...] = ()
    steps: tuple[str, ...] = ()
    """How a deduced detail follows, such as "300 + 1500 = 1800"."""
    outside_knowledge: bool = False
    """Whether the steps use a fact that no source gives, such as a city's province."""
    marked: tuple[tuple[int, int], ...] = ()
    """The draft's words that differ from the evidence, or that are deduced from it."""
    correction: str | None = None
    """What the source has in this detail's place."""

    @property
    def is_problem(self) -> bool:
        return ANSWERS[self.verdict] == "problem"


@dataclass(frozen=True, slots=True)
class CheckedSentence:
    """A sentence of a draft, its worst verdict, and the chance that it is supported."""

    start: int
    end: int
    verdict: Verdict
    score: float


@dataclass(frozen=True, slots=True)
class Report:
    """A draft's verdict, which is that of its worst finding."""

    verdict: Verdict
    adequacy: int | None
    """1 if the sources state everything; None if the verdict is `cannot_tell`."""
    deducibility: int | None
    """1 if everything is stated or follows by a rule that needs no outside knowledge."""
    score: float
    """From 0 to 1, higher if better supported."""
    findings: tuple[Finding, ...]
    sentences: tuple[CheckedSentence, ...] = ()

    @property
    def is_verified(self) -> bool:
        """Whether every sentence is stated or deduced."""
        return ANSWERS[self.verdict] == "verified"

    def count(self, answer: Answer) -> int:
        """How many sentences are "verified", have a "problem", or leave the checker "unsure"."""
        return sum(ANSWERS[sentence.verdict] == answer for sentence in self.sentences)

    @property
    def has_problem(self) -> bool:
        return any(finding.is_problem for finding in self.findings)


@dataclass(frozen=True, slots=True)
class Figure:
    """A quantity in the words of one report, and every report that gives it."""

    text: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class Disagreement:
    """Different figures that reports give for one thing."""

    about: str
    figures: tuple[Figure, ...]
    updated: bool = False
    """Whether it is a toll that was raised or revised. Its figures then come newest first."""


class Entailment(Protocol):
    """A model that says whether one text follows from another."""

    def entails(self, pairs: Sequence[tuple[str, str]]) -> Sequence[float]:
        """For each (evidence, claim), the chance that the claim follows; NaN if it cannot say."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="stated")
