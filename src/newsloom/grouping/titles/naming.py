"""Title a storyline: with its affair's name, or failing that with a plain report's headline.

The steps: `sample` reads some articles, `phrases` and `subjects` find what they keep saying,
`candidates` makes names of that, and `ranking` scores them by their `features`.
"""

from collections import Counter
from collections.abc import Sequence
from math import inf, log2

from newsloom.grouping.titles.choice import UNTITLED, first_report, ranked_headlines
from newsloom.grouping.titles.ranking import rank_names
from newsloom.models import Article, Elements

_LANGUAGES = ("en", "zh")
_FEWEST_ARTICLES = 5
_TOO_MANY_FOR_A_HEADLINE = 28
# The log-odds that a name needs. They fall each time the articles double, since one day's
# headline stands ever less well for them all.
_LEAST_SCORE, _LEEWAY, _MOST_DOUBLINGS = 0.0, 0.7, 3


def storyline_title(sample: Sequence[Article], elements: Elements) -> str:
    """A name such as "Cyprus bailout", in the language of most of the articles."""
    if not sample:
        return UNTITLED
    ((lang, _),) = Counter(article.lang for article in sample).most_common(1)
    articles = [article for article in sample if article.lang == lang]
    can_name = lang in _LANGUAGES and len(articles) >= _FEWEST_ARTICLES
    scores = rank_names(articles, elements, lang) if lang and can_name else {}
    least = _LEAST_SCORE - _LEEWAY * min(log2(len(articles) / _FEWEST_ARTICLES), _MOST_DOUBLINGS)
    if max(scores.values(), default=-inf) >= least:
        return next(iter(scores))
    if len(articles) >= _TOO_MANY_FOR_A_HEADLINE and (sides := _two_places(articles, elements)):
        return ("与" if lang == "zh" else " and ").join(sides)
    headlines = ranked_headlines(articles)
    if len(headlines) == 1:
        return next(iter(headlines))
    return first_report(headlines) or _bare_subject(articles, elements) or next(iter(headlines))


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
