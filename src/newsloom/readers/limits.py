"""The bounds that keep a damaged or hostile input from using up memory, disk or time."""

from dataclasses import dataclass

from newsloom.errors import InputError

RECORD_CHARS = 5_000_000
"""One row, one line of JSON or one article."""
DOCUMENT_BYTES = 64_000_000
"""A file that has to be held whole, such as a page or a feed."""
OFFICE_BYTES = 1_000_000_000
"""A spreadsheet or a Word document once unpacked. Both are held whole."""
PRINT_BYTES = 256_000_000
"""A PDF or RTF file, most of which may be pictures."""
PDF_PAGES = 5_000
VALUE_DEPTH = 32
"""Lists and objects inside one another."""
PACKING_DEPTH = 4
"""Zip archives and compressed files inside one another."""
EXPANSION = 500
"""Unpacked bytes for each stored byte. News compresses about four times."""
_ALWAYS_UNPACKED = 16_000_000

TOO_LONG = f"longer than the limit of {RECORD_CHARS:,} characters for one record"
TOO_LARGE = f"over the limit of {DOCUMENT_BYTES:,} bytes for a document"
TOO_DEEP = f"nested deeper than the limit of {VALUE_DEPTH} levels"


@dataclass(slots=True)
class Expansion:
    """How far one file has been unpacked, shared by everything packed inside it."""

    stored: int = 0
    unpacked: int = 0

    @property
    def exceeded(self) -> bool:
        return self.unpacked > max(_ALWAYS_UNPACKED, EXPANSION * self.stored)

    def add(self, size: int, name: str) -> None:
        self.unpacked += size
        if self.exceeded:
            raise InputError(
                f"{name}: unpacks to more than the limit of {EXPANSION} times its size"
            )
