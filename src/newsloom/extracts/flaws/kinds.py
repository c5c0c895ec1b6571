"""The kinds of flaw that a sentence may have."""

from enum import IntFlag


class Flaw(IntFlag):
    NONE = 0
    BOILERPLATE = 1
    """A caption, byline, credit, advertisement or other part of the page."""
    FRAGMENT = 2
    """A heading, a list, half a quotation, or a sentence that was cut or run together."""
    CHATTER = 4
    """An exclamation, or the writer speaking of "I" or addressing the reader."""
    ORPHAN = 8
    """It points back with a pronoun, or with words such as "that decision"."""
    SPEAKERLESS = 16
    CONNECTIVE = 32
    """It opens with a word such as "However"."""
    PRESUMING = 64
    """It speaks of "the suspect" or 该公司, so it needs some introduction and cannot come first."""
    INFORMAL = 128
    """It has a passing "we", "our" or "you", as features and columns do."""
    QUESTION = 256


JUNK = Flaw.BOILERPLATE | Flaw.FRAGMENT | Flaw.CHATTER | Flaw.QUESTION
"""No context mends these."""
DEPENDENT = Flaw.ORPHAN | Flaw.SPEAKERLESS | Flaw.CONNECTIVE
"""These read well straight after the sentence that they follow in their article."""
