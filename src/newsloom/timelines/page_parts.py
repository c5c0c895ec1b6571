"""Parts of a scraped page that carry dates and pass for news: captions, headings and stamps."""

import re
from collections.abc import Sequence

from newsloom.extracts.candidates import Candidate
from newsloom.models import Article
from newsloom.text.dates import DateMention
from newsloom.text.language import has_han

_ENGLISH_RANKS = 8
# Each pattern starts with a plain character, which lets the search skip ahead.
_STAMP = re.compile(
    r"""[(:.;](?:
        (?<=\()[A-Z][A-Za-z]{1,11}\)[ ]?(?:-{1,3}|[–—])[ ]?          # (Reuters) -
      | (?<=;)[ ]Page[ ]\w{1,4}[ ]                                   # 2008; Page A1
      | (?<=\d.)\d\d[ ][A-Za-z ]{2,8},[ ][A-Za-z]{3,6}day,[ ]\d\d?[ ][A-Za-z]{3,9}[ ]\d{4}[ ]
      | (?<=\d.)\d\d[ ][ap]\.m\.[ ][A-Za-z]{2,5}:[ ]                  # 5:29 p.m. ET:
      | (?<=\d.)(?P<minutes>\d\d)(?:[ ]?[AaPp][Mm])?(?:[ ][A-Z]{1,2}T)?[ ]
    )(?=[A-Z][a-z ]|[A-Z.]{2,8}[ ][a-zA-Z]|["“])""",
    re.VERBOSE,
)
_BEFORE_A_STAMPS_MINUTES = re.compile(r"(?:\d{4}[,;]?|[Uu]pdated)(?: at)? \d\d?[:.]\Z")
_RUN_ON = re.compile(
    r" (?=(?:The|An?|In|On|At|After|Some|More) [a-z\d])(?<=[a-z]{4} )"
    r"(?<!told )(?<!from )(?<!with )(?<!called )(?<!titled )"
    r"(?<!influenza )(?<!type )(?<!plan )(?<!vitamin )(?<!hepatitis )(?<!class )"
)
# A date that opens a clause, straight after a word that could not lead into one.
_CHINESE_RUN_ON = re.compile(
    r"[0-9](?<=(?:[^\W0-9A-Za-z]|[）”？！]).)(?<![于在至到从自据间是的为年月日和与及即止期那了继今去].)"
    r"(?:\d{3}年\d)?\d?月\d\d?日(?:[上下中]午|晚间?|凌晨)?，|(?P<credit>[图摄]）)"
)
_CHINESE_CUE = re.compile("[问問][：:]|有[记記]者提?[问問][，：]|另(?=[据據])")
_DATE_LABEL_END = re.compile(r" ?(?:-{1,2}|[–—:]) ?(?=[A-Z])|(?<=\d{4}) (?=[A-Z])")
_SHORTEST_CHINESE_HEADING = 5
_CREDIT = re.compile(
    r"\s{0,3}\(?(?:Credit:|REUTERS/|AP Photo|Photo(?:graph)?(?::| by))"
    r"|\s{0,2}[^。，\n]{0,24}?(?:[摄攝]|供[图圖]|[/／][图圖])(?=[\s）)]|\Z)"
)
_CAPTION_DATE = re.compile(r"(?:,|[A-Z][a-z]+) [A-Z][a-z]{2,8}\.? \d\d?,? 20\d\d\.\Z")


def is_caption(candidate: Candidate, article: Article) -> bool:
    """Whether a credit follows the sentence, or it tops the page and ends in a caption's date."""
    return candidate.rank >= 0 and bool(
        _CREDIT.match(article.text, candidate.end)
        or (candidate.rank == 0 and _CAPTION_DATE.search(candidate.text[-32:]))
    )


def is_snippet(candidate: Candidate) -> bool:
    """Whether a headline is really the first characters of a post, cut short."""
    return candidate.rank < 0 and candidate.text.endswith(("...", "…"))


def without_heading(candidate: Candidate, articles: Sequence[Article]) -> Candidate:
    """The sentence without a heading, stamp or transcript's cue that has been run into it."""
    text, start = candidate.text, 0
    if has_han(text):
        if run_on := _CHINESE_RUN_ON.search(text, _SHORTEST_CHINESE_HEADING):
            start = run_on.end() if run_on["credit"] else run_on.start()
        elif cue := _CHINESE_CUE.match(text):
            start = cue.end()
    elif candidate.rank < _ENGLISH_RANKS:
        ends = [*filter(_is_stamp, _STAMP.finditer(text)), *_RUN_ON.finditer(text)]
        start = max((end.end() for end in ends), default=0)
    if not start or not text[start : start + 1].strip():
        return candidate
    return candidate.part(articles, (start, len(text)))


def _is_stamp(match: re.Match[str]) -> bool:
    """A time of day is a stamp only after a year or "updated"."""
    end = match.start() + 1
    return not match["minutes"] or bool(
        _BEFORE_A_STAMPS_MINUTES.search(match.string, max(0, end - 16), end)
    )


def without_date_label(
    candidate: Candidate, mention: DateMention, articles: Sequence[Article]
) -> Candidate:
    """A line of a chronology, such as "April 22 - The rig sinks.", needs no date in an entry."""
    if candidate.rank < 0 or mention.start != candidate.start:
        return candidate
    label = _DATE_LABEL_END.match(candidate.text, mention.end - mention.start)
    return candidate.part(articles, (label.end(), len(candidate.text))) if label else candidate
