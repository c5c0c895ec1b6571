"""What a storyline's latest events add for a reader who has seen its earlier ones."""

from collections import defaultdict
from collections.abc import Sequence

from newsloom.extracts.budget import join_sentences
from newsloom.models import Article, Summary
from newsloom.summaries import summarize
from newsloom.text.tokens import count_words, squeeze

_MOST_EVENTS = 3
_EVENT_WORDS = {"en": 45, "zh": 80}
"""Room for one long opening sentence."""
_DATELINE_CHARS = 60


def tell_developments(
    fresh: Sequence[Article],
    known: Sequence[Article],
    *,
    words: int | None,
    lang: str,
    query: Sequence[str],
) -> Summary:
    """The most reported events of `fresh`, which is in date order, each in its share of words."""
    events: defaultdict[str | None, list[Article]] = defaultdict(list)
    for article in fresh:
        events[article.event].append(article)
    each = _EVENT_WORDS.get(lang, _EVENT_WORDS["en"])
    budget = words or int(each * min(len(events) + 0.5, _MOST_EVENTS))
    by_coverage = sorted(events, key=lambda event: len(events[event]))  # Of equals, the later wins.
    main = set(by_coverage[-max(budget // each, 1) :])
    parts: list[Summary] = []
    for told, reports in enumerate(events[event] for event in events if event in main):
        reports = [report for report in reports if report.lang == lang] or reports
        share = (budget - sum(count_words(part.text) for part in parts)) // (len(main) - told)
        seen = [*known, *(Article(part.text) for part in parts)]
        part = _tell_event(reports, seen, share if words else max(share, each), query)
        if part.sentences and part.note and not words:  # Its lead was too long for the share.
            part = _tell_event(reports, seen, share + each // 2, query)
        if len(events) == 1:
            return part
        # Among several events, a detail from deep in a lone report would lack its context.
        if part.sentences and (_opens_with_lead(part) or len(reports) > 1):
            parts.append(part)
    if not parts:
        return summarize(fresh, words=budget, query=query, known=known)
    sentences = tuple(sentence for part in parts for sentence in part.sentences)
    return Summary(join_sentences(sentences), sentences)


def _tell_event(
    reports: Sequence[Article], seen: Sequence[Article], words: int, query: Sequence[str]
) -> Summary:
    """A new event with several reports keeps its lead, though a leak may have foretold it."""
    added = summarize(reports, words=words, query=query, known=seen)
    independent = sum(report.copy_of is None for report in reports)
    is_new = all(article.event != reports[0].event for article in seen)
    if not added.sentences or _opens_with_lead(added) or independent < 2 or not is_new:
        return added
    whole = summarize(reports, words=words, query=query)
    earlier = squeeze(" ".join(article.text for article in seen))
    return added if any(sentence.text in earlier for sentence in whole.sentences) else whole


def _opens_with_lead(summary: Summary) -> bool:
    return any(citation.start < _DATELINE_CHARS for citation in summary.sentences[0].citations)
