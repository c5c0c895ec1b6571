"""`report` and `serve`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli import writing
from newsloom.cli.commands.check import Nli
from newsloom.cli.intervals import interval_seconds
from newsloom.cli.output import note
from newsloom.errors import InputError


def report(
    output: Annotated[
        Path, Option("--output", "-o", help="Where to write it; - for standard output.")
    ] = Path("report.html"),
    query: opt.Query = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    limit: Annotated[
        int | None,
        Option("--limit", "-n", min=0, help="Storylines to tell in full.", show_default="12"),
    ] = None,
    title: Annotated[str | None, Option(help="The report's heading.")] = None,
    interface: opt.InterfaceLanguage = None,
    workers: opt.Workers = None,
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Write the top storylines as one self-contained HTML file."""
    from newsloom.render.report import report as render_report

    with Archive(db, create=False) as archive:
        if output.exists() and output.samefile(archive.path):
            raise InputError(f"{output} is the archive itself: name another file for the report")
        page = render_report(
            archive,
            limit=limit,
            title=title,
            interface=interface,
            query=query,
            about=about,
            since=since,
            until=until,
            source=source,
            lang=lang,
            workers=workers,
        )
    if output == Path("-"):
        sys.stdout.write(page)
    else:
        output.write_text(page, "utf-8")
        note(f"Wrote {output} ({output.stat().st_size / 1000:,.0f} kB).")


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. Any but loopback needs --token.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 8000,
    token: Annotated[
        str | None, Option(envvar="NEWSLOOM_TOKEN", help="A secret that every visitor must give.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A host name that visitors use. May be repeated."),
    ] = None,
    refresh: Annotated[
        str | None,
        Option(metavar="INTERVAL", help="Fetch the followed feeds this often, such as 15m."),
    ] = None,
    nli: Nli = None,
    method: writing.Method = None,
    model: writing.Model = None,
    browser: Annotated[bool, Option("--open", help="Open it in your browser.")] = False,
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Read, check and correct the archive in a browser, or through a JSON API."""
    from newsloom.web.server import run_server

    seconds = None if refresh is None else interval_seconds(refresh, "--refresh")
    writing.check_writer(method, model)
    if nli:
        from newsloom.neural.entailment import load_entailment

        load_entailment(nli)  # So that a bad name is one line now, and no error on a page later.

    def announce(address: str) -> None:
        note(f"Serving {db} at {address} (the API is at {address}docs). Ctrl-C stops it.")
        if browser:
            import webbrowser

            webbrowser.open(address)

    run_server(
        db,
        host=host,
        port=port,
        token=token,
        names=allow_host or (),
        nli=nli,
        refresh=seconds,
        method=method,
        model=model,
        announce=announce,
    )
