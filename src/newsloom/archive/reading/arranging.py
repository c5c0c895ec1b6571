"""A digest as its reader has rearranged it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from newsloom.archive.reading.digests import Digest


def arrange(digest: Digest, *, order: Sequence[str] = (), drop: Collection[str] = ()) -> Digest:
    """Without the storylines in `drop`. Those in `order` come first. Unknown ids are ignored."""
    place = {storyline: at for at, storyline in enumerate(order)}
    kept = (item for item in digest.items if item.storyline.id not in drop)
    items = tuple(sorted(kept, key=lambda item: place.get(item.storyline.id, len(order))))
    sentences = (sentence for item in items for sentence in item.summary.sentences)
    cited = dict.fromkeys(each.article for sentence in sentences for each in sentence.citations)
    references = {reference.article: reference for reference in digest.references}
    return replace(
        digest,
        items=items,
        others=tuple(each for each in digest.others if each.id not in drop),
        references=tuple(references[article] for article in cited),
    )
