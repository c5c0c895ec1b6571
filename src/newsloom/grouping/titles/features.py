"""What the ranking knows about a candidate name."""

from collections.abc import Mapping
from dataclasses import fields
from itertools import pairwise
from math import log, log1p

from newsloom.grouping.titles.candidates import Candidate, Topic
from newsloom.grouping.titles.phrases import Phrase, Usage, Words
from newsloom.grouping.titles.sample import NAME, Sample
from newsloom.grouping.titles.subjects import UNLISTED, Subject
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import stem

Measures = dict[str, float]
Forms = Mapping[str, Mapping[str, float]]
"""How often a word ends a name ("heads") or stands inside one ("modifiers"), and how like it is
to those that end one ("aptness") or to those that cannot ("unfitness")."""
Reaches = Mapping[Words, float]

_MIDDLING = 10
_USES = [field.name for field in fields(Usage)]


def topic_measures(
    topic: Topic, sample: Sample, keywords: list[str], against_best: float, forms: Forms
) -> Measures:
    phrase, size, weights = topic.phrase, sample.size, lexicon(sample.lang).weights
    joined = ("" if sample.lang == "zh" else " ").join(phrase.words)
    ends = [(1 << size * third // 3) - 1 for third in range(4)]
    thirds = [(phrase.articles & end & ~start).bit_count() for start, end in pairwise(ends)]
    unfit = [forms["unfitness"].get(word, 0) for word in phrase.words]
    head = forms["heads"].get(phrase.head, 0)
    inner = [forms["modifiers"].get(word, 0) for word in phrase.words[:-1]]
    common = [word for word, tag in zip(phrase.words, topic.tags, strict=True) if tag != NAME]
    telling = [weights.get(word, 0) / 20 for word in common]
    articles = phrase.articles.bit_count() / size
    headlines, apt = phrase.headlines.bit_count() / size, forms["aptness"].get(phrase.head, 0)
    in_bodies = sum(not sample.headlines[at] for at in phrase.starts) / len(phrase.starts)
    shares = [(sample.in_headlines[stem(word)] / size) ** 0.5 for word in phrase.words]
    return {
        "articles": articles,
        "log articles": log(articles),
        "headlines": headlines,
        "log headlines": log((phrase.headlines.bit_count() + 0.5) / size),
        "thirds": sum(map(bool, thirds)) / 3,
        "weakest third": 3 * min(thirds) / size,
        "against best": against_best,
        "log against best": log(against_best),
        "unfit head": unfit[-1],
        "unfit first": unfit[0] * bool(inner),
        "unfit inside": max(unfit[1:-1], default=0),
        "rare number": any(map(str.isnumeric, joined)) * (1 - articles),
        "head by headlines": head * headlines,
        "in first article": phrase.articles & 1,
        "head": head,
        "apt": apt,
        "very apt": apt**2,
        "apt verb": apt * (topic.tags[-1] == "v"),
        "apt by articles": apt * articles,
        "apt by headlines": apt * headlines,
        "apt modifier": max(
            (forms["aptness"].get(word, 0) for word in phrase.words[:-1]), default=0
        ),
        "in bodies": in_bodies,
        "headlines only": not in_bodies,
        "each word": min(shares),
        "not in headlines": log(size) * (min(shares) == 0),
        "model number": any(map(str.isdigit, phrase.head)) * headlines**0.5,
        "head anywhere": shares[-1],
        "words in headlines": sum(sample.in_headlines[stem(word)] for word in common) / size,
        "known head": head > 0,
        "head by articles": head * articles,
        "head as modifier": forms["modifiers"].get(phrase.head, 0),
        "weakest modifier": min(inner, default=0),
        "head telling": weights.get(phrase.head, 0) / 20,
        "head says nothing": not weights.get(phrase.head),
        "most telling": max(telling, default=0),
        "empty modifier": any(not weights.get(word) for word in common[:-1]),
        "keyword": max((1 / (1 + at) for at, k in enumerate(keywords) if k in joined), default=0),
        "set phrase": len(phrase.words) > 1 and joined in weights,
        "words": log(len(phrase.words)),
        "ends in name": topic.tags[-1] == NAME,
        "all names": not common,
        "has number": any(word[0].isdigit() for word in phrase.words),
        "short first": len(phrase.words[0]) == 1,
        "short last": len(phrase.head) == 1,
        "piece before": topic.usage.same_before**3,
        "piece after": topic.usage.same_after**3,
        **{use: getattr(topic.usage, use) for use in _USES},
    }


def subject_measures(
    subject: Subject, sample: Sample, subjects: list[Subject], forms: Forms
) -> Measures:
    phrase, usage = subject.phrase, subject.usage
    return {
        "subject articles": phrase.articles.bit_count() / sample.size,
        "subject headlines": phrase.headlines.bit_count() / sample.size,
        "subject against first": log(subject.prominence / subjects[0].prominence),
        "subject rank": 1 / (1 + subject.rank),
        "subject in full": subject.full,
        "subject words": len(phrase.words) - 1,
        "subject name before": usage.name_before * (subject.kind != "person"),
        "subject name after": usage.name_after,
        "subject same after": usage.same_after,
        "subject closes": usage.closes,
        "subject telling": lexicon(sample.lang).weights.get(phrase.head, 25) / 20,
        "subject ordinary": lexicon(sample.lang).lowercase.get(phrase.head, 0)
        / 10
        * (len(phrase.words) == 1),
        "subject unfit": max(forms["unfitness"].get(word, 0) for word in phrase.words),
        "person": subject.kind == "person",
        "location": subject.kind == "location",
    }


def subject_within(candidate: Candidate, subjects: list[Subject]) -> Subject | None:
    """The subject before the topic, or else the most prominent one inside it."""
    if candidate.subjects or not candidate.topic:
        return candidate.subjects[0]
    words = set(candidate.topic.phrase.words)
    return next((each for each in subjects if words.issuperset(each.phrase.words)), None)


def name_measures(
    candidate: Candidate,
    sample: Sample,
    subjects: list[Subject],
    pairs: frozenset[str],
    forms: Forms,
) -> Measures:
    """Of the name as a whole."""
    topic, size = candidate.topic, sample.size
    together, attached = candidate.together.bit_count(), candidate.attached.bit_count()
    one, two = bool(topic) and len(candidate.subjects) == 1, len(candidate.subjects) == 2
    words = {word for each in candidate.subjects for word in each.phrase.words}
    words.update(topic.phrase.words if topic else ())
    named = [each for each in subjects if words.issuperset(each.phrase.words)]
    is_pair = candidate.title[:2] in pairs
    named = named or subjects[:is_pair]
    apt = forms["aptness"].get(topic.phrase.head, 0) if topic else 0
    ends_in_subject = any(candidate.title.lower().endswith(each.phrase.head) for each in named)
    large = max(log(size / _MIDDLING), 0)
    length = len(candidate.title) / 5 if sample.lang == "zh" else len(candidate.title.split()) / 2
    return {
        "bare": not topic,
        "bare by size": log(size) * (not topic),
        "bare kind": 0 if topic else max(forms["aptness"].get(word, 0) for word in words),
        "pair of places": is_pair * apt,
        "ends in subject": ends_in_subject,
        "large and ends in subject": large * ends_in_subject,
        "large and apt": large * apt,
        "large and nameless": large * (not named),
        "large and seldom together": large * log(together / size),
        "composed": one,
        "two sides": two,
        "second side": candidate.subjects[-1].prominence * two if two else 0,
        "unlisted side": two and any(each.rank >= UNLISTED for each in candidate.subjects),
        "sides paired": attached / together * two,
        "nameless": not named,
        "nameless by subject": subjects[0].prominence * (not named) if subjects else 0,
        "has first subject": bool(named) and named[0] is subjects[0],
        "name before name": one and topic is not None and topic.tags[0] == NAME,
        "together": together / size * bool(topic),
        "log together": log(together) * bool(topic),
        "topic with subject": together / topic.phrase.articles.bit_count() if topic else 0,
        "attached": log1p(attached) * one,
        "attached share": attached / together * one,
        "loose": one and not attached,
        "loose place": one and not attached and candidate.subjects[0].kind == "location",
        "verbatim": log1p(candidate.verbatim.bit_count()),
        "near": log1p(candidate.near.bit_count()),
        "near share": candidate.near.bit_count() / together,
        "length": length,
        "long": max(length - 2, 0),
        "short": max(1.2 - length, 0) * bool(topic),
        "size": log(size),
    }


def thread_measures(
    candidate: Candidate,
    phrases: Mapping[Words, Phrase],
    elsewhere: Reaches,
    general: Mapping[str, Measures],
) -> Measures:
    """How well the name sets a thread apart, and its form, which counts otherwise for a thread."""

    def apart(words: Words) -> float:
        here = phrases[words].reach if words in phrases else 0
        return log((here + 0.04) / (elsewhere.get(words, 0) + 0.04))

    def lead(words: Words) -> float:
        return (phrases[words].reach if words in phrases else 0) - elsewhere.get(words, 0)

    topic = candidate.topic.phrase.words if candidate.topic else ()
    subject = candidate.subjects[0].phrase.words if candidate.subjects else ()
    each = [(word,) for word in (*subject, *topic)]
    name, apt = general["name"], general["topic"]["apt"] if topic else 0
    return {
        "thread": 1,
        "topic apart": apart(topic),
        "topic lead": lead(topic),
        "head apart": apart(topic[-1:]),
        "head lead": lead(topic[-1:]),
        "apt head lead": apt * lead(topic[-1:]),
        "subject apart": apart(subject),
        "subject lead": lead(subject),
        "bare lead": lead(subject) * (not topic),
        "most apart": max(map(apart, each)),
        "greatest lead": max(map(lead, each)),
        "least lead": min(map(lead, each)),
        "nothing apart": max(0.15 - max(map(lead, each)), 0) * 5,
        "lone word": len(each) == 1 and bool(topic),
        "thread apt": apt,
        **{f"thread {form}": name[form] for form in ("bare", "nameless", "has first subject")},
        **{f"thread {use}": name[use] for use in ("together", "length", "short", "verbatim")},
    }


def categories(candidate: Candidate, sample: Sample) -> list[str]:
    """The words and forms that have a weight of their own."""
    form = "+".join(each.kind for each in candidate.subjects) or "phrase"
    if not (topic := candidate.topic):
        return [f"bare {form}", *(f"bare {word}" for word in candidate.subjects[0].phrase.words)]
    head = topic.phrase.head
    found = [f"head {head}", f"{form} before {head}", f"form {form}"]
    found += [f"with {word}" for word in topic.phrase.words[:-1]]
    if sample.lang == "en":
        return [*found, f"ending {head[-2:]}", *(f"inner {w[-1]}" for w in topic.phrase.words[:-1])]
    first, last = topic.tags[0], topic.tags[-1]
    return [
        *found,
        *(f"ending {head[-1]}", f"last {last}", f"{form} then {first}", f"{form} ends {last}"),
        *(f"has {tag}" for tag in dict.fromkeys(topic.tags[:-1])),
    ]
