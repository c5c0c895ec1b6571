"""Title a storyline: with its affair's name, or failing that with a plain report's headline.

The steps: `sample` reads some articles, `phrases` and `subjects` find what they keep saying,
`candidates` makes names of that, and `ranking` scores them by their `features`.
"""

from collections.abc import Mapping, Sequence
from math import inf, log2
from statistics import mode
from typing import NamedTuple

from newsloom.grouping.titles.choice import choose_headlines
from newsloom.grouping.titles.ranking import rank_names
from newsloom.models import Article, Elements

LANGUAGES = ("en", "zh")
_FEWEST_ARTICLES = 5
_TOO_MANY_FOR_A_HEADLINE = 28
# The log-odds that a name needs. They fall each time the articles double, since one day's
# headline stands ever less well for them all.
_LEAST_SCORE, _LEEWAY, _MOST_DOUBLINGS = 0.0, 0.7, 3
# The log-odds by which another name must lead the one in use to replace it.
_MARGIN = 2.0


class Untitled(NamedTuple):
    """A storyline or a thread that is to be titled."""

    sample: Sequence[Article]
    elements: Elements
    former: str | None = None
    """Its title so far."""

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
        (is_opinion and _bare_subject(group.articles, group.elements)) or headline
        for (headline, is_opinion), group in zip(choices, nameless, strict=True)
    )
    return [name or next(others) for name in names]


def steadied(scores: Mapping[str, float], former: str | None) -> dict[str, float]:
    """The scores with a head start for the name in use."""
    return {name: score + _MARGIN * (name == former) for name, score in scores.items()}


def _name(storyline: Untitled) -> str | None:
    articles, elements = storyline.articles, storyline.elements
    if len(articles) < _FEWEST_ARTICLES or (lang := articles[0].lang) not in LANGUAGES:
        return None
    scores = steadied(rank_names(articles, elements, lang), storyline.former)
    least = _LEAST_SCORE - _LEEWAY * min(log2(len(articles) / _FEWEST_ARTICLES), _MOST_DOUBLINGS)
    if max(scores.values(), default=-inf) >= least:
        return max(scores, key=scores.__getitem__)
    if len(articles) >= _TOO_MANY_FOR_A_HEADLINE and (sides := _two_places(articles, elements)):
        return ("与" if lang == "zh" else " and ").join(sides)
    return None


def _two_places(articles: Sequence[Article], elements: Elements) -> tuple[str, ...]:
    """The two leading places, if most articles name both and neither lies in the other."""
    places = elements.locations[:2]
    texts = [f"{article.title} {article.text}" for article in articles]
    both = sum(all(place in text for place in places) for text in texts)
    addresses = [gap.join(order) for order in (places, places[::-1]) for gap in ("", ", ")]
    as_address = sum(any(address in text for address in addresses) for text in texts)
    return places if places[1:] and 2 * both > len(texts) and 10 * as_address < both else ()


def _bare_subject(articles: Sequence[Article], elements: Elements) -> str | None:
    """The leading name that the most articles use, if most of them do."""
    names = elements.persons[:1] + elements.organizations[:1] + elements.locations[:1]
    texts = [f"{article.title} {article.text}" for article in articles]
    uses = {name: sum(name in text for text in texts) for name in names}
    return max(
        (name for name in uses if 2 * uses[name] > len(texts)), key=uses.__getitem__, default=None
    )
