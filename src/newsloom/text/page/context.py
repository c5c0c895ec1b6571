"""What the networks read: a piece's own scores, its neighbours', and its whole page's."""

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.text.page.layout import Pieces
from newsloom.text.page.network import BODY_CLASSES, CLASSES, Features

OPENING = 10
"""An article is judged by this many pieces, so that its kind does not change with the depth."""

_OF_NEIGHBOURS = ("alone", "unfit", "caption", "dateline", "byline", "heading", "furniture")
_COUNTS_OF_NEIGHBOURS = (
    *("length", "ends in stop", "ends in colon", "open quote", "has slash"),
    *("seen", "covers title"),
)
_OF_LINES = ("caption", "dateline", "furniture")
_COUNTS_OF_OPENINGS = ("digits", "quoted", "seen", "from title", "chinese", "has question")


def lone_features(pieces: Pieces, scores: Features, wording: Features) -> Features:
    """What can be known of a sentence with no page around it."""
    return {**scores, **wording, "headline": pieces.headline, "uncased": pieces.uncased}


def page_features(pieces: Pieces, lone: Features, chances: Floats, layout: Features) -> Features:
    """The piece's own features, with what the pieces around it seem to be by themselves."""
    chance: Features = dict(zip(CLASSES, chances.T, strict=True))
    body = chances[:, :BODY_CLASSES].sum(axis=1)
    body_above = pieces.before(body)
    filed = np.add(chance["dateline"], chance["byline"]) * (body_above < 4)
    filed_above = pieces.before(filed)
    filed_below = (filed_above + filed)[pieces.limits[pieces.page + 1] - 1] - filed_above - filed
    of_page = {
        "opinion page": lone["score opinion"],
        "titled page": layout["from title"],
        "furniture page": chance["furniture"],
        # A failed scrape lists other headlines: short pieces that share no words.
        "seen page": layout["seen"],
        "covered page": layout["covers title"],
        "long page": lone["length"],
        "heading page": lone["score titled"],
        "unfit page": chance["unfit"],
    }
    return {
        **lone,
        **layout,
        **_neighbours(pieces, chance, lone | layout),
        **_line(pieces, chance),
        **_opening_means(pieces, of_page, ~pieces.headline, spread=True),
        "pieces": np.log(np.minimum(np.diff(pieces.limits), OPENING)[pieces.page]),
        "body above": np.log1p(np.minimum(body_above, 20)),
        "opening above": np.minimum(pieces.before(chance["alone"]), 1),
        "dateline above": np.minimum(filed_above, 1),
        "dateline below": np.clip(filed_below, 0, 1),
    }


def kind_features(pieces: Pieces, features: Features, chances: Floats, site: Features) -> Features:
    """One row a page: its headline's scores, the means over its opening, and its site's word."""
    scores = {name: values for name, values in features.items() if name.startswith("score ")}
    counts = {name: features[name] for name in _COUNTS_OF_OPENINGS}
    chance: Features = dict(zip(CLASSES, chances.T, strict=True))
    text, sizes = ~pieces.headline, np.diff(pieces.limits)
    top = np.minimum(pieces.limits[:-1], len(text) - 1)
    titled = pieces.headline[top] & (sizes > 0)
    fresh = (
        chance["alone"] * (pieces.before(chance["alone"]) > 0.5) * np.less(features["seen"], 0.15)
    )
    return {
        **_opening_means(pieces, scores | counts, chances[:, :BODY_CLASSES].sum(axis=1) * text),
        **_opening_means(pieces, {**chance, "fresh news": fresh}, text),
        **{f"title {name}": values[top] * titled for name, values in scores.items()},
        "titled": titled,
        "pieces": np.log1p(np.minimum(sizes, OPENING)),
        **site,
    }


def _neighbours(pieces: Pieces, chance: Features, counts: Features) -> Features:
    shared = {name: chance[name] for name in _OF_NEIGHBOURS}
    shared |= {name: counts[name] for name in _COUNTS_OF_NEIGHBOURS}
    rows = np.array(list(shared.values()), np.float32)
    linked = (pieces.page[:-1] == pieces.page[1:]) & ~pieces.headline[:-1]
    previous, following = np.zeros((2, *rows.shape), np.float32)
    previous[:, 1:], following[:, :-1] = rows[:, :-1] * linked, rows[:, 1:] * linked
    return {
        **{f"previous {name}": row for name, row in zip(shared, previous, strict=True)},
        **{f"next {name}": row for name, row in zip(shared, following, strict=True)},
    }


def _line(pieces: Pieces, chance: Features) -> Features:
    """A caption is a whole line, often of several sentences, of which only one gives it away."""
    opens = pieces.breaks > 0
    starts, line = np.flatnonzero(opens), opens.cumsum() - 1
    sizes = np.diff(starts, append=len(opens))
    rows = np.array([chance[name] for name in _OF_LINES])
    # A text without line breaks is one line, of which this says nothing.
    short = sizes <= 5
    most = (np.maximum.reduceat(rows, starts, axis=1) * short)[:, line]
    ending = (rows[:, starts + sizes - 1] * (short & (sizes > 1)))[:, line]
    return {
        **{f"line {name}": row for name, row in zip(_OF_LINES, most, strict=True)},
        **{f"line end {name}": row for name, row in zip(_OF_LINES, ending, strict=True)},
    }


def _opening_means(
    pieces: Pieces, features: Features, weights: Floats | Bools, *, spread: bool = False
) -> Features:
    """Each page's weighted means over its first pieces; if `spread`, one for each piece."""
    early = np.flatnonzero(np.arange(len(weights)) - pieces.top < OPENING)
    rows = np.array([np.ones(len(weights), np.float32), *features.values()], np.float32)
    sums = np.zeros((len(rows), len(early) + 1))
    np.cumsum(rows[:, early] * weights[early], axis=1, out=sums[:, 1:])
    totals = np.diff(sums[:, early.searchsorted(pieces.limits)])
    means = totals[1:] / (totals[0] + 0.5)
    return dict(zip(features, means[:, pieces.page] if spread else means, strict=True))
