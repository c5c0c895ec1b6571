"""Turn generated tokens into text, with the case, script and spacing that the sources use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from newsloom.neural.vocabulary import STOPS, TOKEN
from newsloom.text.language import has_han
from newsloom.text.tokens import fold

_FULL_WIDTH = dict(zip(",!?:;()", "，！？：；（）", strict=True))
_JOINS_LEFT = frozenset(".,!?:;)]%-/。、")
_JOINS_RIGHT = frozenset("([$£€#@-/")


def spell(tokens: Sequence[str], sentences: Iterable[str]) -> str:
    """A pair of tokens that a source sentence has is written as it is there."""
    forms, pairs = _usage(sentences)
    text, previous, quoting, stopped, opening = "", "", False, False, True
    chinese = 2 * sum(map(has_han, tokens)) > len(tokens)
    for token in tokens:
        if (previous, token) in pairs:
            gap, form = pairs[previous, token]
        else:
            form = forms[token].most_common(1)[0][0] if token in forms else token
            form = _FULL_WIDTH.get(form, form) if chinese else form
            gap = _gap(previous, token, chinese=chinese)
        if token == '"':
            # A quotation left open at a full stop must not turn all later ones inside out.
            quoting = quoting and not (stopped and previous[-1].isalnum())
            stopped = False
            gap = "" if quoting or chinese else " "
            form = "“”"[quoting] if chinese else '"'
            quoting = not quoting
        elif previous == '"':
            gap = "" if quoting else _gap(previous, token, chinese=chinese)
        if opening and token[0].isalnum():
            form, opening = form[0].upper() + form[1:] if form.islower() else form, False
        if token in STOPS:
            opening = stopped = True
        text, previous = text + gap + form, token
    return text.strip()


def _usage(
    sentences: Iterable[str],
) -> tuple[dict[str, Counter[str]], dict[tuple[str, str], tuple[str, str]]]:
    """How each token is written, and the gap and the form of a token that follows another."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    pairs: dict[tuple[str, str], tuple[str, str]] = {}
    for sentence in sentences:
        previous = None
        for match in TOKEN.finditer(fold(sentence)):
            token, form = match.group(), sentence[match.start() : match.end()]
            # A capital at the start of a sentence says little about the word.
            forms[token][form] += previous is not None
            if previous:
                gap = " " * (previous.end() < match.start())
                pairs.setdefault((previous.group(), token), (gap, form))
            previous = match
    return forms, pairs


def _gap(previous: str, token: str, *, chinese: bool) -> str:
    if chinese:
        return " " * all(each.isascii() and each.isalnum() for each in (previous, token))
    clitic = token.startswith("'") and len(token) > 1
    return "" if clitic or token in _JOINS_LEFT or previous in _JOINS_RIGHT else " "
