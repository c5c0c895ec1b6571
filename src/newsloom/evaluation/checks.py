"""Score the checker against labelled rows. Which measures apply depends on the labels present."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from newsloom import api
from newsloom.checking import Report
from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles
from newsloom.workers import map_in_order

COLUMNS = ("data", "measure", "rows", "value")

Row = Mapping[str, Any]
_Checked = Sequence[tuple[Row, Report]]
_Measure = tuple[str, int, float | None]


def read_row(row: Row) -> tuple[str, list[Article]]:
    """The summary and its sources, from a batch row or from one of CNewSum's."""
    documents, summary = row.get("documents"), row.get("summary")
    article = row.get("article")
    if documents is None and isinstance(article, list) and all(isinstance(s, str) for s in article):
        documents = ["\n\n".join(article)]
    elif documents is None and isinstance(article, str):
        documents = [article]
    if not isinstance(documents, list):
        raise InputError('the row needs "documents", a list')
    if not isinstance(summary, str):
        raise InputError('the row needs "summary", a text')
    return summary, to_articles(documents)


def evaluate(
    source: str, *, nli: str | None = None, limit: int | None = None, workers: int | None = None
) -> list[dict[str, object]]:
    rows = list(islice(json_lines(source), limit))
    reports = map_in_order(partial(_check, source, nli), rows, workers=1 if nli else workers)
    checked = list(zip(rows, reports, strict=True))
    measures = [
        *_verdicts([pair for pair in checked if "verdict" in pair[0]]),
        *_faithfulness([pair for pair in checked if pair[0].get("faithful") is not None]),
        *_keywords([pair for pair in checked if pair[0].get("keywords")]),
        *_cnewsum_labels(checked),
    ]
    if not measures and not any("adequacy" in row or "deducibility" in row for row in rows):
        raise InputError(f'{source}: no row has "verdict", "faithful", "keywords" or "adequacy"')
    measures.append(
        ("cannot tell", len(rows), fmean(c.verdict == "cannot_tell" for _, c in checked))
    )
    name = Path(source).name.partition(".")[0]
    return [dict(zip(COLUMNS, (name, *measure), strict=True)) for measure in measures]


def roc_auc(labelled: Sequence[tuple[bool, float]]) -> float | None:
    """The chance that a positive row outscores a negative one, with ties counting half."""
    negatives = sorted(score for label, score in labelled if not label)
    wins = [
        (bisect_left(negatives, score) + bisect_right(negatives, score)) / 2
        for label, score in labelled
        if label
    ]
    return fmean(wins) / len(negatives) if wins and negatives else None


def balanced_accuracy(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    return roc_auc(pairs)  # With yes-or-no scores the two are the same number.


def _check(source: str, nli: str | None, row: Row) -> Report:
    try:
        return api.check(*read_row(row), nli=nli)
    except InputError as error:
        raise InputError(f"{source}: row {row.get('id')}: {error}") from error


def _verdicts(checked: _Checked) -> Iterator[_Measure]:
    if checked:
        yield "verdict accuracy", len(checked), fmean(r["verdict"] == c.verdict for r, c in checked)
    if wrong := [report for row, report in checked if row["verdict"] == "contradicted"]:
        yield "contradictions flagged", len(wrong), fmean(report.has_problem for report in wrong)


def _faithfulness(checked: _Checked) -> Iterator[_Measure]:
    if not checked:
        return
    origins = sorted({str(row.get("origin")) for row, _ in checked})
    for origin in (None, *origins) if len(origins) > 1 else (None,):
        scores = [
            (bool(row["faithful"]), report.score)
            for row, report in checked
            if origin in (None, str(row.get("origin")))
        ]
        yield "ROC-AUC" + (f", {origin}" if origin else ""), len(scores), roc_auc(scores)
    errors = [(bool(row["faithful"]) - report.score) ** 2 for row, report in checked]
    yield "Brier score", len(checked), fmean(errors)
    passes = [(bool(row["faithful"]), not report.has_problem) for row, report in checked]
    yield "verdict balanced accuracy", len(checked), balanced_accuracy(passes)
    for faithful, name in ((True, "faithful"), (False, "unfaithful")):
        if own := [report for row, report in checked if bool(row["faithful"]) == faithful]:
            yield f"{name} passed", len(own), fmean(report.is_verified for report in own)
            yield f"{name} flagged", len(own), fmean(report.has_problem for report in own)


def keyword_flags(row: Row, report: Report) -> Iterator[tuple[bool, bool]]:
    """For each keyword: is it unsupported, and does a problem overlap its first occurrence?"""
    problems = [finding for finding in report.findings if finding.is_problem]
    for keyword in row["keywords"]:
        if not isinstance(keyword, dict) or not {"text", "supported"} <= keyword.keys():
            raise InputError('each keyword needs "text" and "supported"')
        if (start := row["summary"].find(str(keyword["text"]))) >= 0:
            end = start + len(str(keyword["text"]))
            yield not keyword["supported"], any(f.start < end and start < f.end for f in problems)


def _keywords(checked: _Checked) -> Iterator[_Measure]:
    if pairs := [pair for row, report in checked for pair in keyword_flags(row, report)]:
        yield "keyword balanced accuracy", len(checked), balanced_accuracy(pairs)


def _cnewsum_labels(checked: _Checked) -> Iterator[_Measure]:
    for label in ("adequacy", "deducibility"):
        given = [(row[label], getattr(report, label)) for row, report in checked if label in row]
        agreed = [right == found for right, found in given if found is not None]
        if agreed:
            yield f"{label} accuracy", len(agreed), fmean(agreed)
