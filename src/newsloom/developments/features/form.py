"""A sentence's own place and shape, and the size of the groups that its article is in."""

from collections import Counter

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis

_CHARACTERS_A_WORD = 1.7


def form_features(coverage: Coverage, sentences: Ints) -> dict[str, Floats]:
    pool, mentions = coverage.pool, coverage.mentions
    tokens, rank, basis = pool.grams.tokens, pool.rank[sentences], coverage.basis[sentences]
    words = np.bincount(tokens.sentence, np.where(tokens.han, 1 / _CHARACTERS_A_WORD, 1), len(pool))
    texts = [pool.texts[sentence] for sentence in sentences.tolist()]
    columns = {
        "first": rank <= 0,
        "depth": np.log1p(np.maximum(rank, 0)),
        "length": np.log1p(words[sentences]),
        "stated": basis == Basis.STATED,
        "recap": basis == Basis.RECAP,
        "planned": np.isin(sentences, mentions.sentence[mentions.basis == Basis.PLANNED]),
        "lag": np.log1p(np.maximum(coverage.published - coverage.day, 0))[sentences],
        "quotes": np.array(['"' in text or "“" in text for text in texts]),
        "alone": pool.alone[sentences],
        "follows": (pool.alone + pool.needs_subject)[sentences],
        "report": coverage.report[sentences],
        **_group_sizes(coverage, pool.position[sentences]),
    }
    return {name: column.astype(float) for name, column in columns.items()}


def _group_sizes(coverage: Coverage, positions: Ints) -> dict[str, Floats]:
    articles = coverage.pool.articles
    unread = np.unique(coverage.pool.position[~coverage.known]).tolist()
    originals = [articles[position] for position in unread if not articles[position].copy_of]
    events = Counter(article.event for article in originals)
    storylines = Counter(article.storyline for article in originals)
    sizes = np.log1p([(events[each.event], storylines[each.storyline]) for each in articles])
    return {"event_size": sizes[positions, 0], "storyline_size": sizes[positions, 1]}
