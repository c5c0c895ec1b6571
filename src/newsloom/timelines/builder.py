"""From articles to a timeline: date the sentences, rank the days, write an entry for each."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from newsloom.models import Article, Citation, Sentence, Timeline, TimelineEntry
from newsloom.text.dates import find_dates
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import squeeze


def build_timeline(
    articles: Sequence[Article],
    *,
    dates: int | None,
    sentences: int | None,
    since: str | None,
    until: str | None,
    query: Sequence[str],
) -> Timeline:
    by_day: defaultdict[str, list[Sentence]] = defaultdict(list)
    for position, article in enumerate(articles):
        if not article.day:
            continue
        text = article.text or article.title
        for rank, (start, end) in enumerate(sentence_spans(text)):
            found = find_dates(text[start:end], date.fromisoformat(article.day))
            days = [str(m.first) for m in found if m.first and m.first == m.last]
            cited = Citation.of(article, position, "text" if article.text else "title", start, end)
            for day in days or [article.day] * (rank == 0):
                if (since or day) <= day <= (until or day):
                    by_day[day].append(Sentence(squeeze(text[start:end]), (cited,)))
    entries = []
    for day in sorted(sorted(by_day, key=lambda day: -len(by_day[day]))[: dates or 10]):
        chosen = tuple(by_day[day][: sentences or 1])
        entries.append(TimelineEntry(day, " ".join(s.text for s in chosen), chosen))
    undated = sum(not article.day for article in articles)
    return Timeline(tuple(entries), undated, None if entries else "Nothing is dated in this range.")
