"""Multi-News (Fabbri et al. 2019): parallel source and target files, one example a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from newsloom.errors import InputError
from newsloom.evaluation.corpora.example import SENTENCE_BREAK, Example
from newsloom.models import Article
from newsloom.readers.files import text_lines
from newsloom.text.tokens import squeeze

SOURCE_MARK = re.compile(r"\.src\b")

_RAW_SEPARATOR = "|||||"
_TAG_SEPARATOR = "story_separator_special_tag"
_SEPARATORS = re.compile(rf"\|{{5,}}|{_TAG_SEPARATOR}")
_LINE_BREAK_TAG = re.compile(" *(?:NEWLINE_CHAR|newline_char) *")
_OPENING_DASH = re.compile(r"\A\s*[–—-]\s+")
_TOKENISED_END = re.compile(r"( [.!?](?: (?:''|[”’)]))*) (?![.!?”’)]|'')")
_TOKEN = re.compile(r"(?:[a-z]\.){2,}|\d+(?:[.,:]\d+)+|\w+(?:['’-]\w+)*|\S")


def read(source: Path) -> Iterator[Example]:
    """Read a `.src` file, raw or preprocessed, with the `.tgt` file beside it."""
    target = _target_of(source)
    split = source.name.partition(".")[0]
    for index, (line, summary) in enumerate(zip_longest(text_lines(source), text_lines(target))):
        if line is None or summary is None:
            raise InputError(f"{source} and {target.name} have different numbers of lines")
        yield example_of(f"{split}-{index}", line, summary)


def example_of(key: str, line: str, summary: str) -> Example:
    """From the sources, joined by either separator, and their summary."""
    texts = [_LINE_BREAK_TAG.sub("\n", text).strip() for text in _SEPARATORS.split(line)]
    reference = _LINE_BREAK_TAG.sub(" ", _OPENING_DASH.sub("", summary)).strip()
    if _TAG_SEPARATOR in line or (_RAW_SEPARATOR not in line and line == line.lower()):
        *texts, reference = map(_break_sentences, (*texts, reference))
    return Example(key, tuple(Article(text) for text in texts if text), (reference,))


def raw_lines(example: Example) -> tuple[str, str]:
    """An example's source line and target line."""
    sources = (" NEWLINE_CHAR ".join(text.splitlines()) for text in _sources(example))
    return f" {_RAW_SEPARATOR} ".join(sources), f"– {squeeze(example.references[0])}"


def preprocess(example: Example) -> Example:
    """In lower case with spaces round punctuation, one sentence a paragraph."""
    documents = tuple(Article(_tokenised(text)) for text in _sources(example))
    references = tuple(map(_tokenised, example.references))
    return replace(example, documents=documents, references=references)


def preprocessed_lines(example: Example) -> tuple[str, str]:
    """The source line and target line of an example that `preprocess` gave."""
    sources = (" ".join(text.split()) for text in example.texts())
    return f" {_TAG_SEPARATOR} ".join(sources), " ".join(["–", *example.references[0].split()])


def _sources(example: Example) -> list[str]:
    return [_SEPARATORS.sub(" ", text) for text in example.texts()]


def _tokenised(text: str) -> str:
    return _break_sentences(" ".join(_TOKEN.findall(text.lower())))


def _break_sentences(tokenised: str) -> str:
    """Without capitals, only the spaces round a full stop show where sentences end."""
    return _TOKENISED_END.sub(r"\1" + SENTENCE_BREAK, tokenised)


def _target_of(source: Path) -> Path:
    twin = source.with_name(SOURCE_MARK.sub(".tgt", source.name))
    if twin.exists() or not source.exists():
        return twin
    # One release pairs test.src.cleaned with test.tgt.
    prefix = SOURCE_MARK.split(source.name)[0] + ".tgt"
    for path in sorted(source.parent.iterdir()):
        if path.name.startswith(prefix):
            return path
    raise InputError(f"{source} needs its summaries beside it, in {twin.name}")
