"""`names` and `alias`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.archive.base import Filters
from newsloom.archive.names.results import CountedName, Statements
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json, write_records, write_table
from newsloom.errors import InputError
from newsloom.models import EntityType

_SCREENFUL, _STATEMENTS = 25, 10
_SPELLINGS_SHOWN = 4
_COLUMNS = ("name", "type", "about", "articles", "spellings")


def names(
    like: Annotated[
        str | None, Argument(metavar="[NAME]", help="A name, or a part of one, to look for.")
    ] = None,
    said: Annotated[bool, Option("--said", help="List what NAME has said, cited.")] = False,
    kind: Annotated[EntityType | None, Option("--type", help="Only names of this type.")] = None,
    query: opt.Query = None,
    about: opt.About = None,
    mentions: opt.Mentions = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    within: Annotated[
        str | None, Option("--in", metavar="ID", help="Only in this article, event or storyline.")
    ] = None,
    limit: opt.Limit = None,
    form: opt.TableFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """List people, organizations and places, by how many articles are about each."""
    filters = Filters(
        query=query,
        about=about,
        mentions=mentions,
        since=since,
        until=until,
        source=source,
        lang=lang,
        within=within,
    )
    if said and not like:
        raise InputError("--said needs a name, as in: newsloom names 'Maria Lopez' --said")
    with Archive(db, create=False) as archive, archive.snapshot():
        if said and like:
            most = _STATEMENTS if limit is None else limit
            _write_statements(archive.statements(like, limit=most, **filters), form)
            return
        most_names = _SCREENFUL if limit is None and form == "text" else limit
        found = archive.names(like, type=kind, limit=most_names, **filters)
        if like and not found:
            archive.name(like)
    _write_names(found, form)
    if len(found) == most_names and limit is None:
        note("--limit shows more.")


def alias(
    given: Annotated[
        list[str] | None,
        Argument(metavar="[NAME] [SPELLING]...", help="A name, then its other spellings."),
    ] = None,
    part: Annotated[bool, Option("--part", help="Part the spellings from the name.")] = False,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Join spellings to a name for good, or part them. With no name, list your aliases."""
    with Archive(db, create=False) as archive:
        if part:
            name, *spellings = given if given and given[1:] else [None, *(given or ())]
            changed = archive.part(*map(str, spellings), name=name)
        elif given:
            changed = [archive.alias(*given)]
        else:
            _write_aliases(archive, form)
            return
    if form == "text":
        show(*(f"{each.name}: {', '.join(each.spellings)}" for each in changed))
    else:
        write_json(changed if part else changed[0], form)


def _write_aliases(archive: Archive, form: str) -> None:
    aliases = archive.aliases()
    if form != "text":
        write_records(aliases, form)
    elif aliases:
        rows = [
            {
                "id": each.change,
                "spelling": each.spelling,
                "joined to": each.joined_to or "(parted)",
            }
            for each in aliases
        ]
        write_table(list(rows[0]), rows, form)
    else:
        note("There are no aliases.")


def _write_names(found: Sequence[CountedName], form: str) -> None:
    if form in ("json", "jsonl"):
        write_records(found, form)
    elif found or form != "text":
        shown = slice(1, 1 + _SPELLINGS_SHOWN) if form == "text" else slice(None)
        rows = ({**asdict(each), "spellings": "; ".join(each.spellings[shown])} for each in found)
        write_table(_COLUMNS, rows, form)
    else:
        note("No names match.")


def _write_statements(said: Statements, form: str) -> None:
    outlets = {each.article: each.source for each in said.references}
    rows = [
        {"date": each.date, "id": article, "source": outlets[article], "said": each.text}
        for each in said.sentences
        for article in [each.citations[0].article]
    ]
    if form in ("json", "jsonl"):
        write_json(said, form)
    elif rows or form != "text":
        write_table(("date", "id", "source", "said"), rows, form)
    else:
        note(f"The latest articles quote nothing that {said.name} said.")
