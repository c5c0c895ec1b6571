"""Find the quantities in English or Chinese text."""

import re
from dataclasses import replace
from typing import cast

from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.quantities.numerals import CHINESE, DIGITS, ENGLISH, read_numeral
from newsloom.text.quantities.phrases import phrase_quantities
from newsloom.text.quantities.quantity import Bound, Quantity
from newsloom.text.quantities.units import CURRENCY_SIGNS, UNIT, read_unit
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, stem

_HEDGE_BEFORE = lazy_regex(
    rf"(?<![a-z])(?:{any_of('numbers.not_hedges')}[合为有]?|({any_of('numbers.hedges')})) ?\Z"
)
_HEDGE_AFTER = lazy_regex(
    r"(?P<about>左右|上下| or so\b)|(?P<at_least>以上| or more\b|-plus\b)|(?P<at_most>以[下内])"
    r"|(?P<over>[多余](?![年数次个家名地])|出头)"
)
_UPWARDS_OF = lazy_regex("[上过破][半百千万亿]")
_SIGN = any_of("numbers.currency_signs")
_MEASURE_WORDS = any_of("numbers.measure_words")
_NUMERAL = lazy_regex(
    rf"(?<![a-z0-9])(?:(?P<sign>{_SIGN}) ?)?(?:(?P<digits>{DIGITS})|(?P<english>{ENGLISH}))"
    rf"|(?P<chinese>{CHINESE})"
)
_UNIT_AFTER = lazy_regex(
    rf"(?P<more>[多余几]|个多(?=月|小时))?(?P<half> and a half|个半)?"
    rf"(?:(?: - |[ -])?(?P<unit>{UNIT})"
    rf"|(?P<times> times(?= (?:as|more|the|that|its|their|what|last|[a-z]+er)\b))"
    rf"|(?P<month>(?<=[多半])月)| ?(?P<measure>{_MEASURE_WORDS}))?(?P<and_half>(?<=[年天时])半)?"
)
_LETTER_AFTER = lazy_regex(r"([mkb])\b")
_LETTER_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
_PER_AFTER = lazy_regex(rf"(?: per | an? | ?/ ?|[一每])({UNIT})")
_PER_BEFORE = lazy_regex(rf"每({UNIT})[^,。;0-9]{{0,5}}\Z")
_RANGE = lazy_regex(r" ?(?:-|–|~|to|and|or|至|到) ?")
_AGE_BEFORE = lazy_regex(r"\b(?:aged?|age of) \Z")
_AGE_SET_OFF = lazy_regex(r"[a-z ], [0-9]{1,3} ?,(?! ?[0-9])")
_MINUS_BEFORE = lazy_regex(r"(?:minus |零下|(?<![^ (])[-−](?=\Z))\Z")
_WEIGHING = lazy_regex(r"weigh|heav(?:y|ier)|pounds of|kilo")
_CASUALTY_AFTER = lazy_regex("[死伤亡]")
_REACH = 18


def find_quantities(text: str) -> list[Quantity]:
    """Quantities in order, none overlapping. The numbers in dates are among them."""
    folded = fold(text)
    found = [_with_rate(quantity, folded) for quantity in phrase_quantities(folded)]
    found += filter(None, map(_read, _NUMERAL.finditer(folded)))
    quantities: list[Quantity] = []
    for quantity in sorted(found, key=lambda quantity: (quantity.start, -quantity.end)):
        free = quantities[-1].end if quantities else 0
        if quantity.start >= free:
            if quantities and _RANGE.fullmatch(folded, free, quantity.start):
                quantities[-1] = _start_of_range(quantities[-1], quantity)
            quantities.append(_hedged(quantity, folded, free))
    return quantities


def _read(match: re.Match[str]) -> Quantity | None:
    text, start, end = match.string, match.start(), match.end()
    numeral = match["digits"] or match["english"] or match["chinese"]
    after = _UNIT_AFTER.match(text, end)
    assert after is not None
    if _is_wording(numeral, after) or not (number := read_numeral(numeral)):
        return None
    value, step = number
    kind, unit = _unit(after)
    if letter := _LETTER_AFTER.match(text, end):
        if letter[1] == "m" and not match["sign"] and value >= 20:
            kind, unit = "length", "meter"
        else:
            value, step = (part * _LETTER_SCALES[letter[1]] for part in number)
    end = letter.end() if letter else after.end()
    if match["sign"]:
        kind, unit = "money", CURRENCY_SIGNS[match["sign"]]
        end = end if letter or _unit(after)[0] == "money" else match.end()
    elif kind == "count" and _is_age(match, value):
        kind, unit = "age", "year"
    if after["half"] or after["and_half"]:
        value, step = value + 0.5, 0.1
    if kind == "temperature" and _MINUS_BEFORE.search(text, max(0, start - _REACH), start):
        value = -value
    more = after["more"] or re.search("[多余]", numeral)
    quantity = Quantity(start, end, value, kind, unit, "over" if more else "exact", step)
    return _with_rate(quantity, text)


