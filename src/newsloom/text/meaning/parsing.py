"""Cut a sentence into terms and clauses."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, lru_cache

from newsloom.models import Entity
from newsloom.text.dates import find_dates
from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.meaning.concepts import meanings, stems_of
from newsloom.text.meaning.roles import mark_counts, mark_roles
from newsloom.text.meaning.stance import mark_stances
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.quantities import find_quantities
from newsloom.text.tagging import segment, tagged
from newsloom.text.tokens import fold, stem, without_accents

_LETTERS = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_RUN = re.compile(rf"[{HAN}]+|{_LETTERS}+")
_ASCII_RUN = re.compile("[a-z0-9]+")
_LABEL_BEFORE = re.compile(r"[A-Z]-?\Z")  # As in COVID-19 and K435.
_CAPITALS = re.compile(rf"\b[A-Z]{_LETTERS}*(?:[ .&-]{{1,2}}[A-Z]{_LETTERS}*)*")
_OPENING = re.compile(r"(?:\A|[\"“‘':—]) *\Z")
_CHINESE_TAGS = {"v": "verb"} | dict.fromkeys("ab", "modifier") | dict.fromkeys("cdfpqruy", "link")
_UNDATED = date(2001, 7, 1)


def parse(text: str, day: date | None, entities: Sequence[Entity] = ()) -> Parse:
    """Read one sentence as of `day`. Capitalised words are names beside the given `entities`.

    Without a day, dates are placed in an arbitrary year, so that they can still be compared.
    """
    folded = fold(text)
    tokens: list[Term] = []
    free = 0
    for detail in _details(text, folded, day or _UNDATED, entities):
        tokens += [*_words(folded, free, detail.start), detail]
        free = detail.end
    tokens += _words(folded, free, len(text))
    clause, is_open = 0, False
    for token in tokens:
        if is_open and (token.kind == "mark" or token.text in word_set("meaning.clause_openers")):
            clause, is_open = clause + 1, False
        token.clause = clause
        is_open |= token.is_term
    parsed = Parse(text, tokens, [token for token in tokens if token.is_term], has_han(text))
    mark_stances(parsed)
    mark_roles(parsed)
    mark_counts(parsed)
    return parsed


def word_keys(folded: str) -> list[str]:
    """The stems of all words in order: much quicker than a parse."""
    if "." in folded[:-1]:
        folded = _INITIALS.sub(lambda match: match.group().replace(".", ""), folded)
    if folded.isascii():
        return list(map(stem, _ASCII_RUN.findall(folded)))
    return [
        key
        for run in _RUN.findall(folded)
        for key in (segment(run, guess=False) if has_han(run) else (stem(without_accents(run)),))
    ]


def _details(text: str, folded: str, day: date, entities: Sequence[Entity]) -> list[Term]:
    """Dates, figures and names, of which the earlier kind wins where two overlap."""
    found = [Term(d.start, d.end, "", "date", date=d) for d in find_dates(text, day)]
    blanked = text
    for term in found:
        blanked = blanked[: term.start] + "@" * (term.end - term.start) + blanked[term.end :]
    found += [
        Term(quantity.start, quantity.end, "", "figure", quantity=quantity)
        for quantity in find_quantities(blanked)
        if not _LABEL_BEFORE.search(text, max(0, quantity.start - 2), quantity.start)
    ]
    found += [Term(name.start, name.end, "", "name", tag=name.type) for name in entities]
    if has_han(text) or 4 * sum(map(str.isupper, text)) < 3 * text.count(" ") + 6:  # No headline.
        found += _capitalised(text, entities)
    details: list[Term] = []
    for term in found:
        if all(term.end <= other.start or other.end <= term.start for other in details):
            term.text = folded[term.start : term.end]
            term.keys = tuple(word_keys(term.text)) if term.kind == "name" else ()
            details += [term] * (term.kind != "name" or bool(term.keys))
    return sorted(details, key=lambda term: term.start)


def _capitalised(text: str, entities: Sequence[Entity]) -> Iterator[Term]:
    for name in entities:
        text = text[: name.start] + "@" * (name.end - name.start) + text[name.end :]
    for run in _CAPITALS.finditer(text):
        start, end = run.span()
        if _OPENING.search(text, max(0, start - 3), start) and not re.match("[A-Z][A-Z.]", run[0]):
            start += len(run[0].partition(" ")[0]) + 1  # Any word has a capital there.
        words = set(_ASCII_RUN.findall(text[start:end].lower()))
        if end - start > 1 and (text[start:end].isupper() or words - _functional()):
            yield Term(start, end, "", "name")


def _words(folded: str, start: int, end: int) -> Iterator[Term]:
    for piece in _pieces().finditer(folded, start, end):
        at, text = piece.start(), piece.group()
        if piece.lastgroup == "mark":
            yield Term(at, piece.end(), text, "mark")
        elif piece.lastgroup == "word":
            yield from _word(folded, at, text, _english_tag(text))
        elif piece.lastgroup == "phrase":
            key = stem(word_labels("meaning.phrases")[text])
            yield Term(at, piece.end(), text, "negator" if key == "not" else "word", (key,), "verb")
        else:
            for word, tag in _cut(text):
                yield from _word(folded, at, word, _CHINESE_TAGS.get(tag[0], ""))
                at += len(word)


def _word(folded: str, start: int, text: str, tag: str) -> Iterator[Term]:
    end = start + len(text)
    is_negator = text in _negators() or text == "n't"
    holds_one = text in word_set("meaning.negated") or (text[0] in "不未无没" and len(text) == 3)
    if (is_negator or holds_one) and text != "t" and not _affirmative().match(folded, start):
        cut = len(text) if is_negator else 2 if text.isascii() else 1
        yield Term(start, start + cut, text[:cut], "negator")
        if text in word_set("negations.implied") and text != "without":  # "Denied" is also a verb.
            yield Term(start, end, text, "word", (stem(text),), "verb")
        elif text[cut:]:
            yield Term(start + cut, end, text[cut:], "word", (stem(text[cut:]),), tag)
    elif text in _functional() or is_negator:
        yield Term(start, end, text, "function")
    else:
        key = stem(without_accents(text.replace(".", "")))
        light = key in stems_of("meaning.light") or key in stems_of("speech.plain")
        light |= text in word_set("meaning.modality") or (tag == "link" and not meanings(key))
        yield Term(start, end, text, "word", (key,), tag, light=light)


def _english_tag(word: str) -> str:
    if word.endswith(("ed", "ing")) or word in word_set("tense.irregular_past"):
        return "verb"
    return "modifier" if word.endswith("ly") else ""


@lru_cache(maxsize=20_000)
def _cut(run: str) -> tuple[tuple[str, str], ...]:
    """Dictionary words only, since guessed ones differ from one sentence to the next."""
    words: list[tuple[str, str]] = []
    for word, tag in tagged(run, guess=False):
        joined = words[-1][0] + word if words else ""
        if len(joined) == 2 and (joined in _listed() or joined in stems_of("concepts")):
            words[-1] = joined, "v" if meanings(joined) else tag
        else:
            words.append((word, tag))
    return tuple(words)


@cache
def _negators() -> frozenset[str]:
    return word_set("negations.plain") | word_set("negations.implied")


@cache
def _listed() -> frozenset[str]:
    return _negators() | word_set("meaning")


@cache
def _functional() -> frozenset[str]:
    return (word_set("stopwords") | word_set("meaning.functional")) - word_set("meaning.telling")


@cache
def _affirmative() -> re.Pattern[str]:
    return re.compile(any_of("meaning.affirmative"))


@cache
def _pieces() -> re.Pattern[str]:
    return re.compile(
        rf"(?=[a-z]+ [a-z])(?P<phrase>{any_of('meaning.phrases')})\b|(?P<han>[{HAN}]+)"
        rf"|(?P<word>(?:[a-z]\.)+[a-z]\b\.?|n't|[a-z]+?(?=n't)|{_LETTERS}+)"
        r"|(?P<mark>[,;:()。!?—–]|(?<= )-+(?= ))"
    )
