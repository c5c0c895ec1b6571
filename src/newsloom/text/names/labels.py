"""From each token's scores for the tagger's labels to the names that they spell."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from newsloom.models import EntityType
from newsloom.text.regexes import lazy_regex

TokenSpan = tuple[int, int, EntityType]
"""A name's first token, the token after its last, and its type."""

# Outside a name; then, for each type, a name's beginning, inside and end, and a one-token name.
LABELS = ".abcdefghijkl"
_TYPES: dict[str, EntityType] = {
    **dict.fromkeys("ad", "person"),
    **dict.fromkeys("eh", "location"),
    **dict.fromkeys("il", "organization"),
}
_NAME = lazy_regex("ab*c|d|ef*g|h|ij*k|l")
_VALID = lazy_regex(rf"(?>(?:\.+|{_NAME.pattern})*)")
_LABELLED = lazy_regex(r"[^.]+(?:\.{1,2}[^.]+)*")
_LETTERS = np.frombuffer(LABELS.encode(), np.uint8)
_FOLLOWERS = {"a": "bc", "b": "bc", "e": "fg", "f": "fg", "i": "jk", "j": "jk"}
_NEVER = -1e9
_MOVES = np.array(
    [[0 if b in _FOLLOWERS.get(a, ".adehil") else _NEVER for b in LABELS] for a in LABELS],
    np.float32,
)


def decode(scores: NDArray[np.float32], texts: Sequence[tuple[int, int]]) -> list[list[TokenSpan]]:
    """The names in each range of rows, counted from its start."""
    letters = _LETTERS[scores.argmax(1)]
    labels = letters.tobytes().decode()
    broken = defaultdict(list)
    for start, end in texts:
        if not _VALID.fullmatch(labels, start, end):
            for run in _LABELLED.finditer(labels, start, end):
                if not _VALID.fullmatch(run[0]):
                    first, last = max(run.start() - 1, start), min(run.end() + 1, end)
                    broken[((last - first) // 8).bit_length()].append((first, last))
    for runs in broken.values():
        _mend(letters, scores, runs)
    labels = letters.tobytes().decode()
    return [
        [(*name.span(), _TYPES[name[0][0]]) for name in _NAME.finditer(labels[start:end])]
        for start, end in texts
    ]


def _mend(
    letters: NDArray[np.uint8], scores: NDArray[np.float32], runs: list[tuple[int, int]]
) -> None:
    """Viterbi's search for the best labels in which every name that begins also ends.

    Runs of about one length are searched in step, the shorter ones led in by rows outside a name.
    """
    first, last = np.array(runs).T
    rows = last + np.arange(-(last - first).max(), 0)[:, None]
    real = rows >= first
    best = scores.take(rows, axis=0, mode="clip")
    best[~real] = np.where(np.arange(len(LABELS)), _NEVER, 0)
    best[0] += _MOVES[0]
    for step in range(1, len(best)):
        best[step] += (best[step - 1][:, :, None] + _MOVES).max(1)
    path = np.zeros((len(best) + 1, len(runs)), np.intp)
    for step in reversed(range(len(best))):
        path[step] = (best[step] + _MOVES.T[path[step + 1]]).argmax(1)
    letters[rows[real]] = _LETTERS[path[:-1][real]]
