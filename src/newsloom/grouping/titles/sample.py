"""A few of a storyline's headlines and openings, as one row of words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import accumulate, compress, count
from operator import ne
from typing import TypeVar

from newsloom.models import Article, Elements
from newsloom.text.headlines import clean_headline
from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of, word_set
from newsloom.text.names.credits import blank_chinese_credits, without_english_credits
from newsloom.text.names.lexicon import lexicon
from newsloom.text.regexes import lazy_regex
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold

Item = TypeVar("Item")

MOST_ARTICLES = 56
OPENING_CHARS = 600
NAME = "name"
STOP = "\n"
ORDINARY = 5
"""From this weight in lower case, a word is an ordinary one."""

_CHINESE_OPENING_CHARS = 170
_HEADLINE_CHARS = 160
# The first choice only saves time: most words are plain, with a space after them.
_ENGLISH_WORD = lazy_regex(
    r" ?([A-Za-z]++(?= )|(?:[A-Za-z]\.){2,}|[A-Z][a-z]?\.(?= [A-Z])|['’]s\b|\d+(?:,\d{3})+"
    r"|\w+(?:(?:[-&.]|['’](?!s\b))\w+)*|[^ ])"
)
_WHOLE_IN_CHINESE = r'"\w{2,8}"|《[^《》\n]{2,12}》|[a-z0-9]+(?:[.·-][a-z0-9]+)*'
# A broadcaster heads each report of a series with its name, which is often the affair's.
_SERIES = lazy_regex(r"【([^】]{5,24})】.")
_HYPHEN = lazy_regex(rf"(?<=[{HAN}])-(?=[{HAN}])")
_ENDS = frozenset(".!?;。\n")


@dataclass(slots=True)
class Sample:
    """Each list has an entry for each word or mark. A `STOP` opens and closes every text."""

    lang: str
    size: int
    words: list[str] = field(default_factory=lambda: [STOP])
    """Folded."""
    written: list[str] = field(default_factory=lambda: [STOP])
    tags: list[str] = field(default_factory=lambda: [""])
    """`NAME` for a word of a name. Other Chinese words have their part of speech."""
    articles: list[int] = field(default_factory=lambda: [0])
    """The word's article, as one bit."""
    headlines: list[int] = field(default_factory=lambda: [0])
    """The same bit for a word of a headline, and otherwise 0."""
    sentences: list[int] = field(default_factory=list)
    places: dict[str, list[int]] = field(default_factory=dict)
    """Where each word stands."""
    days: int = 0
    """From the first article to the last."""


def spread(items: Sequence[Item], most: int = MOST_ARTICLES) -> list[Item]:
    """Those that a title is drawn from, evenly spaced.

    The step is a power of two, so that a growing storyline keeps its sample and adds to it, which
    steadies its title.
    """
    step = 1
    while len(items) > step * most:
        step *= 2
    return list(items[::step])


def read_sample(articles: Sequence[Article], elements: Elements, lang: str) -> Sample:
    sample = Sample(lang, len(articles))
    names = elements.locations + elements.persons + elements.organizations
    whole = _whole_words(names) if lang == "zh" else None
    for number, article in enumerate(articles):
        headline = clean_headline(article.title)[:_HEADLINE_CHARS]
        if whole and (series := _SERIES.match(article.title)):
            headline = f"{series[1]}{STOP}{headline}"
        opening = article.text[:OPENING_CHARS].removeprefix(article.title)
        for text, bit in ((headline, 1 << number), (opening, 0)):
            if whole:
                _add_chinese(sample, text[:_CHINESE_OPENING_CHARS] + STOP, whole)
            else:
                text = text if bit else without_english_credits(_to_whole_word(text))
                sample.written += [
                    *_ENGLISH_WORD.findall(_company_forms().sub(_unless_needed, text)),
                    STOP,
                ]
            added = len(sample.written) - len(sample.articles)
            sample.articles += [1 << number] * added
            sample.headlines += [bit] * added
    if not whole:
        sample.words = fold(" ".join(sample.written)).split(" ")
    sample.sentences = [*accumulate(map(_ENDS.__contains__, sample.words))]
    sample.places = defaultdict[str, list[int]](list)
    for at, word in enumerate(sample.words):
        sample.places[word].append(at)
    if not whole:
        sample.tags = _english_tags(sample)
    if days := [article.day for article in articles if article.day]:
        sample.days = (date.fromisoformat(max(days)) - date.fromisoformat(min(days))).days
    return sample


@cache
def doubting_words() -> frozenset[str]:
    return word_set("denials") | word_set("titles.hearsay")


def _to_whole_word(opening: str) -> str:
    return opening if opening[-1:] in _ENDS else opening.rpartition(" ")[0]


@cache
def _company_forms() -> re.Pattern[str]:
    form = rf"{any_of('names.company_forms')}\b(?:\.(?! [A-Z]))?"
    return re.compile(rf" (?:{form}|[A-Z\d]+\.[A-Z]{{1,2}}\b(?!\.))")


def _unless_needed(form: re.Match[str]) -> str:
    """Company forms and tickers go, but "News Corp" is no name without its form."""
    before = form.string[: form.start()].rsplit(" ", 2)[-2:]
    is_alone = len(before) == 1 or not before[0][:1].isupper()
    is_ordinary = lexicon("en").lowercase.get(before[-1].lower(), 0) >= ORDINARY
    return form[0] if is_alone and is_ordinary else ""


def _whole_words(names: Sequence[str]) -> re.Pattern[str]:
    """The segmenter would cut names that it does not know, and some words of doubt."""
    known = sorted({fold(name) for name in names if name[1:]}, key=lambda name: (-len(name), name))
    listed = "|".join(map(re.escape, known)) or STOP * 9
    doubts = "|".join(sorted(word for word in doubting_words() if word[1:] and not word.isascii()))
    return re.compile(f'("(?:{listed})"|{listed})|{_WHOLE_IN_CHINESE}|{doubts}')


def _add_chinese(sample: Sample, text: str, whole: re.Pattern[str]) -> None:
    folded, at, found = _HYPHEN.sub("—", blank_chinese_credits(fold(text))), 0, []
    for kept in whole.finditer(folded):
        found += tagged(folded[at : kept.start()], guess=False)
        found.append((kept[0], NAME if kept[1] else "m" if kept[0][0].isdigit() else "nz"))
        at = kept.end()
    words, tags = zip(*found, *tagged(folded[at:], guess=False), strict=True)
    sample.words += words
    sample.tags += tags
    ends = [*accumulate(map(len, words))]
    sample.written += map(text.__getitem__, map(slice, [0, *ends], ends))


def _english_tags(sample: Sample) -> list[str]:
    """Capitals mark a name inside a sentence. Elsewhere, the word's other uses decide."""
    words, unsure, tags = sample.words, [], [""] * len(sample.words)
    votes: dict[str, int] = {}  # Capitals inside a sentence, less uses in lower case.
    for at in compress(count(), map(ne, words, sample.written)):
        word = words[at]
        votes[word] = votes.get(word, -len(sample.places[word])) + 1
        if sample.headlines[at] or words[at - 1] in _ENDS or words[at - 1] in '":—':
            unsure.append(at)
        elif word[0].isalnum():
            votes[word] += 1
            tags[at] = NAME
    lowercase = lexicon("en").lowercase
    for at in unsure:
        lead = votes[words[at]] or ORDINARY - lowercase.get(words[at], 0)
        tags[at] = NAME if lead > 0 and words[at][0].isalnum() else ""
    return tags
