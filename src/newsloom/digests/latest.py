"""The main news of a few articles: an event's for a feed, a storyline's newest for a front page."""

from collections.abc import Sequence

from newsloom.developments.ranking import find_developments
from newsloom.digests.selection import choose_news, period_coverage
from newsloom.models import Article, Summary

_MOST_DAYS_BACK = 3


def main_news(
    articles: Sequence[Article], *, sentences: int, known: Sequence[Article] = ()
) -> Summary | None:
    """What a digest of one storyline's articles would open with. None if they report nothing."""
    found = find_developments(period_coverage(articles, known))
    if found is None or not found.is_news.any():
        return None
    items = choose_news(found, limit=1, sentences=sentences).items
    return items[0].summary if items else None


def latest_news(articles: Sequence[Article], *, sentences: int) -> Summary | None:
    """The main news of a storyline's newest day that has any: comment and repeats are none."""
    days = sorted({article.day or "" for article in articles}, reverse=True)
    for day in days[:_MOST_DAYS_BACK]:
        fresh = [article for article in articles if (article.day or "") == day]
        known = [article for article in articles if "" < (article.day or "") < day]
        if news := main_news(fresh, sentences=sentences, known=known):
            return news
    return None
