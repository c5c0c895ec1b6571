"""Which of its names an article is mainly about: a small network over where and how each comes.

It knows no name and no topic, so it serves any field. `training/train_salience.py` fits it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.learning.matching import require_features
from newsloom.text.lexicon import any_of, word_set
from newsloom.text.names.credits import is_outlet
from newsloom.text.names.lexicon import FOLDER
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.regexes import lazy_regex

Floats = NDArray[np.float32]

PATH = FOLDER / "salience.npz"
FEATURES = (
    *("titled", "chinese", "text length", "names", "names in title"),
    *("person", "location", "incorporated", "outlet", "title and text", "title and location"),
    *("in title", "opens title", "rank in title", "credited in title", "speaks in title"),
    *("governed in title", "owns in title", "in lead", "opens lead", "first place"),
    *("rank in text", "rank in kind", "speaks", "governed", "owns", "listed"),
    *("mentions in opening", "mentions later", "share", "share of most", "last place"),
)
_LEAD_END = lazy_regex(r"[。！？.!?](?:(?<=[。！？])|(?<![A-Z].)(?= [A-Z\"“]|\n))")
_PREPOSITIONS = word_set("grammar.prepositions") | word_set("firms.chinese_prepositions")
_AFTER = lazy_regex(
    rf" {{0,2}}(?:(?P<speaks>[:：]|{any_of('speech')}(?![a-z]))|(?P<owns>['’]s?\b|的|-)"
    r"|(?P<listed>, [A-Z]|and [A-Z]|、))"
)
_CREDIT = lazy_regex(r"(?::| -|-) ?[\w .']{0,18}\Z")


class Network(NamedTuple):
    features: tuple[str, ...]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def score(self, rows: Floats) -> Floats:
        """The log-odds that an article is about each name. Each row is scored by itself."""
        # Unlike BLAS, `einsum` sums in one order whatever the batch, and starts no threads.
        hidden = np.einsum("rf,hf->rh", np.log1p(rows), self.hidden) + self.hidden_bias
        scores: Floats = np.einsum("rh,h->r", np.maximum(hidden, 0), self.output)
        return scores + self.output_bias


@cache
def network() -> Network:
    with np.load(PATH) as arrays:
        features = arrays["features"].tolist()
        require_features(FEATURES, features)
        hidden = np.ascontiguousarray(arrays["hidden"][:, list(map(features.index, FEATURES))])
        return Network(FEATURES, hidden, *(arrays[name] for name in Network._fields[2:]))


def are_subjects(articles: Sequence[tuple[Reading, Sequence[Referent]]]) -> list[bool]:
    """For each name of each article in turn, whether the article is mainly about it."""
    rows = [row for reading, referents in articles for row in describe(reading, referents)]
    scores = network().score(np.array(rows, np.float32).reshape(-1, len(FEATURES)))
    verdicts: list[bool] = (scores > 0).tolist()
    return verdicts


def describe(reading: Reading, referents: Sequence[Referent]) -> list[tuple[float, ...]]:
    """One row of `FEATURES` for each name, none of them negative."""
    if not referents:
        return []
    opening, title_end = reading.opening, reading.title_end
    length = len(opening) - title_end + len(reading.rest)
    chinese = not all(each.key.isascii() for each in referents) and max(opening[:40]) > "\u3400"
    unit = 30 if chinese else 100
    lead = _LEAD_END.search(opening, title_end + 1, title_end + 402)
    lead_end = lead.end() if lead else title_end + 4 * unit
    in_text = [[span for span in each.spans if span[0] > title_end] for each in referents]
    counts = [len(spans) + len(each.later) for spans, each in zip(in_text, referents, strict=True)]
    total, most = sum(counts) or 1, max(counts) or 1
    headlined = sorted(each.spans[0][0] for each in referents if each.spans[0][0] < title_end)
    order = sorted((s[0][0], each.kind) for s, each in zip(in_text, referents, strict=True) if s)
    shared = (title_end > 0, chinese, length / unit, len(referents), len(headlined))
    rows = []
    for each, spans, count in zip(referents, in_text, counts, strict=True):
        start, end = each.spans[0]
        titled, place = start < title_end, each.kind == "location"
        title: tuple[float, ...] = (0,) * 7
        if titled:
            credited = start > title_end / 2 and bool(_CREDIT.search(opening, start - 3, title_end))
            title = 1, start < 2, headlined.index(start), credited, *_role(opening, start, end)[:3]
        text: tuple[float, ...] = (0, 0, 8, len(order), 0, 0, 0, 0, 0)
        if spans:
            start, end = spans[0]
            earlier = order[: order.index((start, each.kind))]
            text = (
                *(start < lead_end, start - title_end < unit / 4, (start - title_end) / unit),
                *(len(earlier), sum(kind == each.kind for _, kind in earlier)),
                *_role(opening, start, end),
            )
        last = len(opening) + each.later[-1] if each.later else each.spans[-1][0]
        rows.append(
            (
                *shared,
                *(each.kind == "person", place, each.incorporated, titled and is_outlet(each.name)),
                *(titled and count > 0, titled and place, *title, *text),
                *(len(spans), len(each.later), count / total, count / most),
                max(last - title_end, 0) / length,
            )
        )
    return rows


def _role(text: str, start: int, end: int) -> tuple[bool, bool, bool, bool]:
    """Whether the name speaks there, follows a preposition, owns something or is in a list."""
    after = found.lastgroup if (found := _AFTER.match(text, end)) else None
    before = text[max(start - 16, 0) : start].removesuffix("the ")
    word = before[:-1].rpartition(" ")[2].lower() if before[-1:] == " " else before[-1:]
    governed = word in _PREPOSITIONS
    return after == "speaks", governed, after == "owns", after == "listed"
