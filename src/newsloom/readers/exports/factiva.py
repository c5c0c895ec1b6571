"""Factiva's HTML, in which each article is a table of field codes."""

import re
from collections.abc import Iterator

from newsloom.models import Skip
from newsloom.readers.files import File
from newsloom.readers.markup import element_text, parse_html
from newsloom.readers.records import Record

_CODE = re.compile("[A-Z]{2,3}")
_COLUMNS = {
    "HD": "title",
    "PD": "date",
    "ET": "time",
    "SN": "source",
    "LA": "language",
    "AN": "id",
    "BY": "byline",
    "SE": "section",
    "ED": "edition",
    "PG": "page",
    "WC": "length",
    "CY": "copyright",
    "CO": "companies",
    "IN": "industries",
    "NS": "subjects",
    "RE": "regions",
}


def factiva_records(file: File) -> Iterator[Record | Skip]:
    tables = parse_html(file.whole_text()).xpath("//table[(tr | tbody/tr)/td[@class='index']]")
    if not tables:
        raise file.error(
            "a Factiva page without field codes: save it as 'Full Article/Report plus Indexing'"
        )
    for number, table in enumerate(tables, 1):
        rows = (row for row in table.xpath("tr | tbody/tr") if len(row) > 1)
        cells = {element_text(row[0]): element_text(row[1]) for row in rows}
        text = "\n\n".join(filter(None, (cells.pop("LP", ""), cells.pop("TD", ""))))
        fields = {_COLUMNS.get(code, code): cells[code] for code in cells if _CODE.fullmatch(code)}
        fields["id"] = fields.get("id", "").rpartition(" ")[2]  # After the word "Document".
        fields["title"] = " ".join(fields.get("title", "").split())
        yield Record(f"{file.name}:{number}", fields | {"text": text})
