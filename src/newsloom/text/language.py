"""Tell a text's language from its script and, for Latin script, its commonest words."""

from newsloom.text.lexicon import word_table
from newsloom.text.regexes import lazy_regex

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""The ranges of Chinese characters, for use inside a regular expression's brackets."""

WORD_CHARACTER = lazy_regex(r"[^\W_]")

_SAMPLE_CHARS = 400
_HAN = lazy_regex(f"[{HAN}]")
# Matching a run is three times faster than searching for a character.
_UP_TO_HAN = lazy_regex(f"[\0-\u33ff]*+[^{HAN}]*+[{HAN}]")
_LATIN_AND_MARKS = lazy_regex("[\0-\u036f\u2000-\u303f]*+")
_SCRIPTS = {
    "zh": _HAN,
    "ja": lazy_regex("[\u3040-\u30fa]"),
    "ko": lazy_regex("[\uac00-\ud7af]"),
    "ru": lazy_regex("[\u0400-\u04ff]"),
    "ar": lazy_regex("[\u0600-\u06ff]"),
    "hi": lazy_regex("[\u0900-\u097f]"),
    "th": lazy_regex("[\u0e00-\u0e7f]"),
    "el": lazy_regex("[\u0370-\u03ff]"),
    "he": lazy_regex("[\u0590-\u05ff]"),
}
_OTHER_SCRIPT = lazy_regex(
    "[{}]".format("".join(each.pattern[1:-1] for each in _SCRIPTS.values() if each is not _HAN))
)
_LATIN_WORD = lazy_regex("[a-z\u00df-\u024f]+")
_COMMONEST_WORDS = {lang: frozenset(words) for lang, words in word_table("languages").items()}
_ALL_COMMONEST = frozenset[str]().union(*_COMMONEST_WORDS.values())
_ASCII_LETTERS = bytes(code if chr(code).islower() else ord(" ") for code in range(256))


def has_han(text: str) -> bool:
    """Whether the text holds any Chinese character."""
    return not text.isascii() and _UP_TO_HAN.match(text) is not None


def detect_language(text: str) -> str:
    """An ISO 639-1 code. A script stands for its largest language; Latin defaults to English."""
    sample = text.lstrip()[:_SAMPLE_CHARS].lower()
    if sample.isascii():
        return _by_commonest_words(sample.encode().translate(_ASCII_LETTERS).decode().split())
    words = _LATIN_WORD.findall(sample)
    if not _LATIN_AND_MARKS.fullmatch(sample):
        letters = dict.fromkeys(_SCRIPTS, 0)
        for lang in _SCRIPTS if _OTHER_SCRIPT.search(sample) else ("zh",):
            letters[lang] = len(_SCRIPTS[lang].findall(sample))
        if letters["ja"] * 5 > letters["zh"] and letters["ja"] > len(words):
            return "ja"
        lang = max(letters, key=letters.__getitem__)
        if letters[lang] > len(words):
            return lang
    return _by_commonest_words(words)


def _by_commonest_words(words: list[str]) -> str:
    telling = _ALL_COMMONEST.intersection(words)
    if telling <= _COMMONEST_WORDS["en"]:
        return "en"
    votes = {lang: len(common & telling) for lang, common in _COMMONEST_WORDS.items()}
    votes["en"] += 1  # One foreign word, as in "Los Angeles", must not decide a headline.
    return max(votes, key=votes.__getitem__)
