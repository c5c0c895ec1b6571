"""Run the page model over one batch of articles or lone sentences."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from newsloom.arrays import Floats
from newsloom.models import Article
from newsloom.text.language import WORD_CHARACTER
from newsloom.text.lexicon import any_of
from newsloom.text.page.context import kind_features, lone_features, page_features
from newsloom.text.page.layout import Pieces, collect_pieces, layout_counts, lone_pieces
from newsloom.text.page.link_cards import LINK, link_cards
from newsloom.text.page.network import BODY_CLASSES, CLASSES, Features, Model, load_model
from newsloom.text.page.results import Kind, Page, Role, Sentence
from newsloom.text.page.wording import Words, read_words, wording_counts
from newsloom.text.regexes import lazy_regex

LEAST_BODY = 0.5
"""A piece is body unless its chance of that is below this."""

_ROLES = np.array([Role.BODY, *map(Role, CLASSES[BODY_CLASSES:])], object)
_KINDS = tuple(Kind)
_EMPTY = Page(None, (), {kind: float(kind is Kind.REPORT) for kind in Kind})
_OPINION_SECTION = lazy_regex(rf"[/.]{any_of('opinion_sections')}[/.]", re.IGNORECASE)


def judge_pages(articles: list[Article], depth: int | None) -> list[Page]:
    """Each article, read."""
    pieces = collect_pieces(articles, depth)
    if not pieces.texts:
        return [_EMPTY] * len(articles)
    model = load_model()
    features, chances = _in_page(model, pieces)
    kinds = model.kind.predict(kind_features(pieces, features, chances, section_features(articles)))
    sentences, headline = _sentences(pieces, chances), pieces.headline.tolist()
    pages = []
    for (first, end), row in zip(pairwise(pieces.limits.tolist()), kinds.tolist(), strict=True):
        titled = first < end and headline[first]
        title, text = sentences[first] if titled else None, sentences[first + titled : end]
        page = Page(title, tuple(text), dict(zip(_KINDS, row, strict=True)))
        pages.append(page if first < end else _EMPTY)
    return pages


def judge_roles(articles: list[Article], depth: int | None) -> list[list[tuple[int, int, Role]]]:
    """Each text's pieces and their roles alone."""
    pieces = collect_pieces(articles, depth)
    found: list[list[tuple[int, int, Role]]] = [[] for _ in articles]
    if pieces.texts:
        roles = _roles(_in_page(load_model(), pieces)[1])
        pages = pieces.page.tolist()
        for at in np.flatnonzero(~pieces.headline).tolist():
            found[pages[at]].append((*pieces.spans[at], roles[at]))
    return found


def judge_lone(texts: Sequence[str], headlines: bool) -> list[Sentence]:
    """Each text as a sentence. One without a word is furniture."""
    sentences = [Sentence(0, len(text), Role.FURNITURE, 0.0, 0.0, 0.0, 0.0, 1.0) for text in texts]
    if worded := [index for index, text in enumerate(texts) if WORD_CHARACTER.search(text)]:
        model = load_model()
        pieces = lone_pieces([texts[index].strip() for index in worded], headlines=headlines)
        features = _own_features(model, pieces, read_words(pieces.texts, pieces.uncased))
        judged = _sentences(pieces, model.lone.predict(features))
        for index, sentence in zip(worded, judged, strict=True):
            start = len(texts[index]) - len(texts[index].lstrip())
            sentences[index] = sentence._replace(start=start, end=start + sentence.end)
    return sentences


def section_features(articles: Sequence[Article]) -> Features:
    """Whether the site itself files each article under opinion."""
    filed = [_OPINION_SECTION.search(article.url or "") is not None for article in articles]
    return {"opinion section": np.array(filed, np.bool_)}


def _in_page(model: Model, pieces: Pieces) -> tuple[Features, Floats]:
    words = read_words(pieces.texts, pieces.uncased)
    lone = _own_features(model, pieces, words)
    features = page_features(pieces, lone, model.lone.predict(lone), layout_counts(pieces, words))
    return features, model.in_page.predict(features)


def _roles(chances: Floats) -> list[Role]:
    is_body = chances[:, :BODY_CLASSES].sum(axis=1) >= LEAST_BODY
    numbers = np.where(is_body, 0, chances[:, BODY_CLASSES:].argmax(axis=1) + 1)
    return list(_ROLES[numbers])


def _own_features(model: Model, pieces: Pieces, words: Words) -> Features:
    return lone_features(pieces, model.score(words, pieces.headline), wording_counts(words))


def _sentences(pieces: Pieces, chances: Floats) -> list[Sentence]:
    body, roles = chances[:, :BODY_CLASSES].sum(axis=1), _roles(chances)
    if carded := [at for at, text in enumerate(pieces.texts) if LINK in text and link_cards(text)]:
        chances[carded, :BODY_CLASSES] = body[carded, None] * (0, 0, 0, 1)
    unfit = chances[:, BODY_CLASSES - 1 :].sum(axis=1)
    columns = np.minimum([body, *chances.T[: BODY_CLASSES - 1], unfit], 1).tolist()
    rows = zip(*zip(*pieces.spans, strict=True), roles, *columns, strict=True)
    return list(map(partial(tuple.__new__, Sentence), rows))
