"""`digest`, and the watchlists that it can follow."""

import shlex
import sys
from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.archive.reading.digests import Digest
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json, write_records, write_table
from newsloom.render.interface import Interface, interface, language_for

Name = Annotated[str, Argument(help="The watchlist's name.")]


def digest(
    new: Annotated[bool, Option("--new", help="All that came in since the last --new.")] = False,
    peek: Annotated[bool, Option("--peek", help="With --new: do not count it as seen.")] = False,
    watchlist: Annotated[
        str | None, Option("--watchlist", "-w", help="Use a filter saved by `watch`.")
    ] = None,
    query: opt.Query = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    limit: opt.Limit = None,
    words: opt.Words = None,
    language: opt.InterfaceLanguage = None,
    form: opt.DigestFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """What mattered most in the last seven days, in about 700 words."""
    with Archive(db, create=False) as archive:
        result = archive.digest(
            new=new,
            peek=True,
            watchlist=watchlist,
            limit=limit,
            words=words,
            query=query,
            since=since,
            until=until,
            source=source,
            lang=lang,
        )
        titles = [item.storyline.title for item in result.items]
        _write(result, form, interface(language or language_for(titles)))
        sys.stdout.flush()  # It counts as seen only once it has really been delivered.
        if not peek:
            archive.mark_seen(result)


def watch(
    name: Name,
    query: opt.Query = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    replace: Annotated[bool, Option("--replace", help="Replace the one of that name.")] = False,
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Save a filter as a watchlist with its own "last seen"."""
    with Archive(db) as archive:
        saved = archive.watch(name, query=query, source=source, lang=lang, replace=replace)
    note(f"Saved. Read it with: newsloom digest --new --watchlist {shlex.quote(saved.name)}")


def unwatch(name: Name, db: opt.Db = opt.DEFAULT_DB) -> None:
    """Delete a watchlist."""
    with Archive(db, create=False) as archive:
        archive.unwatch(name)
    note(f"Deleted the watchlist {name}.")


def watchlists(form: opt.DataFormat = "text", db: opt.Db = opt.DEFAULT_DB) -> None:
    """List the watchlists."""
    with Archive(db, create=False) as archive:
        saved = archive.watchlists()
    if form != "text":
        write_records(saved, form)
    elif saved:
        columns = ("name", "query", "source", "lang")
        cells = [(w.name, " OR ".join(w.query), ", ".join(w.source), w.lang) for w in saved]
        write_table(columns, [dict(zip(columns, row, strict=True)) for row in cells], form)
    else:
        note("No watchlists yet: make one with `newsloom watch NAME --query WORDS`.")


def _write(result: Digest, form: str, ui: Interface) -> None:
    if form == "text":
        from newsloom.render.terminal import digest_view

        show(*digest_view(result, ui))
    elif form == "md":
        from newsloom.render.markdown import digest_markdown

        sys.stdout.write(digest_markdown(result, ui))
    elif form == "html":
        from newsloom.render.html import digest_page

        sys.stdout.write(digest_page(result, ui))
    elif form == "eml":
        from newsloom.render.mail import digest_mail

        sys.stdout.buffer.write(digest_mail(result, ui))  # As text, Windows would double each CR.
    else:
        write_json(result, form)
