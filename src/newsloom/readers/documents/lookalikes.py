"""Text that no reader recognises is one article only if it does not look like something else."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from newsloom.readers.documents.stories import changes_subject, credited_stories
from newsloom.readers.exports.labelled import date_in, label_of
from newsloom.readers.tables.columns import plain_name
from newsloom.readers.tables.profiles import is_link, length_in_words
from newsloom.text.lexicon import word_labels
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_EXAMINED_CHARS = 300_000
_TAG = lazy_regex(r"</[A-Za-z][\w:.-]*>|<[A-Za-z][\w:.-]*(?: [^<>\n]{0,200})?>")
_DECLARES_ARTICLE = lazy_regex(r"og:title|ld\+json|article:published|rel=.?canonical")
_MIME = lazy_regex(r"(?i)(?:mime-version|content-transfer-encoding|received|message-id): ")
# Citation managers' "TI  - " and "%T ", the 【标题】 of Chinese databases, and "[title]".
_OTHER_LABEL = lazy_regex(
    r"([A-Z][A-Z\d]) {1,2}- |(%[A-Z\d]) |[【\[]([^\W\d]{2,12})[】\]]|(\w+) ?="
)
_RULE = lazy_regex(r"([-=_*#~+—])\1{4,}$")
_NUMBERED = lazy_regex(r"\W*(?:[^\W\d]+ )?\d+ (?:of|von|de|van|di) \d+(?: [^\W\d]+)?\W*$", re.I)
_ODD_DELIMITER = lazy_regex(r"\t|\|+|_!_|#{2,}|\x01|;(?! )")
_LOG_LINE = lazy_regex(
    r".{0,45}?\d\d:\d\d:\d\d|\[?(?:INFO|DEBUG|WARN|WARNING|ERROR|TRACE)\b|\[ *\d+\.\d{3,}\]"
)
_CODE_LINE = lazy_regex(
    r"(?:import|def|class|function|return|const|let|var|echo|export|#include|from \S+ import)\b"
    r"(?!.*[a-z]{2}\.$).*[=(:.;\"$]|import \w+$|.*(?:[{}]|\);|\):)$|[\w.\[\]$]+ ?(?:[-+:]?=|<-) ?\S"
    r"|[\w.]+\(.*\)$|(?:fi|done|else:?|end)$|(?:SELECT|INSERT|CREATE|UPDATE) .*[;(,]$"
)
_ENDS_SENTENCE = lazy_regex(r"""[.!?。！？]["'”’)）]*$""")
_FULL_STOP = lazy_regex(r"""[.。]["'”’)）]*$""")
_WORDS_OF_A_CLIPPING = 30
_WORDS_OF_A_REPORT = 250
_LINES_OF_A_LIST = 10
_SAVE_APART = "save each by itself, or as the rows of a table"
_SAVE_AS_TABLE = "in a layout that is not read: export it as CSV, or save each article by itself"


def hidden_structure(text: str) -> str | None:
    """What a text looks like, if reading it as one article would garble many or leak a name."""
    lines = _lines(text)
    roles = Counter(word_labels("exports.mail_headers").get(label_of(line)) for line in lines[:25])
    addressed = any("@" in line and label_of(line) for line in lines[:25])
    if (addressed and roles["from"] and roles["to"]) or sum(map(bool, map(_MIME.match, lines))) > 1:
        return "looks like a mail with its headers: save it from the mail program as .eml"
    tags = _TAG.findall(text[:_EXAMINED_CHARS])
    if sum(tag.startswith("</") for tag in tags) > 2 and len(tags) * 400 > sum(map(len, lines)):
        return f"looks like markup, with tags such as {tags[0][:30]}, of a kind that is not read"
    if len(lines) > 2 and sum(map(is_link, lines)) * 10 > len(lines) * 8:
        return "looks like a list of links: give the addresses themselves to `newsloom add`"
    if reason := _repeated_records(text):
        return reason
    count = credited_stories(lines)
    if count > 2 or (count == 2 and changes_subject(lines)):
        return f"looks like {count:,} or more articles in one file: {_SAVE_APART}"
    return None


def doubt_about(text: str) -> str | None:
    """Words alone do not prove it, since a round-up changes its subject too."""
    lines = _lines(text)
    one_a_line = len(lines) > 2 and median(map(length_in_words, lines)) > _WORDS_OF_A_REPORT
    if one_a_line or credited_stories(lines) > 1 or changes_subject(lines):
        return f"read as one article, but it may hold several: if so, {_SAVE_APART}"
    return None


def records_in_page(html: str) -> str | None:
    """A publisher's page says which article it is. A database's export does not."""
    if _DECLARES_ARTICLE.search(html):
        return None
    from newsloom.readers.markup import element_text, parse_html

    page = parse_html(html)
    tab = squeeze(page.findtext(".//title") or "")
    headings = (squeeze(each.text_content()) for each in page.iter("h1", "h2", "h3"))
    if any(length_in_words(heading) > 3 and heading in tab for heading in headings):
        return None
    for link in page.xpath("//a[@href]"):
        link.clear(keep_tail=True)
    return _repeated_records(element_text(page))


