"""A generator's tokens as a summary: within the budget, and vetted by the checker."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from math import ceil

from newsloom.extracts.budget import Budget
from newsloom.extracts.candidates import find_candidates, reading_depth
from newsloom.extracts.focus import matching_sentences
from newsloom.extracts.pool import Pool
from newsloom.models import Article, Sentence, Summary
from newsloom.neural.beam import Searchable, beam_search
from newsloom.neural.caution import Cautious
from newsloom.neural.fluent import check_written
from newsloom.neural.networks import pg_mmr
from newsloom.neural.networks.base import Generator
from newsloom.neural.networks.guided import GuidedAbs
from newsloom.neural.networks.pointer import PointerGenerator
from newsloom.neural.settings import Settings
from newsloom.neural.spelling import spell
from newsloom.neural.vocabulary import STOPS, TOKEN
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import fold

_TOKENS_PER_WORD = 1.25
_LEAST_SHARE_OF_BUDGET = 0.7
_CLOSERS = "\"'”’)）"


def generate(
    network: Generator,
    method: str,
    articles: Sequence[Article],
    budget: Budget,
    *,
    query: Sequence[str],
    explain: bool,
    checked: bool = True,
) -> Summary:
    """Unchecked, it is the model's own text with no citations, which is what a benchmark scores."""
    pool = Pool(articles, find_candidates(articles, depth=reading_depth(articles)))
    if not len(pool):
        return Summary("", (), "There are no words to summarize.")
    wanted = pool.body & matching_sentences(pool, query) if query else pool.body
    if not wanted.any():
        return Summary("", (), "No sentence matches the query.")
    searched, limit = _searchable(network, method)
    candidates = list(compress(pool.candidates, wanted))
    source = network.read(candidates, limit)
    settings = _within(network.settings, budget.tokens(chinese=pool.chinese))
    [found] = beam_search(searched, network.batch([source]), settings)
    tokens = network.vocabulary.decode(found.ids, source.unseen)
    written = split_sentences(spell(tokens, (sentence.text for sentence in source.sentences)))
    if not written:
        return Summary("", (), "The model wrote no words.")
    if not found.ended and len(written) > 1 and not _is_finished(written[-1]):
        written.pop()
    if not (texts := fit_budget(written, budget)):
        return Summary("", (), "No sentence fits the budget.")
    if not checked:
        return Summary(_join(texts), tuple(Sentence(text, ()) for text in texts))
    read = [
        Sentence(each.text, (candidates[each.origin].cite(articles),)) for each in source.sentences
    ]
    return check_written(texts, read, articles, budget, query=query, explain=explain)


def fit_budget(sentences: Sequence[str], budget: Budget) -> list[str]:
    """The opening sentences that fit, or else as much of the first as does, with an ellipsis."""
    kept = list(sentences)
    while kept and not budget.fits(_join(kept)):
        kept.pop()
    if kept:
        return kept
    ends = [token.end() for token in TOKEN.finditer(fold(sentences[0])) if token[0][-1].isalnum()]
    return [cut for end in ends if budget.fits(cut := sentences[0][:end] + "…")][-1:]


def _searchable(network: Generator, method: str) -> tuple[Searchable, int | None]:
    """What the beam search runs, and how many tokens it reads if not the trained number."""
    if method == "pg-mmr" and isinstance(network, PointerGenerator):
        return pg_mmr.Muted(network, pg_mmr.cosine_importance), pg_mmr.SOURCE_TOKENS
    if method == "pg-mmr-learned" and isinstance(network, pg_mmr.PgMmr):
        return pg_mmr.Muted(network, network.importance), pg_mmr.SOURCE_TOKENS
    if isinstance(network, GuidedAbs) and network.settings.caution:
        return Cautious(network), None
    return network, None


def _within(settings: Settings, room: float) -> Settings:
    return replace(
        settings,
        shortest=min(settings.shortest, ceil(_LEAST_SHARE_OF_BUDGET * room)),
        longest=min(settings.longest, ceil(_TOKENS_PER_WORD * room)),
    )


def _is_finished(sentence: str) -> bool:
    return fold(sentence.rstrip(_CLOSERS)).endswith(STOPS)


def _join(sentences: Sequence[str]) -> str:
    gaps = ["" if each.rstrip(_CLOSERS).endswith(tuple("。！？")) else " " for each in sentences]
    return "".join(each + gap for each, gap in zip(sentences, gaps, strict=True)).rstrip()
