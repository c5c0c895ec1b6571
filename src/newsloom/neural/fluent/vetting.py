"""Check each sentence of a draft: keep it, mark it as unverified, or quote its source instead."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from newsloom import checking
from newsloom.checking.results import UNVERIFIED
from newsloom.extracts.budget import Budget, join_sentences
from newsloom.models import Article, Citation, Sentence, Summary
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.page import read_sentences
from newsloom.text.tokens import squeeze, terms, words

Fate = Literal["verified", "unverified", "replaced", "dropped", "skipped"]
"""A sentence is skipped, unchecked, if it repeats another."""

_BEFORE_STOP = re.compile(r"(?=[.。]\Z)|\Z")
_REPEATED_SHARE = 0.8
_SOURCE_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class WrittenSentence(Sentence):
    """A model's sentence. It cites its evidence, which it does not equal."""

    verdict: checking.Verdict = "cannot_tell"
    """`stated` or `deduced`; or `cannot_tell`, and then its text is marked as unverified."""


@dataclass(frozen=True, slots=True)
class _Outcome:
    fate: Fate
    sentence: Sentence | None = None


def vet(
    draft: Sequence[str],
    evidence: Sequence[Sentence],
    budget: Budget,
    *,
    explain: bool,
    verified_only: bool = False,
) -> Summary:
    """The draft as far as the budget holds it; with no sentences if none of its own is left.

    It is checked against the evidence alone: a word that the writer never saw is its own
    invention, even if an article has it somewhere.
    """
    sources = _Evidence(evidence)
    sentences: list[Sentence] = []
    fates: list[Fate] = []
    for text in draft:
        follows = bool(fates) and fates[-1] in ("verified", "unverified")
        outcome = _judge(text, sentences, sources, follows=follows, verified_only=verified_only)
        if outcome.sentence is None:
            fates.append(outcome.fate)
        elif budget.fits(join_sentences([*sentences, outcome.sentence])):
            fates.append(outcome.fate)
            sentences.append(outcome.sentence)
        elif outcome.fate == "replaced":
            fates.append("dropped")
        else:
            break
    if "verified" not in fates and "unverified" not in fates:
        return Summary("", (), _why_nothing(draft, fates))
    shown = tuple(each if explain else replace(each, why=None) for each in sentences)
    return Summary(join_sentences(shown), shown, " ".join(_account(fates)))


class _Evidence:
    """Quoted sentences as sources for the checker. Those of one report and day stay together."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        runs = groupby(sentences, lambda each: (each.citations[0].article, each.date))
        self._runs = [list(run) for _, run in runs]
        self.articles = [
            Article("\n\n".join(squeeze(each.text) for each in run), date=run[0].date)
            for run in self._runs
        ]

    def cited_by(self, report: checking.Report) -> list[Sentence]:
        citations = (each for finding in report.findings for each in finding.citations)
        return list(dict.fromkeys(map(self._sentence_at, citations)))

    def _sentence_at(self, citation: Citation) -> Sentence:
        run = int(citation.article)
        return self._runs[run][self.articles[run].text.count("\n\n", 0, citation.start)]


def _judge(
    text: str, said: Sequence[Sentence], evidence: _Evidence, *, follows: bool, verified_only: bool
) -> _Outcome:
    """`follows` says whether the writer's sentence before this one is still there."""
    if _repeats(text, said):
        return _Outcome("skipped")
    report = checking.check(text, evidence.articles)
    cited = evidence.cited_by(report)
    if report.has_problem:
        problem = next(finding.message for finding in report.findings if finding.is_problem)
    elif not follows and _leans(text):  # "He" would be taken for whoever is now named before it.
        problem = "It leans on a sentence that is not there."
    elif report.is_verified or (cited and not verified_only):
        return _kept(text, report, cited)
    else:
        return _Outcome("dropped")
    source = _source_of(text, evidence.sentences)
    if source is None or _repeats(source.text, said):
        return _Outcome("dropped")
    return _Outcome("replaced", replace(source, why=f"quoted in place of “{text}” {problem}"))


def _kept(text: str, report: checking.Report, cited: Sequence[Sentence]) -> _Outcome:
    """The mark is part of the text, so that no format, and no copy of one, can lose it."""
    by_rank = sorted((rank, at) for at, s in enumerate(cited) for rank in range(len(s.citations)))
    citations = tuple(dict.fromkeys(cited[at].citations[rank] for rank, at in by_rank))
    # A summary takes a sentence that cites a title first for a headline.
    citations = tuple(sorted(citations, key=lambda citation: citation.field == "title"))
    if report.is_verified:
        why = "generated, and the sources support it"
        return _Outcome("verified", WrittenSentence(text, citations, why, verdict=report.verdict))
    mark = UNVERIFIED["zh"] if has_han(text) else f" {UNVERIFIED['en']}"
    why = "generated, and neither confirmed nor faulted: compare it with the cited words"
    marked = _BEFORE_STOP.sub(mark, text, count=1)
    return _Outcome("unverified", WrittenSentence(marked, citations, why))


def _leans(text: str) -> bool:
    """Whether a sentence needs the one before it."""
    is_pronoun = not word_set("pronouns.third").isdisjoint(words(text)[:1])
    return is_pronoun or read_sentences([text])[0].needs_previous > 0.5


def _source_of(text: str, evidence: Sequence[Sentence]) -> Sentence | None:
    """The sentence that the writer most likely reworded, if it can stand alone."""
    alike = (each for each in evidence if _share(text, each.text) >= _SOURCE_SHARE)
    standalone = [each for each in alike if not _leans(each.text)]
    return max(standalone, key=lambda each: _share(text, each.text), default=None)


def _repeats(text: str, said: Sequence[Sentence]) -> bool:
    return any(
        max(_share(text, each.text), _share(each.text, text)) >= _REPEATED_SHARE for each in said
    )


def _share(text: str, other: str) -> float:
    """How many of the text's terms the other has."""
    own = set(terms(text))
    return len(own.intersection(terms(other))) / max(len(own), 1)


def _why_nothing(draft: Sequence[str], fates: Sequence[Fate]) -> str:
    if not draft:
        return "The model wrote no whole sentence."
    if "replaced" in fates or "dropped" in fates:
        return "Nothing that the model wrote passed the check."
    return "The model wrote no sentence that fits the budget."


def _account(fates: Sequence[Fate]) -> Iterator[str]:
    yield "A model wrote this, and each sentence was checked against the sources."
    shown = [fate for fate in fates if fate not in ("dropped", "skipped")]
    for fate, what in (
        ("unverified", "Neither confirmed nor faulted, and marked as unverified"),
        ("replaced", "Failed and replaced by the source's own words"),
    ):
        if places := [str(place) for place, each in enumerate(shown, 1) if each == fate]:
            yield f"{what}: sentence{'s' * (len(places) > 1)} {', '.join(places)}."
    if dropped := fates.count("dropped"):
        yield f"Failed and dropped: {dropped} sentence{'s' * (dropped > 1)}."
