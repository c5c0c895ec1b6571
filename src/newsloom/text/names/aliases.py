"""One spelling for each name: "Obama" is "Barack Obama", and "U.S." is "United States"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from newsloom.models import EntityType
from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_labels, word_list, word_set
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.short_forms import is_word
from newsloom.text.tokens import fold, without_accents

Name = tuple[str, EntityType]

_USUAL_NAMES: dict[str, Name] = {
    **{alias: (name, "location") for alias, name in word_labels("names.place_aliases").items()},
    **{
        alias: (name, "organization")
        for alias, name in word_labels("names.organization_aliases").items()
    },
}
_STATE_ABBREVIATIONS = word_set("names.states")
_TITLE = re.compile(rf"^(?:(?:\d+(?:st|nd|rd|th)|{any_of('names.titles')})\.?(?: |$))+")
_COMPANY_FORM = re.compile(rf"(?:,? {any_of('names.company_forms')}\.?)+$")
_ENDING = re.compile(r"(?:['’][sS]?|[\s,:&(-])+$|(?<=[a-z])\.$")
_ANONYMOUS = re.compile(
    rf".{{0,2}}某.{{0,2}}|{any_of('names.surnames')}{any_of('names.forms_of_address')}"
    rf"|{any_of('firms.familiar')}{any_of('names.surnames')}"
)
_TOO_GENERAL = word_set("names.too_general")
_CHINESE_UNITS = word_list("names.chinese_units")
_LINKS = word_set("names.links")


@lru_cache(maxsize=50_000)
def usual_name(spelling: str, kind: EntityType) -> Name | None:
    """A name without titles, possessives and company forms; None if it is too slight to list."""
    name = _ENDING.sub("", " ".join(spelling.split())).removeprefix("the ")
    if name.isupper() and len(name) > (5 if kind == "organization" else 3):
        initials = kind == "organization" and _is_initials(name.split()[0])  # As in "UBS AG".
        name = name.title() if _is_wordy(name) and not initials else name
    if name in _USUAL_NAMES and (kind != "person" or name.isascii()):
        return _USUAL_NAMES[name]
    if kind == "person":
        name = _TITLE.sub("", name)
    elif short := _COMPANY_FORM.search(name):
        name, kind = name[: short.start()], "organization"
    if len(name) < 2 or name.count("(") != name.count(")") or name in _TOO_GENERAL:
        return None
    if name.lower() in word_set("firms.descriptors"):
        return None
    if has_han(name):
        is_slight = " " in name or name.endswith("政府") or _ANONYMOUS.fullmatch(fold(name))
        return None if is_slight else (name, kind)
    if kind == "location" and name.isascii() and (len(name) < 3 or name in _STATE_ABBREVIATIONS):
        return None
    return name, kind


def is_telling(spelling: str, kind: EntityType) -> bool:
    """Whether a text that has these words, in any case, can be trusted to mean the name."""
    if has_han(spelling):
        return len(spelling) > 2 or (kind != "person" and len(spelling) == 2)
    if " " in spelling:
        return True
    return kind != "person" and len(spelling) > 2 and not is_word(spelling)


def _is_initials(capitals: str) -> bool:
    return len(capitals) <= 4 and not lexicon("en").lowercase.get(capitals.lower())


def _is_wordy(capitals: str) -> bool:
    """Whether a name in capitals is made of words, and is not an acronym."""
    if " " in capitals:
        return "." not in capitals
    return capitals.lower() in lexicon("en").lowercase or capitals.title() in lexicon("en").towns


def merge_aliases(weights: dict[Name, float]) -> dict[Name, float]:
    """Add each short form's weight to the most prominent name that it stands for."""
    owners: dict[str, Name] = {}
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    for name in ranked:
        for alias in _short_forms(name):
            owners.setdefault(alias, name)
    merged: dict[Name, float] = {}
    spellings: dict[str, Name] = {}
    for name in ranked:
        owner = owners.get(_key(name[0]))
        if owner is None or not _may_stand_for(name, owner):
            owner = name
        elif (longer := owners.get(_key(owner[0]))) and _may_stand_for(owner, longer):
            owner = longer
        owner = spellings.setdefault(_key(owner[0]), owner)
        merged[owner] = merged.get(owner, 0) + weights[name]
    return merged


def _may_stand_for(short: Name, full: Name) -> bool:
    """China is not China Mobile, but a lone surname or brand is often given the wrong type."""
    return short[1] == full[1] or (short[1] != "location" and full[1] != "location")


@lru_cache(maxsize=50_000)
def _key(spelling: str) -> str:
    return without_accents(fold(spelling)).replace(".", "").removesuffix("'s")


@lru_cache(maxsize=50_000)
def _short_forms(name: Name) -> tuple[str, ...]:
    spelling, kind = name
    key = _key(spelling)
    forms: Iterable[str] = ()
    if has_han(key):
        forms = [key.removesuffix(unit) for unit in _CHINESE_UNITS]
        if kind == "person":
            forms = [key.rpartition("·")[2], f"{key}方", f"{key}案"]
    elif len(words := key.removeprefix("the ").split()) > 1 and kind != "location":
        forms = _person_forms(words) if kind == "person" else _organization_forms(words)
    return tuple(form for form in forms if form != key and len(form) > 1)


def _person_forms(words: list[str]) -> list[str]:
    if words[-1] in word_set("names.generations"):
        return [words[-2]]
    return [words[-1], words[0], f"{words[0]} {words[-1]}", " ".join(words[-2:])]


def _organization_forms(words: list[str]) -> list[str]:
    initials = "".join(word[0] for word in words if word not in _LINKS)
    forms = [" ".join(words), initials, "".join(word[0] for word in words)]
    if words[0] == "us":
        return [" ".join(words[1:]), initials[1:]]
    if len(words) > 3 or not _LINKS.isdisjoint(words):
        return forms  # The Senate is not the Senate Select Committee on Intelligence.
    if words[-1] not in word_set("names.subordinate"):
        forms += [words[0], " ".join(words[:2])]
    return forms
