"""What `ask` gives back."""

from dataclasses import dataclass

from newsloom.checking.results import Disagreement
from newsloom.models import Reference, Sentence, Summary


@dataclass(frozen=True, slots=True)
class AnswerSentence(Sentence):
    """A quoted sentence that answers. Its `date` is its article's day."""

    marks: tuple[tuple[int, int], ...] = ()
    """The answering words, as ranges of `text`."""
    storyline: str | None = None
    status: str | None = None
    """"forecast" if it looks ahead, or "earlier" if a later report has another figure."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(Summary):
    """Up to three sentences, best first. There are none if the articles do not say."""

    sentences: tuple[AnswerSentence | Sentence, ...]
    question: str
    wants: str
    """The kind of answer that the question was taken to ask for, such as "amount" or "cause"."""
    disagreements: tuple[Disagreement, ...] = ()
    """The other figures that reports give for the one that answers."""
    references: tuple[Reference, ...] = ()
    """The cited articles or, if there is no answer, those that came nearest."""
