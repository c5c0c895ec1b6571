"""`newsloom elements`: who, where and what a piece of news is about."""

from dataclasses import asdict
from typing import Any

from newsloom.cli.options import DEFAULT_DB, Batch, Cluster, DataFormat, Db, Targets, Workers
from newsloom.cli.output import show, write_json
from newsloom.errors import InputError


def elements(
    targets: Targets = None,
    batch: Batch = None,
    form: DataFormat = "text",
    workers: Workers = None,
    cluster: Cluster = None,
    db: Db = DEFAULT_DB,
) -> None:
    """List the locations, persons, organizations and keywords of a target.

    With --batch, each row's "text" gives its keywords and the place of every name in it.
    """
    if bool(targets) == (batch is not None):
        raise InputError("give either a TARGET or --batch FILE")
    if batch is not None:
        from newsloom.cli.batch import run_batch

        run_batch(batch, _answer, workers=workers, chunk_size=512)
        return
    from newsloom.cli.targets import load_target
    from newsloom.text.elements import combine_elements, extract_elements

    articles = load_target(targets or [], db)
    originals = [article for article in articles if article.copy_of is None] or articles
    found = combine_elements(extract_elements(article.title, article.text) for article in originals)
    if all(article.id for article in articles):
        from newsloom.archive import Archive
        from newsloom.archive.names.resolved import resolve_elements

        with Archive(db, create=False) as archive, archive.snapshot() as connection:
            (found,) = resolve_elements(connection, [found])
    if form == "text":
        lists = asdict(found).items()
        show(*(f"{field.title()}: {', '.join(items) or '(none)'}" for field, items in lists))
    else:
        write_json(found, form)


def _answer(row: dict[str, Any]) -> dict[str, object]:
    from newsloom.text.elements import extract_elements
    from newsloom.text.entities import find_entities

    text, title = row.get("text"), row.get("title") or ""
    if not isinstance(text, str):
        raise InputError('the row needs a "text" that is a string')
    if not isinstance(title, str):
        raise InputError('"title" must be a string')
    return {"entities": find_entities(text), "keywords": extract_elements(title, text).keywords}
