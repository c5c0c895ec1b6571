"""DUC and TAC folders: `docs/TOPIC/` holds articles, and `models/TOPIC.*` their references."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from newsloom.errors import InputError
from newsloom.evaluation.corpora.example import Example
from newsloom.models import Article
from newsloom.readers.files import text_lines

_DOCUMENT_FOLDERS = ("docs", "documents")
_REFERENCE_FOLDERS = ("models", "eval/models", "references", "summaries")
# The topic d30001t has the references D30001.*; the letter names who chose the articles.
_SELECTOR_LETTER = re.compile(r"(?<=\d)[a-z](?=$|-)")
_LENGTH = re.compile(r"\.M\.(\d+)\.")
"""The words that a reference was written to, as in D061.M.100.J.I."""
_PARAGRAPH_TAG = re.compile(r"</?P>|\n(?=[ \t]{2,}|\t)", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def is_duc(folder: Path) -> bool:
    return _subfolder(folder, _DOCUMENT_FOLDERS) is not None


def read(folder: Path) -> Iterator[Example]:
    documents = _subfolder(folder, _DOCUMENT_FOLDERS)
    models = _subfolder(folder, _REFERENCE_FOLDERS)
    if documents is None or models is None:
        raise InputError(f"{folder} needs both a docs/ and a models/ folder")
    references: dict[str, list[Path]] = {}
    for path in _files(models):
        if ".P." not in path.name:  # Those summarize one article each.
            owners = {
                part.partition(".")[0].lower() for part in path.relative_to(models).parts[-2:]
            }
            for owner in owners:
                references.setdefault(owner, []).append(path)
    for topic in _topics(documents):
        name = topic.name.lower()
        paths = references.get(name) or references.get(_SELECTOR_LETTER.sub("", name))
        if not paths:
            raise InputError(f"{models} has no reference for the topic {topic.name}")
        articles = tuple(_article(_text(path)) for path in _files(topic))
        by_length: dict[int, list[Path]] = {}
        for path in paths:
            found = _LENGTH.search(path.name)
            by_length.setdefault(int(found[1]) if found else 0, []).append(path)
        for length, same in sorted(by_length.items()):
            key = topic.name if len(by_length) == 1 else f"{topic.name}.{length}"
            yield Example(key, articles, tuple(map(_text, same)))


def _topics(documents: Path) -> Iterator[Path]:
    """TAC's topics hold two sets of articles each, `D0801A/D0801A-A/` and its update."""
    for topic in sorted(path for path in documents.iterdir() if path.is_dir()):
        sets = sorted(path for path in topic.iterdir() if path.is_dir())
        yield from [each for each in sets if each.name.startswith(f"{topic.name}-")] or [topic]


def _subfolder(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_dir()), None)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())


def _text(path: Path) -> str:
    return "\n".join(text_lines(path)).strip()


def _article(text: str) -> Article:
    """NIST's SGML, which is seldom valid XML, or else plain text."""
    body = _element(text, "TEXT")
    return Article(text) if body is None else Article(body, _element(text, "HEADLINE") or "")


def _element(sgml: str, name: str) -> str | None:
    contents = re.findall(rf"<{name}>(.*?)</{name}>", sgml, re.DOTALL | re.IGNORECASE)
    if not contents:
        return None
    pieces = _PARAGRAPH_TAG.split("<P>".join(contents))
    paragraphs = (" ".join(html.unescape(_TAG.sub(" ", piece)).split()) for piece in pieces)
    return "\n\n".join(filter(None, paragraphs))
