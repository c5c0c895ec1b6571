"""Title the threads of one storyline, each by what sets it apart from the others."""

from collections import Counter
from collections.abc import Sequence

from newsloom.grouping.threads.focus import with_focus
from newsloom.grouping.titles.features import Reaches
from newsloom.grouping.titles.naming import LANGUAGES, Untitled, bare_subject, or_headlines
from newsloom.grouping.titles.phrases import Words
from newsloom.grouping.titles.ranking import Reading, lasting_kinds, rank_names
from newsloom.grouping.titles.standing import share_bearing_out
from newsloom.text.tokens import terms, words

MOST_ARTICLES, OPENING_CHARS = 32, 380
# One day's headline would mislead about so many articles.
_MANY_ARTICLES = 24
_LEAST_SCORE, _LEAST_FOR_MANY = -2.0, -4.2
_LEAST_BEARING_OUT = 0.15
# So many letters tell words apart, but not a country from its adjective.
_LETTERS = 4


def thread_titles(threads: Sequence[Untitled], storyline_title: str) -> list[str]:
    """The surest names are given first. Each must add to the storyline's and to those before.

    A large thread without a name is titled as a period of the storyline.
    """
    readings = {
        at: Reading.of(articles, thread.elements, lang)
        for at, thread in enumerate(threads)
        if (articles := thread.articles) and (lang := articles[0].lang) in LANGUAGES
    }
    others = dict(zip(readings, elsewhere([*readings.values()]), strict=True))
    offers = [
        (score, at, name)
        for at, reading in readings.items()
        for name, score in rank_names(reading, others[at], threads[at].former).items()
        if score >= _LEAST_SCORE or _will_do(name, score, threads[at], reading)
    ]
    names: list[str | None] = [None] * len(threads)
    known, taken = _said_by(storyline_title, threads), list[str]()
    for _, at, name in sorted(offers, key=lambda offer: -offer[0]):
        new = "".join(term for term in _beginnings(name) if term not in known)
        if names[at] is None and new and not any(new in each for each in taken):
            names[at] = name
            taken.append(new)
    for at, thread in enumerate(threads):
        if not names[at] and (period := _of_period(thread, storyline_title)):
            focused = at in readings and with_focus(period, readings[at], others[at], thread.former)
            names[at] = focused or period
    return or_headlines(names, threads)


def _will_do(name: str, score: float, thread: Untitled, reading: Reading) -> bool:
    """A weak name that ends in a kind of affair says more than a period does."""
    if thread.size < _MANY_ARTICLES or score < _LEAST_FOR_MANY:
        return False
    return not reading.kinds.isdisjoint(words(name)[-1:])


def _of_period(thread: Untitled, storyline_title: str) -> str | None:
    """The storyline's title, unless that is about what came earlier or later: then its subject."""
    if thread.size < _MANY_ARTICLES:
        return None
    articles = thread.articles
    lang = articles[0].lang
    is_lasting = lang in LANGUAGES and storyline_title.endswith(tuple(lasting_kinds(lang)))
    share = share_bearing_out(storyline_title, articles)
    if share >= _LEAST_BEARING_OUT or (is_lasting and share):
        return storyline_title
    return bare_subject(articles, thread.elements)


def _said_by(title: str, threads: Sequence[Untitled]) -> set[str]:
    """Its words, and the first names of those whose surname it has."""
    own = set(_beginnings(title))
    people = (_beginnings(name) for each in threads for name in each.elements.persons[:3])
    return own.union(*(name for name in people if own.intersection(name[-1:])))


def _beginnings(text: str) -> list[str]:
    return [term[:_LETTERS] for term in terms(text)]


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
