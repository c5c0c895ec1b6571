"""Quantities that are not a numeral and a unit: fractions, multiples, ranks and times of day."""

import re
from collections.abc import Callable, Iterator

from newsloom.text.lexicon import word_list, word_numbers
from newsloom.text.quantities.numerals import CHINESE, DIGITS, SCALES, SMALL, read_numeral
from newsloom.text.quantities.quantity import Quantity
from newsloom.text.quantities.units import read_unit
from newsloom.text.regexes import lazy_regex

_ORDINALS = {word: number for number, word in enumerate(word_list("numbers.ordinals"), 1)}
_PARTS = word_numbers("numbers.parts")
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "quadr": 4, "翻两番": 4}
_SEVERAL = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8, "tens of ": 10}
_FEW = "|".join(list(SMALL)[1:11])
_NUMBER = f"(?:{DIGITS}|{CHINESE})"
_ONE_DIGIT = "[1-9一二两三四五六七八九]"
_NOT_A_SHARE = r"(?! - |[ -](?:an?|time|years?|hours?|final|century|marathon)\b|-)"


def _value(numeral: str) -> float:
    return (read_numeral(numeral) or (1.0,))[0]


def _share(match: re.Match[str], part: float, whole: float) -> Quantity:
    """A fraction is a round figure: a third may be 32%."""
    return Quantity(*match.span(), 100 * part / (whole or 1), "share", "percent", step=3)


def _chinese_fraction(match: re.Match[str]) -> Quantity:
    if match[1] != "百":
        return _share(match, _value(match[2]), _value(match[1]))
    value, step = read_numeral(match[2]) or (0, 1)
    return Quantity(*match.span(), value, "share", "percent", step=step)


def _tenths(match: re.Match[str]) -> Quantity:
    extra = 0.5 if match[2] == "半" else _value(match[2]) / 10 if match[2] else 0
    return _share(match, _value(match[1]) + extra, 10)


def _several(match: re.Match[str]) -> Quantity:
    value = 1.0
    for word in re.findall("tens of |[a-z]+(?=s)|[十百千万亿]", match.group()):
        value *= _SEVERAL.get(word) or SCALES[word]
    return Quantity(*match.span(), value, bound="several")


def _yuan_and_change(match: re.Match[str]) -> Quantity:
    """三元五角, 3块5 and 五毛钱: a jiao is a tenth of a yuan, and a fen a hundredth."""
    parts = zip(match.groups(), (1, 0.1, 0.01)[-len(match.groups()) :], strict=True)
    given = [(_value(part), step) for part, step in parts if part]
    value = round(sum(count * step for count, step in given), 2)
    return Quantity(*match.span(), value, "money", "CNY", step=given[-1][1])


def _clock(match: re.Match[str], hour: float, minute: float, *, late: bool) -> Quantity:
    return Quantity(*match.span(), 60 * (hour % 12 + 12 if late else hour) + minute, "clock")


def _english_clock(match: re.Match[str]) -> Quantity:
    hour = int(match[1]) % 12 if match[3] else int(match[1])
    return _clock(match, hour, int(match[2] or 0), late=match[3] == "p")


def _chinese_clock(match: re.Match[str]) -> Quantity:
    minute = 30 if match[3] == "半" else _value(match[3].rstrip("分")) if match[3] else 0
    return _clock(match, _value(match[2]), minute, late=match[1] in ("下午", "晚上", "傍晚", "晚"))


