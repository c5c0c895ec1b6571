"""The figures that a sentence gives, each with what it measures."""

import re
from functools import cache, lru_cache

from newsloom.text.language import has_han
from newsloom.text.tokens import fold

_TOLL_WORDS = re.compile("kill|dead|died|death|injur|wound|hurt|missing|[死亡难伤踪联]|丧生")
_KINDS = {
    "dead": ("killed|dead|died|deaths|fatalities", "死亡|遇难|丧生|身亡|罹难"),
    "injured": ("injured|wounded|hurt|injuries", "受伤"),
    "missing": ("missing|unaccounted", "失踪|失联|下落不明"),
}
_VERBS = {
    "dead": "kill(?:ed|ing|s)|deaths of",
    "injured": "injur(?:ed|ing|es)|wound(?:ed|ing|s)",
    "missing": "search(?:ing)? for",
}
_HEDGE = r"(?:(?:at least|more than|over|nearly|about|some|around|up to|another|as many as) )?"
_NOT_PEOPLE = r"(?![\d:]|[.,]\d|[ -](?:years?|months?|days?|hours?|minutes?|times|[ap]\.m|percent))"
_FILLER = r"(?:(?!and |was killed|when |after |in |on |at |to |that |who )[a-z]+ ){0,4}?"
_NUMERAL = re.compile(
    r"(?<![\d.:,])(?!(?:19|20)\d\d)\d+(?:[.,]\d+)?(?![\d:年月日号时点分]|[ -]year| [ap]\.m)"
    r"|\b(?:two|three|four|five|six|seven|eight|nine|ten)\b(?!-)"
)
_COUNTED_THING = re.compile(r"\s?([a-z]{3,}|[一-鿿]{0,2})")


@lru_cache(maxsize=4096)
def tolls(text: str) -> dict[str, float]:
    """How many the sentence says are dead, injured or missing."""
    folded = fold(text)
    if not _TOLL_WORDS.search(folded):
        return {}
    from newsloom.text.quantities.numerals import read_numeral

    found = {}
    for kind, pattern in _toll_patterns(has_han(folded)).items():
        for match in pattern.finditer(folded):
            numeral = match[match.lastindex or 0]
            if not re.fullmatch(r"(?:19|20)\d\d", numeral) and (number := read_numeral(numeral)):
                found[kind] = number[0]
                break
    return found


@lru_cache(maxsize=4096)
def figures(text: str) -> tuple[tuple[str, float], ...]:
    """Each figure's unit or counted thing, and its value."""
    from newsloom.text.quantities import find_quantities

    folded, found = fold(text), []
    for quantity in find_quantities(text):
        thing = _COUNTED_THING.match(folded, quantity.end)
        counted = thing[1] if thing and quantity.kind == "count" else ""
        found.append((f"{quantity.kind} {quantity.unit} {counted}".strip(), quantity.value))
    return tuple(found)


def numerals(text: str) -> set[str]:
    """The numbers as they are written, without those of dates and times. Quick, and rough."""
    return set(_NUMERAL.findall(text.lower()))


@cache
def _toll_patterns(chinese: bool) -> dict[str, re.Pattern[str]]:
    from newsloom.text.quantities.numerals import SMALL

    patterns = {}
    for kind, (english_words, chinese_words) in _KINDS.items():
        if chinese:
            number = r"((?<![\d.])\d+(?:[.,]\d+)?万?|[一二两三四五六七八九十百千]{1,6})[多余]?"
            short = {"dead": f"|{number}死", "injured": f"|{number}伤"}.get(kind, "")
            patterns[kind] = (
                rf"{number}(?:人|名[^\d,。、;]{{0,5}}?)(?:已|仍|不幸|确认|当场|不同程度)*(?:{chinese_words})"
                rf"|(?:{chinese_words})(?:者?总?人数[^\d,。]{{0,8}}?|者?[已共达增升至为有]{{0,4}}){number}[人名]"
                rf"|(?:{chinese_words})者?人数[^\d,。]{{0,6}}[至到达为]{number}{short}"
            )
            continue
        small = "|".join(sorted(SMALL, key=len, reverse=True))
        number = rf"(?<![\w.,$-])(\d+(?:,\d{{3}})*|(?:{small})(?:-(?:{small}))?)\b{_NOT_PEOPLE}"
        total = "death toll|number of (?:dead|deaths)" if kind == "dead" else f"number of {kind}"
        patterns[kind] = (
            rf"(?:{total})\b[^.;]{{0,90}}?\b(?:to|at|reached|reaches|hits?|is|was|passed|now) "
            rf"{_HEDGE}{number}|(?:{_VERBS[kind]}) {_HEDGE}{number}"
            rf"|{number} {_FILLER}(?:{english_words})\b"
        )
    return {kind: re.compile(pattern) for kind, pattern in patterns.items()}
