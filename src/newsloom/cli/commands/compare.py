"""`compare`."""

import sys
from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.archive.reading.comparisons import Basis, Comparison
from newsloom.cli import options as opt
from newsloom.cli.output import show, write_json, write_table
from newsloom.days import Step
from newsloom.render import comparisons
from newsloom.render.interface import Interface, interface, language_for

_SPARKLINE_WIDTH = 60


def compare(
    subjects: Annotated[list[str], Argument(metavar="A B...", help="Names, or searches.")],
    by: Annotated[
        Basis | None,
        Option(
            help="Count the articles about each name, those that mention it, or a search's.",
            show_default="about if all are names, else query",
        ),
    ] = None,
    step: Annotated[
        Step | None, Option(help="The unit of time.", show_default="by the period's length")
    ] = None,
    query: opt.Query = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    language: opt.InterfaceLanguage = None,
    form: opt.AnyFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Compare coverage: over time, as share of voice, on the period before, and at its peaks."""
    with Archive(db, create=False) as archive:
        view = archive.view(
            query=query, about=about, since=since, until=until, source=source, lang=lang
        )
        result = view.compare(subjects, by=by, step=step)
    ui = interface(language or language_for(subjects))
    if form == "text":
        _show(result, ui)
    elif form == "csv":
        write_table(comparisons.COLUMNS, comparisons.rows(result), form)
    elif form == "md":
        sys.stdout.write(comparisons.markdown(result, ui))
    elif form == "html":
        from newsloom.render.html import document
        from newsloom.render.templating import Links

        sys.stdout.write(document("comparison.html", ui.lang, Links(), comparison=result))
    else:
        write_json(result, form)


def _show(result: Comparison, ui: Interface) -> None:
    from rich.table import Table

    from newsloom.render.terminal import Prose, clipped, labelled

    headings, cells = comparisons.table(result, ui)
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, justify="right" if heading else "left")
    for row in cells:
        table.add_row(*map(clipped, row))
    show(Prose((comparisons.caption(result, ui), "bold")), "", table)
    show(Prose((comparisons.change_note(result, ui), "dim")))
    if peaks := comparisons.numbered_peaks(result):
        lines = zip(result.subjects, comparisons.sparklines(result, _SPARKLINE_WIDTH), strict=True)
        show("", labelled(((each.name, f"│{line}│") for each, line in lines), ""))
        told = (
            (
                peak.event.id,
                Prose(
                    (f"{subject.name} · {ui.days(peak.since, peak.until)} · ", "dim"),
                    (f"{ui.count(peak.articles, 'article')} · ", "dim"),
                    peak.event.title,
                ),
            )
            for _, subject, peak in peaks
        )
        show("", Prose((ui.say("Peaks"), "bold")), labelled(told))
