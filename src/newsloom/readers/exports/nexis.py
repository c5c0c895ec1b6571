"""Nexis downloads: the classic text file, and Nexis Uni's Word document."""

import re
from collections.abc import Iterable, Iterator

from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.dates import read_date
from newsloom.readers.files import UNDECODED, File, bounded_lines
from newsloom.readers.records import Record
from newsloom.text.tokens import squeeze

_CLASSIC_MARK = re.compile(
    r"^[ \t\f]*(?:(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:of|von|de) \d+)[ \t\r]*$",
    re.MULTILINE,
)
_UNI_ENDS = frozenset(
    {"End of Document", "Ende des Dokuments", "Fin du document", "Fin del documento", "文档结束"}
)

_LABEL = re.compile(r"([^\W\d][\w -]{1,24}?) ?[:：]\s*(.*)", re.DOTALL)
_OPENING_LABELS = frozenset({"byline", "section", "length", "dateline", "highlight", "source"})
_OPENING_LABELS |= {"series", "autor", "rubrik", "länge", "auteur", "rubrique", "longueur"}
_CLOSING_LABELS = frozenset({"load-date", "language", "publication-type", "journal-code", "url"})
_CLOSING_LABELS |= {"graphic", "document-type", "update", "sprache", "date-chargement", "langue"}
_UNI_BODY = frozenset({"Body", "Text", "Texte", "Corps", "Cuerpo", "正文"})
_UNI_AFTER_BODY = frozenset({"Classification", "Graphic", "Klassifizierung", "Clasificación"})
_COPYRIGHT = re.compile(r"\s*(?:Copyright|©)")
_UP_TO_EDITION = re.compile(
    r".{0,30}?\d{4}(?:.*日)?(?:,? \w+day)?(?:,? \d\d?:\d\d(?: [AP]M)?(?: [A-Z]{3,4}\b)?)?"
)
_CENTRED = " " * 4


def is_classic(opening: str) -> bool:
    return bool(_CLASSIC_MARK.search(opening.replace("\r", "\n")))


def classic_records(file: File) -> Iterator[Record | Skip]:
    where, size = "", 0
    lines: list[str] = []
    for number, line in enumerate(bounded_lines(file.text()), 1):
        if line is None or not _CLASSIC_MARK.match(line):
            size += len(line) if line else limits.RECORD_CHARS
            if line and size < limits.RECORD_CHARS:
                lines.append(line.rstrip())
            continue
        if where:
            yield _classic_record(file, where, lines, size)
        where, lines, size = f"{file.name}:{number}", [], 0
    yield _classic_record(file, where, lines, size)


def _classic_record(file: File, where: str, lines: list[str], size: int) -> Record | Skip:
    if size >= limits.RECORD_CHARS:
        return Skip(where, limits.TOO_LONG)
    whole = "\n".join(lines).strip("\n")
    if UNDECODED in whole:
        return Skip(where, file.undecodable)
    blocks = re.split(r"\n{2,}", whole)
    labelled = [i for i, block in enumerate(blocks[:8]) if _label(block) in _OPENING_LABELS]
    head = blocks[: labelled[0] if labelled else 4]
    dated = next((i for i, block in enumerate(head) if _date_in(block)), None)
    if dated is None and not labelled:
        return Skip(where, "a damaged Nexis record: it has no date line and no labels")
    fields = {"source": squeeze(blocks[0]) if head and dated != 0 else ""}
    if dated is None and len(head) > 1 and head[1].startswith(_CENTRED):
        dated = 1
    if dated is not None:
        date_line, _, edition = blocks[dated].strip().partition("\n")
        fields |= {"date": _date_in(date_line) or date_line, "edition": squeeze(edition)}
    first = (dated or 0) + 1
    after_title = labelled[0] if labelled else first + 1
    title = (block for block in blocks[first:after_title] if not _COPYRIGHT.match(block))
    fields["title"] = squeeze(" ".join(title))
    rest = blocks[after_title:]
    while rest and _label(rest[0]) in _OPENING_LABELS:
        fields = _labelled([rest.pop(0)]) | fields
    return Record(where, _with_body(fields, rest))


def is_uni(paragraphs: list[str]) -> bool:
    return not _UNI_ENDS.isdisjoint(paragraphs) and not _UNI_BODY.isdisjoint(paragraphs)


def uni_records(name: str, paragraphs: Iterable[str]) -> Iterator[Record | Skip]:
    number = 1
    record: list[str] = []
    for paragraph in paragraphs:
        if paragraph in _UNI_ENDS:
            yield _uni_record(f"{name}:{number}", record, after_cover=number == 1)
            number, record = number + 1, []
        else:
            record.append(paragraph)
    if len(record) > 1:
        yield Skip(f"{name}:{number}", "a Nexis record is cut short")


def _uni_record(where: str, paragraphs: list[str], *, after_cover: bool) -> Record | Skip:
    body = next((i for i, text in enumerate(paragraphs) if text in _UNI_BODY), 0)
    if body < 2:
        return Skip(where, "a damaged Nexis record: it has no heading or no body")
    # Backwards, because a list of results of any length comes before the first record.
    nearest = range(body - 1, max(body - 12, 0), -1)
    dated = next((i for i in nearest if _date_in(paragraphs[i])), None)
    if dated is None:
        plain = (i for i in nearest if not _label(paragraphs[i]))
        dated = next((i for i in plain if not _COPYRIGHT.match(paragraphs[i])), 1)
    title = paragraphs[max(dated - 2, 0) if after_cover else 0 : dated - 1]
    fields = _labelled(paragraphs[dated + 1 : body]) | {
        "title": squeeze(" ".join(title)),
        "source": squeeze(paragraphs[dated - 1]),
        "date": _date_in(paragraphs[dated]) or paragraphs[dated],
    }
    return Record(where, _with_body(fields, paragraphs[body + 1 :]))


def _with_body(fields: dict[str, str], blocks: list[str]) -> dict[str, str]:
    """The blocks before the closing labels are the text; the labels are further columns."""
    closing = (
        position
        for position, block in enumerate(blocks)
        if block in _UNI_AFTER_BODY
        or (_label(block) in _CLOSING_LABELS and (block[:3].isupper() or block[:5] == "Load-"))
        or (block.startswith(_CENTRED) and _COPYRIGHT.match(block))
    )
    end = next(closing, len(blocks))
    return _labelled(blocks[end:]) | fields | {"text": "\n\n".join(blocks[:end])}


def _label(block: str) -> str | None:
    found = _LABEL.match(block)
    return found[1].lower() if found else None


def _labelled(blocks: Iterable[str]) -> dict[str, str]:
    return {found[1].lower(): squeeze(found[2]) for found in map(_LABEL.match, blocks) if found}


def _date_in(block: str) -> str | None:
    """The date with which a block opens, without the name of an edition after it."""
    found = _UP_TO_EDITION.match(block.strip()[:100].replace("\xa0", " "))
    return found[0] if found and read_date(found[0]) else None
