"""Count which words end an affair's name, and which stand inside one. No name is kept."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log1p

from newsloom.grouping.titles.features import Forms
from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold

_AFTER_HEAD = re.compile(r" (?:of|in|on|at|against|to|during|under|by|for|between) | ?\(")
_POINTED_AT = re.compile(r"(?:[这该此本一][起场]|[这此本]次|本届|这一|发生的?)(\w{2,14})")
_TIMED = re.compile(r"(\w{2,8}?)(?:发生[后以时]|爆发|期间|以来|现场|始末|最新|后续|进展)")


def english_forms(topics: Iterable[str]) -> Forms:
    """From the names that Wikipedia's editors gave. A word counts once for each name."""
    heads, modifiers = Counter(), Counter()
    lowercase = lexicon("en").lowercase
    for name in {name for topic in topics for name in topic.split(", ")}:
        words = re.findall(r"[a-z][a-z-]+", fold(_AFTER_HEAD.split(name)[0]))
        ordinary = [w for w in words if lowercase.get(w, 0) >= 5 and w not in STOPWORDS]
        if ordinary and ordinary[-1] == words[-1]:
            heads[ordinary.pop()] += 1
        modifiers.update(ordinary)
    return {"heads": _scaled(heads, 2), "modifiers": _scaled(modifiers, 2)}


def chinese_forms(texts: Iterable[str]) -> Forms:
    """From the phrases that news points back to, as in 这起事故, or dates by, as in 峰会期间."""
    heads, modifiers = Counter(), Counter()
    for text in map(fold, texts):
        for phrase in set(_POINTED_AT.findall(text)):
            nouns = []
            for word, tag in tagged(phrase, guess=False):
                if tag[0] not in "njlb" and tag != "vn" and (nouns or tag != "v"):
                    break
                nouns.append(word)
            heads.update(nouns[-1:])
            modifiers.update(nouns[:-1])
        heads.update({tagged(phrase, guess=False)[-1][0] for phrase in _TIMED.findall(text)})
    names = {w for w in heads | modifiers if tagged(w)[0][1] in ("nr", "ns", "nt", "nrt", "m", "t")}
    for word in names | STOPWORDS:
        del heads[word], modifiers[word]
    return {"heads": _scaled(heads, 4), "modifiers": _scaled(modifiers, 4)}


def _scaled(counts: Counter, fewest: int) -> dict[str, float]:
    return {word: round(log1p(n) / 4, 2) for word, n in sorted(counts.items()) if n >= fewest}
