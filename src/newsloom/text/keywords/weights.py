"""How well a word serves as a keyword."""

from functools import lru_cache

from newsloom.text.language import has_han
from newsloom.text.lexicon import word_list, word_set
from newsloom.text.names.lexicon import lexicon
from newsloom.text.regexes import lazy_regex
from newsloom.text.stopwords import STOPWORDS

_VAGUE = word_set("vague") | word_set("calendar", "en")
_NOT_A_NOUN = word_list("endings.not_a_noun")
_WORD = lazy_regex(r"[^\W\d_][\w-]{2,30}")
_UNSEEN_WEIGHT = 16
# How well each of jieba's parts of speech serves. It takes many new words for names.
_CHINESE_PARTS = {"n": 1, "nz": 1, "vn": 1, "j": 0.9, "l": 0.6, "v": 0.6, "x": 0.5, "eng": 0.6}
_CHINESE_PARTS |= {"an": 0.6, "i": 0.3, "nr": 0.6, "nrt": 0.6, "ns": 0.6, "nt": 0.8}


def is_keyword(word: str) -> bool:
    """Whether a lower-case English word is a noun that says something."""
    return english_weight(word) > 0


@lru_cache(maxsize=100_000)
def english_weight(word: str) -> int:
    """0 for a lower-case word that is no keyword."""
    if word in STOPWORDS or word in _VAGUE or not _WORD.fullmatch(word):
        return 0
    weight = lexicon("en").weights.get(word)
    if weight is None:
        return 0 if word.endswith(_NOT_A_NOUN) or "-" in word or len(word) < 5 else _UNSEEN_WEIGHT
    return weight


def foreign_weight(word: str) -> int:
    """With no statistics for a language, longer words are taken to say more."""
    return min(len(word), 10) if len(word) > 5 and _WORD.fullmatch(word) else 0


def phrase_weights() -> dict[str, int]:
    """The English set phrases, each of two words with a space between."""
    return {
        phrase: weight
        for phrase, weight in lexicon("en").weights.items()
        if " " in phrase and _VAGUE.isdisjoint(phrase.split())
    }


@lru_cache(maxsize=100_000)
def chinese_weight(pair: tuple[str, str]) -> float:
    """0 for a folded word that, with this tag, is no keyword."""
    word, tag = pair
    if len(word) < 2 or word in STOPWORDS or word in _VAGUE or not word.isalpha():
        return 0
    if not has_han(word) and len(word) < 3:
        return 0
    weight = lexicon("zh").weights.get(word)
    if weight is None:  # Unless it is a noun, it is probably a slip of the segmenter.
        return _UNSEEN_WEIGHT * (0.7 if tag in ("n", "nz", "vn", "eng") else 0.15)
    return _CHINESE_PARTS.get(tag, 0) * weight
