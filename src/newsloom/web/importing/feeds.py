"""Follow a feed for a visitor, who may give an address but never a path."""

from newsloom.archive.importing.feeds import Feed
from newsloom.errors import InputError
from newsloom.fetch import is_url
from newsloom.web.context import Context


def follow_address(context: Context, url: str, timezone: str | None) -> Feed:
    """`Archive.follow` would take anything but an address for the path of an OPML file."""
    if not is_url(url.strip()):
        raise InputError("A feed's address must start with http:// or https://.")
    return context.archive.follow(url.strip(), timezone=timezone or None)[0]
