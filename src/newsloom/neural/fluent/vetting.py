"""Keep each sentence of a draft that the checker verifies; replace or drop the others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from newsloom import checking
from newsloom.extracts.budget import Budget, join_sentences
from newsloom.models import Article, Citation, Sentence, Summary
from newsloom.text.lexicon import word_set
from newsloom.text.page import read_sentences
from newsloom.text.tokens import terms, words

Fate = Literal["kept", "replaced", "dropped", "skipped"]
"""A sentence is skipped, unchecked, if it repeats another or was cut off."""

_ENDS_WHOLE = re.compile(r"[.!?。！？][\"'”’)）」]*\s*\Z")
_REPEATED_SHARE = 0.8
_SOURCE_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class Outcome:
    fate: Fate
    sentence: Sentence | None = None


def vet(
    draft: Sequence[str],
    evidence: Sequence[Sentence],
    articles: Sequence[Article],
    budget: Budget,
    *,
    explain: bool,
) -> Summary:
    """The summary ends before the first of the writer's sentences that the budget cannot hold."""
    sources = _evidence_only(articles, evidence)
    sentences: list[Sentence] = []
    fates: list[Fate] = []
    for text in draft:
        outcome = _judge(text, fates[-1] if fates else None, sentences, evidence, sources)
        if outcome.sentence is None:
            fates.append(outcome.fate)
        elif budget.fits(join_sentences([*sentences, outcome.sentence])):
            fates.append(outcome.fate)
            sentences.append(outcome.sentence)
        elif outcome.fate == "replaced":
            fates.append("dropped")
        else:
            break
    if "kept" not in fates:
        return Summary("", (), _why_nothing(draft, fates))
    shown = tuple(each if explain else replace(each, why=None) for each in sentences)
    return Summary(join_sentences(shown), shown, " ".join(_account(fates)))


def _evidence_only(articles: Sequence[Article], evidence: Sequence[Sentence]) -> list[Article]:
    """The articles with all else blanked out, so that positions and offsets stay true.

    A word that the writer never saw is its own invention, even if an article has it somewhere.
    """
    cited = [citation for sentence in evidence for citation in sentence.citations]
    sources = []
    for position, article in enumerate(articles):
        own = [each for each in cited if each.article == (article.id or position)]
        text = _slices(article.text, [each for each in own if each.field == "text"])
        title = _slices(article.title, [each for each in own if each.field == "title"])
        sources.append(replace(article, text=text, title=title))
    return sources


def _slices(text: str, citations: Sequence[Citation]) -> str:
    kept = ["\n"] * max((each.end for each in citations), default=0)
    for each in citations:
        kept[each.start : each.end] = text[each.start : each.end]
    return "".join(kept)


def _judge(
    text: str,
    last: Fate | None,
    said: Sequence[Sentence],
    evidence: Sequence[Sentence],
    sources: Sequence[Article],
) -> Outcome:
    if not _ENDS_WHOLE.search(text) or _repeats(text, said):
        return Outcome("skipped")
    citations, problem = _check(text, sources)
    # "He" would be taken for whoever the sentence before it now names.
    if not problem and last != "kept" and _leans(text):
        problem = "It leans on a sentence that is not there."
    if not problem:
        return Outcome("kept", Sentence(text, citations, "generated, and the sources support it"))
    source = _source_of(text, evidence)
    if source is None or _repeats(source.text, said):
        return Outcome("dropped")
    return Outcome("replaced", replace(source, why=f"quoted in place of “{text}” {problem}"))


def _check(text: str, sources: Sequence[Article]) -> tuple[tuple[Citation, ...], str | None]:
    """The evidence for a sentence, and what is wrong with it, if anything."""
    report = checking.check(text, sources)
    if report.has_problem:
        return (), next(finding.message for finding in report.findings if finding.is_problem)
    if not report.is_verified:
        return (), "The checker cannot tell whether the sources say this."
    cited = dict.fromkeys(each for finding in report.findings for each in finding.citations)
    return tuple(sorted(cited, key=lambda citation: citation.field == "title")), None


def _leans(text: str) -> bool:
    """Whether a sentence needs the one before it."""
    is_pronoun = not word_set("pronouns.third").isdisjoint(words(text)[:1])
    return is_pronoun or read_sentences([text])[0].needs_previous > 0.5


def _source_of(text: str, evidence: Sequence[Sentence]) -> Sentence | None:
    """The sentence that the writer most likely reworded, if it can stand alone."""
    standalone = [each for each in evidence if not _leans(each.text)]
    source = max(standalone, key=lambda each: _share(text, each.text), default=None)
    return source if source and _share(text, source.text) >= _SOURCE_SHARE else None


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
        return "The model's reply was empty."
    if "replaced" in fates or "dropped" in fates:
        return "Nothing that the model wrote passed the check."
    return "The model wrote no whole sentence within the budget."


def _account(fates: Sequence[Fate]) -> Iterator[str]:
    yield "A model wrote this, and each sentence was checked against the sources."
    shown = [fate for fate in fates if fate in ("kept", "replaced")]
    if places := [str(place) for place, fate in enumerate(shown, 1) if fate == "replaced"]:
        which = f"sentence{'s' * (len(places) > 1)} {', '.join(places)}"
        yield f"Failed and replaced by the source's own words: {which}."
    if dropped := fates.count("dropped"):
        yield f"Failed and dropped: {dropped} sentence{'s' * (dropped > 1)}."
