"""Title the threads of one storyline, each by what sets it apart from the others."""

from collections import Counter
from collections.abc import Sequence

from newsloom.grouping.titles.features import Reaches
from newsloom.grouping.titles.naming import LANGUAGES, Untitled, or_headlines
from newsloom.grouping.titles.phrases import Words
from newsloom.grouping.titles.ranking import Reading, rank_names
from newsloom.text.tokens import terms

MOST_ARTICLES = 32
_LEAST_SCORE = -2.0


def thread_titles(threads: Sequence[Untitled], storyline_title: str) -> list[str]:
    """The surest names are given first. Each must add to the storyline's and to those before."""
    readings = {
        at: Reading.of(articles, thread.elements, lang)
        for at, thread in enumerate(threads)
        if (articles := thread.articles) and (lang := articles[0].lang) in LANGUAGES
    }
    offers = [
        (score, at, name)
        for (at, reading), others in zip(
            readings.items(), elsewhere([*readings.values()]), strict=True
        )
        for name, score in rank_names(reading, others, threads[at].former).items()
        if score >= _LEAST_SCORE
    ]
    names: list[str | None] = [None] * len(threads)
    known, taken = set(terms(storyline_title)), list[str]()
    for _, at, name in sorted(offers, key=lambda offer: -offer[0]):
        new = "".join(term for term in terms(name) if term not in known)
        if names[at] is None and new and not any(new in each for each in taken):
            names[at] = name
            taken.append(new)
    return or_headlines(names, threads)


def elsewhere(readings: Sequence[Reading]) -> list[Reaches]:
    """For each thread, the mean reach of its phrases in the others."""
    totals = Counter[Words]()
    for reading in readings:
        totals.update({words: phrase.reach for words, phrase in reading.phrases.items()})
    others = max(len(readings) - 1, 1)
    return [
        {words: (totals[words] - phrase.reach) / others for words, phrase in each.phrases.items()}
        for each in readings
    ]