_Readers = dict[str, Callable[[re.Match[str]], Quantity]]
_ENGLISH: _Readers = {
    rf"(an?|{_FEW})[ -]({'|'.join(_PARTS)})(?:s\b(?<!quarters)|s?(?= of\b| ?[,.]| (?:more|less|"
    r"higher|lower|to|from|in|since)\b))": lambda m: _share(m, SMALL.get(m[1], 1), _PARTS[m[2]]),
    rf"({_FEW}|[1-9]) (?:in|out of)(?: every)? ({_FEW}|[2-9]|10)\b(?![,.]?[0-9]| (?:years|days))": (
        lambda m: _share(m, _value(m[1]), _value(m[2]))
    ),
    rf"(?<!first )(?<!second )(?<!and a )(?<!the )(?<!-)hal(?:f|ved?|ving)\b{_NOT_A_SHARE}": (
        lambda m: _share(m, 1, 2)
    ),
    r"(?:an?|one) (hour|day|week|month|year) and a half\b": lambda m: Quantity(
        *m.span(), 1.5, "duration", m[1], step=0.1
    ),
    r"an? (decade|century|fortnight)\b": lambda m: Quantity(*m.span(), 1, *read_unit(m[1])),
    r"half an? (hour|day|year)\b|half-(hour)": lambda m: Quantity(
        *m.span(), 0.5, "duration", m[1] or m[2], step=0.1
    ),
    r"(?:(doubl|tripl|trebl|quadr)(?:upl)?(?:ed|ing|e(?= (?:the|its|that|their|last|to|in)\b))"
    r"|(twice)(?= (?:as|the|its|that|their|last)\b))\b": lambda m: Quantity(
        *m.span(), _MULTIPLES[m[1] or m[2]], "multiple", "times", step=0.2
    ),
    r"twice\b": lambda m: Quantity(*m.span(), 2),
    r"(?:(?:tens|hundreds) of )?(?:dozen|hundred|thousand|million|billion)s\b": _several,
    rf"({'|'.join(_ORDINALS)})\b": lambda m: Quantity(*m.span(), _ORDINALS[m[1]], "ordinal"),
    r"([0-9]{1,4})(?:st|nd|rd|th)\b": lambda m: Quantity(*m.span(), int(m[1]), "ordinal"),
    r"q([1-4])\b": lambda m: Quantity(*m.span(), int(m[1]), "ordinal"),
    r"([012]?[0-9])(?=:[0-5][0-9]|(?:\.[0-5][0-9])? ?[ap]\.?m\b)(?:[:.]([0-5][0-9]))?"
    r"(?: ?([ap])(?:m\b|\.m\b\.?))?": _english_clock,
}
_CHINESE: _Readers = {
    rf"(百|[一二三四五六七八九十]{{1,3}}|千|万)分之({_NUMBER})": _chinese_fraction,
    r"(?<![第统唯之0-9.])([一二两三四五六七八九1-9])成([一二三四五六七八九半](?![个名位家]))?"
    r"(?![为立功员果本绩就长交熟不])": _tenths,
    r"一半|半数|(?<=[过减近])半(?![年天个月小场])": lambda m: _share(m, 1, 2),
    r"(?<![上下前后])半(?:个?(小时)|个(月)|(年))": lambda m: Quantity(
        *m.span(), 0.5, "duration", "hour" if m[1] else "month" if m[2] else "year", step=0.1
    ),
    r"翻了?(?:一?[番倍]|两番)": lambda m: Quantity(
        *m.span(), 4 if "两" in m.group() else 2, "multiple", "times", step=0.2
    ),
    rf"(?<![0-9.])([0-9]{{1,4}}|[一二两三四五六七八九十百]{{1,5}})[元块]({_ONE_DIGIT})"
    rf"(?:[角毛](?:({_ONE_DIGIT})(?:分|(?=[,。;钱]|$)))?"
    r"|(?=[,。;钱]|$|一[斤个度吨]))钱?": _yuan_and_change,
    rf"(?<![0-9.])({_ONE_DIGIT})[角毛](?:({_ONE_DIGIT})分钱?|钱)": _yuan_and_change,
    r"(?<![人总次岁指参少多无])数次": lambda m: Quantity(*m.span(), 1, unit="次", bound="several"),
    r"(?<![人总次岁指参少多])[数几][十百千万亿]{1,2}": _several,
    rf"第({_NUMBER})|([一二三四])(?=季度)": lambda m: Quantity(
        *m.span(), _value(m[1] or m[2]), "ordinal"
    ),
    r"(凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|晚|(?=[0-9]))(?<![0-9.])([012]?[0-9]|十?[一二两三四五六七八九十])"
    r"[时点](?!段)(半|[0-5]?[0-9]分)?": _chinese_clock,
}
_ENGLISH_ANY = lazy_regex(r"(?<![a-z0-9.,])(?:{})".format("|".join(_ENGLISH)))
_CHINESE_ANY = lazy_regex("|".join(_CHINESE))
_COMPILED = [(lazy_regex(pattern), read) for pattern, read in (_ENGLISH | _CHINESE).items()]


def phrase_quantities(folded: str) -> Iterator[Quantity]:
    for scanner in (_ENGLISH_ANY,) if folded.isascii() else (_ENGLISH_ANY, _CHINESE_ANY):
        for found in scanner.finditer(folded):
            yield next(
                read(match)
                for pattern, read in _COMPILED
                if (match := pattern.match(folded, found.start()))
            )
