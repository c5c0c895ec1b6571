"""What the models know of a cue, and of each choice of its source and its content."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from newsloom.learning.linear import Features
from newsloom.text.speakers.units import CUE, NAMES, PRONOUN, QUOTATION, Line, Unit

Options = dict[int | None, Features]
"""The features of each unit that could be chosen, by its place; None is the choice of none."""

_EDGE = Unit(0, 0, "|", "|")
_ENGLISH_HEADS = frozenset((*NAMES, PRONOUN, CUE, "Aa", "a", "-s", "-ing"))
_SOURCE_BEFORE, _SOURCE_AFTER, _CONTENT_AFTER = 45, 14, 24
_LONGEST_PATH = 5


def cue_features(line: Line, cue: int) -> Features:
    """Whether a word of saying attributes anything here."""
    units, word = line.units, line.units[cue].word
    left, right = _around(units, cue, -1, 3), _around(units, cue, 1, 3)
    after = {unit.shape for unit in units[cue + 1 :]}
    return {
        "cue": (word, word[-2:]),
        "words": (f"<{left[0].word}", f">{right[0].word}", f">>{right[1].word}"),
        "shapes": (*_runs("<", left), *_runs(">", right), f"{left[0].shape} {right[0].shape}"),
        "cue with": (f"{left[0].shape} {word}", f"{word} {right[0].shape}"),
        "sentence": (
            f"quotation {any(unit.shape == QUOTATION for unit in units)}",
            f"later {CUE in after} {_size(len(units) - cue)}",
            f"earlier {any(unit.shape == CUE for unit in units[:cue])}",
        ),
    }


def source_options(line: Line, cue: int) -> Options:
    """The units that could head the cue's source."""
    units = line.units
    before, after = _around(units, cue, -1, 2), _around(units, cue, 1, 2)
    setting = f"{before[0].shape} {after[0].shape}"
    none = (before[0].word, f"{before[0].word} {units[cue].word}", setting, _size(cue))
    options: Options = {None: _named(_SOURCE_FEATURES, none=("", *none))}
    seen: set[str] = set()
    for place in range(max(0, cue - _SOURCE_BEFORE), min(len(units), cue + 1 + _SOURCE_AFTER)):
        unit = units[place]
        if place == cue or not _may_head(unit, line.chinese):
            continue
        side = "<" if place < cue else ">"
        between = units[place + 1 : cue] if place < cue else units[cue + 1 : place]
        left, right = _around(units, place, -1, 2), _around(units, place, 1, 2)
        marks = sum(each.shape == "," for each in between)
        kind = unit.shape if unit.shape in (*NAMES, PRONOUN) else "word"
        opener = next((u for u in units[:place][::-1] if not _may_head(u, line.chinese)), _EDGE)
        options[place] = _named(
            _SOURCE_FEATURES,
            head=(unit.word, f"{side}{unit.shape}", f"{side}{kind} first {kind not in seen}"),
            neighbours=(*_runs(f"{side}{kind}<", left), *_runs(f"{side}{kind}>", right)),
            next_words=(f"<{left[0].word}", f">{right[0].word}", f"{side} opener {opener.shape}"),
            distance=(f"{side}{_size(len(between))}", f"{side}{kind} {min(marks, 3)} commas"),
            path=(f"{side}{_path(between)}", f"{side}{kind} {_path(between)}"),
            between=tuple({f"{side}{each.shape}" for each in between}),
            setting=(
                f"{side} {units[cue].word}",
                f"{side} {setting}",
                f"{side} {before[0].shape} {right[0].shape} {min(marks, 3)}",
                f"{side} {units[cue].word[-3:] == 'ing'} {before[0].shape} {opener.shape}",
            ),
        )
        seen.add(kind)
    return options


def start_options(line: Line, cue: int, source: int | None) -> Options:
    """The units after the cue with which its content could start."""
    units, last = line.units, max(cue, source or 0)
    word, lead = units[cue].word, _lead_in(units, cue, source)
    none = ("", word, lead, f"{lead} {units[cue + 1].shape if units[cue + 1 :] else '|'}")
    options: Options = {None: _named(_START_FEATURES, none=(*none, _path(units[last + 1 :])))}
    for place in range(last + 1, min(len(units), last + 1 + _CONTENT_AFTER)):
        between, right = units[last + 1 : place], _around(units, place - 1, 1, 3)
        left = units[place - 1]
        options[place] = _named(
            _START_FEATURES,
            words=(units[place].word, f"<{left.word}"),
            shapes=(*_runs(">", right), f"{left.shape} {right[0].shape}"),
            path=(_path(between), _size(len(between)), f"left {_size(len(units) - place)}"),
            between=tuple({each.shape for each in between}),
            setting=(f"{word} {not between} {right[0].shape}", f"{lead} {right[0].shape}"),
        )
    return options


