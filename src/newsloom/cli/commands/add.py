from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option, echo

from newsloom.api import page_mapper
from newsloom.cli import options as opt
from newsloom.cli.creating import creating
from newsloom.cli.output import note, progress_bars, show, write_json
from newsloom.cli.targets import with_patterns_expanded
from newsloom.errors import InputError
from newsloom.fetch import is_url, preview_url
from newsloom.readers import Preview, ReadOptions, preview
from newsloom.readers.options import FIELDS, DateOrder
from newsloom.render.receipts import receipt_line, receipt_notes, skip_lines

Sources = Annotated[
    list[str], Argument(metavar="SOURCE...", help="Files, folders, URLs, or - for standard input.")
]
Columns = Annotated[
    list[str] | None,
    Option(metavar="FIELD=COLUMN", help=f"The column that holds one of: {', '.join(FIELDS)}."),
]


def add(
    sources: Sources,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show the columns and first rows, and add nothing.")
    ] = False,
    column: Columns = None,
    timezone: Annotated[
        str | None, Option(help="The zone of times that name none, such as Asia/Shanghai.")
    ] = None,
    date_order: Annotated[
        DateOrder | None, Option(case_sensitive=False, help="How to read 03/04/25.")
    ] = None,
    encoding: Annotated[
        str | None, Option(help="Such as gb18030, if the one detected is wrong.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Add nothing if any row cannot be read.")
    ] = False,
    punctuate: Annotated[
        bool, Option("--punctuate", help="Put back the marks that Chinese text has lost.")
    ] = False,
    linker: Annotated[
        str | None,
        Option(metavar="NAME", help="learned or nsem.", show_default="the archive's, or learned"),
    ] = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Change a setting of nsem. Repeatable."),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(metavar="MODEL", help="Join events across languages with this sentence encoder."),
    ] = None,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Read articles, store them, and group them into events and storylines."""
    options = ReadOptions(
        columns=_columns(column or ()), timezone=timezone, date_order=date_order, encoding=encoding
    )
    sources = with_patterns_expanded(sources)
    if dry_run:
        found = _preview(sources, options, workers)
        if strict and found.skipped:
            raise InputError(f"{found.skipped[0].where}: {found.skipped[0].reason}")
        if form == "text":
            from newsloom.render.imports import preview_view

            show(*preview_view(found))
        else:
            write_json(found, form)
        return
    with creating(db) as archive:
        with progress_bars() as progress:
            receipt = archive.add(
                *sources,
                options=options,
                linker=linker,
                linker_settings=dict(change.partition("=")[::2] for change in changes or ()),
                encoder=encoder,
                punctuate=punctuate,
                strict=strict,
                workers=workers,
                progress=progress,
            )
        if form != "text":
            write_json(receipt, form)
        if receipt.skipped and not archive.count("articles"):
            first, others = receipt.skipped[0], len(receipt.skipped) - 1
            more = f" (and {others:,} more skipped)" if others else ""
            raise InputError(f"nothing could be added: {first.where}: {first.reason}{more}")
    if form == "text":
        for line in (*skip_lines(receipt.skipped), *receipt_notes(receipt)):
            note(line)
        echo(receipt_line(receipt))


def _columns(pairs: Iterable[str]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        field, equals, name = pair.partition("=")
        if not equals:
            raise InputError(f"--column takes FIELD=COLUMN, such as title=Headline, not {pair!r}")
        columns[field.strip().lower()] = name
    return columns


def _preview(sources: list[str], options: ReadOptions, workers: int | None) -> Preview:
    map_pages = page_mapper(workers)
    previews = [
        preview_url(source, options)
        if is_url(source)
        else preview(source, options, map_pages=map_pages)
        for source in sources
    ]
    return Preview.of_all(previews)
