"""The heading of a digest's item, which must fit the sentence under it."""

from newsloom.models import Summary
from newsloom.text.headlines import clean_headline
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words, terms

_NAME_WORDS, _NAME_CHARACTERS = 5, 13
_NAME_FIT, _HEADLINE_FIT = 0.3, 0.6
_MARGIN = 0.15
"""An event's title was chosen among its headlines, so another must fit clearly better."""


def heading(title: str, event_title: str, headline: str, summary: Summary) -> str:
    """The storyline's title, unless it says what the item does not and another fits its lead.

    The others are the title of the lead's event and the headline of its article. A name for the
    whole affair need only be recognisable. A headline tells of one event, which may not be the
    one that leads.
    """
    lead, headline = summary.sentences[0].text, clean_headline(headline)
    if count_words(title) <= (_NAME_CHARACTERS if has_han(title) else _NAME_WORDS):
        fit, least = _share_told(title, summary.text), _NAME_FIT
    else:
        fit, least = _share_told(title, lead), _HEADLINE_FIT
    fits = [
        (fit, title),
        (_share_told(event_title, lead), event_title),
        (_share_told(headline, lead) - _MARGIN, headline),
    ]
    return title if fit >= least else max(fits, key=lambda each: each[0])[1]


def _share_told(title: str, text: str) -> float:
    wanted = set(terms(title))
    return len(wanted.intersection(terms(text))) / max(1, len(wanted))
