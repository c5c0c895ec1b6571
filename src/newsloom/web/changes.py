"""The two changes that need more care over the web than on the command line."""

from dataclasses import replace

from newsloom.archive.importing.feeds import Feed
from newsloom.errors import InputError
from newsloom.fetch import is_url
from newsloom.web.context import Context


def follow(context: Context, url: str, timezone: str | None) -> Feed:
    """`Archive.follow` would take anything but an address for the path of an OPML file."""
    if not is_url(url.strip()):
        raise InputError("A feed's address must start with http:// or https://.")
    return context.archive.follow(url.strip(), timezone=timezone or None)[0]


def mark_read(context: Context, watchlist: str, arrival: int) -> None:
    """Only as far as the import that the reader was shown: later ones stay unread."""
    digest = context.archive.digest(new=True, peek=True, watchlist=watchlist, limit=0)
    context.archive.mark_seen(replace(digest, arrival=min(arrival, digest.arrival)))
