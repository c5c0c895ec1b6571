"""Files, folders and Python objects in; one article or one skip out for every row."""

from newsloom.readers.documents.drafts import read_document
from newsloom.readers.options import ReadOptions
from newsloom.readers.previews import FilePreview, Preview, TableSample, preview, sample_tables
from newsloom.readers.sources import Source, read_rows

__all__ = [
    "FilePreview",
    "Preview",
    "ReadOptions",
    "Source",
    "TableSample",
    "preview",
    "read_document",
    "read_rows",
    "sample_tables",
]
