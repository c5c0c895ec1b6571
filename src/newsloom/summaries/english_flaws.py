"""The signs of each flaw in English. `narration` is a sentence with its quotations emptied."""

import re

_BOILERPLATE = re.compile(
    r"photo(?:graph)?s?(?: by|:| courtesy| credit)|getty images|ap photo|file photo|\(photo"
    r"|click here|sign up|subscribe|newsletter|all rights reserved|copyright|©|https?:|www\."
    r"|read more|advertisement|contributed to this|reporting by|editing by|follow (?:us|him|her)"
)
_CHATTER = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Yy]our|[Oo]ur|[Mm]y|me)\b")
_ORPHAN = re.compile(
    r"(?:\"\",? )?(?:[Hh]e|[Ss]he|[Tt]hey|It|His|Her|Their|Its|This|That|These|Those|Such|Both)\b"
)
_CONNECTIVE = re.compile(
    r"(?:But|And|However|Yet|Still|Also|So|Or|Instead|Meanwhile|Then|Nevertheless|Moreover)\b"
)
_WORD = re.compile(r"\w\w")


def is_boilerplate(text: str) -> bool:
    return _BOILERPLATE.search(text.lower()) is not None


def is_fragment(text: str) -> bool:
    return text[0].islower() or text.count(" ") < 1


def is_chatter(narration: str) -> bool:
    return _CHATTER.search(narration) is not None


def is_orphan(narration: str) -> bool:
    return _ORPHAN.match(narration) is not None


def names_speaker(narration: str) -> bool:
    return _WORD.search(narration) is not None


def opens_with_connective(narration: str) -> bool:
    return _CONNECTIVE.match(narration) is not None
