"""The names that a storyline's articles vouch for.

A name is a phrase of theirs, a bare subject, or a subject before a topic. Whatever the ranking
makes of them, none joins two things that the articles keep apart, or states what they deny.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from newsloom.grouping.titles.evidence import (
    NEAR,
    doubted_uses,
    gives_verdict,
    has_opponent,
    is_attached,
    is_doubted,
    is_loaded,
    is_near,
    is_supposed,
    owned_by_others,
    sentences_with,
)
from newsloom.grouping.titles.phrases import (
    Phrase,
    Usage,
    Words,
    spelling,
    tags_of,
    usage_of,
)
from newsloom.grouping.titles.sample import NAME, Sample, doubting_words
from newsloom.grouping.titles.subjects import UNLISTED, Subject, find_subjects, subject_spelling
from newsloom.models import Elements, EntityType
from newsloom.text.keywords import is_keyword
from newsloom.text.lexicon import word_set
from newsloom.text.names.lexicon import lexicon

# Trying more topics than this found no better names.
_FEWEST_TOPICS, _MOST_TOPICS = 6, 24
_MOST_WORDS, CHINESE_LENGTHS = 6, range(2, 17)
_LEAST_CLOSED = 0.3
_MANY_ARTICLES, _STRAY_SHARE = 15, 0.04
_SELDOM, _MOSTLY_ALONE = 0.1, 0.6
_WITHIN_A_NAME = (",", "省", "州", "市", "县", "首都")
# Pronouns, conjunctions, adverbs and prepositions, as the segmenter tags them.
_NO_OPENING, _NO_ENDING = ("r", "c", "d"), ("r", "c", "d", "p")


@dataclass(frozen=True, slots=True)
class Topic:
    phrase: Phrase
    usage: Usage
    tags: list[str]
    text: str


@dataclass(frozen=True, slots=True)
class Candidate:
    title: str
    subjects: tuple[Subject, ...]
    """Those put before the topic. A phrase that stands as it was written has none."""
    topic: Topic | None
    together: int
    """The articles that have all its parts in one sentence, a bit each."""
    attached: int = 0
    """Those that tie the topic to the subject, or two subjects to each other, by grammar."""
    verbatim: int = 0
    near: int = 0
    """Those that have the topic soon after the subject, with no mark between."""


def find_candidates(
    sample: Sample,
    phrases: list[Phrase],
    elements: Elements,
    promise: Callable[[Phrase], float],
    *,
    lone_words: bool,
) -> tuple[list[Candidate], list[Subject]]:
    """The names, and the storyline's subjects. Only the phrases of most `promise` are tried.

    With `lone_words`, a word such as "referendum" is a name too.
    """
    subjects = find_subjects(phrases, sample, elements)
    names = {subject.phrase.words: subject_spelling(subject, sample) for subject in subjects}
    mentions = [_by_sentence(subject.phrase, sample) for subject in subjects]
    doubts = sentences_with(doubting_words(), sample)
    suppositions = sentences_with(word_set("titles.supposing") | word_set("titles.hedging"), sample)
    sides = tuple(names[each.phrase.words] for each in subjects if has_opponent(each, sample))
    found = [
        Candidate(names[each.phrase.words], (each,), None, each.phrase.articles)
        for each in subjects[:3]
    ]
    found += _pairs(subjects, names, sample)
    in_names = {word for words in names for word in words}
    # Chinese runs two names together where English would join them, so such a run is no name.
    may_be_names = sample.lang == "en"
    leading = {each.phrase.words for each in subjects[:3]}
    telling = [
        each
        for each in phrases
        if not in_names.issuperset(each.words)
        or (may_be_names and each.words[1:] and each.words not in leading)
    ]
    for topic in _topics(telling, sample, promise):
        uses = topic.phrase.starts
        doubted = doubted_uses(uses, doubts, sample)
        if is_doubted(uses, doubted, sample) or is_supposed(uses, suppositions, sample):
            continue
        used = topic.phrase.articles
        if _may_stand(topic, sample, lone_words):
            found.append(Candidate(topic.text, (), topic, used, verbatim=used))
        if in_names.issuperset(topic.phrase.words):
            continue
        met = []
        for subject, places in zip(subjects, mentions, strict=True):
            starts = [at for at in topic.phrase.starts if sample.sentences[at] in places]
            if len(starts) < 2 or _overlap(subject.phrase, topic.phrase, sample):
                continue
            if not is_doubted(starts, doubted, sample):
                met.append((subject, places, starts))
                title = _join(sample, names[subject.phrase.words], topic.text)
                found += _composed(title, subject, places, topic, starts, sample)
        if (
            met[1:]
            and not is_loaded(topic.phrase.words)
            and (sample.lang == "zh" or NAME not in topic.tags)
        ):
            found += _of_two_sides(met, names, topic, sample)
    # Of two ways to one title, the composed one knows more about it.
    found.sort(key=lambda candidate: len(candidate.subjects))
    kept = {
        each.title: each
        for each in found
        if _fits(each, sample) and not each.title.startswith(sides)
    }
    return list(kept.values()), subjects


def _pairs(subjects: list[Subject], names: dict[Words, str], sample: Sample) -> Iterator[Candidate]:
    """As in "Haldane and Acme", which says no more than that the two are in the news together."""
    listed = [each for each in subjects[:4] if each.rank < UNLISTED and _stands(each, sample)]
    for one, other in combinations(listed[:3], 2):
        if _is_one_name(one, other, sample):
            continue
        if (one.kind == "location") == (other.kind == "location"):
            joint = "与" if sample.lang == "zh" else " and "
            title = names[one.phrase.words] + joint + names[other.phrase.words]
            yield Candidate(title, (one, other), None, one.phrase.articles & other.phrase.articles)


def _stands(subject: Subject, sample: Sample) -> bool:
    """An adjective, such as "Valdoran", mostly has a noun after it."""
    return sample.lang == "zh" or subject.usage.closes >= _MOSTLY_ALONE


def _is_one_name(one: Subject, other: Subject, sample: Sample) -> bool:
    """Whether they often stand side by side, as a town and its country do, or a post and a name."""
    overlap = _overlap(one.phrase, other.phrase, sample) or _overlap(
        other.phrase, one.phrase, sample
    )
    if overlap or (one.kind, one.rank) == (other.kind, other.rank):
        return True
    touching = 0
    for first, second in ((one.phrase, other.phrase), (other.phrase, one.phrase)):
        ends = {at + len(first.words) for at in first.starts}
        touching += sum(
            at in ends or (at - 1 in ends and sample.words[at - 1] in _WITHIN_A_NAME)
            for at in second.starts
        )
    if sample.lang == "zh" and one.kind == other.kind != "location":
        return False
    return touching > _SELDOM * min(len(one.phrase.starts), len(other.phrase.starts))


def _topics(
    phrases: list[Phrase], sample: Sample, promise: Callable[[Phrase], float]
) -> Iterator[Topic]:
    taken = 0
    for phrase in sorted(phrases, key=promise, reverse=True)[: 3 * _MOST_TOPICS]:
        usage = usage_of(phrase, sample)
        if usage.number_before < 0.5 and max(usage.same_before, usage.same_after) < 0.95:
            yield Topic(phrase, usage, tags_of(phrase, sample), spelling(phrase, sample))
            if (taken := taken + 1) >= min(_MOST_TOPICS, _FEWEST_TOPICS + sample.size // 2):
                return


def _may_stand(topic: Topic, sample: Sample, lone_words: bool) -> bool:
    """Whether the phrase is a name as it is. Cut short, "Acme scam victims" would accuse Acme."""
    if len(topic.phrase.words) == 1 and not lone_words and sample.lang != "zh":
        return False
    if sample.lang == "zh" and (topic.tags[0] in _NO_OPENING or topic.tags[-1] in _NO_ENDING):
        return False
    if _lacks_verb(topic):
        return False
    if is_loaded(topic.phrase.words) and topic.usage.closes < _LEAST_CLOSED:
        return False
    return not (gives_verdict(topic.phrase) and {NAME, "nr"}.intersection(topic.tags))


def _composed(
    title: str,
    subject: Subject,
    places: dict[int, list[int]],
    topic: Topic,
    starts: list[int],
    sample: Sample,
) -> list[Candidate]:
    together = attached = verbatim = near = 0
    for start in starts:
        together |= (article := sample.articles[start])
        end = start + len(topic.phrase.words)
        for at in places[sample.sentences[start]]:
            near |= article * is_near(subject, at, start, sample)
            if is_attached(subject, at, start, end, sample):
                attached |= article
                verbatim |= article * (at + len(subject.phrase.words) == start)
    if together.bit_count() < 2 or not _may_join(subject, topic, sample, attached, near):
        return []
    # A lender is often named beside its borrower's crisis.
    if owned_by_others(subject, topic.phrase.starts, sample) > max(
        (attached | near).bit_count(), 1
    ):
        return []
    # "Acme's new plant" does not shorten to "Acme new plant".
    if sample.lang == "en" and not verbatim and _opens_with_adjective(topic):
        return []
    return [Candidate(title, (subject,), topic, together, attached, verbatim, near)]


def _opens_with_adjective(topic: Topic) -> bool:
    """Unless it makes a set phrase, as in "insider trading"."""
    first, *rest = topic.phrase.words
    if not rest or topic.tags[0] == NAME or is_keyword(first):
        return False
    return f"{first} {rest[0]}" not in lexicon("en").weights


def _may_join(subject: Subject, topic: Topic, sample: Sample, attached: int, near: int) -> bool:
    if subject.kind != "location" and gives_verdict(topic.phrase):
        return False
    if _lacks_verb(topic) or _dangles(topic):
        return False
    if subject.kind != "location" and is_loaded(topic.phrase.words):
        # A stray phrase or two among many articles does not make it their scandal.
        return attached.bit_count() > _STRAY_SHARE * sample.size
    if attached:
        return True
    is_anothers = topic.tags[0] == NAME or topic.usage.name_before > 0.5
    is_piece = sample.lang == "zh" and len(topic.phrase.words[0]) == 1 and topic.tags[0] != "p"
    if is_anothers or is_piece or subject.kind == "person":
        return False
    if subject.kind == "location":
        # One who merely has a say in "the regional debt crisis" is not in it.
        return sample.lang == "zh" or bool(near) or topic.usage.opens > _MOSTLY_ALONE
    return sample.lang != "zh" or bool(near)


def _lacks_verb(topic: Topic) -> bool:
    """Whether a Chinese passive stops at its agent, as 被邻居 does."""
    words = topic.phrase.words
    return (
        "被" in words[:-1]
        and topic.tags[-1] in (NAME, "n", "nr")
        and not any(tag[:1] == "v" for tag in topic.tags[words.index("被") + 1 :])
        and not is_loaded(topic.phrase.words)
    )


def _dangles(topic: Topic) -> bool:
    """Whether a Chinese preposition opens it and no verb follows, as in 因债务案."""
    first, *rest = topic.tags
    is_passive = topic.phrase.words[0] == "被"
    return first in ("p", "c") and not is_passive and not any(tag[:1] == "v" for tag in rest)


def _of_two_sides(
    met: list[tuple[Subject, dict[int, list[int]], list[int]]],
    names: dict[Words, str],
    topic: Topic,
    sample: Sample,
) -> Iterator[Candidate]:
    """As in "Acme–Brimlow merger" and 青山与白河合并."""
    for (one, here, starts), (other, there, _) in combinations(met[:3], 2):
        if one.kind != other.kind or _overlap(one.phrase, other.phrase, sample):
            continue
        together = paired = 0
        for start in starts:
            if (sentence := sample.sentences[start]) in there:
                together |= sample.articles[start]
                first, second = sorted((here[sentence][0], there[sentence][0]))
                if _are_paired(first, second, start, one.kind, sample):
                    paired |= sample.articles[start]
        if paired and _is_mutual(one, other, topic, sample) and together.bit_count() > 1:
            joint = "与" if sample.lang == "zh" else "–"
            sides = names[one.phrase.words] + joint + names[other.phrase.words]
            yield Candidate(_join(sample, sides, topic.text), (one, other), topic, together, paired)


def _is_mutual(one: Subject, other: Subject, topic: Topic, sample: Sample) -> bool:
    """Whether the topic is ever had "with" or "between" them, or follows both their names.

    Two who merely discuss a thing must not seem to have done it together.
    """
    if sample.lang == "zh":
        return True
    words, sides = sample.words, {one.phrase.head, other.phrase.head}
    for start in topic.phrase.starts:
        end = start + len(topic.phrase.words)
        before = words[start - 1].split("-")
        if sides <= {*before, *words[start - 3 : start]}:
            return True
        # One may discuss "the Acme/Brimlow merger with" anyone.
        has_sides = sample.tags[start - 1] == NAME and (before[1:] or words[start - 2] == "/")
        is_joint = not has_sides and words[end] in ("with", "between")
        if is_joint and not sides.isdisjoint(words[end : end + NEAR + 2]):
            return True
    return False


def _are_paired(first: int, second: int, topic: int, kind: EntityType, sample: Sample) -> bool:
    """In Chinese the topic must follow them, or it would be someone else's doing."""
    between = sample.words[first + 1 : second]
    if sample.lang == "zh":
        # One place straight after another is an address.
        is_joined = between in (["与"], ["和"], ["同"]) or (not between and kind != "location")
        return is_joined and second < topic <= second + NEAR
    return not {"and", "with"}.isdisjoint(between[-NEAR:])


def _by_sentence(phrase: Phrase, sample: Sample) -> dict[int, list[int]]:
    places = defaultdict(list)
    for start in phrase.starts:
        places[sample.sentences[start]].append(start)
    return dict(places)


def _overlap(name: Phrase, other: Phrase, sample: Sample) -> bool:
    if sample.lang == "zh":
        return name.head.strip('"')[:2] in "".join(other.words)
    return any(
        word.startswith(each[:4]) or each.startswith(word[:4])
        for word in name.words
        for each in other.words
    )


def _join(sample: Sample, name: str, topic: str) -> str:
    return name + topic if sample.lang == "zh" else f"{name} {topic}"


def _fits(candidate: Candidate, sample: Sample) -> bool:
    # Among many articles, two may share a few words by chance.
    is_stray = candidate.together.bit_count() < 3 and candidate.attached.bit_count() < 2
    is_stray = is_stray and candidate.verbatim.bit_count() < 2
    if is_stray and sample.size >= _MANY_ARTICLES:
        return False
    if sample.lang == "zh":
        return len(candidate.title) in CHINESE_LENGTHS
    return len(candidate.title.split()) <= _MOST_WORDS
