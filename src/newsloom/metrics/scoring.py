"""ROUGE (Lin 2004) as ROUGE-1.5.5 computes it, for English and Chinese."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from newsloom.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from newsloom.metrics.pair_scores import Scores

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum", "rougeSU4")
Tokenizer = Literal["default", "cnewsum"]
MultiReference = Literal["pool", "best"]

Text = str | Sequence[str]
"""A summary, whole or as a list of sentences."""
References = str | Sequence[Text]
"""One reference, or several for the same candidate."""

# Raise this with any change that moves a score.
_VERSION = 1
_SPACED_WORD = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class Score:
    """Plain means over the candidates, from 0 to 1."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class RougeScores:
    """A score for each metric asked for, as `scores.rouge1` or `scores["rouge1"]`."""

    signature: str
    """The settings and the scorer's version. Cite it beside the scores."""
    rouge1: Score | None = None
    rouge2: Score | None = None
    rougeL: Score | None = None  # noqa: N815
    rougeLsum: Score | None = None  # noqa: N815
    rougeSU4: Score | None = None  # noqa: N815
    per_summary: "Mapping[str, Scores]" = field(default_factory=dict, repr=False, compare=False)
    """For each metric, an array with a row of precision, recall and F1 for each candidate."""

    def __getitem__(self, metric: str) -> Score:
        if metric not in self.per_summary:
            raise NotFoundError(
                f"{metric} was not scored; these were: {', '.join(self.per_summary)}"
            )
        score: Score = getattr(self, metric)
        return score


def rouge(
    candidates: str | Iterable[Text],
    references: str | Iterable[References],
    *,
    metrics: str | Iterable[str] = METRICS,
    stem: bool = True,
    tokenizer: Tokenizer = "default",
    multi_reference: MultiReference = "pool",
    word_limit: int | None = None,
) -> RougeScores:
    """Score each candidate against the reference, or list of references, in the same place.

    `rougeL` is one subsequence over the whole text; `rougeLsum` works sentence by sentence.
    Several references are pooled as ROUGE-1.5.5 does (`-f A`), or the best counts, as in
    rouge-score. `word_limit` cuts both sides to that many space-separated words (`-l`).
    """
    from newsloom.metrics.pair_scores import score_examples

    names = metric_names(metrics)
    if tokenizer not in ("default", "cnewsum"):
        raise InputError(f"unknown tokenizer {tokenizer!r}; choose default or cnewsum")
    if multi_reference not in ("pool", "best"):
        raise InputError(f"unknown multi_reference {multi_reference!r}; choose pool or best")
    if word_limit is not None and word_limit < 1:
        raise InputError(f"the word limit must be at least 1, not {word_limit}")
    examples = _examples(candidates, references)
    if word_limit:
        examples = [[_cut(text, word_limit) for text in example] for example in examples]
    stem = stem and tokenizer != "cnewsum"  # Its tokens reach the Perl script as numbers.
    scores = score_examples(
        examples, names, stem=stem, tokenizer=tokenizer, best=multi_reference == "best"
    )
    counts = {len(example) - 1 for example in examples}
    signature = (
        f"newsloom-rouge:{_VERSION}|tok:{tokenizer}|stem:{'porter' if stem else 'no'}"
        f"|refs:{min(counts) if len(counts) == 1 else 'var'}|multi:{multi_reference}"
        f"|limit:{word_limit or 'no'}"
    )
    per_summary = dict(zip(names, scores, strict=True))
    means = {name: Score(*rows.mean(axis=0).tolist()) for name, rows in per_summary.items()}
    return RougeScores(signature, per_summary=per_summary, **means)


def metric_names(metrics: str | Iterable[str]) -> list[str]:
    """The metrics' own spellings, from a list or a string with commas. "ROUGE-L" will do."""
    spellings = {name.lower().removeprefix("rouge"): name for name in METRICS}
    names = []
    for asked in metrics.split(",") if isinstance(metrics, str) else metrics:
        key = asked.strip().lower().removeprefix("rouge").lstrip("-_")
        if key not in spellings:
            raise InputError(f"unknown metric {asked!r}; choose from {', '.join(METRICS)}")
        names.append(spellings[key])
    if not names:
        raise InputError(f"no metric was named; choose from {', '.join(METRICS)}")
    return list(dict.fromkeys(names))


def _examples(
    candidates: str | Iterable[Text], references: str | Iterable[References]
) -> list[list[str]]:
    ours = [candidates] if isinstance(candidates, str) else list(candidates)
    theirs = [references] if isinstance(references, str) else list(references)
    if len(ours) != len(theirs):
        raise InputError(
            f"the counts of candidates ({len(ours)}) and references ({len(theirs)}) differ"
        )
    if not ours:
        raise InputError("there are no summaries to score")
    examples = []
    for number, (candidate, several) in enumerate(zip(ours, theirs, strict=True), 1):
        texts = [candidate, *(several if isinstance(several, list | tuple) else [several])]
        if len(texts) == 1:
            raise InputError(f"summary {number} has no reference")
        examples.append([_as_string(text, number) for text in texts])
    return examples


def _as_string(text: Any, number: int) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, list | tuple) and all(isinstance(sentence, str) for sentence in text):
        return "".join(sentence.replace("\n", " ") + "\n" for sentence in text)
    raise InputError(f"summary {number} or its reference is neither text nor a list of sentences")


def _cut(text: str, words: int) -> str:
    beyond = next(islice(_SPACED_WORD.finditer(text), words, None), None)
    return text[: beyond.start()] + ("\n" if "\n" in text else "") if beyond else text
