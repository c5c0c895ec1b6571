"""Look at an archive as its user can, and bring rows in as a feed does."""

from contextlib import suppress

import newsloom as nl


def feed(archive, *rows):
    """What `refresh` does with the entries that it has fetched."""
    entries = [row if isinstance(row, nl.Article) else nl.Article(**row) for row in rows]
    return archive._ingest(entries, by_feed=True)


def leads(archive, ids):
    """Where each of these ids leads, if anywhere."""
    found = {}
    for each in ids:
        with suppress(nl.NotFoundError):
            found[each] = archive.get(each).id
    return found


def everything(archive, highest=90):
    """Articles, groups, names, reasons and redirects."""
    articles, events = archive.articles(), archive.events()
    return {
        "articles": articles,
        "events": events,
        "storylines": archive.storylines(),
        "named": [group.id for group in archive.named()],
        "links": [archive.link(article) for article in articles],
        "leads": leads(archive, [f"{kind}{n}" for kind in "es" for n in range(1, highest)]),
    }


def bytes_of(path):
    """The file with its write-ahead log, in lower case."""
    return b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*")).lower()
