"""Events as an Atom feed, so that a feed reader shows each piece of news once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from html import escape
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from newsloom.api import as_strings
from newsloom.archive import View
from newsloom.archive.base import Filters
from newsloom.models import Article, Event, Summary
from newsloom.render.escaping import printable, web_link
from newsloom.render.wording import day_labels

FEED_ENTRIES = 100
_MOST_SOURCES = 30
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_UNDATED = datetime(1970, 1, 1, tzinfo=UTC)  # Atom demands a time of update.


def events_feed(
    view: View, events: Iterable[Event], filters: Filters, *, home: str | None = None
) -> str:
    """One entry for each event. Its id never changes, so a growing event is not shown twice.

    The filters that chose the events name the feed, so that a reader can tell two apart.
    """
    feed, archive_id = Element("feed", xmlns="http://www.w3.org/2005/Atom"), view.id
    subject = ", ".join(_conditions(filters))
    _add(feed, "title", f"Newsloom events: {subject}" if subject else "Newsloom events")
    _add(feed, "id", _urn(f"{archive_id}?{subject}" if subject else archive_id))
    if home:
        SubElement(feed, "link", rel="alternate", type="text/html", href=home)
    updated = _add(feed, "updated", _UNDATED.isoformat())
    _add(SubElement(feed, "author"), "name", "Newsloom")
    latest = (
        _add_entry(feed, *entry, archive_id=archive_id) for entry in view.event_briefs(events)
    )
    updated.text = max(latest, default=_UNDATED).isoformat()
    indent(feed)
    document = printable(_NOT_XML.sub("", tostring(feed, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document}\n'


def _conditions(filters: Filters) -> Iterator[str]:
    yield from as_strings(filters.get("query"))
    yield from (f"about {name}" for name in as_strings(filters.get("about")))
    yield from (f"mentions {name}" for name in as_strings(filters.get("mentions")))
    yield from as_strings(filters.get("source"))
    for name in ("lang", "within", "since", "until"):
        if value := filters.get(name):
            yield f"{name} {value}"


def _add_entry(
    feed: Element, event: Event, summary: Summary, articles: Sequence[Article], *, archive_id: str
) -> datetime:
    """Returns the time of the event's latest report."""
    entry = SubElement(feed, "entry", {"xml:lang": event.lang})
    _add(entry, "title", event.title)
    _add(entry, "id", _urn(f"{archive_id}/{event.id}"))
    times = [_moment(article.date) for article in articles if article.date]
    if times:
        _add(entry, "published", min(times).isoformat())
    latest = max(times, default=_UNDATED)
    _add(entry, "updated", latest.isoformat())
    SubElement(entry, "category", term=event.storyline, label=f"Storyline {event.storyline}")
    sources = _cited_first(summary, articles)
    links = dict.fromkeys(link for article in sources if (link := web_link(article.url)))
    for position, link in enumerate(links):
        SubElement(entry, "link", rel="related" if position else "alternate", href=link)
    _add(entry, "summary", summary.text)
    _add(entry, "content", _content(summary, sources, len(articles))).set("type", "html")
    return latest


def _cited_first(summary: Summary, articles: Sequence[Article]) -> list[Article]:
    cited = [citation.article for sentence in summary.sentences for citation in sentence.citations]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(cited))}
    ordered = sorted(articles, key=lambda article: ranks.get(article.id or "", len(ranks)))
    return ordered[:_MOST_SOURCES]


def _content(summary: Summary, sources: list[Article], total: int) -> str:
    numbers = {article.id: number for number, article in enumerate(sources, 1)}
    sentences = []
    for day, sentence in day_labels(summary.sentences):
        cited = {numbers.get(str(citation.article), 0) for citation in sentence.citations} - {0}
        label, markers = f"<i>({day})</i> " if day else "", "".join(f"[{n}]" for n in sorted(cited))
        sentences.append(f"{label}{escape(sentence.text)} {markers}")
    items = "".join(f"<li>{_source(article)}</li>" for article in sources)
    more = f"<p>And {total - len(sources):,} more.</p>" if total > len(sources) else ""
    return f"<p>{' '.join(sentences)}</p><ol>{items}</ol>{more}"


def _source(article: Article) -> str:
    name = escape(article.title or article.text[:80])
    link = web_link(article.url)
    origin = escape(", ".join(filter(None, (article.source, article.day))))
    anchor = f'<a href="{escape(link)}">{name}</a>' if link else name
    return f"{anchor} ({origin})" if origin else anchor


def _moment(date: str) -> datetime:
    """Atom demands a time and a zone. Noon in UTC is the same day almost everywhere."""
    moment = datetime.fromisoformat(date if "T" in date else f"{date}T12:00")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _urn(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"newsloom:{name}").urn


def _add(parent: Element, tag: str, text: str) -> Element:
    child = SubElement(parent, tag)
    child.text = text
    return child