def _with_rate(quantity: Quantity, folded: str) -> Quantity:
    start, end = quantity.start, quantity.end
    per = _PER_AFTER.match(folded, end) or _PER_BEFORE.search(folded, max(0, start - _REACH), start)
    is_rate = per and quantity.kind not in ("ordinal", "clock")
    return replace(quantity, per=read_unit(per[1])[1]) if per and is_rate else quantity


def _is_wording(numeral: str, after: re.Match[str]) -> bool:
    """Whether this is the "one" of "no one", the 一 of 一家医院, or the 三 of 三亚."""
    if numeral[0].isdigit():
        return False
    casualty = _CASUALTY_AFTER.match(after.string, after.end())
    if numeral in ("一", "one"):
        person = after["measure"] == "人" or re.match(
            " (?:person|dead)", after.string[after.end() :]
        )
        return not (after["unit"] or casualty or person) or after["unit"] in ("度", "日", "元")
    if numeral.isascii() or casualty:
        return False
    if numeral == "十" and after["measure"] == "分":
        return True
    return not after.group() and (len(numeral) == 1 or numeral in ("千万", "万一", "万万"))


def _unit(after: re.Match[str]) -> tuple[str, str]:
    if after["times"]:
        return "multiple", "times"
    if after["month"]:
        return "duration", "month"
    if not after["unit"]:
        return "count", after["measure"] or ""
    nearby = after.string[max(0, after.start() - 80) : after.end() + 40]
    if after["unit"].startswith("pound") and _WEIGHING.search(nearby):
        return "mass", "pound"
    return read_unit(after["unit"])


def _start_of_range(first: Quantity, second: Quantity) -> Quantity:
    """The 3 of "3 to 5 million euros" shares the unit and scale of the 5."""
    if first.kind != "count" or first.unit or second.kind in ("ordinal", "clock"):
        return first
    scaled = second.step >= 1e3 and first.step <= 1 and first.value * second.step <= second.value
    scale = second.step if scaled else 1
    return replace(first, value=first.value * scale, kind=second.kind, unit=second.unit)


def _hedged(quantity: Quantity, folded: str, free: int) -> Quantity:
    if quantity.kind == "ordinal" or quantity.bound == "several":
        return quantity
    before = _HEDGE_BEFORE.search(folded, max(free, quantity.start - _REACH), quantity.start)
    if before and before[1] and not _is_particle(before, quantity):
        # "Over five days" and 近五年 name a period and put no bound on it.
        period = quantity.kind == "duration" and before.group().strip() in ("over", "within")
        bound = "about" if period else word_labels("numbers.hedges")[before[1]]
        return replace(quantity, start=before.start(), bound=cast(Bound, bound))
    if quantity.start > free and _UPWARDS_OF.match(folded, quantity.start - 1):
        return replace(quantity, start=quantity.start - 1, bound="at_least")
    if after := _HEDGE_AFTER.match(folded, quantity.end):
        return replace(quantity, end=after.end(), bound=cast(Bound, after.lastgroup))
    return quantity


def _is_particle(hedge: re.Match[str], quantity: Quantity) -> bool:
    """Whether this is the "over" of "hand over $5" or "a row over $5"."""
    if hedge[0] != "over " or quantity.kind not in ("money", "count"):
        return False
    before = hedge.string[max(0, hedge.start() - _REACH) : hedge.start()].split()
    return bool(before) and stem(before[-1]) in word_set("before_over")


def _is_age(match: re.Match[str], value: float) -> bool:
    text, start = match.string, match.start()
    set_off = value < 110 and _AGE_SET_OFF.match(text, max(0, start - 3))
    return bool(set_off or _AGE_BEFORE.search(text, max(0, start - _REACH), start))
