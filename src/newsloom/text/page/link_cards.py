"""Find the pop-up cards that some sites hang on a name, and that scraping runs into the sentence.

A card repeats the name in full, glues a few headlines onto it and ends in a link in capitals:
"Sen. Ana Ruiz Ana Maria RuizSenate passes budget Five things to watch MORE said on Monday".
"""

from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span

LINK = " MORE"
_LONGEST_CARD = 600
_NAME_AGAIN = lazy_regex(r"\b([A-Z][\w'’-]+)(?:,? [JS]r\.)?( (?:[A-Z(][\w.'’()-]* ){1,5}\1)\S")


def link_cards(text: str) -> list[Span]:
    """Each card's range, without which the sentence reads as it was written."""
    cards: list[Span] = []
    done = 0
    while (link := text.find(LINK, done)) >= 0:
        name = _NAME_AGAIN.search(text, max(done, link - _LONGEST_CARD), link)
        done = link + len(LINK)
        if name and "\n" not in text[name.start() : link]:
            cards.append((name.start(2), done))
    return cards


def blanked(text: str, spans: list[Span], filler: str = " ") -> str:
    """The text with the ranges, which are in order, filled in, so that offsets are kept."""
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], filler * (end - max(start, done))]
        done = max(done, end)
    return "".join([*parts, text[done:]])