def _repeated_records(text: str) -> str | None:
    lines = _lines(text)
    kinds = (_labelled_records, _clippings, _ruled_off, _delimited_lines, _headlines)
    count = next(filter(None, (kind(lines) for kind in kinds)), 0)
    least = "at least " if len(text) > _EXAMINED_CHARS else ""
    return f"looks like {least}{count:,} records {_SAVE_AS_TABLE}" if count else None


def not_prose(text: str) -> str | None:
    """What a text looks like, if a machine wrote it or is meant to read it."""
    lines = _lines(text)
    logged = [line for line in lines if _LOG_LINE.match(line)]
    worded = sum(bool(_ENDS_SENTENCE.search(line)) and len(line) > 100 for line in logged)
    if len(logged) > 1 and len(logged) * 2 > len(lines) and worded * 2 < len(logged):
        return "looks like a log, not like news"
    coded = sum(bool(_CODE_LINE.match(line[:300])) for line in lines)
    if text.startswith(("#!/", "<?php")) or (coded > 1 and coded * 5 > len(lines) * 2):
        return "looks like a script or a program's settings, not like news"
    return None


def _lines(text: str) -> list[str]:
    return [line for each in text[:_EXAMINED_CHARS].splitlines() if (line := each.strip())]


def _labelled_records(lines: list[str]) -> int:
    """A transcript repeats labels too, but those are neither fields' names nor in step."""
    labels = [label for line in lines if (label := _label(line))]
    counts = Counter(labels)
    fields = word_labels("columns.fields")
    named = {
        fields[label]: count for label, count in counts.items() if label in fields and count > 1
    }
    if len(named) > 1 and not named.keys().isdisjoint(("title", "text")):
        return max(named.values())
    repeated = [label for label in labels if counts[label] > 1]
    steps = Counter(pairwise(repeated))
    in_step = [
        one for (one, other), count in steps.items() if count == counts[one] and one != other
    ]
    dated = any(
        _label(line) in counts and counts[_label(line)] > 1 and _is_date(line) for line in lines
    )
    stepped = [line for line in lines if _label(line) in in_step]
    terse = sum(length_in_words(line) < 10 for line in stepped) * 2 > len(stepped)
    if (len(in_step) > 1 and dated) or (len(in_step) > 2 and terse):
        return max(counts[label] for label in in_step)
    return 0


def _label(line: str) -> str:
    other = _OTHER_LABEL.match(line)
    return label_of(line) or (plain_name("".join(other.groups(""))) if other else "")


def _is_date(line: str) -> bool:
    """A date, perhaps beside a label or an outlet's name, but not that of a quoted post."""
    found = len(line) < 100 and "(@" not in line and date_in(line)
    return bool(found) and (not _ENDS_SENTENCE.search(line) or length_in_words(line) < 5)


def _clippings(lines: list[str]) -> int:
    """Texts that each have a heading with a date, or that are numbered "1 of 20"."""
    count, words, dated, heading = 0, 0.0, False, 0
    for line in lines:
        # A headline may end in "?" or "!", and a wrapped line of prose in nothing.
        if _FULL_STOP.search(line) or line[0].islower() or length_in_words(line) > 40:
            words += length_in_words(line)
            heading = 0
            if dated and words >= _WORDS_OF_A_CLIPPING:
                count, dated = count + 1, False
            continue
        heading += 1
        # Under a headline or a rule: an article's own chronology has dates straight after prose.
        if 1 < heading < 8 and (_is_date(line) or _NUMBERED.match(line)):
            dated, words = True, 0
    ruled = any(map(_is_rule, lines))
    return count if count > 2 or (count == 2 and (ruled or _is_dated_at_top(lines))) else 0


def _is_dated_at_top(lines: list[str]) -> bool:
    return any(map(_is_date, lines[1:4]))


def _ruled_off(lines: list[str]) -> int:
    """Texts between rules, each under a headline. A rule may also underline a heading."""
    pieces = [list(run) for ruled, run in groupby(lines, key=_is_rule) if not ruled]
    count = sum(
        _is_headline(first)
        and sum(map(length_in_words, rest)) >= _WORDS_OF_A_CLIPPING
        and not _is_headline(rest[-1])
        for first, *rest in pieces
    )
    return count if count > 2 and count * 5 >= len(pieces) * 4 else 0


def _is_rule(line: str) -> bool:
    return bool(_RULE.match(line))


def _is_headline(line: str) -> bool:
    return 3 <= length_in_words(line) <= 30 and not _FULL_STOP.search(line) and "。" not in line


def _headlines(lines: list[str]) -> int:
    count = sum(line[0].isupper() and not line.isupper() and _is_headline(line) for line in lines)
    return len(lines) if count >= _LINES_OF_A_LIST and count * 10 >= len(lines) * 9 else 0


def _delimited_lines(lines: list[str]) -> int:
    counts = Counter(len(_ODD_DELIMITER.findall(line)) for line in lines)
    cells, rows = counts.most_common(1)[0] if counts else (0, 0)
    return rows if cells and rows > 2 and rows * 10 >= len(lines) * 9 else 0
