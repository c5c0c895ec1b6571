"""Tell articles that were pasted one below another from one article with subheadings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from newsloom.readers.outlets import printed_credit, reads_as_outlet
from newsloom.readers.tables.profiles import length_in_words
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import terms

_ENDS_PROSE = lazy_regex(r"""[.。:：,，;；]["'”’)）]*$|["”]$|。""")
_BYLINE = lazy_regex(r"By(?: [A-Z][\w.'’-]+){2,3}(?:$|,| and | \|)")
_DATELINE = lazy_regex(
    r"[A-Z]{3}[\w ,./]{0,40} \([A-Z][\w ]{1,15}\) ?[-–—]|\w{2,12}\d\d?月\d\d?日[电電讯訊]"
)
_HEADLINE_WORDS = (4, 30)
_WORDS_OF_A_STORY = 60
_TERMS_OF_A_STORY = 60
_MOST_SECTIONS = 30
_MAIN_TERMS = 12
_TAKEN_UP, _SHARED = 0.4, 0.25


@dataclass(slots=True)
class _Section:
    headline: str
    lines: list[str] = field(default_factory=list)
    words: float = 0


def credited_stories(lines: Sequence[str]) -> int:
    """How many headed sections have a byline, a dateline or a source of their own."""
    sections = [each for each in _sections(lines) if each.words >= _WORDS_OF_A_STORY]
    marks = Counter(mark for each in sections for mark in _credits(each))
    return max(marks.values(), default=0)


def changes_subject(lines: Sequence[str]) -> bool:
    """Whether, at some headline, what stands below has next to nothing to do with what is above."""
    sections = list(islice(_sections(lines), _MOST_SECTIONS))
    if len(sections) < 2:
        return False
    said = [Counter(terms(" ".join([each.headline, *each.lines])[:4000])) for each in sections]
    for at in range(1, len(sections)):
        above, below = sum(said[max(at - 2, 0) : at], Counter[str]()), said[at]
        headline = set(terms(sections[at].headline))
        if min(above.total(), below.total()) < _TERMS_OF_A_STORY or len(headline) < 4:
            continue
        taken_up = sum(below[term] > 1 for term in headline) / len(headline)
        if taken_up >= _TAKEN_UP and _shared(above, below) + _shared(below, above) <= 2 * _SHARED:
            return True
    return False


def _sections(lines: Sequence[str]) -> Iterator[_Section]:
    section = None
    for line in lines:
        words = length_in_words(line)
        if _is_headline(line, words) and (section is None or section.words >= _WORDS_OF_A_STORY):
            if section:
                yield section
            section = _Section(line)
        elif section:
            section.lines.append(line)
            section.words += words
    if section:
        yield section


def _is_headline(line: str, words: float) -> bool:
    fits = _HEADLINE_WORDS[0] <= words <= _HEADLINE_WORDS[1] and not line[0].islower()
    return fits and not _ENDS_PROSE.search(line) and "://" not in line and not printed_credit(line)


def _credits(section: _Section) -> list[str]:
    top, last = section.lines[:2], section.lines[-1]
    marks = {
        "byline": any(map(_BYLINE.match, top)),
        "dateline": any(map(_DATELINE.match, top)),
        "source": any(len(line) < 40 and printed_credit(line) for line in (*top, last)),
        "outlet": length_in_words(top[0]) < 5 and reads_as_outlet(top[0]),
    }
    return [mark for mark, found in marks.items() if found]


def _shared(one: Counter[str], other: Counter[str]) -> float:
    """The share of one text's most repeated terms that the other has too."""
    main = one.most_common(_MAIN_TERMS)
    return sum(count for term, count in main if term in other) / sum(count for _, count in main)
