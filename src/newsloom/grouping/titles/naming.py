"""Title a storyline: with its affair's name, or failing that with a plain report's headline.

The steps: `sample` reads some articles, `phrases` and `subjects` find what they keep saying,
`candidates` makes names of that, and `ranking` scores them by their `features`.
"""

from collections.abc import Sequence
from math import inf, log2
from statistics import mode
from typing import NamedTuple

from newsloom.grouping.titles.choice import choose_headlines
from newsloom.grouping.titles.ranking import Reading, lasting_kinds, rank_names
from newsloom.grouping.titles.sides import name_of_sides
from newsloom.grouping.titles.tours import name_of_tour
from newsloom.models import Article, Elements

LANGUAGES = ("en", "zh")
_FEWEST_ARTICLES = 5
_TOO_MANY_FOR_A_HEADLINE = 28
_DOUBTFUL = 0.5
# The log-odds that a name needs. They fall each time the articles double, since one day's
# headline stands ever less well for them all.
_LEAST_SCORE, _LEEWAY, _MOST_DOUBLINGS = 0.0, 0.65, 5


class Untitled(NamedTuple):
    """A storyline or a thread that is to be titled."""

    sample: Sequence[Article]
    elements: Elements
    former: str | None = None
    """Its title so far."""
    size: int = 0
    """How many articles the sample stands for."""

    @property
    def articles(self) -> list[Article]:
        """Those in the language of most of them."""
        lang = mode(article.lang for article in self.sample) if self.sample else None
        return [article for article in self.sample if article.lang == lang]


def storyline_titles(storylines: Sequence[Untitled]) -> list[str]:
    """Names such as "Cyprus bailout". A title stays unless it has become wrong or far outdone."""
    return or_headlines([_name(each) for each in storylines], storylines)


def or_headlines(names: Sequence[str | None], groups: Sequence[Untitled]) -> list[str]:
    """The names, with a headline for each group that has none."""
    nameless = [group for name, group in zip(names, groups, strict=True) if not name]
    choices = choose_headlines(
        [each.articles for each in nameless], [each.former for each in nameless]
    )
    others = (
        (is_opinion and bare_subject(group.articles, group.elements)) or headline
        for (headline, is_opinion), group in zip(choices, nameless, strict=True)
    )
    return [name or next(others) for name in names]


def _name(storyline: Untitled) -> str | None:
    articles, elements = storyline.articles, storyline.elements
    if len(articles) < _FEWEST_ARTICLES or (lang := articles[0].lang) not in LANGUAGES:
        return None
    reading = Reading.of(articles, elements, lang)
    scores = rank_names(reading, former=storyline.former)
    size, best = max(storyline.size, len(articles)), max(scores.values(), default=-inf)
    is_sprawling = size >= _TOO_MANY_FOR_A_HEADLINE and best < _DOUBTFUL
    if is_sprawling and (name := name_of_sides(articles, elements, lang, lasting_kinds(lang))):
        return name
    least = _LEAST_SCORE - _LEEWAY * min(log2(size / _FEWEST_ARTICLES), _MOST_DOUBLINGS)
    if best < least:
        return None
    name = max(scores, key=scores.__getitem__)
    return name_of_tour(name, reading.sample, elements) or name


def bare_subject(articles: Sequence[Article], elements: Elements) -> str | None:
    """The leading name that the most articles use, if most of them do."""
    names = elements.persons[:1] + elements.organizations[:1] + elements.locations[:1]
    texts = [f"{article.title} {article.text}" for article in articles]
    uses = {name: sum(name in text for text in texts) for name in names}
    return max(
        (name for name in uses if 2 * uses[name] > len(texts)), key=uses.__getitem__, default=None
    )
