"""A sentence as a row of words, quantities and dates, cut into clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Literal

from newsloom.checking import vocabulary
from newsloom.text.dates import DateMention, find_dates
from newsloom.text.language import HAN, has_han
from newsloom.text.quantities import Quantity, find_quantities
from newsloom.text.tokens import fold, stem

Kind = Literal["word", "function", "negator", "quantity", "date", "mark"]

_PHRASES = "|".join(f"(?P<{word}>{forms})" for word, forms in vocabulary.PHRASES.items())
_PIECE = re.compile(
    rf"(?=[a-z]+[ -][a-z])(?:{_PHRASES})\b|"
    rf"(?P<han>[{HAN}]+)|(?P<word>(?:[a-z]\.)+[a-z]\b\.?|n't|[^\W_{HAN}]+?(?=n't)|[^\W_{HAN}]+)"
    r"|(?P<mark>[,;:()、。!?—–]|(?<= )-+(?= ))"
)
_PHRASE = re.compile(rf"\b(?=[a-z]+[ -][odbuptha])(?:{_PHRASES})\b")
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_RUN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")
_NOT_A_NEGATION = re.compile(
    r"not (?:only|just|until)\b|no\.? ?[0-9]|no doubt|no matter|不[少断仅到足久幸慎限]|不得不"
)
_NEGATED_WORD = re.compile(
    "(?!不动产|不锈钢|不[少低高]于|不得不|不同|不良|未成年|未来|未婚|无人[机区]|无线|无障碍|无条件|无所谓|无锡|无论)[不未无].."
)
_LABEL_BEFORE = re.compile(r"[A-Z]{2}-\Z")
_PARTICLE = re.compile(r"(?:up|down)(?: (?:by|from|sharply|slightly|about|nearly)\b| [$£€0-9])")
_PARTICLE_BEFORE = re.compile(r"\b(?:went|go|goes|going|gone|was|were|is|are) \Z")
_NUMBER_AFTER_VERB = re.compile(r"\b(?:set|picked|took|take|made|make|shut|closed?|cut) \Z")
_UNDATED = date(2001, 7, 1)


@dataclass(slots=True, eq=False)
class Token:
    start: int
    end: int
    text: str
    """Its folded spelling."""
    key: str
    """What it is compared by: a stem, a value or a period."""
    kind: Kind
    index: int = 0
    clause: int = 0
    rank: int = 0
    """How many words, quantities and dates precede it."""
    quantity: Quantity | None = None
    date: DateMention | None = None

    @property
    def is_content(self) -> bool:
        return self.kind in ("word", "quantity", "date")

    @property
    def is_light(self) -> bool:
        return self.key in vocabulary.LIGHT_WORDS


@dataclass(eq=False)
class Parse:
    text: str
    tokens: list[Token]
    chinese: bool
    content: list[Token] = field(init=False)
    words: list[Token] = field(init=False)
    quantities: list[Token] = field(init=False)
    dates: list[Token] = field(init=False)

    def __post_init__(self) -> None:
        self.content = [token for token in self.tokens if token.is_content]
        self.words, self.quantities, self.dates = (
            [token for token in self.content if token.kind == kind]
            for kind in ("word", "quantity", "date")
        )

    def spelling(self, first: Token, last: Token | None = None) -> str:
        return self.text[first.start : (last or first).end]

    def clause(self, number: int) -> list[Token]:
        return [token for token in self.tokens if token.clause == number]

    def before(self, token: Token, count: int = 1) -> list[Token]:
        """The nearest tokens before this one, the nearest first."""
        return self.tokens[max(0, token.index - count) : token.index][::-1]

    def after(self, token: Token, count: int = 1) -> list[Token]:
        return self.tokens[token.index + 1 : token.index + 1 + count]


def parse(text: str, day: date | None) -> Parse:
    """Without a day, dates are placed in an arbitrary year, so that they can still be compared."""
    folded = fold(text)
    tokens: list[Token] = []
    free = 0
    for detail in _details(text, folded, day or _UNDATED):
        tokens += _words(folded, free, detail.start)
        tokens.append(detail)
        free = detail.end
    tokens += _words(folded, free, len(text))
    clause = rank = opened = 0
    for index, token in enumerate(tokens):
        if rank > opened and (token.kind == "mark" or token.text in vocabulary.CLAUSE_OPENERS):
            clause, opened = clause + 1, rank
        token.index, token.clause, token.rank = index, clause, rank
        rank += token.is_content
    return Parse(text, tokens, has_han(text))


def word_keys(folded: str) -> list[str]:
    """The stems of all words in order: much quicker than a parse, for finding evidence."""
    runs: list[str] = _RUN.findall(_INITIALS.sub(lambda m: m.group().replace(".", ""), folded))
    if has_han(folded):
        runs = [word for run in runs for word in (_cut(run) if has_han(run) else (run,))]
    return list(map(stem, runs))


def phrase_keys(folded: str) -> list[str]:
    """The words that a sentence's phrases stand for."""
    return [stem(str(phrase.lastgroup)) for phrase in _PHRASE.finditer(folded)]


