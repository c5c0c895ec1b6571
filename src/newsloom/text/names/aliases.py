"""One spelling for each name: "Obama" is "Barack Obama", and "U.S." is "United States"."""

from collections.abc import Mapping
from functools import lru_cache

from newsloom.models import EntityType
from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.names.keys import spelling_key
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.short_forms import Shape, is_word, short_forms
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

Name = tuple[str, EntityType]

_USUAL_NAMES: dict[str, Name] = {
    **{alias: (name, "location") for alias, name in word_labels("names.place_aliases").items()},
    **{
        alias: (name, "organization")
        for alias, name in word_labels("names.organization_aliases").items()
    },
}
_STATE_ABBREVIATIONS = word_set("names.states")
_TITLE = lazy_regex(rf"^(?:(?:\d+(?:st|nd|rd|th)|{any_of('names.titles')})\.?(?: |$))+")
_COMPANY_FORM = lazy_regex(rf"(?:,? {any_of('names.company_forms')}\.?)+$")
_ENDING = lazy_regex(r"(?:['’][sS]?|[\s,:&(-])+$|(?<=[a-z])\.$")
_ANONYMOUS = lazy_regex(
    rf".{{0,2}}某.{{0,2}}|{any_of('names.surnames')}{any_of('names.forms_of_address')}"
    rf"|{any_of('firms.familiar')}{any_of('names.surnames')}"
)
_TOO_GENERAL = word_set("names.too_general")
_MOST_BY_SHORT_NAME = 3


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


def is_telling(spelling: str) -> bool:
    """Whether a text that has these words, in any case, can be trusted to mean the name."""
    if has_han(spelling):
        return len(spelling) > 1 and not _ANONYMOUS.fullmatch(fold(spelling))
    if " " in spelling:
        return True
    return len(spelling) > 2 - spelling.isupper() and not is_word(spelling)


def _is_initials(capitals: str) -> bool:
    return len(capitals) <= 4 and not lexicon("en").lowercase.get(capitals.lower())


def _is_wordy(capitals: str) -> bool:
    """Whether a name in capitals is made of words, and is not an acronym."""
    if " " in capitals:
        return "." not in capitals
    return capitals.lower() in lexicon("en").lowercase or capitals.title() in lexicon("en").towns


def merge_aliases(weights: Mapping[Name, float]) -> dict[Name, float]:
    """Add up the weights of each name's spellings."""
    merged: dict[Name, float] = {}
    for name, owner in owners_of(weights).items():
        merged[owner] = merged.get(owner, 0) + weights[name]
    return merged


def owners_of(weights: Mapping[Name, float]) -> dict[Name, Name]:
    """Each of a group's names, heaviest first, and the spelling that it goes by there.

    A short form joins a fuller one only if the group has just one that it could stand for.
    """
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    keyed = {spelling_key(name[0]): name for name in reversed(ranked)}
    fuller: dict[str, list[Name]] = {}
    for name in keyed.values():
        for form in short_forms(*name):
            if form.key in keyed and _may_stand_for(keyed[form.key], name, form.shape, weights):
                fuller.setdefault(form.key, []).append(name)
    roots: dict[str, str] = {}
    for key in sorted(keyed, key=len, reverse=True):
        theirs = {roots.get(each := spelling_key(name[0]), each) for name in fuller.get(key, ())}
        roots[key] = theirs.pop() if len(theirs) == 1 else key
    shown: dict[str, Name] = {}
    for name in sorted(ranked, key=_is_surname):
        shown.setdefault(roots[spelling_key(name[0])], name)
    return {name: shown[roots[spelling_key(name[0])]] for name in ranked}


def _may_stand_for(short: Name, full: Name, shape: Shape, weights: Mapping[Name, float]) -> bool:
    """China is not China Mobile, and what is far oftener named than its club is not that club."""
    if short[1] == "location" != full[1] or shape == "given":
        return False
    return shape in ("variant", "initials") or weights[short] <= _MOST_BY_SHORT_NAME * weights[full]


def _is_surname(name: Name) -> bool:
    return name[1] == "person" and name[0].isascii() and " " not in name[0]
