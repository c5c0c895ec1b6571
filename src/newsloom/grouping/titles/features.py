"""What the ranking knows about a candidate name."""

from collections.abc import Mapping
from dataclasses import fields
from functools import reduce
from itertools import pairwise, repeat
from math import log, log1p
from operator import and_, or_

from newsloom.grouping.titles.candidates import Candidate, Topic
from newsloom.grouping.titles.coverage import Coverage
from newsloom.grouping.titles.phrases import Phrase, Usage, Words
from newsloom.grouping.titles.sample import NAME, Sample
from newsloom.grouping.titles.subjects import UNLISTED, Subject
from newsloom.text.names.lexicon import lexicon

Measures = dict[str, float]
Forms = Mapping[str, Mapping[str, float]]
"""How often a word ends a name ("heads") or stands inside one ("modifiers"), and how like it is
to those that end one ("aptness") or to those that cannot ("unfitness")."""
Reaches = Mapping[Words, float]

_MIDDLING = 10
_LONG_DAYS = 60
_USES = [field.name for field in fields(Usage)]


def topic_measures(
    topic: Topic, coverage: Coverage, keywords: list[str], against_best: float, forms: Forms
) -> Measures:
    sample = coverage.sample
    phrase, size, weights = topic.phrase, sample.size, lexicon(sample.lang).weights
    joined = ("" if sample.lang == "zh" else " ").join(phrase.words)
    thirds = _by_period(phrase.articles, size, 3)
    unfit = [forms["unfitness"].get(word, 0) for word in phrase.words]
    head = forms["heads"].get(phrase.head, 0)
    inner = [forms["modifiers"].get(word, 0) for word in phrase.words[:-1]]
    common = [word for word, tag in zip(phrase.words, topic.tags, strict=True) if tag != NAME]
    telling = [weights.get(word, 0) / 20 for word in common]
    articles = phrase.articles.bit_count() / size
    headlines, apt = phrase.headlines.bit_count() / size, forms["aptness"].get(phrase.head, 0)
    in_bodies = sum(not sample.headlines[at] for at in phrase.starts) / len(phrase.starts)
    each = [coverage.of(word) for word in phrase.words]
    shares = [(word.headlines.bit_count() / size) ** 0.5 for word in each]
    anyhow = reduce(and_, (word.articles for word in each))
    fifths = _by_period(anyhow, size, 5)
    ends = [at + len(phrase.words) for at in phrase.starts[:: len(phrase.starts) // _MIDDLING + 1]]
    after = (sample.words[end : end + 1 + (sample.lang == "zh")] for end in ends)
    kind_follows = sum(max(map(forms["aptness"].get, ws, repeat(0))) for ws in after) / len(ends)
    late = max(log1p(sample.days) - 3, 0)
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
        "words in headlines": sum(coverage.of(w).headlines.bit_count() for w in common) / size,
        "kind follows": kind_follows,
        "cut before its kind": kind_follows * (1 - apt),
        "long and absent": late * fifths.count(0),
        "long and absent from headlines": late * _by_period(each[-1].headlines, size, 3).count(0),
        "two uses": phrase.articles.bit_count() == 2 and size > _MIDDLING,
        "weakest modifier's reach": min((w.articles.bit_count() for w in each[:-1]), default=0)
        / size,
        "in any form": anyhow.bit_count() / size,
        "head in any form": each[-1].articles.bit_count() / size,
        "rarest word": min(word.articles.bit_count() for word in each) / size,
        "fifths": sum(map(bool, fifths)) / 5,
        "fullest fifth": max(fifths) / sum(fifths),
        "long and uneven": late * (max(fifths) / sum(fifths) - 0.2),
        "first fifth": 5 * fifths[0] / size,
        "last fifth": 5 * fifths[-1] / size,
        "head articles": reduce(
            or_, map(sample.articles.__getitem__, sample.places[phrase.head])
        ).bit_count()
        / size,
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


def _by_period(articles: int, size: int, periods: int) -> list[int]:
    ends = [(1 << size * period // periods) - 1 for period in range(periods + 1)]
    return [(articles & end & ~start).bit_count() for start, end in pairwise(ends)]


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
    coverage: Coverage,
    subjects: list[Subject],
    pairs: frozenset[str],
    forms: Forms,
) -> Measures:
    """Of the name as a whole."""
    sample = coverage.sample
    topic, size = candidate.topic, sample.size
    together, attached = candidate.together.bit_count() or 1, candidate.attached.bit_count()
    one, two = (bool(topic) and len(candidate.subjects) == count for count in (1, 2))
    words = {word for each in candidate.subjects for word in each.phrase.words}
    words.update(topic.phrase.words if topic else ())
    named = [each for each in subjects if words.issuperset(each.phrase.words)]
    is_pair = candidate.title[:2] in pairs
    named = named or subjects[:is_pair]
    apt = forms["aptness"].get(topic.phrase.head, 0) if topic else 0
    ends_in_subject = any(candidate.title.lower().endswith(each.phrase.head) for each in named)
    large = max(log(size / _MIDDLING), 0)
    length = len(candidate.title) / 5 if sample.lang == "zh" else len(candidate.title.split()) / 2
    said = {coverage.of(word) for word in words}
    left_out = [each for each in coverage.leading if each not in said]
    in_headlines = sum(each.headlines.bit_count() for each in said)
    most = sum(each.headlines.bit_count() for each in coverage.leading[:3]) + 1
    unnamed = [each.prominence for each in subjects if words.isdisjoint(each.phrase.words)]
    is_pair_alone = not topic and len(candidate.subjects) == 2
    return {
        "pair alone": is_pair_alone,
        "pair together": is_pair_alone * together / size,
        "pair's second": is_pair_alone
        and candidate.subjects[1].phrase.headlines.bit_count() / size,
        "bare in headlines": (not topic) * candidate.subjects[0].phrase.headlines.bit_count() / size
        if candidate.subjects
        else 0,
        "words against leading": min(in_headlines / most, 2),
        "best left out": left_out[0].headlines.bit_count() / size if left_out else 0,
        "subject left out": max(unnamed, default=0),
        "all words": reduce(and_, (each.articles for each in said)).bit_count() / size,
        "all words in headlines": reduce(and_, (each.headlines for each in said)).bit_count()
        / size,
        "any word in headlines": reduce(or_, (each.headlines for each in said)).bit_count() / size,
        "days": log1p(sample.days) / 3,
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
        "log together": log(together) if topic else 0,
        "topic with subject": together / topic.phrase.articles.bit_count() if topic else 0,
        "attached": log1p(attached) * one,
        "attached share": attached / together * one,
        "loose": one and not attached,
        "loose place": one and not attached and candidate.subjects[0].kind == "location",
        "loose and another's": (one and not attached and topic is not None)
        and 1 - topic.usage.opens,
        "kind left out": coverage.aptest * (1 - max(map(forms["aptness"].get, words, repeat(0)))),
        "bare and seldom apt": (not topic) * (1 - coverage.aptest),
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
    found += [f"long {head}"] * (sample.days > _LONG_DAYS)
    found += [f"lone {head}"] * (len(topic.phrase.words) == 1 and len(candidate.subjects) < 2)
    found += [f"first {topic.phrase.words[0]}"] * (len(topic.phrase.words) > 1)
    found += [f"with {word}" for word in topic.phrase.words[:-1]]
    if sample.lang == "en":
        return [*found, f"ending {head[-2:]}", *(f"inner {w[-1]}" for w in topic.phrase.words[:-1])]
    first, last = topic.tags[0], topic.tags[-1]
    return [
        *found,
        *(f"ending {head[-1]}", f"last {last}", f"{form} then {first}", f"{form} ends {last}"),
        *(f"has {tag}" for tag in dict.fromkeys(topic.tags[:-1])),
    ]
