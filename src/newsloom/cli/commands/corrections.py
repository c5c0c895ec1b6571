"""`merge`, `split`, `move`, `rename` and `remove`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json
from newsloom.errors import InputError
from newsloom.models import Event, Storyline
from newsloom.render.wording import counted

Group = Annotated[str, Argument(metavar="ID", help="An event or a storyline.")]


def merge(
    ids: Annotated[list[str], Argument(metavar="ID...", help="Events, or storylines.")],
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Join events, or storylines. The oldest id stays and the others lead to it."""
    with Archive(db, create=False) as archive:
        _report(form, archive.merge(*ids))


def split(
    group: Group,
    members: Annotated[list[str], Argument(metavar="MEMBER...", help="Its articles or events.")],
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Part some members from the rest of their group. The larger part keeps the id."""
    with Archive(db, create=False) as archive:
        _report(form, *archive.split(group, members))


def move(
    ids: Annotated[
        list[str], Argument(metavar="MEMBER... [GROUP]", help="What to move, then where to.")
    ],
    to: Annotated[str | None, Option(metavar="GROUP", help="Where to, if not given last.")] = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Move articles to an event, or events or articles to a storyline."""
    *members, target = [*ids, to] if to else ids
    if not members:
        raise InputError("name what to move and where to, as in: newsloom move a12 e7")
    with Archive(db, create=False) as archive:
        _report(form, archive.move(members, target))


def rename(
    group: Group,
    title: Annotated[str, Argument(help='The new title; "" brings the automatic one back.')],
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Give an event or a storyline a title of your own."""
    with Archive(db, create=False) as archive:
        _report(form, archive.rename(group, title))


def remove(
    ids: Annotated[list[str], Argument(metavar="ID...", help="Articles, or whole groups.")],
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Delete articles for good: it cannot be undone, and later imports skip them."""
    with Archive(db, create=False) as archive:
        twins = _twins(archive, ids)
        removed = archive.remove(*ids)
    if twins:
        note(f"The same text stays in {', '.join(twins)}: a reprint is an article of its own.")
    if form == "text":
        show(f"Removed {counted(removed, 'article')}.")
    else:
        write_json({"removed": removed}, form)


def _twins(archive: Archive, ids: list[str]) -> list[str]:
    """The reprints and originals of these articles that are not among them."""
    doomed = archive.articles_of(ids)
    originals = {article.copy_of or article.id for article in doomed}
    near = archive.articles_of({article.event for article in doomed if article.event})
    twins = {each.id for each in near if each.id and (each.copy_of or each.id) in originals}
    return sorted(twins - {article.id for article in doomed})


def _report(form: str, *groups: Event | Storyline) -> None:
    if form == "text":
        from newsloom.render.listings import group_heading

        show(*map(group_heading, groups))
    else:
        write_json(groups if len(groups) > 1 else groups[0], form)
