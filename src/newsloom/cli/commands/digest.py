"""`digest`, and the watchlists that it can follow."""

import shlex
import sys
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated, Literal, get_args

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.archive.reading.digests import Digest
from newsloom.archive.reading.rewriting import rewrite
from newsloom.cli import options as opt
from newsloom.cli import writing
from newsloom.cli.output import note, show, write_json, write_records, write_table
from newsloom.errors import InputError
from newsloom.render.interface import Interface, interface, language_for
from newsloom.render.wording import counted

Name = Annotated[str, Argument(help="The watchlist's name.")]
Form = Literal["text", "json", "jsonl", "md", "html", "eml", "docx"]
DigestFormat = Annotated[
    Form | None,
    Option(
        "--format",
        "-f",
        case_sensitive=False,
        help="How to write the result.",
        show_default="text, or as the file's name says",
    ),
]
_FORMS: dict[str, Form] = {f".{form}": form for form in get_args(Form)}


def digest(
    new: Annotated[bool, Option("--new", help="All that came in since the last --new.")] = False,
    peek: Annotated[bool, Option("--peek", help="With --new: do not count it as seen.")] = False,
    watchlist: Annotated[
        str | None, Option("--watchlist", "-w", help="Use a filter saved by `watch`.")
    ] = None,
    query: opt.Query = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    limit: opt.Limit = None,
    words: opt.Words = None,
    method: writing.Method = None,
    model: writing.Model = None,
    language: opt.InterfaceLanguage = None,
    send: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Deliver it to this Apprise address. May be repeated."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    form: DigestFormat = None,
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """What mattered most in the last seven days, in about 700 words."""
    writing.check_writer(method, model)
    form = form or _FORMS.get(output.suffix.lower() if output else "")
    if form == "docx" and not output and sys.stdout.isatty():
        raise InputError("a Word file cannot be shown in a terminal: add -o brief.docx")
    if send:
        from newsloom.delivery import open_channels

        open_channels(send)  # So that a mistyped address is named even on a day with no news.
    with Archive(db, create=False) as archive:
        if output and output.exists() and output.samefile(archive.path):
            raise InputError(f"{output} is the archive itself: name another file for the digest")
        result = archive.digest(
            new=new,
            peek=True,
            watchlist=watchlist,
            limit=limit,
            words=words,
            query=query,
            about=about,
            since=since,
            until=until,
            source=source,
            lang=lang,
        )
        if watchlist and not result.articles:
            _note_unknown_names(archive, watchlist)
        if method:
            result = rewrite(result, method=method, model=model)
        titles = [item.storyline.title for item in result.items]
        ui = interface(language or language_for(titles))
        topic = watchlist or ", ".join(about or query or ())
        if output:
            output.write_bytes(_rendered(result, form or "text", ui, topic))
        elif form or not send:
            _write(result, form or "text", ui, topic)
        if send:
            _send(result, send, ui, topic)
        sys.stdout.flush()  # It counts as seen only once it has really been delivered.
        if not peek:
            archive.mark_seen(result)


def watch(
    name: Name,
    query: opt.Query = None,
    about: opt.About = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    replace: Annotated[bool, Option("--replace", help="Replace the one of that name.")] = False,
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Save a filter as a watchlist with its own "last seen"."""
    with Archive(db) as archive:
        saved = archive.watch(
            name, query=query, about=about, source=source, lang=lang, replace=replace
        )
        _note_unknown_names(archive, saved.name)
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
        columns = ("name", "query", "about", "source", "lang")
        cells = [
            (
                w.name,
                _either(w.query),
                ", ".join((*w.about, *w.mentions)),
                ", ".join(w.source),
                w.lang,
            )
            for w in saved
        ]
        write_table(columns, [dict(zip(columns, row, strict=True)) for row in cells], form)
    else:
        note("No watchlists yet: make one with `newsloom watch NAME --query WORDS`.")


def _note_unknown_names(archive: Archive, watchlist: str) -> None:
    """A watchlist may wait for a name, but a misspelt one would wait in silence for ever."""
    for error in archive.unknown_names(watchlist):
        note(f"The watchlist finds nothing by this name: {error}")


def _send(result: Digest, addresses: list[str], ui: Interface, topic: str) -> None:
    from newsloom.delivery import send

    if not result.articles:
        note(f"{result.note} Nothing was sent.")
        return
    for service, messages in send(result, addresses, topic=topic, interface=ui.lang).items():
        note(f"Sent to {service}: {counted(messages, 'message')}.")


def _write(result: Digest, form: str, ui: Interface, topic: str) -> None:
    if form == "text":
        from newsloom.render.terminal import digest_view

        show(*digest_view(result, ui))
    elif form in ("json", "jsonl"):
        write_json(result, form)
    else:
        from newsloom.render.digest_files import digest_file

        sys.stdout.buffer.write(digest_file(result, form, ui, topic))


def _rendered(result: Digest, form: str, ui: Interface, topic: str) -> bytes:
    """Whole before the file is opened, so that a failure leaves yesterday's file as it was."""
    with redirect_stdout(TextIOWrapper(held := BytesIO(), "utf-8", write_through=True)):
        _write(result, form, ui, topic)
        return held.getvalue()


def _either(queries: tuple[str, ...]) -> str:
    return " OR ".join(f"({each})" if " " in each and queries[1:] else each for each in queries)
