"""A digest or an answer in a model's words, checked against the sentences that it quoted."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from newsloom.answers.results import Answer
from newsloom.archive.reading.digests import Digest
from newsloom.models import Summary

if TYPE_CHECKING:
    from newsloom.neural.fluent import Writer

Quoted = TypeVar("Quoted", Digest, Answer)

_WRITTEN = "A model wrote this from quoted sentences. What could not be confirmed is marked."


def rewrite(quoted: Quoted, *, method: str = "llm", model: str | None = None) -> Quoted:
    """Have a digest or an answer reworded by the chat server, or by an "abstractive" model.

    A sentence that the checker faults gives way to its source, and one that it cannot confirm is
    marked. If the server fails, items stay quoted and `note` says why.
    """
    from newsloom.neural.fluent import load_writer

    writer = load_writer(method, model)
    if isinstance(quoted, Answer):
        return answered_by(writer, quoted)
    return rewritten_by(writer, quoted)


def answered_by(writer: "Writer", answer: Answer) -> Answer:
    """A question that the archive does not answer is never put to the model."""
    from newsloom.neural import fluent

    # The checker would pass an overtaken toll or forecast that the model gave as the fact.
    standing = tuple(each for each in answer.sentences if not getattr(each, "status", None))
    new = fluent.rewrite(replace(answer, sentences=standing), writer, question=answer.question)
    if not is_written(new):
        return replace(answer, note=new.note)
    return replace(answer, text=new.text, sentences=new.sentences, note=new.note)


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
