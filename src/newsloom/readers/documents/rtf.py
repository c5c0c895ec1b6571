"""Rich Text Format."""

import re

from newsloom.readers import limits
from newsloom.readers.files import File
from newsloom.readers.values import without_surrogates
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_CODE_PAGE = re.compile(rb"\\ansicpg(\d{3,5})")
_LINK_TARGET = lazy_regex(r'\("(?:https?|mailto):[^"\s]*"[^)\n]{0,80}\)')
_BINARY = re.compile(rb"(?<!\\)\\bin(\d{1,10}) ?|(?<=\s)[\da-f]{64}[\da-f\r\n]{500,}")
_PAGE_BREAK = lazy_regex(r"\\(?:page|sect)(?![a-z])")


def rtf_text(file: File) -> str:
    """A line for each paragraph or row of a table, in which "|" ends each cell."""
    from striprtf.striprtf import rtf_to_text

    data = _without_binary(file.whole_bytes(limits.PRINT_BYTES).removeprefix(b"\xef\xbb\xbf"))
    declared = _CODE_PAGE.search(data[:2000])
    encoding = f"cp{declared[1].decode()}" if declared else "cp1252"
    try:
        source = data.decode("ascii" if data.isascii() else file.encoding, "replace")
        source = _PAGE_BREAK.sub(r"\\par", source)
        text: str = rtf_to_text(source, encoding, "replace")  # type: ignore[no-untyped-call]
    except (LookupError, ValueError, TypeError, OverflowError) as error:
        raise file.error(f"not an RTF file that can be read ({squeeze(str(error))})") from error
    return _LINK_TARGET.sub("", without_surrogates(text)).replace("\0", "")


def _without_binary(data: bytes) -> bytes:
    """A brace in a picture's bytes would end the text there, and its digits only cost time."""
    pieces, position = [], 0
    while found := _BINARY.search(data, position):
        pieces.append(data[position : found.start()])
        position = found.end() + int(found[1] or 0)
    return b"".join([*pieces, data[position:]])


def rtf_paragraphs(text: str) -> list[str]:
    rows = (
        line.rstrip("| ").replace("|", " ") if line.endswith("|") else line
        for line in text.split("\n")
    )
    return [paragraph for row in rows if (paragraph := squeeze(row))]
