"""The main news of a few articles: an event's for a feed, a storyline's newest for a front page."""

from collections.abc import Mapping, Sequence

from newsloom.developments.ranking import find_developments
from newsloom.digests.selection import choose_news, lead_each_storyline, period_coverage
from newsloom.models import Article, Summary

_MOST_DAYS_BACK = 3
_MOST_FRESH, _MOST_KNOWN = 6, 3


def main_news(
    articles: Sequence[Article], *, sentences: int, known: Sequence[Article] = ()
) -> Summary | None:
    """What a digest of one storyline's articles would open with. None if they report nothing."""
    found = find_developments(period_coverage(articles, known))
    if found is None or not found.is_news.any():
        return None
    items = choose_news(found, limit=1, sentences=sentences).items
    return items[0].summary if items else None


def latest_news(articles: Sequence[Article], *, sentences: Mapping[str, int]) -> dict[str, Summary]:
    """The main news of each storyline's newest day that has any: comment and repeats are none.

    `articles` are the newest of those storylines, newest first. They are read together, which is
    several times faster than a storyline at a time.
    """
    unread = {each: [own for own in articles if own.storyline == each] for each in sentences}
    news: dict[str, Summary] = {}
    for _ in range(_MOST_DAYS_BACK):
        fresh, known = list[Article](), list[Article]()
        for storyline, own in unread.items():
            if own and storyline not in news:
                unread[storyline] = [each for each in own if each.day != own[0].day]
                fresh += [each for each in own if each.day == own[0].day][:_MOST_FRESH]
                known += unread[storyline][:_MOST_KNOWN]
        if fresh and (found := find_developments(period_coverage(fresh, known))):
            items = lead_each_storyline(found, sentences)
            news |= {item.storyline or "": item.summary for item in items}
    return news
