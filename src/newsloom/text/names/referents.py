"""Who and what an article names, each once: "Ruiz" is the Ana Ruiz whom it has introduced."""

import re
from collections.abc import Iterator, Sequence

from newsloom.models import Entity
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.names import credits
from newsloom.text.names.aliases import usual_name
from newsloom.text.names.definitions import defined_forms
from newsloom.text.names.edges import BARE_TICKER, mend_edges
from newsloom.text.names.evidence import Tie
from newsloom.text.names.keys import TICKER, spelling_key
from newsloom.text.names.matching import abbreviates
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.names.short_forms import (
    Shape,
    contracts,
    drops_middle,
    is_clipped,
    is_ordinary,
    is_word,
    short_forms,
)
from newsloom.text.names.title_names import find_in_title

_CAPITALIZED_BEFORE = re.compile(r"(?:\b[A-Z][\w'’-]+ (?:[A-Z]\. )?)\Z")
_CAPITALIZED_AFTER = re.compile(r"[\w-]| (?:& )?[A-Z]\w|\. ?[A-Z]{1,2}\b")
_CLAUSE_SO_FAR = re.compile(r"[^，。！？,\n]+\Z")
_LONGEST_LEAD_IN = 14


def find_referents(reading: Reading, found: Sequence[Entity]) -> list[Referent]:
    """The names that the tagger found in the opening, with their short forms joined to them."""
    referents = _by_spelling(reading, found)
    find_in_title(reading, referents)
    for referent, written, key in defined_forms(reading.source, list(referents.values())):
        referent.ties[key] = written, "defined"
        if (short := referents.get(key)) and referents.get(referent.key) is referent:
            _absorb(referents, referent, short)
    for short in sorted(referents.values(), key=lambda each: -len(each.key)):
        _join_to_fuller(reading, referents, short)
    kept = []
    for referent in referents.values():
        referent.spans.sort()
        in_title = referent.spans[0][0] < reading.title_end
        if in_title or referent.incorporated or not credits.is_outlet(referent.name):
            _read_on(reading, referents, referent)
            kept.append(referent)
    return kept


def _by_spelling(reading: Reading, found: Sequence[Entity]) -> dict[str, Referent]:
    referents: dict[str, Referent] = {}
    for entity in mend_edges(reading.opening, reading.rest, found):
        spelling = reading.opening[entity.start : entity.end]
        usual = usual_name(spelling, entity.type)
        if usual is None or not (key := spelling_key(usual[0])):
            continue
        in_title = entity.start < reading.title_end
        referent = referents.get(key)
        if referent is None:
            referent = referents[key] = Referent(*usual, key)
        elif not in_title and referent.spans[-1][0] < reading.title_end:
            referent.name, referent.kind = usual  # A headline's capitals mislead the tagger.
        if usual[1] == "organization" and spelling.startswith(f"{usual[0]} "):
            referent.kind, referent.incorporated = "organization", True
        if usual[1] != "location" and (ticker := BARE_TICKER.match(reading.opening, entity.end)):
            referent.kind, referent.incorporated = "organization", True
            referent.ties[TICKER + ticker[1].lower()] = ticker[1], "defined"
        referent.spans.append((entity.start, entity.end))
    return referents


def _join_to_fuller(reading: Reading, referents: dict[str, Referent], short: Referent) -> None:
    first_use = _first_in_text(reading, short)
    owners = [
        (full, shape)
        for full in referents.values()
        if full is not short and (shape := _shape_of(short, full, first_use is None))
    ]
    if not owners:
        _complete_surname(reading, referents, short)
        return
    introduced: list[tuple[Referent, Shape]] = []
    for full, shape in owners:
        if shape == "surname" and has_han(full.name):
            if _is_a_relative(reading, full):
                full.ties[short.key] = short.name, "apart"
            else:
                introduced.append((full, shape))
        # News gives a name in full and then shortens it. The other way round, they are two.
        elif (
            shape == "variant"
            or (shape == "initials" and len(owners) == 1)
            or (
                not short.incorporated
                and (_first_in_text(reading, full) or 0) <= (first_use or 1e9)
            )
        ):
            introduced.append((full, shape))
        elif shape != "given":
            full.ties[short.key] = short.name, "apart"
    if introduced:
        full, shape = min(introduced, key=lambda each: (each[1] != "variant", min(each[0].spans)))
        if shape != "given" and len(introduced) == 1:
            full.ties.setdefault(short.key, (short.name, _tie_of(full, short.name, shape)))
        _absorb(referents, full, short)


def _is_a_relative(reading: Reading, person: Referent) -> bool:
    """In Chinese the best-known bearer of a foreign surname goes by it from the first.

    The rest of the family go by their given names, or are introduced as 洛佩斯之子胡安·洛佩斯.
    """
    text = reading.opening + reading.rest
    forms = {form.shape: form.written for form in short_forms(person.name, person.kind)}
    if "given" in forms and _stands_alone(forms["given"], person.name, text):
        return True
    lead_in = _CLAUSE_SO_FAR.search(text.partition(person.name)[0][-_LONGEST_LEAD_IN:])
    return lead_in is not None and forms["surname"] in lead_in[0]


