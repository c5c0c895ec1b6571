"""Send a digest to mail, chat or a webhook."""

from newsloom.api import Strings, as_strings
from newsloom.archive.reading.digests import Digest
from newsloom.errors import InputError, NetworkError
from newsloom.fetch.channels import Channel
from newsloom.render import interface as interfaces
from newsloom.render.messages import digest_blocks, digest_subject


def send(
    digest: Digest,
    to: Strings,
    *,
    topic: str | None = None,
    interface: interfaces.Language | None = None,
) -> dict[str, int]:
    """Deliver a digest to each Apprise URL in `to`. Returns how many messages each service got.

    `topic` opens the subject line. Every address is tried; if one fails, this then raises
    `NetworkError`. Call `Archive.mark_seen` afterwards, so that a failure loses no news.
    """
    titles = [item.storyline.title for item in digest.items]
    ui = interfaces.interface(interface or interfaces.language_for(titles))
    sent: dict[str, int] = {}
    failures = []
    for channel in open_channels(to):
        try:
            messages = channel.send(
                digest_subject(digest, ui, topic), digest_blocks(digest, ui, channel.markup)
            )
        except NetworkError as error:
            failures.append(str(error))
        else:
            sent[channel.name] = sent.get(channel.name, 0) + messages
    if failures:
        reached = f"; it did reach {', '.join(sent)}" if sent else ""
        raise NetworkError("; ".join(failures) + reached)
    return sent


def open_channels(addresses: Strings) -> list[Channel]:
    """All are checked before any is used."""
    given = as_strings(addresses)
    if not given:
        raise InputError("the address to send to is empty")
    if len(given) == 1:
        return [Channel(given[0])]
    return [Channel(each, place=f"address {number}") for number, each in enumerate(given, 1)]
