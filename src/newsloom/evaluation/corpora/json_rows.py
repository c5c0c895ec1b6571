"""Corpora in JSON Lines: CNewSum's rows (Wang et al. 2021), Multi-News's and Newsloom's own."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from newsloom.errors import InputError
from newsloom.evaluation.corpora import multi_news
from newsloom.evaluation.corpora.example import SENTENCE_BREAK, Example
from newsloom.models import Article
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles

# CNewSum's ROUGE makes each of these characters a token, so dropping the spaces moves no score.
_WORD_SPACES = re.compile("(?<=[\u4e00-\u9fa5]) +| +(?=[\u4e00-\u9fa5])")
_DOCUMENT_FIELDS = ("title", "text", "date", "source", "url")


def read(source: Path) -> Iterator[Example]:
    for index, row in enumerate(json_lines(source)):
        try:
            yield _example(row, index)
        except InputError as error:
            raise InputError(f"{source}, row {index + 1}: {error}") from error


def references_of(row: dict[str, Any]) -> tuple[str, ...]:
    """A row's `references`, or its one `summary`. Each may be a list of sentences."""
    several = row.get("references") or [row.get("summary") or row.get("reference")]
    if several == [None]:
        raise InputError("expected references or a summary")
    return tuple(map(_text, several if isinstance(several, list) else [several]))


def cnewsum_row(example: Example, labels: list[int]) -> dict[str, Any]:
    return {
        "id": example.id,
        "article": example.sentences(),
        "summary": example.references[0],
        "label": labels,
        **_annotations(example),
    }


def newsloom_row(example: Example, labels: list[int]) -> dict[str, Any]:
    documents = [
        {name: value for name in _DOCUMENT_FIELDS if (value := getattr(document, name))}
        for document in example.documents
    ]
    return {
        "id": example.id,
        "documents": documents,
        "references": example.references,
        "label": labels,
        **_annotations(example),
    }


def _example(row: dict[str, Any], index: int) -> Example:
    key = str(index if row.get("id") is None else row["id"])
    references = references_of(row)
    if row.get("documents") is not None:
        documents = tuple(to_articles(row["documents"]))
    elif "article" in row:
        documents = (Article(_WORD_SPACES.sub("", _text(row["article"]))),)
        references = tuple(_WORD_SPACES.sub("", reference) for reference in references)
    elif "document" in row:
        return multi_news.example_of(key, _text(row["document"]), references[0])
    else:
        raise InputError("expected documents or an article")
    return Example(key, documents, references, _label(row, "adequacy"), _label(row, "deducibility"))


def _text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
        return SENTENCE_BREAK.join(value)
    if not isinstance(value, str):
        raise InputError("an article or a reference must be text or a list of sentences")
    return value


def _label(row: dict[str, Any], name: str) -> int | None:
    value = row.get(name)
    if value not in (None, 0, 1, "0", "1"):
        raise InputError(f"{name} must be 0 or 1, not {value!r}")
    return None if value is None else int(value)


def _annotations(example: Example) -> dict[str, int]:
    labels = {"adequacy": example.adequacy, "deducibility": example.deducibility}
    return {name: value for name, value in labels.items() if value is not None}