def _shape_of(short: Referent, full: Referent, only_headlined: bool) -> Shape | None:
    for form in short_forms(full.name, full.kind):
        if form.key == short.key:
            return form.shape if _may_stand_for(short, full, form.shape) else None
    if short.kind == full.kind == "person" and not full.key.isascii():
        # In Chinese a headline may give the surname alone, or the tagger half of it.
        is_part = full.key.startswith(short.key) or (only_headlined and short.key in full.key)
        return "given" if is_part and len(short.key) > 1 else None
    if full.kind != "organization" or short.kind == "location" or len(short.key) >= len(full.key):
        return None
    if full.key.isascii():
        if short.incorporated:
            return None
        if " " in short.name:
            return "inner" if only_headlined and is_clipped(short.name, full.name) else None
        if full.incorporated and short.kind == full.kind and full.name.endswith(f" {short.name}"):
            return "inner"  # An ordinary word is no short form, unless it is tagged as a firm.
        is_near = short.key[0] == full.key[0]
        return "initials" if is_near and contracts(short.name, full.name) else None
    if short.key in full.key:
        # A ministry is not one of its bureaus, nor a university one of its schools.
        is_whole = short.key.endswith(tuple(word_set("names.institutions")))
        opens = full.key.startswith(short.key) and not is_whole and short.kind == full.kind
        return "opening" if opens or (_is_firm(full) and short.kind == full.kind) else None
    is_short = short.key[0] in full.key and abbreviates(short.key, full.key)
    return "initials" if is_short and not drops_middle(short.key, full.key) else None


def _complete_surname(reading: Reading, referents: dict[str, Referent], short: Referent) -> None:
    """A headline's surname may be introduced only after the opening."""
    if short.kind != "person" or not short.name.isalpha() or not short.name.isascii():
        return
    start = next(_places(short.name, reading.rest), None)
    if start is None or _first_in_text(reading, short) is not None:
        return
    given = _CAPITALIZED_BEFORE.search(reading.rest, max(start - 30, 0), start)
    if given and given[0].split()[0].lower() in word_set("given_names"):
        name = given[0] + short.name
        if (key := spelling_key(name)) not in referents:
            referents[key] = Referent(name, "person", key, ties={short.key: (short.name, "used")})
            _absorb(referents, referents[key], short)


def _may_stand_for(short: Referent, full: Referent, shape: Shape) -> bool:
    """China is not China Mobile, but a lone surname or brand is often given the wrong type."""
    if shape == "initials":
        return not short.name.istitle()
    if short.kind == "location" and full.kind != "location":
        return shape == "surname" or (shape == "variant" and not has_han(short.name))
    return True


def _is_firm(referent: Referent) -> bool:
    return any(form.shape == "variant" for form in short_forms(referent.name, referent.kind))


def _tie_of(full: Referent, written: str, shape: Shape) -> Tie:
    is_brand = full.incorporated and shape == "opening" and not is_word(written)
    return "defined" if is_brand or shape in ("variant", "initials") else "used"


def _first_in_text(reading: Reading, referent: Referent) -> int | None:
    starts = [start for start, _ in referent.spans if start > reading.title_end]
    return min(starts) if starts else None


def _absorb(referents: dict[str, Referent], full: Referent, short: Referent) -> None:
    if short is not full:
        full.spans += short.spans
        del referents[short.key]


def _read_on(reading: Reading, referents: dict[str, Referent], referent: Referent) -> None:
    """Count its mentions in the untagged rest, and see which short forms that uses."""
    rest, name = reading.rest, referent.name
    forms = short_forms(name, referent.kind)
    if not forms and not referent.ties and referent.kind != "location":
        referent.later += _places(name, rest)
        return
    spelled = {reading.opening[start:end] for start, end in referent.spans}
    for written, key, shape in forms:
        if shape == "given" or key in referent.ties:
            continue
        if shape == "variant":
            referent.ties[key] = written, "formed"
        elif shape == "surname" and has_han(name) and _is_a_relative(reading, referent):
            referent.ties[key] = written, "apart"
        elif shape != "surname" and is_ordinary(written) and not _trades_as(written, referent):
            continue
        elif key not in referents and written in rest and _stands_alone(written, name, rest):
            referent.ties[key] = written, _tie_of(referent, written, shape)
        elif shape == "surname" or (shape == "opening" and _is_brand(written, name)):
            referent.ties[key] = written, "possible"
    spelled.update(
        written
        for key, (written, tie) in referent.ties.items()
        if tie != "apart" and key not in referents and (tie != "possible" or written in spelled)
    )
    if rest:
        spelled.add(name)
        for written in spelled:
            is_there = len(written) > 1 and written in rest
            if is_there and not any(each in written for each in spelled - {written}):
                referent.later += _places(written, rest)
        referent.later.sort()


def _trades_as(word: str, referent: Referent) -> bool:
    """An ordinary word may yet be a company's first: Delta is, but not the "Supreme" Court."""
    return referent.incorporated and referent.name.startswith(word)


def _is_brand(written: str, name: str) -> bool:
    return written.isascii() and name.count(" ") == 1 and not is_word(written)


def _stands_alone(written: str, name: str, text: str) -> bool:
    """Whether the text has it other than inside this name or another."""
    if has_han(written):
        return text.count(written) > text.count(name)
    return any(
        not _CAPITALIZED_AFTER.match(text, start + len(written))
        and not text[start - 1 : start].isalpha()
        and not _CAPITALIZED_BEFORE.search(text, max(start - 20, 0), start)
        for start in _places(written, text)
    )


def _places(written: str, text: str) -> Iterator[int]:
    start = text.find(written)
    while start >= 0:
        end = start + len(written)
        if not text[end : end + 1].islower() or not written.isascii():
            yield start
        start = text.find(written, end)
