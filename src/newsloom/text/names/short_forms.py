"""The shorter spellings that a name may go by, from its shape alone."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from newsloom.models import EntityType
from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_labels, word_set, word_table
from newsloom.text.names.keys import key_words, spelling_key
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import fold

Shape = Literal["variant", "surname", "given", "opening", "inner", "initials"]
"""A variant is the same name on its face. The others stand for it only where a text says so."""

_DOTS = re.compile("[·•・‧]")
_REGION = re.compile(rf"(?<=..){any_of('firms.chinese_regions')}\Z")
_DESCRIPTOR = re.compile(
    rf"(?<=..)(?:{any_of('firms.chinese_forms')}|{any_of('firms.chinese_descriptors')})\Z"
)
_AMERICAN = re.compile(r"\A(?:US|United States) ")
_INNER_UNIT = re.compile(".{2,3}?[省市]")
_SCOPE = re.compile(rf"\A{any_of('firms.chinese_scopes')}(?=..)")
_LINKS = word_set("names.links") | {"on", "de", "in"}
_LONGEST_NAME, _LONGEST_CONTRACTION = 4, 9


class ShortForm(NamedTuple):
    written: str
    key: str
    shape: Shape


@lru_cache(maxsize=50_000)
def short_forms(spelling: str, kind: EntityType) -> tuple[ShortForm, ...]:
    """For "Ana B. Ruiz" these are "Ana Ruiz", "Ruiz" and "Ana"."""
    if has_han(spelling):
        forms = _chinese(spelling, kind)
    elif kind == "location" or len(words := spelling.removeprefix("The ").split()) < 2:
        return ()
    else:
        forms = _personal(words) if kind == "person" else _corporate(words)
    own = spelling_key(spelling)
    found = (ShortForm(written, spelling_key(written), shape) for written, shape in forms.items())
    return tuple(form for form in found if form.key != own and len(form.key) > 1)


def is_word(word: str) -> bool:
    """Whether the news ever writes it in lower case."""
    return lexicon("en").lowercase.get(word.lower(), 0) > 0


def is_ordinary(word: str) -> bool:
    """Whether the news mostly writes it in lower case."""
    return lexicon("en").lowercase.get(word.lower(), 0) >= 5


@lru_cache(maxsize=20_000)
def contracts(short: str, full: str) -> bool:
    """Whether it takes a little from each word in turn, as SocGen, Tepco and GSK do."""
    key = spelling_key(short).replace("&", "")
    words = key_words(full)
    longest = min(len("".join(words)) - 2, _LONGEST_CONTRACTION)
    if len(key) > longest or key[:1] != words[0][0]:
        return False
    if len(words) == 1 and not short.isupper():
        return len(key) > 3 and words[0].startswith(key) and not is_word(short)
    return key != words[0] and any(_is_drawn_from(k, words) for k in {key, key.removesuffix("co")})


def _is_drawn_from(key: str, words: Sequence[str]) -> bool:
    """Each word gives its first letter and any of the others, in order. Small words may not."""
    if not words:
        return not key
    word, *others = words
    if word in _LINKS and _is_drawn_from(key, others):
        return True
    if key[:1] != word[0]:
        return False
    letters, taken = iter(word[1:]), 1
    while not _is_drawn_from(key[taken:], others):
        if taken == len(key) or key[taken] not in letters:
            return False
        taken += 1
    return True


def is_clipped(short: str, full: str) -> bool:
    """Whether each of its several words opens one of the other's, in order, as headlines do."""
    words, others = key_words(short), iter(key_words(full))
    return len(words) > 1 and all(any(each.startswith(word) for each in others) for word in words)


def drops_middle(short: str, full: str) -> bool:
    """中国银行 is another bank than 中国人民银行, though it has its characters in order."""
    return any(
        short.endswith(body) and full.endswith(body) and full.startswith(short.removesuffix(body))
        for body in word_set("names.institutions")
        if len(short) > len(body) + 1
    )


def _is_place(spelling: str) -> bool:
    """A firm that is called after one does not go by that alone."""
    lists = (word_set("places"), word_set("firms.chinese_scopes"), word_table("demonyms"))
    return any(spelling in each for each in (*lists, lexicon("en").towns))


