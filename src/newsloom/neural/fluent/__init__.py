"""Text that a language model writes from quoted evidence, and the checker vets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from newsloom import summaries
from newsloom.errors import InputError, NetworkError
from newsloom.extracts.budget import Budget, default_budget
from newsloom.models import Article, Sentence, Summary
from newsloom.neural import needs_extra
from newsloom.neural.fluent.drafts import Brief, Writer, draft_sentences
from newsloom.neural.fluent.vetting import WrittenSentence, vet
from newsloom.text.language import detect_language
from newsloom.text.tokens import count_words

__all__ = [
    "Writer",
    "WrittenSentence",
    "check_written",
    "load_writer",
    "rewrite",
    "rewrite_each",
    "summarize",
]

# A writer needs more than it may say in order to choose, and drifts when given far more.
_EVIDENCE_PER_WORD = 2.5
_LEAST_EVIDENCE = 200
_ROOM_TO_REWORD = 20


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
    """Raises `InputError` if no model or server is named. Nothing is sent to a server yet."""
    if method == "llm":
        from newsloom.neural.fluent.chat import ChatWriter
        from newsloom.neural.fluent.server import Server

        return ChatWriter(Server.from_environment(model))
    if not model:
        raise InputError(f"the method {method} needs a model, such as facebook/bart-large-cnn")
    with needs_extra(f"the method {method}"):
        from newsloom.neural.fluent.seq2seq import load_summarizer
    return load_summarizer(model)


def rewrite(
    quoted: Summary, writer: Writer, *, question: str | None = None, explain: bool = False
) -> Summary:
    """Cited sentences in the writer's words, or its answer to `question` from them, checked.

    The result cites nothing that `quoted` does not. If the server fails, or nothing that it writes
    can be used, the result is `quoted` with a note that says why.
    """
    return next(rewrite_each([quoted], writer, question=question, explain=explain))


def rewrite_each(
    quoted: Sequence[Summary], writer: Writer, *, question: str | None = None, explain: bool = False
) -> Iterator[Summary]:
    """`rewrite` for each in turn, as for a digest. A server that has failed is not asked again."""
    failure = None
    for each in quoted:
        budget = Budget(words=count_words(each.text) + _ROOM_TO_REWORD)
        if each.sentences and not failure:
            lang = detect_language(question or each.text)
            brief = Brief(each.sentences, count_words(each.text), lang, question=question)
            try:
                yield _written(each, brief, writer, budget, explain=explain)
                continue
            except NetworkError as error:
                failure = _failure(error)
        yield _quoted_instead(each, failure) if failure and each.sentences else each


def write_summary(
    articles: Sequence[Article],
    writer: Writer,
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
) -> Summary:
    """The writer reads a longer default summary: for a storyline, its ranked developments."""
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
    evidence = _dated(summaries.summarize(articles, words=read, query=query).sentences, articles)
    try:
        brief = Brief(evidence, min(room, read), lang, query)
        return _written(plain, brief, writer, budget, explain=explain)
    except NetworkError as error:
        return _quoted_instead(plain, _failure(error))


def check_written(
    texts: Sequence[str],
    read: Sequence[Sentence],
    articles: Sequence[Article],
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
) -> Summary:
    """Vet the sentences that a model wrote from `read`. If none can be used, quote the articles."""
    written = vet(texts, _dated(read, articles), budget, explain=explain)
    if written.sentences:
        return written
    plain = summaries.summarize(
        articles, words=budget.words, chars=budget.chars, query=query, explain=explain
    )
    return _quoted_instead(plain, written.note)


def _written(
    quoted: Summary, brief: Brief, writer: Writer, budget: Budget, *, explain: bool
) -> Summary:
    reply = writer.write(brief)
    draft = draft_sentences(reply.text)
    written = vet(draft, brief.evidence, budget, explain=explain, verified_only=reply.is_cut)
    if written.sentences:
        return replace(written, note=" ".join(filter(None, (written.note, quoted.note))))
    if reply.is_cut:
        return _quoted_instead(quoted, "The model ran out of tokens before it gave an answer.")
    return _quoted_instead(quoted, written.note if reply.text else "The model's reply was empty.")


def _dated(sentences: Sequence[Sentence], articles: Sequence[Article]) -> tuple[Sentence, ...]:
    days = {article.id or at: article.day for at, article in enumerate(articles)}
    return tuple(replace(s, date=s.date or days[s.citations[0].article]) for s in sentences)


def _failure(error: NetworkError) -> str:
    return f"The model failed: {str(error).rstrip('.')}."


def _quoted_instead(quoted: Summary, why: str | None) -> Summary:
    note = f"{why} The sources are quoted instead. {quoted.note or ''}"
    return replace(quoted, note=note.rstrip())
