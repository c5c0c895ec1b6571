"""What a check returns. Field names are also the JSON names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from newsloom.models import Citation

Verdict = Literal["stated", "deduced", "cannot_tell", "not_found", "contradicted"]
VERDICTS: tuple[Verdict, ...] = ("stated", "deduced", "cannot_tell", "not_found", "contradicted")
"""From the best to the worst."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One detail of a draft: its characters, its verdict and the evidence."""

    start: int
    end: int
    verdict: Verdict
    message: str
    citations: tuple[Citation, ...] = ()
    steps: tuple[str, ...] = ()
    """How a deduced detail follows, such as "300 + 1500 = 1800"."""
    outside_knowledge: bool = False
    """Whether the steps use a fact that no source gives, such as a city's province."""

    @property
    def is_problem(self) -> bool:
        return self.verdict in ("not_found", "contradicted")


@dataclass(frozen=True, slots=True)
class Report:
    """A draft's verdict, which is that of its worst finding."""

    verdict: Verdict
    adequacy: int | None
    """1 if the sources state everything; None if they are too short to tell."""
    deducibility: int | None
    """1 if everything is stated or follows by a rule that needs no outside knowledge."""
    score: float
    """The chance that a reader would call the draft supported."""
    findings: tuple[Finding, ...]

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


class Entailment(Protocol):
    """A model that says whether one text follows from another."""

    def entails(self, pairs: Sequence[tuple[str, str]]) -> Sequence[float]:
        """For each (evidence, claim), the chance that the claim follows; NaN if it cannot say."""


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="stated")
