"""A TARGET is ids in an archive, or files and folders."""

import os
from glob import glob  # Unlike Path.glob, it takes an absolute pattern.
from pathlib import Path

from newsloom import api
from newsloom.archive import Archive
from newsloom.cli.output import note
from newsloom.days import day_range, newest_day
from newsloom.errors import InputError, NotFoundError
from newsloom.fetch import is_url
from newsloom.models import Article, Skip
from newsloom.render.receipts import skip_lines
from newsloom.store.ids import is_id


def with_patterns_expanded(names: list[str]) -> list[str]:
    """Windows shells pass `*.csv` on as it is. A pattern that matches nothing stays."""
    expanded = []
    for name in names:
        plain = is_url(name) or os.path.lexists(name)
        expanded += [name] if plain else sorted(glob(name)) or [name]  # noqa: PTH207
    return expanded


def ids_among(targets: list[str]) -> list[str]:
    """A file that is named like an id is a file."""
    return [target for target in targets if is_id(target) and not Path(target).exists()]


def load_target(
    targets: list[str] | None,
    db: Path,
    *,
    since: str | None = None,
    until: str | None = None,
    source: list[str] | None = None,
) -> list[Article]:
    """The articles behind ids and in files, or those of them in a period and from some outlets."""
    if not targets:
        raise InputError("name an event or storyline id, or files and folders")
    ids = ids_among(targets)
    articles = []
    if ids:
        with Archive(db, create=False) as archive:
            articles = archive.view(since=since, until=until, source=source).articles_of(ids)
    files = with_patterns_expanded([target for target in targets if target not in ids])
    rows = list(api.rows_of(files, None))
    for line in skip_lines([row for row in rows if isinstance(row, Skip)]):
        note(line)
    loose = [row for row in rows if isinstance(row, Article)]
    if loose and (since or until or api.as_strings(source)):
        loose = _selected(loose, since, until, source)
        if not loose and not articles:
            raise NotFoundError("nothing in those files matches the filters")
    return articles + loose


def _selected(
    loose: list[Article], since: str | None, until: str | None, source: list[str] | None
) -> list[Article]:
    """Days count back from the newest article, as they do in an archive."""
    first, last = day_range(since, until, now=newest_day(each.day for each in loose))
    outlets = {each.casefold() for each in api.as_strings(source)}
    return [
        each
        for each in loose
        if (not outlets or (each.source or "").casefold() in outlets)
        and (not (first or last) or (each.day and (first or "") <= each.day <= (last or each.day)))
    ]
