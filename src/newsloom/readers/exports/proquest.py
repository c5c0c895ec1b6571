"""ProQuest's records: a headline, a few labels, the full text, and a long run of labels."""

import re
from itertools import dropwhile
from typing import Any

from newsloom.errors import InputError
from newsloom.readers.dates import read_date
from newsloom.readers.exports.labelled import (
    Chunk,
    Fields,
    Layout,
    date_in,
    label_of,
    paragraphs,
    split_label,
)
from newsloom.readers.tables.columns import plain_name
from newsloom.readers.tables.profiles import is_link, length_in_words
from newsloom.text.lexicon import word_labels
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_RULE = "_" * 60
_MARK = lazy_regex(r"_{50,}$|Do[ck]umento? \d+ \w{2,3} \d+$")
_OWN_ID = lazy_regex(r"^[^:：\n]{0,30}ProQuest[^:：\n]{0,20}[:：][\s|]*(\d+)[\s|]*$", re.MULTILINE)
_DOCUMENT_LINK = lazy_regex(r"https?://\S*proquest\S*/docview/\S+")
_LINK_LINE = lazy_regex(r"\s*ProQuest document link\s*$")
_WRAPPED_LINES = 4
_OPENING_WORDS = 12


def _recognises(opening: str) -> bool:
    lines = opening.splitlines()
    if _OWN_ID.search("\n".join(lines)):
        return True
    return "proquest" in opening.lower() and {"info", "text"} <= set(map(_role, lines))


def _is_mark(line: str) -> bool:
    # Nothing parts the records in some downloads, but each ends with the name of its database.
    return bool(_MARK.match(line)) or (_role(line) == "database" and len(line) < 400)


def _role(line: str) -> str | None:
    """What a line's label stands for. PDF and RTF files have headings in capitals instead."""
    heading = plain_name(line) if len(line) < 25 and line.isupper() else ""
    return word_labels("exports.proquest").get(label_of(line) or heading)


def _parse(chunk: Chunk) -> Fields | None:
    lines = [line.strip("| ") if "|" in line[:1] + line[-1:] else line for line in chunk.lines]
    ids = [found[1] for line in lines if (found := _OWN_ID.match(line))]
    if len(ids) > 1:
        raise InputError(f"{len(ids)} ProQuest records with nothing to part them")
    own_id = "".join(ids)
    roles = [_role(line) for line in lines]
    if not own_id and {"info", "text", "source"}.isdisjoint(roles):
        return None  # A cover, a table of contents or the terms of use.
    if chunk.after is None and not own_id and "text" in roles and "source" not in roles:
        raise InputError("a ProQuest record is cut short")
    start = roles.index("text") if "text" in roles else _unknown_text(lines)
    end = (
        len(lines) if start is None else _start_of_index(lines, roles, start, known="text" in roles)
    )
    # In a PDF file, the links of one record come after the name of its database.
    opening = dropwhile(lambda line: not line.strip() or _role(line) == "index", lines[:start])
    head, values = _values([*_with_labelled_citation(list(opening)), "", *lines[end:]])
    text = "" if start is None else paragraphs([_value(lines[start]), *lines[start + 1 : end]])
    labels = word_labels("exports.proquest")
    named = {labels.get(plain_name(label), "index"): label for label in values}

    def take(role: str) -> str:
        return values.pop(named.get(role, ""), "")

    info, abstract = take("info") or _citation([*head, *values.values()]), take("abstract")
    source = take("source") or (info.partition(" ; ")[0] if " ; " in info else "")
    link = _DOCUMENT_LINK.search("\n".join(lines[:start]))
    fields = {
        "title": _title(_headline(head, info), take("title")),
        "text": next((each for each in (text, abstract) if length_in_words(each) > 3), ""),
        "date": _date(take("date"), info),
        "source": source.partition(";")[0].strip(),
        "url": take("url").replace(" ", "") or (link and link[0]),
        "language": take("language"),
        "id": own_id,
    }
    others = {label.lower(): value for label, value in values.items() if "ProQuest" not in label}
    return {label: value for label, value in others.items() if label != "links"} | fields


