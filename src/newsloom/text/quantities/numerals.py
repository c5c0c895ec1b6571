"""Numbers in digits, English words and Chinese characters, read from folded text."""

import re
from functools import lru_cache

from newsloom.text.lexicon import word_labels, word_list
from newsloom.text.regexes import lazy_regex

SMALL = {word: number for number, word in enumerate(word_list("numbers.ones"))} | {
    word: 10 * number for number, word in enumerate(word_list("numbers.tens"), 2)
}
SCALES = {word: float(value) for word, value in word_labels("numbers.scales").items()}
_CHINESE_SCALES = {"万亿": 1e12, "亿": 1e8, "万": 1e4, "千": 1e3, "百": 1e2}

_SMALL = "|".join(sorted(SMALL, key=len, reverse=True))
_SCALE = "|".join(SCALES)
_DIGITS = r"(?:[0-9]{1,3}(?:(?:,[0-9]|, 0)[0-9]{2}(?![0-9])){1,6}|[0-9]{1,18})(?:\.[0-9]{1,12})?"
_HAN_DIGIT = "[零〇一二两三四五六七八九]"
_HAN = "[零〇一二两三四五六七八九十百千万亿]"
_FRACTIONS = {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75, "½": 0.5, "¼": 0.25, "¾": 0.75}
_FRACTION = lazy_regex(r"[ -](?:1/2|[13]/4)(?![0-9/])| ?[½¼¾]")
DIGITS = (
    rf"{_DIGITS}(?:{_FRACTION.pattern})?(?:(?:[ -]?(?:{_SCALE})\b){{1,2}}"
    rf"|(?: ?[多余]?(?:[百千]?[万亿]亿?|[千百](?![克米瓦卡分帕]))(?:{_DIGITS}(?=[万千]))?){{1,3}})?"
)
ENGLISH = (
    rf"(?:(?:{_SMALL})(?:[ -](?:{'|'.join(list(SMALL)[1:10])})\b)?"
    rf"(?: and a half(?= (?:{_SCALE})))?|(?:half )?an?(?= (?:{_SCALE})\b))\b"
    rf"(?:[ -](?:{_SCALE})\b(?:(?: and)? (?:{_SMALL})\b(?:[ -](?:{_SMALL})\b)?)?){{0,4}}"
)
CHINESE = (
    rf"(?![万亿][^余多人元名])(?:(?!(?<={_HAN_DIGIT}|十)千[克米瓦卡]){_HAN}){{1,16}}"
    rf"(?:点{_HAN_DIGIT}{{1,4}}(?![十点刻])[万亿]{{0,2}})?(?:[多余][万亿])?"
)
_LEADING_DIGITS = lazy_regex(_DIGITS)


@lru_cache(maxsize=20_000)
def read_numeral(numeral: str) -> tuple[float, float] | None:
    """The value, and the size of one step in its last written digit."""
    numeral = re.sub("[多余]", "", numeral)
    if fraction := _FRACTION.search(numeral):
        whole, rest = numeral[: fraction.start()], numeral[fraction.end() :]
        parts = read_numeral(whole + rest), read_numeral(f"1{rest}")
        share = _FRACTIONS[fraction[0].strip(" -")]
        return parts[0] and parts[1] and (parts[0][0] + share * parts[1][0], parts[1][0] / 10)
    if not numeral.isascii():
        return _read_chinese(numeral.replace(" ", ""))
    if digits := _LEADING_DIGITS.match(numeral):
        plain = re.sub("[, ]", "", digits.group())
        scale = 1.0
        for word in re.findall("[a-z]+", numeral):
            scale *= SCALES[word]
        return float(plain) * scale, scale / 10 ** len(plain.partition(".")[2])
    return _read_english(numeral)


def _read_english(numeral: str) -> tuple[float, float]:
    total, group, step = 0.0, 0.0, 1.0
    for word in re.findall("[a-z]+", numeral):
        if word in SCALES:
            step = SCALES[word]
            group = (group or 1) * step
            if step >= 1000:
                total, group = total + group, 0
        elif word in SMALL or word == "half":
            group, step = group + SMALL.get(word, 0.5), 1
    return total + group, step


def _read_chinese(numeral: str) -> tuple[float, float] | None:
    if not _LEADING_DIGITS.match(numeral) and not re.search("点.*[万亿]|万亿", numeral):
        return _read_characters(numeral)
    for mark, scale in _CHINESE_SCALES.items():
        left, found, right = numeral.partition(mark)
        if found:
            high, low = read_numeral(left or "1"), read_numeral(right) if right else None
            return high and (
                high[0] * scale + (low[0] if low else 0),
                low[1] if low else high[1] * scale,
            )
    return None


def _read_characters(numeral: str) -> tuple[float, float] | None:
    import cn2an

    if re.fullmatch("[一二两三四五六七八九]{2}.?", numeral):  # 三四 is "three or four".
        return None
    try:
        value = float(cn2an.cn2an("一" * (numeral[0] in "百千万亿") + numeral, "smart"))
    except (ValueError, KeyError, IndexError):
        return None
    return value, _CHINESE_SCALES.get(numeral[-1], 0.1 if "点" in numeral else 1.0)
