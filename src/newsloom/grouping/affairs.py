"""Name an affair from its headlines: who or where, and what keeps recurring.

"Facebook IPO" and "榆林产妇坠楼事件" hold for a whole storyline, as no one day's headline does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from newsloom.grouping.affair_words import (
    CHINESE_AFFAIRS,
    CHINESE_FILLERS,
    ENGLISH_AFFAIRS,
    ENGLISH_POINTERS,
)
from newsloom.models import Elements
from newsloom.text.keywords import is_keyword
from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold

Phrase = tuple[str, ...]

_ENGLISH_TOKEN = re.compile(r"(?:[a-z]\.){2,}|\w+(?:[-&]\w+)*|\S")
_LONGEST_CHINESE_PHRASE = 6
_CHINESE_GLUE = frozenset("被 遭 与 和 对 在".split())
_LAST_PARTS = ("n", "v", "j", "l", "i", "x", "eng", "a")


@dataclass(frozen=True, slots=True)
class _Headlines:
    folded: list[str]
    weights: list[float]
    """They add up to one."""

    def share(self, holders: Iterable[int]) -> float:
        return sum(self.weights[index] for index in holders)

    def holding(self, *spellings: str) -> set[int]:
        return {
            index
            for index, headline in enumerate(self.folded)
            for spelling in spellings
            if spelling in headline
        }


def name_affair(
    headlines: list[str], weights: list[float], elements: Elements, lang: str
) -> str | None:
    """A short name, or None where the headlines share too little to be sure of one."""
    total = sum(weights)
    known = _Headlines(list(map(fold, headlines)), [weight / total for weight in weights])
    if lang == "zh":
        return _chinese_name(known, headlines, elements)
    return _english_name(known, elements) if lang == "en" else None


def _english_name(headlines: _Headlines, elements: Elements) -> str | None:
    names = _ranked_names(headlines, elements)
    named = {word for name, _ in names for word in _ENGLISH_TOKEN.findall(fold(name))}
    holders: dict[Phrase, set[int]] = defaultdict(set)
    for index, headline in enumerate(headlines.folded):
        for phrase in _english_phrases(_ENGLISH_TOKEN.findall(headline), named):
            holders[phrase].add(index)

    def worth(phrase: Phrase) -> float:
        listed = any(phrase[-1] in keyword.lower() for keyword in elements.keywords)
        return headlines.share(holders[phrase]) * (1.3 if listed else 1)

    nouns = [phrase for phrase in holders if len(phrase) == 1 and len(holders[phrase]) > 1]
    noun = max(nouns, key=worth, default=None)
    if not names or noun is None or headlines.share(holders[noun]) < 0.15:
        return None
    enough = max(2, 0.2 * len(holders[noun]))
    longer = [p for p in holders if p[-1] == noun[0] and len(holders[p]) >= enough]
    phrase = max(longer, key=lambda phrase: (len(phrase), len(holders[phrase])))
    subject, held = names[0]
    if noun[0] in ("deal", "merger", "takeover", "bid", "dispute", "talks", "war", "summit"):
        for other, also in names[1:3]:
            alike = (subject in elements.organizations) == (other in elements.organizations)
            if alike and len(held & also) >= max(2, 0.4 * len(held)):
                subject = f"{subject}–{other}"
                break
    return " ".join([subject, *map(_english_spelling, phrase)])


def _english_phrases(words: list[str], named: set[str]) -> Iterator[Phrase]:
    """Each noun that can name an affair, alone and with the words that qualify it."""
    for end, word in enumerate(words):
        if word in ENGLISH_POINTERS:
            yield (ENGLISH_POINTERS[word],)
        elif word in ENGLISH_AFFAIRS and word not in named and words[end - 1 : end] != ["to"]:
            yield (word,)
            for start in range(end - 1, max(end - 3, -1), -1):
                if words[start] in named or not _qualifies(words[start]):
                    break
                yield tuple(words[start : end + 1])


def _qualifies(word: str) -> bool:
    if word.endswith(("al", "ic", "ar", "ive", "-by")) and word not in STOPWORDS:
        return True
    return is_keyword(word) and (not word.endswith("s") or word.endswith(("ss", "ns", "ts")))


def _english_spelling(word: str) -> str:
    if lexicon("en").lowercase.get(word, 10) > 2:
        return word
    return word.upper() if len(word) <= 4 else word.capitalize()


def _ranked_names(headlines: _Headlines, elements: Elements) -> list[tuple[str, set[int]]]:
    """The elements' names, each with the headlines that hold it, the affair's own name first."""
    scored = []
    for names, prior in (
        (elements.locations, 0.2),
        (elements.organizations, 0.05),
        (elements.persons, 0.1),
    ):
        for rank, name in enumerate(names[:4]):
            words = fold(name).split()
            short = words[-1] if names is elements.persons else " ".join(words[:2])
            held = headlines.holding(short)
            if not held and names is elements.organizations and not is_keyword(words[0]):
                held = headlines.holding(words[0])
            score = headlines.share(held) + prior / (1 + rank)
            if score >= 0.2:
                scored.append((score, name, held))
    return [(name, held) for _, name, held in sorted(scored, key=lambda entry: -entry[0])]


def _chinese_name(headlines: _Headlines, originals: list[str], elements: Elements) -> str | None:
    from newsloom.text.names.chinese import tag_words

    holders: dict[Phrase, set[int]] = defaultdict(set)
    for index, headline in enumerate(headlines.folded):
        for phrase in _chinese_phrases(tag_words(headline)):
            holders[phrase].add(index)
    names = [(fold(name), name, held) for name, held in _ranked_names(headlines, elements)]
    topics = {
        phrase: rest
        for phrase, held in holders.items()
        if len(held) > 1 and len(rest := _without_names("".join(phrase), elements)) > 1
    }

    def worth(phrase: Phrase) -> float:
        ending = 1.5 if phrase[-1] in CHINESE_AFFAIRS or phrase[-1].endswith("案") else 1
        telling = sum(map(_chinese_weight, phrase))
        return float(headlines.share(holders[phrase]) ** 0.75 * telling * ending)

    best = max(topics, key=worth, default=None)
    if best is None or headlines.share(holders[best]) < 0.1:
        return None
    text = "".join(best)
    source = min(holders[best])
    start = headlines.folded[source].index(text)
    title = originals[source][start : start + len(text)]
    if topics[best] == text and names and names[0][2] and names[0][0][:2] not in text:
        title = names[0][1] + title
    return (
        title
        if len(title) >= 4 and (title != text or len(text) >= 5 or topics[best] != text)
        else None
    )


def _chinese_phrases(tagged: list[tuple[str, str]]) -> Iterator[Phrase]:
    """Runs of words with no punctuation, particle or word of reporting in them."""
    run: list[str] = []
    for word, tag in tagged:
        if word in _CHINESE_GLUE and run:
            run.append(word)
        elif word in STOPWORDS or word in CHINESE_FILLERS or not word.isalnum():
            run = []
        else:
            run.append(word)
            if tag.startswith(_LAST_PARTS) and (len(word) > 1 or word in CHINESE_AFFAIRS):
                for start in range(max(0, len(run) - _LONGEST_CHINESE_PHRASE), len(run)):
                    if run[start] not in _CHINESE_GLUE:
                        yield tuple(run[start:])


def _without_names(text: str, elements: Elements) -> str:
    for name in (*elements.persons, *elements.organizations, *elements.locations):
        text = text.replace(fold(name), "")
    return text


def _chinese_weight(word: str) -> float:
    return 0 if len(word) < 2 else min(lexicon("zh").weights.get(word, 20), 25) + 8
