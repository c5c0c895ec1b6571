"""Blind pairwise comparisons of summaries by people, as in the Multi-News paper."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from newsloom.errors import InputError
from newsloom.evaluation.corpora import Example
from newsloom.models import Skip
from newsloom.readers import ReadOptions, read_rows

QUESTIONS = ("informative", "fluent", "non_redundant")
SHEET_COLUMNS = ("pair", "sources", "A", "B", *QUESTIONS)
SCORE_COLUMNS = ("system", "question", "wins", "ties", "losses", "share")

Key = Mapping[str, Sequence[str]]
"""For each pair on a sheet, the systems behind A and B."""

_CELL_CHARS = 32_000
"""A spreadsheet's cell holds 32,767."""
_OUTCOMES = {"a": ("wins", "losses"), "b": ("losses", "wins"), "tie": ("ties", "ties")}


class Sheet(NamedTuple):
    rows: list[dict[str, str]]
    key: Key


def make_sheet(
    examples: Sequence[Example], summaries: Mapping[str, Sequence[str]], *, seed: int
) -> Sheet:
    """Every pair of systems on every example. An example's pairs stay together, in random order."""
    if len(summaries) < 2:
        raise InputError("a comparison needs at least two systems")
    chance, rows, key = random.Random(seed), [], dict[str, list[str]]()
    # A sheet that is scored with another sheet's key must not pass.
    stamp = f"{random.Random(repr((seed, summaries))).getrandbits(24):06x}"
    for index, example in enumerate(examples):
        share = _CELL_CHARS // max(1, len(example.documents)) - 2
        sources = "\n\n".join(document.text[:share] for document in example.documents)
        pairs = list(combinations(summaries, 2))
        for pair in chance.sample(pairs, len(pairs)):
            name = f"p{len(key) + 1}-{stamp}"
            key[name] = chance.sample(pair, 2)
            first, second = (summaries[system][index] for system in key[name])
            rows.append({"pair": name, "sources": sources, "A": first, "B": second})
    return Sheet([row | dict.fromkeys(QUESTIONS, "") for row in rows], key)


def score_sheets(sheets: Iterable[str], key: Key) -> list[dict[str, object]]:
    """Each system's wins on each question. A tie is half a win in `share`; a blank is left out."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for sheet in dict.fromkeys(sheets):
        for pair, question, answer in _answers(sheet):
            if pair not in key:
                raise InputError(f"{sheet}: the key has no pair {pair!r}: is it another sheet's?")
            if answer not in _OUTCOMES:
                raise InputError(
                    f"{sheet}: {pair} has {answer!r} for {question}: write A, B or tie"
                )
            for system, outcome in zip(key[pair], _OUTCOMES[answer], strict=True):
                counts[system, question, outcome] += 1
    if not counts:
        raise InputError(f"no answers found: write A, B or tie under {', '.join(QUESTIONS)}")
    rows: list[dict[str, object]] = []
    for question in QUESTIONS:
        for system in sorted({system for systems in key.values() for system in systems}):
            wins, ties, losses = (counts[system, question, each] for each in SCORE_COLUMNS[2:5])
            share = (wins + ties / 2) / total if (total := wins + ties + losses) else None
            cells = (system, question, wins, ties, losses, share)
            rows.append(dict(zip(SCORE_COLUMNS, cells, strict=True)))
    return rows


def _answers(sheet: str) -> Iterator[tuple[str, str, str]]:
    columns = {"id": "pair", "title": "A", "text": "sources"}
    for row in read_rows(sheet, ReadOptions(columns=columns)):
        if isinstance(row, Skip):
            raise InputError(f"{row.where}: {row.reason}")
        cells = {name.lower(): str(value).strip().lower() for name, value in row.extra.items()}
        for question in QUESTIONS:
            if answer := cells.get(question):
                yield row.external_id or "", question, answer
