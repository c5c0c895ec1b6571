"""What a sentence's place on the page gives away: that it is a caption, or part of a quotation."""

import re

from newsloom.extracts.candidates import Candidate

# A picture's credit, on the same line as the sentence before it or on the very next.
_CREDIT = re.compile(
    r"[ |]*+\n?[ (]*+(?:(?:Photo|Image|Picture)\w*(?: credit)?(?::| by| courtesy)|Credit:|AP Photo"
    r"|REUTERS/|Click here|(?:[A-Z][\w.'-]+ ){1,2}[A-Z][\w'-]+ ?(?:/ ?[A-Z]|via |for The ))"
)
_CREDIT_ENDS_LINE = re.compile(
    r"[^\n(]{0,200}\((?:Photo|Source|[A-Z][\w.' -]{3,30}/)[^()\n]{0,60}\) *\n"
)
_STORY_START = re.compile(
    r"\n(?:By [A-Z]\w+ [A-Z][^\n.]{0,40}\n"
    r"|[A-Z][A-Z. ]{3,24}(?:, [A-Z][\w. ]{1,14})?(?:\([\w /-]{2,20}\) ?)?(?:[—–]|--?\s))"
)
_UPDATE = re.compile("update|original|earlier|previous", re.IGNORECASE)
_TOP_RANKS, _TOP_CHARS = 4, 500
_LAST_MARK = re.compile(r"(?:^|\s)[\"“]\w[^\"“”]*\Z")
_QUOTATION_CHARS = 400


def is_caption(candidate: Candidate, text: str) -> bool:
    """Whether a credit follows the sentence, or it stands above the byline or dateline."""
    if _CREDIT.match(text, candidate.end):
        return True
    if candidate.rank >= _TOP_RANKS:
        return False
    if _CREDIT_ENDS_LINE.match(text, candidate.end):
        return True
    story = _STORY_START.search("\n" + text[:_TOP_CHARS])
    return bool(
        story and story.start() > candidate.end and not _UPDATE.search(text, 0, story.end())
    )


def is_inside_quotation(candidate: Candidate, text: str) -> bool:
    """Whether an earlier sentence of its paragraph opened a quotation that is still running."""
    before = text[max(0, candidate.start - _QUOTATION_CHARS) : candidate.start].rpartition("\n")[2]
    mark = max(before.rfind('"'), before.rfind("“"))
    return mark >= 0 and _LAST_MARK.match(before[max(0, mark - 1) :]) is not None
