"""What makes a sentence unfit for a summary, or unclear without the sentence before it."""

import re

from newsloom.extracts.flaws.english import english_flaws
from newsloom.extracts.flaws.kinds import DEPENDENT, JUNK, Flaw
from newsloom.text.language import has_han
from newsloom.text.page.pieces import has_open_quotation

__all__ = ["DEPENDENT", "JUNK", "Flaw", "find_flaws"]

_FINISHED = re.compile(r"(?<!\.\.)(?<!\. \.)[.!?。！？؟।][ \"'”’»)\]）」』]*$")
_QUOTATION = re.compile(r"[“\"「][^“”\"「」]*[”\"」]")
_LONGEST = 700


def find_flaws(text: str, *, headline: bool = False) -> Flaw:
    """A sentence's flaws. A headline needs no full stop, and may be in capitals."""
    if len(text) > _LONGEST:
        return Flaw.FRAGMENT
    quotes = '"' in text or not text.isascii()
    narration = _QUOTATION.sub('""', text) if quotes else text
    if has_han(text):
        from newsloom.extracts.flaws.chinese import chinese_flaws

        found = set(chinese_flaws(text, narration))
    else:
        found = set(english_flaws(text, narration))
    if narration.endswith(("?", "？")) or "？" in narration:
        found.add(Flaw.QUESTION)
    if headline:
        found.discard(Flaw.FRAGMENT)
    elif _is_broken(text):
        found.add(Flaw.FRAGMENT)
    return Flaw(sum(found)) if found else Flaw.NONE


def _is_broken(text: str) -> bool:
    return (
        not _FINISHED.search(text, max(0, len(text) - 8))
        or has_open_quotation(text)
        or text.count("(") + text.count("（") != text.count(")") + text.count("）")
    )
