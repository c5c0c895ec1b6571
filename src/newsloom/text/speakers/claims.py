"""Find each cue that attributes something, with its source and its content."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from newsloom.learning.linear import Features, LinearModel
from newsloom.text.sentences import Span
from newsloom.text.speakers import features
from newsloom.text.speakers.units import CUE, PHRASE, QUOTATION, Line, Unit

MODELS = Path(__file__).with_name("models")
Place = tuple[int, int]
"""A line, and a unit of it."""
Choice = TypeVar("Choice")

_MOST_LINES_APART = 6
_LONGEST_ADJUNCT = 3


@dataclass(slots=True)
class Claim:
    line: int
    cue: int
    source: int | None
    """The unit of the line that heads the source."""
    content: list[Span]
    quoted: bool


@cache
def model(name: str) -> LinearModel:
    """One of the models that `training/train_speakers.py` fits."""
    return LinearModel.load(MODELS / f"{name}.json.gz")


def choose(name: str, options: Mapping[Choice, Features]) -> Choice:
    """The option that a model scores highest."""
    score = model(name).score
    return max(options, key=lambda option: score(options[option]))


def find_claims(lines: Sequence[Line]) -> list[Claim]:
    """The claims in the order of their cues."""
    claims = [claim for number in range(len(lines)) for claim in _in_line(lines, number)]
    cues = [(claim.line, claim.cue) for claim in claims]
    for at in list(loose_quotations(lines, claims)):
        if (owner := choose("quotation", quotation_options(lines, at, cues))) is not None:
            unit = lines[at[0]].units[at[1]]
            claims[owner].content.append((unit.start, unit.end))
            claims[owner].quoted = True
    return [claim for claim in claims if claim.content]


def loose_quotations(lines: Sequence[Line], claims: Sequence[Claim]) -> Iterator[Place]:
    """The quotations that are in no claim's content."""
    held: dict[int, list[Span]] = {}
    for claim in claims:
        held.setdefault(claim.line, []).extend(claim.content)
    for number, line in enumerate(lines):
        for place, unit in enumerate(line.units):
            spans = held.get(number, ())
            if unit.shape == QUOTATION and not any(a <= unit.start < b for a, b in spans):
                yield number, place


def quotation_options(
    lines: Sequence[Line], at: Place, cues: Sequence[Place]
) -> dict[int | None, Features]:
    """The nearest cues, by their number, that a loose quotation could belong to."""
    after = bisect_left(cues, at)
    near = range(max(0, after - 3), min(len(cues), after + 1))
    options: dict[int | None, Features] = {None: features.quotation_features(lines, at, None)}
    for number in near:
        if abs(cues[number][0] - at[0]) <= _MOST_LINES_APART:
            options[number] = features.quotation_features(lines, at, cues[number])
    return options


def _in_line(lines: Sequence[Line], number: int) -> Iterator[Claim]:
    line = lines[number]
    units, lang = line.units, "zh" if line.chinese else "en"
    cues = [
        place
        for place, unit in enumerate(units)
        if unit.shape == CUE and model(f"cue_{lang}").score(features.cue_features(line, place)) > 0
    ]
    for cue in cues:
        source = choose(f"source_{lang}", features.source_options(line, cue))
        read = _chinese_content if line.chinese else _english_content
        parts = [part for part in map(_trimmed, read(line, cue, source, cues)) if part]
        quoted = any(unit.shape == QUOTATION for part in parts for unit in part)
        yield Claim(number, cue, source, [(part[0].start, part[-1].end) for part in parts], quoted)


def _english_content(
    line: Line, cue: int, source: int | None, cues: list[int]
) -> Iterator[list[Unit]]:
    units = line.units
    if (end := choose("content_end", features.end_options(line, cue, source))) is not None:
        yield units[: end + 1]
    if (start := choose("content_start", features.start_options(line, cue, source))) is not None:
        # In "said it was late, adding that" the next cue opens a clause of its own.
        joined = (c for c in cues if c > start + 1 and units[c - 1].shape in (",", "and", "but"))
        rest = units[start : next(joined, len(units) + 1) - 1]
        # After a content that came first, a word or two say when or where it was said.
        if end is None or len(rest) > _LONGEST_ADJUNCT or any(u.shape == QUOTATION for u in rest):
            yield rest


def _chinese_content(
    line: Line, cue: int, source: int | None, cues: list[int]
) -> Iterator[list[Unit]]:
    """A quotation before the speaker, and all that follows the cue's own clause."""
    units, first = line.units, cue if source is None else min(cue, source)
    before = next((u for u in units[:first][::-1] if u.shape in (QUOTATION, ",")), None)
    if units[0].shape == QUOTATION and before and before.end <= units[0].end + 1:
        yield units[:1]
    rest = units[cue + 1 :]
    if units[cue].word.endswith("告诉"):
        hearer = next((at for at, unit in enumerate(rest[:6]) if unit.shape in (",", ":")), 0)
        rest = rest[hearer + 1 :]
    yield rest


def _trimmed(units: list[Unit]) -> list[Unit]:
    solid = [
        place
        for place, unit in enumerate(units)
        if unit.word[0].isalnum() or unit.word[0] in "<$£€" or unit.shape == PHRASE
    ]
    return units[solid[0] : solid[-1] + 1] if solid else []
