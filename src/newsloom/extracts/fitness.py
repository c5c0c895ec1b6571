"""The chance that an editor would send a sentence as it is, first or after certain others."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.judges import Features, shipped_judges
from newsloom.extracts.pool import Pool
from newsloom.learning.matching import require_features
from newsloom.text.anaphora import find_anaphors

CLASSES = ("key", "minor", "opinion", "empty", "garbled", "leaning", "aside")
"""The first two are fit to send."""
_MENTIONS = ("bare names", "definites", "rare subjects", "subjects", "rare terms", "near", "far")
_RARE = 4.5
_NEAR = 3
"""A mention within so many sentences is likely to be what "the car" means."""
_CHINESE_TERM = 0.6
"""About how many words a Chinese character is worth."""
_NEVER = np.iinfo(np.intp).max
_ALL = slice(None)
_STOPS = '.。!！?？"”’」)）'
_QUOTES = '"“”「」'


class Fitness:
    """A sentence is unfit if it is opinion or colour, empty, garbled, leaning or an aside.

    It leans if it needs something that has not been told, such as whose surname this is.
    """

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._previous = np.arange(len(pool)) - 1
        self.has_previous: Bools = (pool.rank > 0) & (pool.rank[self._previous] == pool.rank - 1)
        """Whether the pool's previous sentence is also the one before it in its article."""
        self.has_previous &= pool.position[self._previous] == pool.position
        self._lead = np.maximum.accumulate(np.arange(len(pool)) * (pool.rank <= 0))
        self._rarity = pool.rarity[pool.terms.term] ** 2
        self._mass = pool.terms.total(self._rarity) + 1
        self._mentions = anaphors = find_anaphors(pool.grams, pool.part)
        near, forms = anaphors.distance <= _NEAR, anaphors.forms
        rare, subject = pool.rarity[anaphors.term] > _RARE, forms["subject"]
        cases = [forms["bare name"], forms["definite"] & near, subject & rare, subject, rare, near]
        first_case = np.array([*cases, np.ones_like(near)]).argmax(axis=0)
        self._cells = first_case * len(pool) + anaphors.sentence

    @cached_property
    def alone(self) -> Floats:
        """For each sentence, as the first of a text."""
        return self.after(())

    def after(self, told: Sequence[int], rows: Ints | None = None) -> Floats:
        """For each sentence, or each of `rows`, when it is read after the sentences `told`."""
        return fit_share(self.verdicts(self.context(told), rows))

    def verdicts(self, context: Features, rows: Ints | None = None) -> Floats:
        """A row of chances for each of `CLASSES`."""
        judge = shipped_judges().fitness
        if rows is not None:
            context = {name: values[rows] for name, values in context.items()}
        return judge.chances(self._own[:, _ALL if rows is None else rows] + judge.weigh(context))

    def context(
        self, told: Sequence[int], places: Ints | None = None, *, paired: bool = False
    ) -> Features:
        """What the told sentences do for each of the pool's.

        With `places`, the order of reading, only those at earlier places introduce anything.
        With `paired`, each comes with the sentence before it.
        """
        pool, terms, mentions = self._pool, self._pool.terms, self._mentions
        is_told, introduced = np.zeros(len(pool), np.bool_), np.full(terms.width, _NEVER)
        is_told[list(told)] = True
        if places is None:
            places = 1 - is_told
            follows = self._previous == (told[-1] if len(told) else len(pool))
        else:
            follows = (is_told[self._previous] | paired) & (places[self._previous] == places - 1)
        entries = is_told[terms.sentence].nonzero()[0]
        np.minimum.at(introduced, terms.term[entries], places[terms.sentence[entries]])
        unmet = introduced[mentions.term] >= places[mentions.sentence]
        if paired:
            unmet &= mentions.distance > 1
        counts = np.bincount(self._cells[unmet], minlength=len(_MENTIONS) * len(pool))
        said = terms.total(self._rarity * (introduced < _NEVER)[terms.term])
        share = np.sqrt(said / self._mass)
        return {
            "opens": places <= places[is_told].min(initial=_NEVER),
            "follows": follows & self.has_previous,
            "article quoted": np.bincount(pool.position, is_told)[pool.position] + paired > 0,
            "unrelated": np.exp(-said / _RARE**2) * bool(len(told)),
            "said": np.log1p(said),
            "share said": share,
            "previous said": np.maximum(share[self._previous], paired) * self.has_previous,
            "lead said": share[self._lead],
            **dict(zip(_UNMET, np.log1p(counts).reshape(len(_UNMET), -1), strict=True)),
        }

    @cached_property
    def _own(self) -> Floats:
        judge, features = shipped_judges().fitness, own_features(self._pool)
        require_features((*features, *_CONTEXT), judge.inputs)
        return judge.weigh(features)


