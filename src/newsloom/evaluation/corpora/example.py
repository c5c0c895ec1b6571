"""One item of a summarization corpus, whatever layout it came in."""

import re
from dataclasses import dataclass, replace

from newsloom.models import Article
from newsloom.text.language import HAN
from newsloom.text.quotas import share_tokens
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import squeeze

SENTENCE_BREAK = "\n\n"
"""Joins sentences that a corpus has already split; a single break could pass for a wrapped line."""

_TOKEN = re.compile(rf"[{HAN}]|[^\s{HAN}]+")


@dataclass(frozen=True, slots=True)
class Example:
    """Documents and at least one reference summary of them."""

    id: str
    documents: tuple[Article, ...]
    references: tuple[str, ...]
    adequacy: int | None = None
    """CNewSum's label: 1 if the documents state all that the reference says."""
    deducibility: int | None = None
    """CNewSum's label: 1 if the reference follows from the documents by simple reasoning."""

    def texts(self) -> list[str]:
        """Each document's text, or its title if it has no more."""
        return [document.text or document.title for document in self.documents]

    def sentences(self) -> list[str]:
        return [squeeze(sentence) for text in self.texts() for sentence in split_sentences(text)]

    def truncated(self, max_tokens: int) -> "Example":
        """Cut to Multi-News's rule. Tokens lie between spaces; a Chinese character is one too."""
        ends = [[token.end() for token in _TOKEN.finditer(each.text)] for each in self.documents]
        quotas = share_tokens([len(offsets) for offsets in ends], max_tokens)
        documents = (
            replace(document, text=document.text[: offsets[quota - 1]]) if quota else document
            for document, offsets, quota in zip(self.documents, ends, quotas, strict=True)
            if quota or not offsets
        )
        return replace(self, documents=tuple(documents))
