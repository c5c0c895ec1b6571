"""The language model that the server was started with, and what it has written."""

from dataclasses import replace
from typing import Any, TypeVar, cast

from newsloom.answers.results import Answer
from newsloom.archive.reading.digests import Digest
from newsloom.archive.reading.rewriting import answered_by, is_written, rewritten_by
from newsloom.models import Summary
from newsloom.neural.fluent import load_writer, rewrite
from newsloom.web.caching.lru import Cache

Prose = TypeVar("Prose", bound=Summary | Digest)

_MOST_KEPT = 200


class Writing:
    def __init__(self, method: str, model: str | None) -> None:
        self._writer = load_writer(method, model)
        self._kept = Cache(_MOST_KEPT)

    def rewritten(self, quoted: Prose) -> Prose:
        """Kept, so that an export has the words of its page. A failure is tried again."""
        key = repr(quoted)
        if not (result := self._kept.find(key)):
            result, parts = self._write(quoted)
            if any(map(is_written, parts)):
                self._kept.put(key, result)
        return cast(Prose, result)

    def _write(self, quoted: Summary | Digest) -> tuple[Any, list[Summary]]:
        if isinstance(quoted, Digest):
            digest = rewritten_by(self._writer, quoted)
            return digest, [item.summary for item in digest.items]
        if isinstance(quoted, Answer):
            answer = answered_by(self._writer, quoted)
            return answer, [answer]
        new = rewrite(quoted, self._writer)
        return replace(quoted, text=new.text, sentences=new.sentences, note=new.note), [new]