def end_options(line: Line, cue: int, source: int | None) -> Options:
    """The units before the cue and its source with which a content that comes first could end."""
    units, first = line.units, cue if source is None else min(cue, source)
    tail = _path(units[max(cue, source or 0) + 1 :])
    word, inverted = units[cue].word, source is not None and source > cue
    none = ("", word, tail, f"{inverted} {_size(len(units) - cue)}", f"at {_size(first)}")
    options: Options = {None: _named(_START_FEATURES, none=none)}
    for place in range(max(0, first - _CONTENT_AFTER), first):
        if units[place].shape == QUOTATION or not units[place + 1].word[-1].isalnum():
            between = units[place + 1 : first]
            options[place] = _named(
                _START_FEATURES,
                words=(f"opens {units[0].word}", f"opens {units[0].shape} {_size(place)}"),
                shapes=(units[place].shape, *_runs(">", _around(units, place, 1, 2))),
                path=(_path(between), _size(len(between)), f"at {_size(place)}"),
                between=tuple({each.shape for each in between}),
                setting=(f"cue before {any(u.shape == CUE for u in units[:place])}",),
            )
    return options


def quotation_features(
    lines: Sequence[Line], at: tuple[int, int], cue: tuple[int, int] | None
) -> Features:
    """Whether a loose quotation is a given cue's. Each is a line and a unit of it."""
    own = lines[at[0]]
    alone = f"{_path(own.units[: at[1]])}_{_path(own.units[at[1] + 1 :])}"
    if cue is None:
        return {"none": ("", alone, f"of {_size(len(own.units))}"), "apart": (), "cue": ()}
    other, side = lines[cue[0]], "<" if cue < at else ">"
    paragraphs, gap = (min(abs(d), 3) for d in (own.paragraph - other.paragraph, at[0] - cue[0]))
    passed = lines[min(at[0], cue[0]) + 1 : max(at[0], cue[0])]
    unbroken = all(line.units[0].shape == QUOTATION and len(line.units) < 3 for line in passed)
    quotes = any(unit.shape == QUOTATION for unit in other.units)
    lone, last = len(own.units) < 3, other.units[-1].shape
    return {
        "none": (),
        "apart": (
            f"{side} lines {gap} {lone}",
            f"{side} paragraphs {paragraphs} {unbroken} {lone}",
            f"{side} {gap > 0} {paragraphs > 0} {quotes}",
        ),
        "cue": (
            f"{side} {gap > 0} ends {last if last in (':', QUOTATION) else '.'}",
            f"{side} {gap > 0} more {any(u.shape == CUE for u in other.units[cue[1] + 1 :])}",
            f"{side} {gap > 0} first {all(u.shape != CUE for u in other.units[: cue[1]])}",
        ),
    }


_SOURCE_FEATURES = (
    "none",
    "head",
    "neighbours",
    "next_words",
    "distance",
    "path",
    "between",
    "setting",
)
_START_FEATURES = ("none", "words", "shapes", "path", "between", "setting")


def _named(names: tuple[str, ...], **given: tuple[str, ...]) -> Features:
    return dict.fromkeys(names, ()) | given


def _may_head(unit: Unit, chinese: bool) -> bool:
    if chinese:
        return unit.shape in (*NAMES, PRONOUN, CUE) or unit.shape[0] in "njrxe"
    return unit.shape in _ENGLISH_HEADS


def _around(units: Sequence[Unit], place: int, step: int, count: int) -> list[Unit]:
    places = range(place + step, place + step * (count + 1), step)
    return [units[each] if 0 <= each < len(units) else _EDGE for each in places]


def _runs(prefix: str, units: Sequence[Unit]) -> Iterator[str]:
    for unit in units:
        prefix = f"{prefix} {unit.shape}"
        yield prefix


def _path(units: Sequence[Unit]) -> str:
    """The shapes of a stretch without repeats, and without the middle of a long one."""
    shapes = [shape for shape, _ in groupby(unit.shape for unit in units)]
    return " ".join(shapes if len(shapes) <= _LONGEST_PATH else [*shapes[:2], "…", *shapes[-2:]])


def _lead_in(units: Sequence[Unit], cue: int, source: int | None) -> str:
    """What comes before the clause of saying, which may be the content already."""
    first = cue if source is None else min(cue, source)
    marks = [unit.shape for unit in units[:first] if unit.shape in (",", QUOTATION)]
    return f"{marks[-1] if marks else '|'} {_size(first)} {first == cue}"


def _size(count: int) -> str:
    return str(count if count < 4 else count.bit_length() + 1)
