"""Who or where a storyline is about, in the forms that its articles use."""

from dataclasses import dataclass

from newsloom.grouping.titles.phrases import Phrase, Usage, tags_of, usage_of
from newsloom.grouping.titles.sample import NAME, Sample
from newsloom.models import Elements, EntityType
from newsloom.text.lexicon import word_set
from newsloom.text.tokens import fold

_MOST_SUBJECTS = 7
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
    names.sort(key=lambda phrase: -reach(phrase, sample))
    found = []
    for phrase in names[: 3 * _MOST_SUBJECTS]:
        usage = usage_of(phrase, sample)
        kind, rank, full = _identify(phrase, sample, listed)
        piece = max(usage.name_after, 0 if kind == "person" else usage.name_before)
        prominence = reach(phrase, sample) * (1 - piece**2)
        found.append(Subject(phrase, usage, kind, rank, full, prominence))
    found.sort(key=lambda subject: -subject.prominence)
    return [subject for subject in found[:_MOST_SUBJECTS] if subject.prominence]


def reach(phrase: Phrase, sample: Sample) -> float:
    """From 0 to 1: half for the headlines that use it, and half for the articles."""
    return (phrase.headlines.bit_count() + phrase.articles.bit_count()) / (2 * sample.size)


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
    return all(tag == NAME or word in ("of", "&") for word, tag in tags)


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
