"""Titles for events and storylines."""

from collections.abc import Sequence

from newsloom.models import Article, Elements, Event
from newsloom.text.tokens import squeeze


def clean_headline(title: str) -> str:
    return squeeze(title)


def event_title(articles: Sequence[Article]) -> str:
    return clean_headline(articles[0].title or articles[0].text[:80])


def storyline_title(events: Sequence[Event], elements: Elements) -> str:
    return max(events, key=lambda event: event.articles).title
