"""Nexis downloads: the classic layout, numbered "1 of 10 DOCUMENTS", and Nexis Uni's."""

import re

from newsloom.errors import InputError
from newsloom.readers.dates import read_date
from newsloom.readers.exports.labelled import (
    Chunk,
    Fields,
    Layout,
    date_in,
    is_copyright,
    label_of,
    labelled,
    split_label,
)
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, squeeze

_CLASSIC_MARK = lazy_regex(
    r"(?:FOCUS - )?\d+ \w{2,3} \d+ DO[CK]UMENT[A-Z]{0,2}$|Do[ck]umento? \d+ \w{2,3} \d+$"
)
_COPYRIGHT = lazy_regex(r"\s*(?:Copyright|©)")
_CLOCK = lazy_regex(r"[^\d]{0,14}?(\d\d?:\d\d(?: [AP]M)?(?: [A-Z]{3,4}\b)?)")
_CAPITAL_LABEL = lazy_regex(r"\n(?= ?[A-ZÄÖÜÉ][A-ZÄÖÜÉ-]{3,20} ?:)")
_PAGE_FOOT = lazy_regex(r"\| About LexisNexis \||^Page \d+ of \d+$")
_CENTRED = " " * 4


def _is_classic(opening: str) -> bool:
    lines = (line.strip() for line in opening.splitlines())
    return any(map(_CLASSIC_MARK.match, lines))


def _classic(chunk: Chunk) -> Fields | None:
    if chunk.before is None:
        return None
    blocks = _blocks(chunk.lines)
    opening = word_set("exports.nexis_opening")
    first_label = next((at for at, block in enumerate(blocks[:9]) if _opens(block)), None)
    head = blocks[: 4 if first_label is None else first_label]
    dated = next((at for at, block in enumerate(head) if _date_line(block)), None)
    if dated is None and first_label is None:
        raise InputError("a damaged Nexis record: it has no date line and no labels")
    if dated is None and len(head) > 1 and head[1].startswith(_CENTRED):
        dated = 1
    above = "\n".join(head[: 1 if dated is None else dated]).splitlines()
    fields = {"source": next((squeeze(line) for line in above if not is_copyright(line)), "")}
    if dated is not None:
        date_line, _, edition = blocks[dated].strip().partition("\n")
        fields |= {"date": _date_line(date_line) or date_line, "edition": squeeze(edition)}
    first = (dated or 0) + 1
    after_title = first + 1 if first_label is None else first_label
    title = (block for block in blocks[first:after_title] if not _COPYRIGHT.match(block))
    fields["title"] = squeeze(" ".join(title))
    rest = blocks[after_title:]
    while rest and label_of(rest[0]) in opening:
        fields = labelled([rest.pop(0)]) | fields
    if rest and label_of(rest[0]) in word_set("exports.nexis_body"):  # Until about 2007.
        rest[0] = rest[0].partition(":")[2].strip()
    return _with_body(fields, rest)


def _blocks(lines: list[str]) -> list[str]:
    whole = "\n".join(lines).strip("\n")
    if "\n\n" not in whole:
        return whole.split("\n")
    known = word_set("exports.nexis_opening") | word_set("exports.nexis_closing")
    blocks: list[str] = []
    for block in re.split(r"\n{2,}", whole):
        first, *others = _CAPITAL_LABEL.split(block)
        blocks.append(first)
        for piece in others:
            blocks[-1:] = (
                [blocks[-1], piece] if label_of(piece) in known else [f"{blocks[-1]}\n{piece}"]
            )
    return blocks


def _opens(block: str) -> bool:
    """A headline may open with such a word too, but not in capitals."""
    found = split_label(block)
    capitals = found is not None and found[0] == found[0].upper()
    return capitals and label_of(block) in word_set("exports.nexis_opening")


def _is_uni(opening: str) -> bool:
    lines = {fold(line.strip(" \t\xa0|")) for line in opening.splitlines() if len(line) < 40}
    return all(lines & word_set(f"exports.nexis_{part}") for part in ("end", "body"))


def _ends_uni(line: str) -> bool:
    return len(line) < 40 and fold(line) in word_set("exports.nexis_end")


def _uni(chunk: Chunk) -> Fields | None:
    lines = [line for line in chunk.filled if not _PAGE_FOOT.search(line)]
    bodies = (at for at, line in enumerate(lines) if fold(line) in word_set("exports.nexis_body"))
    body = next(bodies, 0)
    if chunk.after is None:
        if body or any(map(_date_line, lines[:6])):
            raise InputError("a Nexis record is cut short")
        return None
    if body < 2:
        raise InputError("a damaged Nexis record: it has no heading or no body")
    # Backwards, because a list of results of any length comes before the first record.
    nearest = range(body - 1, max(body - 14, 0), -1)
    dated = next((at for at in nearest if _date_line(lines[at])), None)
    if dated is None:
        plain = (at for at in nearest if not label_of(lines[at]))
        dated = next((at for at in plain if not is_copyright(lines[at])), 1)
    title = lines[max(dated - 2, 0) if chunk.before is None or dated > 4 else 0 : dated - 1]
    fields = labelled(lines[dated + 1 : body]) | {
        "title": squeeze(" ".join(dict.fromkeys(title))),
        "source": squeeze(lines[dated - 1]),
        "date": _date_line(lines[dated]) or lines[dated],
    }
    # In a PDF file, the headline stands again at the top of each page.
    text = [line for line in lines[body + 1 :] if line != fields["title"]]
    return _with_body(fields, text)


def _with_body(fields: Fields, blocks: list[str]) -> Fields:
    """The blocks before the closing labels are the text; the labels are further columns."""
    closing = (
        position
        for position, block in enumerate(blocks)
        if _closes(block)
        or (_COPYRIGHT.match(block) and (block.startswith(_CENTRED) or block is blocks[-1]))
    )
    end = next(closing, len(blocks))
    return labelled(blocks[end:]) | fields | {"text": "\n\n".join(filter(None, blocks[:end]))}


def _closes(block: str) -> bool:
    if len(block) < 20 and fold(block) in word_set("exports.nexis_after_body"):
        return True
    found = split_label(block)
    if not found or label_of(block) not in word_set("exports.nexis_closing"):
        return False
    # An article may hold "Language: ..." or "Update: ...", but seldom such a label and a date.
    label, value = found
    if label_of(block) in ("update", "correction", "notes"):
        return len(value) < 40 and date_in(value) is not None
    return label == label.upper() or "-" in label


def _date_line(block: str) -> str | None:
    """The date and time with which a block opens, without a weekday or an edition's name."""
    line = block.strip().partition("\n")[0][:100].replace("\xa0", " ")
    found = date_in(line)
    if not found or len(line[: found.start()].split()) > 1 or label_of(line[: found.start()]):
        return None
    clock = _CLOCK.match(line, found.end())
    timed = f"{found[0]} {clock[1]}" if clock else None
    return timed if timed and read_date(timed) else found[0]


CLASSIC = Layout("Nexis", _is_classic, _CLASSIC_MARK.match, _classic)
UNI = Layout("Nexis Uni", _is_uni, _ends_uni, _uni)
