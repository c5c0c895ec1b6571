"""Sogou Labs' news corpora: `<doc>` records that look like XML but escape nothing."""

import re

from newsloom.errors import InputError
from newsloom.readers.exports.labelled import Chunk, Fields, Layout
from newsloom.readers.outlets import outlet_name, site_of
from newsloom.text.regexes import lazy_regex

_FIELD = lazy_regex(r"<(url|docno|contenttitle|content)>(.*?)</\1>", re.DOTALL)
_DAY_IN_LINK = lazy_regex(r"/(20[01]\d)[-/]?(0[1-9]|1[0-2])[-/]?(0[1-9]|[12]\d|3[01])/")
_PARAGRAPH_MARK = "\ue40c"
# The corpora have every letter and digit in full width.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
_NARROW |= {ord("．"): ord("."), ord("％"): ord("%")}


def _recognises(opening: str) -> bool:
    return "<contenttitle>" in opening and "<doc>" in map(str.strip, opening[:2000].splitlines())


def _parse(chunk: Chunk) -> Fields | None:
    if chunk.before is None:
        return None
    found = dict(_FIELD.findall("\n".join(chunk.lines)))
    if "content" not in found:
        raise InputError("a damaged Sogou record: it has no content")
    url = found.get("url", "").strip()
    day = _DAY_IN_LINK.search(url)
    pieces = found["content"].translate(_NARROW).split(_PARAGRAPH_MARK)
    return {
        "title": found.get("contenttitle", "").translate(_NARROW).strip(),
        "text": "\n\n".join(filter(None, map(str.strip, pieces))),
        "date": day and "-".join(day.groups()),
        "source": outlet_name(site_of(url)),
        "url": url,
        "id": found.get("docno"),
    }


LAYOUT = Layout("Sogou", _recognises, "<doc>".__eq__, _parse)
