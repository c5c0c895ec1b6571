"""Keywords: the nouns and set phrases that a text dwells on, as the text spells them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from newsloom.models import EntityType
from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import word_set
from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS

_VAGUE = word_set("vague") | word_set("calendar", "en")
_BREAKS = str.maketrans(dict.fromkeys(".,;:!?\"“”‘’'()[]{}/|—–…*\n", " "))
_NOT_A_NOUN = ("ed", "ly", "ing", "ous", "ive", "ful", "est", "ize", "ble", "-old", "ic", "al")
_WORD = re.compile(r"[^\W\d_][\w-]{2,30}")
_QUOTED_TERM = re.compile(rf'["《]([{HAN}]{{2,7}})["》]')
_QUOTED_WEIGHT = 24
_UNSEEN_WEIGHT = 16
_TITLE_BONUS = 1
_PHRASE_BONUS = 4
# How well each of jieba's parts of speech serves. It takes many new words for names.
_CHINESE_PARTS = {"n": 1, "nz": 1, "vn": 1, "j": 0.9, "l": 0.6, "v": 0.6, "x": 0.5, "eng": 0.6}
_CHINESE_PARTS |= {"an": 0.6, "i": 0.3, "nr": 0.6, "nrt": 0.6, "ns": 0.6, "nt": 0.8}


def spaced_keywords(opening: str, rest: str, named: str, lang: str, limit: int) -> tuple[str, ...]:
    """Keywords from an opening whose first line is its title, less the words of `named`."""
    lowered = opening.lower()
    title = " ".join(["", *_split(lowered.partition("\n")[0]), ""])
    words, names = _split(lowered), set(_split(named.lower()))
    weigh = _weight if lang == "en" else _foreign_weight
    counts = Counter(words)
    weights = {word: weight for word in counts if word not in names and (weight := weigh(word))}
    for pair in filter(_phrases().__contains__, pairwise(words)):
        if (phrase := " ".join(pair)) in lowered and not names.issuperset(pair):
            counts[phrase] += 1
            weights[phrase] = max(_phrases()[pair], *map(weigh, pair)) + _PHRASE_BONUS
    scores: dict[str, float] = {
        word: weight * (counts[word] + (f" {word} " in title) * _TITLE_BONUS)
        for word, weight in weights.items()
    }
    for word in sorted(scores, key=scores.__getitem__)[-2 * limit :]:
        scores[word] += weights[word] * _later_mentions(f" {word}", rest)
    chosen: list[str] = []
    covered: set[str] = set()
    for keyword in _best_first(scores):
        parts_of_it = [word.removesuffix("s") for word in keyword.split()]
        if covered.isdisjoint(parts_of_it):
            covered.update(parts_of_it)
            chosen.append(_display(keyword, opening, lowered))
            if len(chosen) == limit:
                break
    return tuple(chosen)


def chinese_keywords(
    text: str,
    folded: str,
    rest: str,
    tagged: Iterable[tuple[str, str]],
    names: dict[str, EntityType],
    limit: int,
) -> tuple[str, ...]:
    """Keywords among the tagged words of a folded text whose first line is its title."""
    title = folded.partition("\n")[0]
    named = " ".join(names)
    scores: dict[str, float] = {}
    weights: dict[str, float] = {}
    for pair in filter(_chinese_weight, tagged):
        word, tag = pair
        # A common noun such as 央行 is a keyword even where it names an organization.
        if word not in named or (names.get(word) == "organization" and tag in ("n", "j")):
            weight = weights[word] = _chinese_weight(pair)
            scores[word] = scores.get(word, weight * _TITLE_BONUS * (word in title)) + weight
    for term in _QUOTED_TERM.findall(folded):
        if term not in named and (term in title or folded.count(term) > 1):
            weights[term] = _QUOTED_WEIGHT
            scores = {word: score for word, score in scores.items() if word not in term}
            scores[term] = _QUOTED_WEIGHT * (folded.count(term) + _TITLE_BONUS)
    spellings = {}
    for word in sorted(scores, key=scores.__getitem__)[-2 * limit :]:
        start = folded.find(word)
        spellings[word] = text[start : start + len(word)]
        scores[word] += weights[word] * _later_mentions(spellings[word], rest)
    chosen: list[str] = []
    for word in _best_first(scores):
        if word in spellings and not any(word in other or other in word for other in chosen):
            chosen.append(word)
            if len(chosen) == limit:
                break
    return tuple(spellings[word] for word in chosen)


def is_keyword(word: str) -> bool:
    """Whether a lower-case English word is a noun that says something."""
    return _weight(word) > 0


def _later_mentions(word: str, rest: str) -> float:
    return float(0.7 * rest.count(word) ** 0.7)


def _split(lowered: str) -> list[str]:
    # ASCII is translated many times faster than text that holds one curly quote.
    for mark in "“”‘’—–…":
        lowered = lowered.replace(mark, " ")
    return lowered.translate(_BREAKS).split()


def _best_first(scores: dict[str, float]) -> list[str]:
    """Those far weaker than the best are left out: a short list beats a padded one."""
    floor = max(scores.values(), default=0) / 6
    strong = [word for word, score in scores.items() if score >= floor]
    return sorted(strong, key=scores.__getitem__, reverse=True)


@lru_cache(maxsize=100_000)
def _weight(word: str) -> int:
    if word in STOPWORDS or word in _VAGUE or not _WORD.fullmatch(word):
        return 0
    weight = lexicon("en").weights.get(word)
    if weight is None:
        return 0 if word.endswith(_NOT_A_NOUN) or "-" in word or len(word) < 5 else _UNSEEN_WEIGHT
    return weight


def _foreign_weight(word: str) -> int:
    """With no statistics for a language, longer words are taken to say more."""
    return min(len(word), 10) if len(word) > 5 and _WORD.fullmatch(word) else 0


@cache
def _phrases() -> dict[tuple[str, ...], int]:
    weights = lexicon("en").weights
    pairs = ((tuple(phrase.split()), weights[phrase]) for phrase in weights if " " in phrase)
    return {pair: weight for pair, weight in pairs if _VAGUE.isdisjoint(pair)}


@lru_cache(maxsize=100_000)
def _chinese_weight(pair: tuple[str, str]) -> float:
    word, tag = pair
    if len(word) < 2 or word in STOPWORDS or word in _VAGUE or not word.isalpha():
        return 0
    if not has_han(word) and len(word) < 3:
        return 0
    weight = lexicon("zh").weights.get(word)
    if weight is None:  # Unless it is a noun, it is probably a slip of the segmenter.
        return _UNSEEN_WEIGHT * (0.7 if tag in ("n", "nz", "vn", "eng") else 0.15)
    return _CHINESE_PARTS.get(tag, 0) * weight


def _display(keyword: str, text: str, lowered: str) -> str:
    """Lower case, unless the text never writes it so and it is no ordinary word: "IPO"."""
    if keyword in text or lexicon("en").lowercase.get(keyword.split()[0], 0) >= 4:
        return keyword
    start = lowered.rfind(keyword)
    return text[start : start + len(keyword)] if len(text) == len(lowered) else keyword