def _with_labelled_citation(opening: list[str]) -> list[str]:
    """RTF and PDF files have a bare headline and citation above the document's link."""
    link = next((at for at, line in enumerate(opening) if _LINK_LINE.match(line)), 0)
    above = [line for line in opening[:link] if line.strip()]
    if not above or "info" in map(_role, above):
        return opening
    cited = len(above) > 1 and date_in(above[-1].replace("]", "] "))
    citation = [f"Publication info: {above.pop()}"] if cited else []
    return [above[-1], "", *citation, *opening[link:]]


def _value(line: str) -> str:
    found = split_label(line)
    return found[1].rstrip("| ") if found else ""


def _unknown_text(lines: list[str]) -> int | None:
    """Under labels in an unknown language, the text is what runs longest after one of them."""
    starts = [at for at, line in enumerate(lines) if label_of(line) and at]
    after_links = [at for at in starts if not _role(lines[at]) and "://" not in lines[at]]
    prose = [
        at
        for at in after_links
        if length_in_words(_value(lines[at])) >= _OPENING_WORDS and lines[at].count(";") < 2
    ]
    ends = dict(zip(starts, [*starts[1:], len(lines)], strict=False))
    return max(prose[:4], key=lambda at: sum(map(len, lines[at : ends[at]])), default=None)


def _start_of_index(lines: list[str], roles: list[str | None], text: int, *, known: bool) -> int:
    """Backwards from the end, since the text itself may hold a line such as "Subject: ..."."""
    end, passed, seen = len(lines), 0, set()
    for at in range(len(lines) - 1, text, -1):
        label = label_of(lines[at]) or plain_name(lines[at])
        listed = roles[at] or _OWN_ID.match(lines[at]) or (not known and label_of(lines[at]))
        if listed and label not in seen:
            end, passed = at, 0
            seen.add(label)
        elif lines[at].strip() and not label_of(lines[at]):
            passed += 1
            if passed > (_WRAPPED_LINES if known else 0) or len(lines[at]) > 200:
                break
    return end


def _values(lines: list[str]) -> tuple[list[str], dict[str, str]]:
    """The paragraphs before the first label, and each label's value."""
    head: list[str] = []
    values: dict[str, list[str]] = {}
    current = head
    for line in lines:
        found, role = split_label(line), _role(line)
        in_abstract = current is not head and not role and _role(f"{[*values][-1]}:") == "abstract"
        if role or (found and any(head) and not in_abstract):
            current = values.setdefault(found[0] if found else line.strip(), [])
            current[:] = [_value(line)]
        elif (not is_link(line.strip()) and not line.strip().startswith("ProQuest")) or (
            current is not head and not any(current)
        ):
            current.append(line)
    whole = {label: squeeze(" ".join(value)) for label, value in values.items()}
    return paragraphs(head).split("\n\n"), whole


def _citation(candidates: list[str]) -> str:
    return next((text for text in candidates if " ; " in text and date_in(text)), "")


def _headline(head: list[str], citation: str) -> str:
    above = head[: head.index(citation)] if citation in head else head
    return squeeze(above[-1]) if above else ""


def _title(headline: str, labelled: str) -> str:
    """The label's value repeats a subtitle, but the first paragraph may be a cover's."""
    return (
        headline
        if not labelled or (len(headline) > 20 and labelled.startswith(headline))
        else labelled
    )


def _date(written: str, citation: str) -> str:
    """Never the day on which the record was last updated."""
    found = date_in(citation.replace("]", "] "))
    return written if read_date(written) or not found else found[0]


def mark_records(page: Any) -> None:
    for anchor in page.xpath("//a[starts-with(@name, 'DocID_') or starts-with(@name, 'MSTAR')]"):
        anchor.tag, anchor.text = "p", _RULE
    for line in page.xpath("//div/p[contains(., 'ProQuest')]"):
        if _OWN_ID.match(squeeze(line.text_content())):
            line.getparent().tail = _RULE


LAYOUT = Layout("ProQuest", _recognises, _is_mark, _parse)
