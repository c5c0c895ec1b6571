"""What the articles must say before a title may say it."""

from collections import Counter
from functools import lru_cache

from newsloom.grouping.titles.phrases import Phrase, Words, closes_at, is_content
from newsloom.grouping.titles.sample import NAME, Sample
from newsloom.grouping.titles.subjects import Subject
from newsloom.text.lexicon import word_set, word_table

NEAR = 4
_MOST_DOUBTED = 0.3
_MOST_SUPPOSED = 0.55


def is_attached(subject: Subject, at: int, start: int, end: int, sample: Sample) -> bool:
    """As in "Acme strike", "Acme's long strike", "a strike at Acme" and 青山的罢工."""
    words, after = sample.words, at + len(subject.phrase.words)
    if after <= start:
        between = words[after:start]
        if sample.lang == "zh":
            return not between or (len(between) == 1 and sample.tags[after] in ("uj", "d", "zg"))
        owned = between[:1] == ["'s"] and all(map(is_content, between[1:]))
        return (not between or (owned and len(between) <= NEAR)) and closes_at(end, sample)
    if not end < at <= end + NEAR or words[end] not in word_table("titles.befalling")[subject.kind]:
        return False
    titles = all(sample.tags[each] == NAME or words[each] == "the" for each in range(end + 1, at))
    return titles and (closes_at(after, sample) or subject.kind != "person")


def is_near(subject: Subject, at: int, start: int, sample: Sample) -> bool:
    """Whether the topic comes soon after the subject, with no mark or other name between."""
    after = at + len(subject.phrase.words)
    return after <= start <= after + NEAR and all(
        sample.words[each][0].isalnum() and sample.tags[each] not in (NAME, "ns", "nr")
        for each in range(after, start)
    )


def owned_by_others(subject: Subject, starts: list[int], sample: Sample) -> int:
    """How many articles give the topic to another name, as "Brimland's deep debt crisis" does."""
    words, found = sample.words, 0
    for start in starts:
        at = start - 1
        while start - at < NEAR and is_content(words[at]):
            at -= 1
        is_owned = words[at] == "'s" and sample.tags[at - 1] == NAME
        if is_owned and words[at - 1] not in subject.phrase.words:
            found |= sample.articles[start]
    return found.bit_count()


def sentences_with(words: frozenset[str], sample: Sample) -> set[int]:
    found = sample.places.keys() & words
    return {sample.sentences[at] for word in found for at in sample.places[word]}


def doubted_uses(starts: list[int], doubts: set[int], sample: Sample) -> set[int]:
    """Those uses of a phrase that are denied, negated, hedged or hearsay."""
    negations, hedges = word_set("negations.plain"), word_set("titles.hedging")
    return {
        at
        for at in starts
        if sample.sentences[at] in doubts
        or not negations.isdisjoint(sample.words[max(at - 2, 0) : at])
        or not hedges.isdisjoint(sample.words[max(at - NEAR, 0) : at])
    }


def is_doubted(starts: list[int], doubted: set[int], sample: Sample) -> bool:
    """A doubt in a headline counts double."""
    weight = sum(1 + bool(sample.headlines[at]) for at in doubted.intersection(starts))
    return weight > _MOST_DOUBTED * len(starts)


def has_opponent(subject: Subject, sample: Sample) -> bool:
    """Whether it is one of two sides named alike, as 东军 and 西军 are. A title takes neither."""
    name = subject.phrase.head
    if sample.lang != "zh" or subject.kind == "location" or len(name) != 2:
        return False
    alike = Counter(word for word in sample.words if word[1:] == name[1:] and word != name)
    return 2 * max(alike.values(), default=0) >= len(subject.phrase.starts)


def is_supposed(starts: list[int], suppositions: set[int], sample: Sample) -> bool:
    """Whether most uses of a phrase are about what might happen, as with a feared default."""
    supposed = sum(sample.sentences[at] in suppositions for at in starts)
    return supposed > max(2, _MOST_SUPPOSED * len(starts))


def is_loaded(words: Words) -> bool:
    return _holds(words, "titles.loaded") or _holds(words, "titles.wrongs")


def gives_verdict(phrase: Phrase) -> bool:
    """After a name, "fraud" does, and "fraud trial" does not."""
    return _ends_in_wrong(phrase.words) and not _holds(phrase.words, "titles.alleging")


@lru_cache(maxsize=256)
def _ends_in_wrong(words: Words) -> bool:
    chinese = tuple(word_set("titles.wrongs", "zh"))
    return words[-1] in word_set("titles.wrongs") or "".join(words).endswith(chinese)


@lru_cache(maxsize=256)
def _holds(words: Words, word_class: str) -> bool:
    text = "".join(words)
    if text.isascii():
        return not word_set(word_class).isdisjoint(words)
    return any(word in text for word in word_set(word_class, "zh"))
