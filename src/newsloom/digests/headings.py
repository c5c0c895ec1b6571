"""The heading of a digest's item, which must fit the sentence under it."""

from newsloom.models import Summary
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words, terms

_NAME_WORDS, _NAME_CHARACTERS = 5, 13
_NAME_FIT, _HEADLINE_FIT = 0.3, 0.6


def heading(title: str, event_title: str, summary: Summary) -> str:
    """The storyline's title, unless it says what the item does not and its lead's event's fits.

    A name for the whole affair need only be recognisable. A headline tells of one of its events,
    which may not be the one that leads.
    """
    lead = summary.sentences[0].text
    if count_words(title) <= (_NAME_CHARACTERS if has_han(title) else _NAME_WORDS):
        fit, least = _share_told(title, summary.text), _NAME_FIT
    else:
        fit, least = _share_told(title, lead), _HEADLINE_FIT
    return event_title if fit < min(least, _share_told(event_title, lead)) else title


def _share_told(title: str, text: str) -> float:
    wanted = set(terms(title))
    return len(wanted.intersection(terms(text))) / max(1, len(wanted))
