"""Tell a corpus's layout from its path, and read it."""

import re
from collections.abc import Iterator
from pathlib import Path

from newsloom.errors import InputError
from newsloom.evaluation.corpora import duc, json_rows, multi_news
from newsloom.evaluation.corpora.example import Example

_VALIDATION_NAMES = {"val", "dev", "valid", "validation"}


def read_examples(
    source: str | Path, *, split: str = "test", max_tokens: int | None = None
) -> Iterator[Example]:
    """Stream a JSON Lines file, a Multi-News `.src` file, a DUC folder, or a folder of splits.

    `split` picks the file in a folder of splits. `max_tokens` applies Multi-News's rule for
    cutting an example's documents; the paper uses 500.
    """
    if max_tokens is not None and max_tokens < 1:
        raise InputError(f"max_tokens must be at least 1, not {max_tokens}")
    example = None
    for example in _read(Path(source), split):
        yield example.truncated(max_tokens) if max_tokens else example
    if example is None:
        raise InputError(f"{source} holds no examples")


def _read(path: Path, split: str) -> Iterator[Example]:
    if path.is_dir():
        return duc.read(path) if duc.is_duc(path) else _read(_split_file(path, split), split)
    return multi_news.read(path) if _is_multi_news(path) else json_rows.read(path)


def _is_multi_news(path: Path) -> bool:
    return multi_news.SOURCE_MARK.search(path.name) is not None


def _split_file(folder: Path, split: str) -> Path:
    names = _VALIDATION_NAMES if split in _VALIDATION_NAMES else {split}
    found = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and names.intersection(re.split(r"[._-]", path.name))
        and (_is_multi_news(path) or ".jsonl" in path.suffixes)
    ]
    # CNewSum's test split comes twice; the annotated file has the same rows and two more labels.
    found = [path for path in found if ".anno." in path.name] or found
    if not found:
        raise InputError(f"{folder} has neither a docs/ folder nor a file for the {split} split")
    if len(found) > 1:
        raise InputError(f"{folder} has several {split} files; name one, such as {found[0]}")
    return found[0]
