"""The encoding of some bytes: as they declare it, or else as chardet finds it."""

import codecs
import re

from newsloom.text.regexes import lazy_regex

# Right guesses score from 0.04 up. One stray byte gives a wrong guess that scores under 0.02.
_DOUBTFUL_CONFIDENCE = 0.02
# Only the head is examined, and the rest of the file may use more characters than it does.
_SUPERSETS = {"ascii": "utf-8", "ISO-8859-1": "Windows-1252"}
_ACCENT_OR_QUOTE = lazy_regex("[\xa0-\u017f\u2010-\u20ac]")
_CONTROL = lazy_regex("[\0-\x08\x0e-\x1f]")
_WIDE_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_STRAY_BYTES = 3
_LONG_HEAD = 4096


def encoding_of(head: bytes, label: str | None = None) -> str | None:
    """None for bytes that are not text. `label` is what a server or a mail's header says.

    A label outlives a change of encoding, so it does not hold against bytes that are plainly
    UTF-8 or UTF-16, or that it cannot decode.
    """
    declared = _declared(head, label)
    if declared and not (declared == "cp1252" and _is_mostly_foreign(head)):
        return declared
    if not declared and _is_plain_utf8(head):
        return "utf-8"
    import chardet

    found = chardet.detect(
        head,
        max_bytes=max(len(head), 1),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["utf-7"],
        no_match_encoding="utf-8",
        prefer_superset=False,
    )
    if found["encoding"] is None:
        return None
    if _is_damaged_utf8(head) or found["confidence"] < _DOUBTFUL_CONFIDENCE:
        return "utf-8"
    return _SUPERSETS.get(found["encoding"], found["encoding"])


def _declared(head: bytes, label: str | None) -> str | None:
    is_markup = head[:1000].lstrip().startswith(b"<")
    if not (label or is_markup) or head.startswith(_WIDE_STARTS) or b"\0" in head[:1000]:
        return None
    from w3lib.encoding import html_body_declared_encoding, resolve_encoding

    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    if not as_utf8.isascii() and "\ufffd" not in as_utf8:
        return "utf-8"
    # The document's own word first: many servers say Latin-1 of everything.
    own = html_body_declared_encoding(head) if is_markup else None
    for name in (own, label and resolve_encoding(label)):
        if name and not name.startswith(("utf-16", "utf-32")) and _decodes(head, name):
            return "utf-8" if _is_damaged_utf8(head) else name
    return None


def _decodes(head: bytes, encoding: str) -> bool:
    try:
        text = head.decode(encoding, "replace")
    except (LookupError, ValueError):  # Python has codecs that are no text encodings.
        return False
    errors, foreign = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    return errors * 2 <= foreign and errors <= _STRAY_BYTES + foreign // 100


def _is_plain_utf8(head: bytes) -> bool:
    """The usual case, which chardet takes longer to load than a small file takes to read."""
    if head.startswith(codecs.BOM_UTF8) or _CONTROL.search(head.decode("latin-1")):
        return False
    try:
        # A long file's head may end in the middle of a character.
        codecs.getincrementaldecoder("utf-8")().decode(head, final=len(head) < _LONG_HEAD)
    except UnicodeDecodeError:
        return False
    return True


def _is_mostly_foreign(head: bytes) -> bool:
    """Latin-1 is what a template says by default, and no Western text has such runs of accents."""
    return re.search(rb"[\xa1-\xfe]{8}", head) is not None


def _is_damaged_utf8(head: bytes) -> bool:
    """chardet rules UTF-8 out for one bad byte, and then takes its accents for a code page's."""
    text = head.decode("utf-8", "replace")
    return 0 < text.count("\ufffd") <= len(_ACCENT_OR_QUOTE.findall(text))