_UNMET = tuple(f"unmet {name}" for name in _MENTIONS)
_CONTEXT = (
    *(
        "opens",
        "follows",
        "article quoted",
        "unrelated",
        "said",
        "share said",
        "previous said",
        "lead said",
    ),
    *_UNMET,
)


def fit_share(verdicts: Floats) -> Floats:
    """The chance of either class that is fit to send."""
    share: Floats = verdicts[0] + verdicts[1]
    return share


def own_features(pool: Pool) -> Features:
    """Those that no other sentence of a summary changes."""
    lengths = pool.grams.lengths * np.where(pool.in_chinese, _CHINESE_TERM, 1)
    chances = np.array([pool.unfit, pool.alone, pool.needs_subject, pool.needs_previous])
    odds = np.log((chances + 0.003) / (1.003 - chances))
    return {
        **{f"phrasing {name}": scores for name, scores in pool.phrasing.items()},
        **dict(zip(("unfit", "alone", "needs subject", "needs previous"), odds, strict=True)),
        "not body": np.log([1.003 - each.judged.body for each in pool.candidates]),
        "opinion piece": pool.opinion,
        "rank": np.log(np.maximum(pool.rank, 0) + 1),
        "lead": pool.rank == 0,
        "headline": pool.rank < 0,
        "phrasing teaser": pool.phrasing["teaser"] * (pool.rank < 0),
        "length": np.log1p(lengths),
        "short": np.maximum(14 - lengths, 0),
        "long": np.clip(lengths - 50, 0, 40),
        "chinese": pool.in_chinese,
        **title_features(pool),
        **_mark_features(pool),
    }


def title_features(pool: Pool) -> Features:
    """A lead shares its title's terms, but one that has all its wording has it glued on."""
    grams, terms = pool.grams, pool.terms
    title = np.maximum.accumulate(np.arange(len(pool)) * (pool.rank < 0))
    has_title = (pool.rank[title] < 0) & (pool.position[title] == pool.position) & (pool.rank >= 0)

    def in_title(sentence: Ints, gram: Ints) -> Floats:
        cells = title[sentence] * terms.width + gram
        held = np.append(np.sort(cells[pool.rank[sentence] < 0]), _NEVER)
        found = held[held.searchsorted(cells)] == cells
        counts: Floats = np.bincount(sentence, found, len(pool)) * has_title
        return counts

    shared, left = in_title(terms.sentence, terms.term), grams.pair_token
    sentence = grams.tokens.sentence[left]
    early = left - (grams.lengths.cumsum() - grams.lengths)[sentence] < 8
    return {
        "titled": has_title,
        "share of title": shared / (terms.sizes[title] + 1),
        "share in title": shared / (terms.sizes + 1),
        "opens as title": in_title(sentence[early], grams.pair[early]) ** 2,
        "doubled": terms.total(terms.count > 1) / (terms.sizes + 1),
    }


def _mark_features(pool: Pool) -> Features:
    tokens, size = pool.grams.tokens, len(pool)
    codes, han, sentence = tokens.codes, tokens.han, tokens.sentence
    quotes = np.array([sum(map(text.count, _QUOTES)) for text in pool.texts], np.intp)
    gap = np.append(tokens.start[1:] - tokens.end[:-1], 2)
    spaced = han & (codes[tokens.end] == ord(" "))
    lengths = pool.grams.lengths + 1
    return {
        "no stop": (pool.rank >= 0) * [text[-1:] not in _STOPS for text in pool.texts],
        "quotation": quotes > 0,
        "open quotation": quotes % 2,
        "spaced Chinese": np.bincount(sentence[spaced], minlength=size).clip(max=2),
        "capitals": np.bincount(sentence, tokens.capital, size) / lengths,
        "marks": np.bincount(sentence, gap + han > 1, size) / lengths,
    }
