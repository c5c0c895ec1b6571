"""Summaries that a language model writes from the extractor's evidence, and the checker vets."""

from collections.abc import Sequence
from dataclasses import replace

from newsloom import summaries
from newsloom.errors import InputError
from newsloom.extracts.budget import Budget, default_budget
from newsloom.models import Article, Summary
from newsloom.neural import needs_extra
from newsloom.neural.fluent.drafts import Brief, Writer, draft_sentences
from newsloom.neural.fluent.vetting import vet
from newsloom.text.language import detect_language

# A writer needs more than it may say in order to choose, and drifts when given far more.
_EVIDENCE_PER_WORD = 2.5
_LEAST_EVIDENCE = 200


def summarize(
    articles: Sequence[Article],
    *,
    method: str,
    model: str | None,
    words: int | None = None,
    chars: int | None = None,
    query: Sequence[str] = (),
    explain: bool = False,
) -> Summary:
    """`method` is "abstractive", for a Hugging Face summarizer, or "llm", for a chat server."""
    budget = Budget(words, chars)
    return write_summary(articles, load_writer(method, model), budget, query=query, explain=explain)


def load_writer(method: str, model: str | None) -> Writer:
    if method == "llm":
        from newsloom.neural.fluent.chat import ChatWriter
        from newsloom.neural.fluent.server import Server

        return ChatWriter(Server.from_environment(model))
    if not model:
        raise InputError(f"the method {method} needs a model, such as facebook/bart-large-cnn")
    with needs_extra(f"the method {method}"):
        from newsloom.neural.fluent.seq2seq import load_summarizer
    return load_summarizer(model)


def write_summary(
    articles: Sequence[Article],
    writer: Writer,
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
) -> Summary:
    """If nothing of the draft can be used, the result is the extractor's own summary."""
    plain = summaries.summarize(
        articles, words=budget.words, chars=budget.chars, query=query, explain=explain
    )
    if not plain.sentences:
        return plain
    lang = detect_language(plain.text)
    if budget == Budget():
        budget = default_budget(len(articles), chinese=lang == "zh")
    room = round(budget.tokens(chinese=lang == "zh"))
    read = min(max(round(_EVIDENCE_PER_WORD * room), _LEAST_EVIDENCE), writer.most_words)
    evidence = summaries.summarize(articles, words=read, query=query).sentences
    brief = Brief(tuple(each.text for each in evidence), min(room, read), lang, query)
    draft = draft_sentences(writer.write(brief))
    written = vet(draft, evidence, articles, budget, explain=explain)
    if written.sentences:
        return written
    note = f"{written.note} The sources are quoted instead. {plain.note or ''}"
    return replace(plain, note=note.rstrip())
