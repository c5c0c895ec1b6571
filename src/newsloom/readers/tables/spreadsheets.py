"""Excel and OpenDocument workbooks, as their reader sees them: merged cells, links and all."""

import posixpath
import zipfile
from collections.abc import Iterator, Mapping
from typing import IO, Any

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers.files import printable_name
from newsloom.readers.records import Record
from newsloom.readers.tables.grids import Linked, Row, table_records
from newsloom.readers.tables.profiles import is_link

_Place = tuple[int, int]
_MOST_LINKED_ROWS = 1000
"""A link on a range may cover a whole column."""


def sheets(
    name: str, workbook: IO[bytes], chosen: Mapping[str, str]
) -> list[tuple[str, Iterator[Record | Skip] | None]]:
    """The name and records of each sheet that has anything in it. A hidden sheet has None."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    members = zipfile.ZipFile(workbook).namelist() if zipfile.is_zipfile(workbook) else []
    is_xlsx, is_ods = "xl/workbook.xml" in members, "META-INF/manifest.xml" in members
    formulas = _formula_links(zipfile.ZipFile(workbook)) if is_xlsx else {}
    workbook.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(workbook)
        every = (
            book.get_sheet_by_name(each, load_merged_cells=not is_ods, load_hyperlinks=is_xlsx)
            for each in book.sheet_names
        )
        filled = [sheet for sheet in every if sheet.height]
    except CalamineError as error:
        raise InputError(f"{name}: not a spreadsheet that can be read ({error})") from error
    shown = {each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible}
    found = []
    for sheet in filled:
        label = name if len(filled) == 1 else f"{name}[{printable_name(sheet.name)}]"
        links = formulas.get(sheet.name, {}) | (_cell_links(sheet) if is_xlsx else {})
        rows = _sheet_rows(sheet, links, [] if is_ods else sheet.merged_cell_ranges or [])
        found.append((label, table_records(label, rows, chosen) if sheet.name in shown else None))
    return found


def _sheet_rows(
    sheet: Any, links: Mapping[_Place, Linked], merged: list[tuple[_Place, _Place]]
) -> Iterator[Row]:
    last_rows = {first: last[0] for first, last in merged if last[0] > first[0]}
    carried: dict[int, tuple[int, Any]] = {}
    for row, found in enumerate(sheet.iter_rows()):
        # A spreadsheet holds every number as a float.
        cells = [int(c) if isinstance(c, float) and c.is_integer() else c for c in found]
        blank = all(cell == "" for cell in cells)
        for at in range(len(cells)) if links or last_rows else ():
            place = (row, at + sheet.end[1] + 1 - len(cells))
            if place in links and not blank:
                cells[at] = Linked(cells[at] or links[place].label, links[place].target)
            if place in last_rows:
                carried[at] = (last_rows[place], cells[at])
            elif at in carried and row <= carried[at][0]:
                cells[at] = carried[at][1]
        if not blank:
            yield row + 1, cells


def _cell_links(sheet: Any) -> dict[_Place, Linked]:
    links = {}
    for link in sheet.hyperlinks:
        (top, left), (bottom, _) = link.range
        if link.target and is_link(link.target):
            target = f"{link.target}#{link.location}" if link.location else link.target
            for row in range(top, min(bottom, top + _MOST_LINKED_ROWS) + 1):
                links[row, left] = Linked("", target)
    return links


def _formula_links(package: zipfile.ZipFile) -> dict[str, dict[_Place, Linked]]:
    """Each sheet's HYPERLINK formulas, of which calamine gives only the label."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False)
    found = {}
    try:
        relations = etree.fromstring(package.read("xl/_rels/workbook.xml.rels"), parser)
        paths = {each.get("Id"): posixpath.join("/xl", each.get("Target")) for each in relations}
        for sheet in etree.fromstring(package.read("xl/workbook.xml"), parser).iter("{*}sheet"):
            key = next(value for name, value in sheet.items() if name.endswith("}id"))
            xml = package.read(paths[key][1:])
            formulas = etree.fromstring(xml, parser).iter("{*}f") if b"HYPERLINK(" in xml else ()
            found[sheet.get("name")] = {
                _place(formula.getparent().get("r")): link
                for formula in formulas
                if (link := Linked.of_formula(formula.text or ""))
            }
    except (KeyError, SyntaxError, StopIteration, TypeError, ValueError, AttributeError):
        return {}  # What is wrong with the workbook is calamine's to say.
    return found


def _place(reference: str) -> _Place:
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(reference[len(letters) :]) - 1, column - 1
