"""Who or where a storyline is about, in the forms that its articles use."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from itertools import permutations
from operator import attrgetter

from newsloom.grouping.titles.phrases import Phrase, Usage, is_content, spelling, tags_of, usage_of
from newsloom.grouping.titles.sample import NAME, ORDINARY, Sample
from newsloom.models import Elements, EntityType
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import fold

_MOST_SUBJECTS, _MOST_OF_A_PLACE = 4, 2
_MOST_NAMES = 10
_MOST_PAIRED = 4
_OFTEN, _MOSTLY, _NEARLY_ALWAYS = 0.5, 0.7, 0.85
# A shorter number after a name is mostly a count or a day, and a longer one a year.
_MODEL_DIGITS = 3
UNLISTED = 8
_CHINESE_KINDS: dict[str, EntityType] = {"ns": "location", "nt": "organization"}


@dataclass(frozen=True, slots=True)
class Subject:
    phrase: Phrase
    usage: Usage
    kind: EntityType
    rank: int
    """Its place among the storyline's elements of that kind."""
    full: bool
    """Whether the elements list it in this very form."""
    prominence: float


def find_subjects(phrases: list[Phrase], sample: Sample, elements: Elements) -> list[Subject]:
    """The most prominent first."""
    lists: dict[EntityType, tuple[str, ...]] = {
        "location": elements.locations,
        "person": elements.persons,
        "organization": elements.organizations,
    }
    listed = [(fold(name), kind, at) for kind in lists for at, name in enumerate(lists[kind])]
    listed.sort(key=lambda entry: entry[2])
    names = [phrase for phrase in phrases if _is_name(phrase, sample)]
    names.sort(key=lambda phrase: -phrase.reach)
    found = []
    names = names[:_MOST_NAMES]
    for phrase in names:
        if _is_part_of_another(phrase, names) or _is_cut_short(phrase, sample):
            continue
        usage = usage_of(phrase, sample)
        kind, rank, full = _identify(phrase, sample, listed)
        piece = max(usage.name_after, 0 if kind == "person" else usage.name_before)
        prominence = phrase.reach * (1 - piece**2)
        if sample.lang == "en" and kind != "person" and usage.name_before > _NEARLY_ALWAYS:
            continue
        if kind != "person" and usage.name_after > _OFTEN and is_ordinary_word(phrase, sample):
            continue
        found.append(Subject(phrase, usage, kind, rank, full, prominence))
    found.sort(key=lambda subject: -subject.prominence)
    found = [subject for subject in found[:_MOST_SUBJECTS] if subject.prominence]
    return found + (_of_places(found, phrases, sample) if sample.lang == "zh" else [])


def is_ordinary_word(phrase: Phrase, sample: Sample) -> bool:
    """Such as "General", which is no name without the rest of "General Mills"."""
    is_lone = sample.lang == "en" and len(phrase.words) == 1
    return is_lone and lexicon("en").lowercase.get(phrase.head, 0) >= ORDINARY


def _is_part_of_another(phrase: Phrase, names: list[Phrase]) -> bool:
    """Whether it is hardly used but inside a longer name, as "Hong" is."""
    return any(
        len(other.starts) > _MOSTLY * len(phrase.starts) and {*phrase.words} < {*other.words}
        for other in names
    )


def _is_cut_short(phrase: Phrase, sample: Sample) -> bool:
    """Whether one same name mostly comes within two words, as after "Rio" in "Rio de Janeiro"."""
    if sample.lang == "zh":
        return False
    ends = [start + len(phrase.words) for start in phrase.starts]
    following = Counter(
        sample.words[at]
        for end in ends
        for at in range(end, min(end + 2, len(sample.words)))
        if sample.tags[at] == NAME and is_content(sample.words[end])
    )
    return max(following.values(), default=0) > _MOSTLY * len(ends)


def place_pairs(elements: Elements) -> frozenset[str]:
    """Chinese names two places by their first characters, as 中美 does China and America."""
    initials = {fold(place[0]) for place in elements.locations[:_MOST_PAIRED] if has_han(place[0])}
    return frozenset(map("".join, permutations(initials, 2)))


def _of_places(subjects: list[Subject], phrases: list[Phrase], sample: Sample) -> list[Subject]:
    """Such as 东澜总统. They count as persons, whom only grammar may join to a topic."""
    places = {each.phrase.head for each in subjects if each.kind == "location"}
    owned = [
        phrase
        for phrase in phrases
        if phrase.words[0] in places and phrase.words[1:] == (phrase.head,) and phrase.headlines
        if sample.tags[phrase.starts[0] + 1] == "n"
    ]
    return [
        Subject(phrase, usage_of(phrase, sample), "person", UNLISTED, False, phrase.reach)
        for phrase in nlargest(_MOST_OF_A_PLACE, owned, key=attrgetter("reach"))
    ]


def subject_spelling(subject: Subject, sample: Sample) -> str:
    """A firm such as Macy's keeps the ending that it nearly always has."""
    phrase = subject.phrase
    endings = sum(sample.words[at + len(phrase.words)] == "'s" for at in phrase.starts)
    is_its_own = subject.kind != "location" and endings > max(3, 0.85 * len(phrase.starts))
    return spelling(phrase, sample) + "'s" * is_its_own


def _is_name(phrase: Phrase, sample: Sample) -> bool:
    tag = sample.tags[phrase.starts[0]]
    if sample.lang == "zh":
        is_word = len(phrase.words) == 1 and len(phrase.head) > 1
        return is_word and (tag == NAME or tag in _CHINESE_KINDS)
    if sample.written[phrase.starts[-1]] == phrase.words[0] and tag != NAME:
        return False
    if phrase.head in word_set("calendar") or len(phrase.head) < 2 or "and" in phrase.words:
        return False
    tags = zip(phrase.words, tags_of(phrase, sample), strict=True)
    *first, (last, tag) = tags
    is_model = bool(first) and last.isdigit() and len(last) == _MODEL_DIGITS
    return (tag == NAME or is_model) and all(
        tag == NAME or word in ("of", "&") for word, tag in first
    )


def _identify(
    phrase: Phrase, sample: Sample, listed: list[tuple[str, EntityType, int]]
) -> tuple[EntityType, int, bool]:
    text = " ".join(phrase.words).strip('"')
    for name, kind, rank in listed:
        if name == text or (kind == "person" and name.endswith(f" {phrase.head}")):
            return kind, rank, name == text
    for name, kind, rank in listed:
        if name.startswith(text) if sample.lang == "zh" else f" {text} " in f" {name} ":
            return kind, rank, False
    return _CHINESE_KINDS.get(sample.tags[phrase.starts[0]], "organization"), UNLISTED, False
