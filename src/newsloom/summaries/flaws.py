"""What makes a sentence unfit for a summary, or unclear without the sentence before it."""

import re
from enum import IntFlag

from newsloom.summaries import chinese_flaws, english_flaws
from newsloom.summaries.candidates import has_open_quotation
from newsloom.text.language import has_han


class Flaw(IntFlag):
    NONE = 0
    BOILERPLATE = 1
    """A caption, byline, credit, advertisement or other part of the page."""
    FRAGMENT = 2
    """A heading, a list, half a quotation, or a sentence that was cut or run together."""
    CHATTER = 4
    """A question, or the writer speaking of "I" and "you"."""
    ORPHAN = 8
    """It points back with a pronoun, or with words such as "that decision"."""
    SPEAKERLESS = 16
    CONNECTIVE = 32
    """It opens with a word such as "However"."""


JUNK = Flaw.BOILERPLATE | Flaw.FRAGMENT | Flaw.CHATTER
"""No context mends these."""
DEPENDENT = Flaw.ORPHAN | Flaw.SPEAKERLESS | Flaw.CONNECTIVE
"""These read well straight after the sentence that they follow in their article."""

_FINISHED = re.compile(r"(?<!\.\.)(?<!\. \.)[.!?。！？؟।][ \"'”’»)\]）」』]*$")
_QUOTATION = re.compile(r"[“\"「][^“”\"「」]*[”\"」]")


def find_flaws(text: str, *, headline: bool = False) -> Flaw:
    """A sentence's flaws. A headline needs no full stop and may be in capitals."""
    rules = chinese_flaws if has_han(text) else english_flaws
    narration = _QUOTATION.sub('""', text)
    flaws = 0
    if rules.is_boilerplate(text):
        flaws += Flaw.BOILERPLATE.value
    if not headline and (
        not _FINISHED.search(text, max(0, len(text) - 8))
        or has_open_quotation(text)
        or text.count("(") + text.count("（") != text.count(")") + text.count("）")
        or rules.is_fragment(text)
    ):
        flaws += Flaw.FRAGMENT.value
    if narration.endswith(("?", "？")) or rules.is_chatter(narration):
        flaws += Flaw.CHATTER.value
    if rules.is_orphan(narration):
        flaws += Flaw.ORPHAN.value
    if len(narration) < 0.5 * len(text) and not rules.names_speaker(narration):
        flaws += Flaw.SPEAKERLESS.value
    if rules.opens_with_connective(narration):
        flaws += Flaw.CONNECTIVE.value
    return Flaw(flaws)