def _details(text: str, folded: str, day: date) -> list[Token]:
    details = []
    for mention in find_dates(text, day):
        spelling = folded[mention.start : mention.end]
        key = f"@{mention.first}/{mention.last}" if mention.first else f"@{spelling}"
        details.append(Token(mention.start, mention.end, spelling, key, "date", date=mention))
    blanked = text
    for token in details:
        blanked = blanked[: token.start] + "@" * (token.end - token.start) + blanked[token.end :]
    for quantity in find_quantities(blanked):
        start, end = quantity.start, quantity.end
        if not _LABEL_BEFORE.search(text, max(0, start - 3), start):  # As in COVID-19.
            key = f"#{quantity.value:.10g}"
            details.append(Token(start, end, folded[start:end], key, "quantity", quantity=quantity))
    return sorted(details, key=lambda token: token.start)


def _words(folded: str, start: int, end: int) -> Iterator[Token]:
    for piece in _PIECE.finditer(folded, start, end):
        at, text = piece.start(), piece.group()
        if piece.lastgroup == "mark":
            yield Token(at, piece.end(), text, text, "mark")
        elif piece.lastgroup == "word":
            yield from _word(folded, at, text)
        elif piece.lastgroup != "han":
            key = stem(str(piece.lastgroup))
            yield Token(at, piece.end(), text, key, "negator" if key == "not" else "word")
        else:
            for word in _cut(text):
                yield from _word(folded, at, word)
                at += len(word)


def _word(folded: str, start: int, text: str) -> Iterator[Token]:
    end = start + len(text)
    if text in vocabulary.NEGATED_PREFIXES or (
        text[0] in "不未无" and _NEGATED_WORD.fullmatch(text)
    ):
        cut = 2 if text.isascii() else 1
        yield Token(start, start + cut, text[:cut], "not", "negator")
        yield Token(start + cut, end, text[cut:], stem(text[cut:]), "word")
    elif (text in vocabulary.NEGATORS or text == "n't") and not _NOT_A_NEGATION.match(
        folded, start
    ):
        yield Token(start, end, text, "not", "negator")
    elif _is_function(folded, start, text):
        yield Token(start, end, text, text, "function")
    else:
        yield Token(start, end, text, stem(text.replace(".", "")), "word")


def _is_function(folded: str, start: int, text: str) -> bool:
    if text in ("up", "down"):
        left = max(0, start - 8)
        moves = _PARTICLE.match(folded, start) or _PARTICLE_BEFORE.search(folded, left, start)
        return not moves or bool(_NUMBER_AFTER_VERB.search(folded, left, start))
    return text in vocabulary.FUNCTION_WORDS or text in vocabulary.NEGATORS


@lru_cache(maxsize=20_000)
def _cut(run: str) -> tuple[str, ...]:
    """Dictionary words only: guessed ones differ from one sentence to the next."""
    import rjieba

    words: list[str] = []
    for word in rjieba.cut(run, hmm=False):
        if words and len(words[-1]) == 1 == len(word) and vocabulary.is_listed(words[-1] + word):
            words[-1] += word
        else:
            words.append(word)
    return tuple(words)
