"""A digest in a language model's words, checked against the sentences that it quoted."""

from dataclasses import replace
from typing import TYPE_CHECKING

from newsloom.archive.reading.digests import Digest
from newsloom.models import Summary

if TYPE_CHECKING:
    from newsloom.neural.fluent import Writer

_WRITTEN = "A model wrote this from quoted sentences. What could not be confirmed is marked."


def rewrite(digest: Digest, *, method: str = "llm", model: str | None = None) -> Digest:
    """Have each item reworded by the chat server, or with "abstractive" by a local summarizer.

    A sentence that the checker faults gives way to its source, and one that it cannot confirm is
    marked. If the server fails, items stay quoted and `note` says why.
    """
    from newsloom.neural.fluent import load_writer

    return rewritten_by(load_writer(method, model), digest)


def rewritten_by(writer: "Writer", digest: Digest) -> Digest:
    from newsloom.neural.fluent import rewrite_each

    summaries = list(rewrite_each([item.summary for item in digest.items], writer))
    items = [
        replace(item, summary=summary, latest=None if is_written(summary) else item.latest)
        for item, summary in zip(digest.items, summaries, strict=True)
    ]
    notes = [_WRITTEN if is_written(each) else each.note for each in summaries]
    note = " ".join(dict.fromkeys(filter(None, [*notes, digest.note])))
    return replace(digest, items=tuple(items), note=note or None)


def is_written(summary: Summary) -> bool:
    from newsloom.neural.fluent import WrittenSentence

    return any(isinstance(sentence, WrittenSentence) for sentence in summary.sentences)