def _personal(words: list[str]) -> dict[str, Shape]:
    if words[-1].lower().rstrip(".") in word_set("names.generations"):
        surname = words[-2].rstrip(",")
        return {f"{surname} {words[-1]}": "opening", surname: "given"}
    first, *middle, last = words
    forms: dict[str, Shape] = {first: "given", last: "surname"}
    if len(words) > _LONGEST_NAME:
        return forms
    if middle:
        forms[f"{middle[-1]} {last}"] = "surname"
        if not middle[0].islower() and len(first.rstrip(".")) > 1:
            forms[f"{first} {last}"] = "variant"
            forms[f"{first} {middle[0][0]}. {last}"] = "variant"
    if formal := word_labels("nicknames").get(first.lower()):
        forms[" ".join((formal.title(), *middle, last))] = "variant"
    return forms


def _corporate(words: list[str]) -> dict[str, Shape]:
    forms: dict[str, Shape] = {}
    words = _AMERICAN.sub("U.S. ", " ".join(words)).split()
    if is_american := words[0] == "U.S.":
        words = words[1:]
        is_usual = words[0] in word_labels("names.organization_aliases")
        forms[" ".join(words)] = "variant" if words[1:] or is_usual else "opening"
    if words[1:2] == ["of"] and words[0].lower() in word_set("firms.inverted"):
        inverted = " ".join((*words[2:], words[0]))
        for each in (inverted, "U.S. " * is_american + inverted):
            forms[each] = "variant" if len(words) == 3 else "opening"
    parts = [part for word in words for part in word.split("-") if part]
    for kept in ([part for part in parts if part.lower() not in _LINKS], parts):
        if len(kept) > 1:
            forms["".join(part[0] for part in kept).upper()] = "initials"
    core = list(words)
    while core[1:] and core[-1].lower() in word_set("firms.descriptors"):
        del core[-1]
    is_whole = words[-1].lower() not in word_set("names.subordinate")
    if is_whole and len(core) <= _LONGEST_NAME:
        for size in range(1, len(core)):
            # The Bank of Japan is not "Bank", nor Acme's "Friends of Acme".
            if _LINKS.isdisjoint(core[size - 1 :]) or core[size] == "&":
                forms[" ".join(core[:size])] = "opening"
        if _LINKS.isdisjoint(core):
            usual = word_labels("names.organization_aliases")
            inner = (word for word in core[1:] if word not in usual and len(word) > 3)
            forms |= {word: "inner" for word in inner if not is_word(word)}
    if core != words and core[-1].lower() not in _LINKS:
        brand = " ".join(core)
        forms[brand] = "opening" if is_ordinary(brand) or _is_place(brand) else "variant"
    return forms


def _chinese(spelling: str, kind: EntityType) -> dict[str, Shape]:
    if kind == "person":
        first, *others = _DOTS.split(spelling)
        return {first: "given", others[-1]: "surname"} if others else {}
    folded = fold(spelling)
    if kind == "location":
        unit = _REGION.search(folded)
        return {spelling[: unit.start()]: "variant"} if unit else {}
    forms: dict[str, Shape] = {}
    ends = [len(spelling)]
    while descriptor := _DESCRIPTOR.search(folded, 0, ends[-1]):
        ends.append(descriptor.start())
        if not _is_place(folded[: ends[-1]]):
            forms[spelling[: ends[-1]]] = "variant"
    if (unit := _INNER_UNIT.match(folded)) and len(folded) > unit.end() + 1:
        forms[spelling[: unit.end() - 1] + spelling[unit.end() :]] = "variant"
    if scope := _SCOPE.match(folded):
        # A country's ministry goes without the country only at home, and a firm anywhere.
        shape: Shape = "opening" if ends[1:] or scope[0] in word_set("firms.home") else "given"
        forms |= {spelling[scope.end() : end]: shape for end in ends if end > scope.end() + 1}
        if shape == "given" and len(spelling) > scope.end() + 2:
            forms[spelling[0] + spelling[scope.end() :]] = "variant"
    return forms
