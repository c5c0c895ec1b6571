"""Whether the words around a date tell of the past or the future, by a learned model.

`training/train_tense.py` fits it on dates whose direction is plain, such as "last week" and 明天,
with the date itself hidden.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from newsloom.learning.linear import Features, LinearModel
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex

MODEL_FILE = Path(__file__).with_name("tense.json.gz")

_TOKEN = lazy_regex(r"[a-z]+(?:'t)?|'[a-z]+|[0-9]+(?:[.,:][0-9]+)*|\S")
_SENTENCE_BREAK = lazy_regex(r"[\n。;]|(?:(?<=[a-z0-9)]{4})\.|[!?])\W? (?![0-9])")
_CLAUSE_MARKS = frozenset(',:"()—')
_REACH, _CHINESE_REACH = 110, 24
_NEAR = 4


def future_odds(folded: str, start: int, end: int) -> float:
    """The log likelihood ratio of the future to the past, for the date at `start:end`."""
    return _model().score(features(folded, start, end))


def features(folded: str, start: int, end: int) -> Features:
    """The words on either side of the date within its sentence, nearest first."""
    reach = _CHINESE_REACH if has_han(folded[start:end]) else _REACH
    left = _tokens(_SENTENCE_BREAK.split(folded[max(0, start - reach) : start])[-1])[::-1]
    right = _tokens(_SENTENCE_BREAK.split(folded[end : end + reach])[0])
    own_left, own_right = _clause(left), _clause(right)
    verbs_left, verbs_right = _verbs(left), _verbs(right)
    # A date that opens its clause belongs to the verb after it.
    fronted = len(own_left) < 3 and not (verbs_left and verbs_left[0][0] < len(own_left))
    side = "fronted" if fronted else "after" if verbs_left else "verbless"
    return {
        "next to": [f"<{' '.join(left[:size])}" for size in (1, 2, 3)]
        + [f">{' '.join(right[:size])}" for size in (1, 2)],
        "near left": own_left[:_NEAR],
        "clause left": own_left[_NEAR:],
        "far left": left[len(own_left) :],
        "pairs left": [f"{b} {a}" for a, b in pairwise(own_left[: 3 * _NEAR])],
        "near right": own_right[:_NEAR],
        "clause right": [f"{side} {word}" for word in own_right[_NEAR:]],
        "pairs right": [f"{a} {b}" for a, b in pairwise(own_right[: 3 * _NEAR])],
        "verbs left": _verb_runs(verbs_left, side),
        "verbs right": _verb_runs(verbs_right, side),
        "verb phrase": [" ".join(left[max(0, at - 1) : at + 1]) for at, _ in verbs_left[:1]]
        + [f"<{' '.join(left[at : at + 2])}" for at, _ in verbs_left[:1]],
    }


def _tokens(text: str) -> list[str]:
    return ["0" if token[0].isdigit() else token for token in _TOKEN.findall(text)]


def _clause(tokens: list[str]) -> list[str]:
    end = next((at for at, token in enumerate(tokens) if token in _CLAUSE_MARKS), len(tokens))
    return tokens[:end]


def _verbs(tokens: Sequence[str]) -> list[tuple[int, str]]:
    """The places and forms of the three nearest words that may carry tense."""
    auxiliaries, past = word_set("tense.auxiliaries"), word_set("tense.irregular_past")
    return [
        (at, token if token in auxiliaries else "-ed")
        for at, token in enumerate(tokens)
        if token in auxiliaries or token in past or (token.endswith("ed") and len(token) > 3)
    ][:3]


def _verb_runs(verbs: list[tuple[int, str]], side: str) -> list[str]:
    forms = [form for _, form in verbs]
    runs = [f"{side} {' '.join(forms[:size])}" for size in range(1, len(forms) + 1)]
    return runs + [f"{side} {form} at {at.bit_length()}" for at, form in verbs[:1]]


@cache
def _model() -> LinearModel:
    return LinearModel.load(MODEL_FILE)
