"""Whether two spellings are one name: Obama and Barack Obama, ECB, 发改委, 缅方, Li Qiang."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal

from newsloom.models import EntityType
from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.names.lexicon import lexicon
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, without_accents

Match = Literal["same", "part", "acronym", "abbreviation", "place", "pinyin"]

_POSSESSIVE = lazy_regex(r"'s?\Z")
_WORD = lazy_regex(r"[^\W_]+(?:'[^\W_]+)*|&")
_ACRONYM = lazy_regex(r"(?:[A-Z][a-z&]?\.?){1,6}[A-Z]\.?")
_LONGEST_ABBREVIATION = 10
_WIDEST_GAP = 6


def match_names(
    one: str,
    other: str,
    *,
    kind: EntityType | None = None,
    pinyin: Callable[[str], str] | None = None,
) -> Match | None:
    """How the two are one name, in either order; None if they are not.

    "same" differs only in case, script, accents, titles or company forms. "part" is a surname, a
    brand or a name without its unit. "place" is a country or province by another name, demonym or
    language. `kind` narrows what may be left out. `pinyin` spells Chinese in Latin letters.
    """
    short, full = sorted((one, other), key=lambda name: len(name_key(name)))
    short_key, full_key = name_key(short), name_key(full)
    if not short_key:
        return None
    if short_key.replace(" ", "") == full_key.replace(" ", ""):
        return "same"
    if kind != "person" and (place := _same_place(short, full)) is not None:
        return "place" if place else None
    if has_han(short_key) != has_han(full_key):
        return "pinyin" if pinyin and _spell_alike(short_key, full_key, pinyin) else None
    if has_han(full_key):
        return _match_chinese(short_key, full_key, kind)
    if kind != "person" and _is_acronym(short, full):
        return "acronym"
    return "part" if _is_part(short_key.split(), full_key.split(), kind) else None


def same_name(one: str, other: str, *, kind: EntityType | None = None) -> bool:
    """Whether `match_names` finds any match."""
    return match_names(one, other, kind=kind) is not None


def full_name(short: str, names: Iterable[str], *, kind: EntityType | None = None) -> str | None:
    """The longest of `names` that `short` stands for; None if it could be two different ones."""
    size = len(name_key(short))
    longer = [n for n in names if len(name_key(n)) > size and same_name(short, n, kind=kind)]
    best = max(longer, key=lambda name: len(name_key(name)), default=None)
    return best if best and all(same_name(best, name, kind=kind) for name in longer) else None


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """A spelling to compare names by, without case, accents, marks, titles and company forms."""
    name = " ".join(name.split())
    usual = word_labels("names.place_aliases").get(name) if len(name) > 1 else None
    name = usual or word_labels("names.organization_aliases").get(name, name)
    plain = _POSSESSIVE.sub("", without_accents(fold(name)))
    if has_han(plain):
        return re.sub("[•・.]", "·", plain.replace(" ", ""))
    words: list[str] = _WORD.findall(re.sub(r"(?<=\b\w)\.(?=\w\b)", "", plain))
    while len(words) > 1 and words[0] in _lowered("names.titles") | {"the"}:
        del words[0]
    while len(words) > 1 and words[-1] in _lowered("names.company_forms") | {"&"}:
        del words[-1]
    return " ".join(words)


@cache
def _lowered(name: str) -> frozenset[str]:
    return frozenset(map(str.lower, word_set(name)))


def _same_place(one: str, other: str) -> bool | None:
    """None unless the first is a region. China is then not China Mobile."""
    from newsloom.text.places import find_regions

    for side, country in ((one, other), (other, one)):
        # 缅方 is the side of a country whose name opens with 缅.
        if (key := name_key(side)).endswith("方") and len(key) == 2 and not find_regions(side):
            return name_key(country).startswith(key[0]) and bool(find_regions(country))
    mine, theirs = ({place.path for place in find_regions(name)} for name in (one, other))
    if not mine or (not theirs and has_han(one) and name_key(other)[-1] in "省市区州国"):
        return None
    return bool(mine & theirs) if theirs or not _is_acronym(one, other) else None


def _is_acronym(short: str, full: str) -> bool:
    short = _POSSESSIVE.sub("", short.replace("’", "'")).removeprefix("the ")
    if not _ACRONYM.fullmatch(short):
        return False
    letters = re.sub("[.&]", "", short).lower()
    words = _WORD.findall(without_accents(fold(full)).replace(".", ""))
    # An acronym may leave out an opening "U.S." or a closing "Corp".
    for own in (words, words[1:] if words[0] in ("the", "us") else [], name_key(full).split()):
        major = [word for word in own if word not in word_set("names.links") and word != "on"]
        if letters in ("".join(word[0] for word in each) for each in (own, major)):
            return True
    return False


def _is_part(short: list[str], full: list[str], kind: EntityType | None) -> bool:
    # "Bank" is no surname, and so is not the World Bank.
    may_be_person = kind == "person" or (not kind and lexicon("en").lowercase.get(full[-1], 0) < 4)
    if may_be_person and _is_same_person(short, full):
        return True
    if kind == "person":
        return False
    if full[0] == "us" and short == full[1:]:
        return True
    # The Bank of America is not "Bank", and the Senate is not the Senate Finance Committee.
    rest = full[len(short) :]
    return (
        short == full[: len(short)]
        and len(rest) <= (1 if kind == "location" else 2)
        and word_set("names.links").isdisjoint(rest)
        and rest[-1] not in word_set("names.subordinate") | word_set("names.generations")
        and " ".join(short) not in _lowered("names.too_general")
    )


def _is_same_person(short: list[str], full: list[str]) -> bool:
    """A surname, a given name, or the full name without a middle one or with initials."""
    generations = word_set("names.generations")
    if (short[-1] in generations) != (full[-1] in generations) and len(short) > 1:
        return False  # A father and his son.
    short, full = ([w for w in words if w not in generations] or words for words in (short, full))
    if len(full) > 4 or not word_set("names.links").isdisjoint(full):
        return False
    if len(short) == 1:
        return short[0] in (full[0], full[-1]) and len(short[0]) > 1
    rest = iter(full[:-1])
    return short[-1] == full[-1] and all(
        any(word == each or (len(word) == 1 and each[0] == word) for each in rest)
        for word in short[:-1]
    )


def _match_chinese(short: str, full: str, kind: EntityType | None) -> Match | None:
    if kind in (None, "person"):
        if short in full.split("·"):
            return "part"
        for address, name in ((short, full), (full, short)):
            is_address = address[1:] in word_set("names.forms_of_address")
            if is_address and address[0] == name[0] and len(name) <= 3:
                return None if name[1:] in word_set("names.forms_of_address") else "part"
    if kind == "person" or len(short) < 2:
        return None
    unit = any_of("names.chinese_units")
    if re.fullmatch(rf"(?:中国|国家)?{re.escape(short)}(?:股份|有限|责任|{unit})*", full):
        return "part"
    irregular = word_labels("names.irregular_short_forms").get(short)
    return "abbreviation" if (irregular and irregular in full) or abbreviates(short, full) else None


def abbreviates(short: str, full: str) -> bool:
    """Whether folded `short` takes its characters in order from the name of an institution."""
    if not 2 <= len(short) <= _LONGEST_ABBREVIATION or len(full) < len(short) + 2 or short in full:
        return False
    if not full.endswith(tuple(word_set("names.institutions"))):
        return False
    first, *middle, last = map(re.escape, short)
    gap = f".{{0,{_WIDEST_GAP}}}?"
    spread = first + "".join(f"(?>{gap}{each})" for each in middle) + gap + last
    return re.fullmatch(f"{any_of('names.state_prefixes')}?{spread}.{{0,4}}", full) is not None


def _spell_alike(one: str, other: str, pinyin: Callable[[str], str]) -> bool:
    """Whether one name is the other in pinyin, with the surname first or last."""
    latin, chinese = sorted((one, other), key=has_han)
    parts = latin.replace("'", "").split()
    spellings = ("".join(parts), "".join(parts[-1:] + parts[:-1]))
    bare = re.sub(f"(?<=..){any_of('names.chinese_units')}\\Z", "", chinese)
    return pinyin(chinese) in spellings or pinyin(bare) in spellings
