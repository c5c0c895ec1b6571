"""The phrases that several of a storyline's articles use, and how they use them."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_

from newsloom.grouping.titles.sample import NAME, Sample, doubting_words
from newsloom.text.keywords import is_keyword
from newsloom.text.lexicon import word_set
from newsloom.text.stopwords import STOPWORDS

Words = tuple[str, ...]

_LONGEST = {"en": 4, "zh": 8}
_LEAST_SHARE = 0.05
_USES_READ = 14
_BOUND = 0.6


@dataclass(frozen=True, slots=True)
class Phrase:
    words: Words
    starts: list[int]
    articles: int
    """The articles that use it, a bit each."""
    headlines: int
    reach: float
    """From 0 to 1: half for the headlines that use it, and half for the articles."""

    @property
    def head(self) -> str:
        return self.words[-1]


@dataclass(frozen=True, slots=True)
class Usage:
    """Shares of a phrase's uses."""

    same_before: float
    """After its commonest neighbour: a piece of a longer phrase nearly always is."""
    same_after: float
    name_before: float
    name_after: float
    number_before: float
    opens: float
    """After a mark or a function word."""
    closes: float
    """Before no further noun."""
    ends_clause: float
    as_noun: float
    """After a determiner or a preposition, in English."""
    as_verb: float
    """Before a determiner or a name, or after "to"."""


def find_phrases(sample: Sample, kinds: Container[str]) -> dict[Words, Phrase]:
    """Each is grown a word at a time from a shorter one, for as long as enough articles use it.

    Two articles are enough for one that ends in a word for a kind of affair.
    """
    words, joining = sample.words, word_set("titles.joining")
    least = max(2, round(_LEAST_SHARE * sample.size))
    places = sample.places
    usable = {
        word
        for word, starts in places.items()
        if len(starts) >= (2 if word in kinds else least) and (word in joining or is_content(word))
    }
    growing: dict[Words, list[int]] = {
        (word,): starts
        for word, starts in places.items()
        if word in usable and word not in _never_first()
    }
    article_at, headline_at = sample.articles.__getitem__, sample.headlines.__getitem__
    found = {}
    for length in range(1, _LONGEST[sample.lang] + 1):
        longer = {}
        for phrase, starts in growing.items():
            articles = reduce(or_, map(article_at, starts))
            if articles.bit_count() < (2 if phrase[-1] in kinds else least):
                continue
            following = defaultdict(list)
            for start in starts:
                following[words[start + length]].append(start)
            is_piece = False
            for word, further in following.items():
                if len(further) < 2 or (len(further) < least and word not in kinds):
                    continue
                if word in usable:
                    longer[*phrase, word] = further
                    is_piece = length > 1 and len(following) == 1 and word not in joining
                elif _is_ending(further, starts, length, sample):
                    longer[*phrase, word] = further
                    is_piece = length > 1 and len(following) == 1
            if phrase[-1] not in joining and not is_piece:
                headlines = reduce(or_, map(headline_at, starts))
                reach = (headlines.bit_count() + articles.bit_count()) / (2 * sample.size)
                found[phrase] = Phrase(phrase, starts, articles, headlines, reach)
        growing = longer
    return found


def _is_ending(some: list[int], starts: list[int], length: int, sample: Sample) -> bool:
    """Whether the Chinese verb or noun after `some` uses is the end of a word that was cut."""
    at = some[0] + length
    is_bound = len(some) > _BOUND * len(starts) and len(sample.words[at]) == 1
    return is_bound and sample.tags[at] in ("v", "n")


@lru_cache(maxsize=20_000)
def is_content(word: str) -> bool:
    return word not in _function_words() and (word[0].isalnum() or len(word) > 3)


def tags_of(phrase: Phrase, sample: Sample) -> list[str]:
    """Each word's usual tag in this phrase."""
    starts = phrase.starts[:: len(phrase.starts) // 7 + 1]
    columns = zip(
        *[sample.tags[start : start + len(phrase.words)] for start in starts], strict=True
    )
    return [max(column, key=column.count) for column in columns]


def spelling(phrase: Phrase, sample: Sample) -> str:
    """As the articles write it, less the capitals of headlines."""
    starts = [start for start in phrase.starts if not sample.headlines[start]] or phrase.starts
    forms = [sample.written[at : at + len(phrase.words)] for at in starts[:_USES_READ]]
    written = max(forms, key=forms.count)
    if sample.lang == "zh":
        quoted = (f"“{word[1:-1]}”" if word[0] in '"“＂' else word for word in written)
        return "".join("—" if word in ("-", "－") else word for word in quoted)
    spelled = zip(phrase.words, written, tags_of(phrase, sample), strict=True)
    return " ".join(cased if tag == NAME else word for word, cased, tag in spelled)


def usage_of(phrase: Phrase, sample: Sample) -> Usage:
    words, tags = sample.words, sample.tags
    starts = phrase.starts[:: len(phrase.starts) // _USES_READ + 1]
    determiners, nominal = word_set("grammar.determiners"), _before_nouns()
    left, right = [], []
    name_before = name_after = number_before = closes = ends_clause = as_noun = as_verb = 0
    for start in starts:
        end = start + len(phrase.words)
        before, after, is_name = words[start - 1], words[end], tags[end] == NAME
        # An ordinal, as in 第三届, is no part of the name that follows.
        if is_content(before) and tags[start - 1] != "m":
            left.append(before)
        if is_content(after):
            right.append(after)
        name_before += _follows_name(start, sample)
        name_after += is_name
        number_before += before[0].isdigit()
        closes += closes_at(end, sample)
        ends_clause += not after[0].isalnum()
        as_noun += before in nominal
        as_verb += before == "to" or is_name or (after in determiners and after != "that")
    same = (max(map(side.count, side), default=0) for side in (left, right))
    opens = len(starts) - len(left)
    counts = *same, name_before, name_after, number_before, opens, closes, ends_clause
    return Usage(*[count / len(starts) for count in (*counts, as_noun, as_verb)])


def _follows_name(start: int, sample: Sample) -> bool:
    """As "America" does in "Bank of America"."""
    at = start - 1
    if sample.tags[start] == NAME:
        at -= sample.words[at] == "the" and sample.words[at - 1] == "of"
        at -= sample.words[at] in ("of", "&")
    return sample.tags[at] in (NAME, "ns")


def closes_at(end: int, sample: Sample) -> bool:
    """Whether a noun phrase can end here. "Acme fraud" does not, in "Acme fraud expert"."""
    word, tag = sample.words[end], sample.tags[end]
    if sample.lang == "zh":
        return not tag.startswith("n")
    return tag != NAME and word != "'s" and not is_keyword(word)


@cache
def _function_words() -> frozenset[str]:
    classes = ("grammar.prepositions", "grammar.conjunctions", "negations.plain")
    return STOPWORDS.union(
        *map(word_set, classes), word_set("calendar.weekdays"), doubting_words(), {"'s"}
    )


@cache
def _never_first() -> frozenset[str]:
    """The other joining words may open a phrase too, as in 中美 and 被拐."""
    return word_set("titles.joining", "en") | {"与", "和", "于", "年", "—", "进行"}


@cache
def _before_nouns() -> frozenset[str]:
    return (word_set("grammar.determiners") | word_set("grammar.prepositions") | {"'s"}) - {"to"}
