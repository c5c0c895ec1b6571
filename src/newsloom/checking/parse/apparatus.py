"""What surrounds the claims of a cited document: its sources, headings, bylines and days."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import unquote

from newsloom.checking.parse.statements import blanked
from newsloom.models import Article
from newsloom.text.lexicon import word_set
from newsloom.text.meaning.concepts import stems_of
from newsloom.text.meaning.parsing import parse
from newsloom.text.names.bylines import is_byline
from newsloom.text.tokens import fold, stem

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_ENTRY = re.compile(r"\s*(?:[-*] +)?\[\^?([0-9]{1,3})\]:?\s+(\S.*)")
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_LABEL = re.compile(rf"\*?\((?:({_DAY})|undated)\)\*?|\*\*({_DAY})\*\*")
_SPELLED_DAY = "[0-9]{1,2} [A-Z][a-z]{2}(?: [0-9]{4})?|(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}日"
_EXPORTED_LABEL = re.compile(rf"{_LABEL.pattern}|(?m:^)({_DAY})(?= )|(?<!\S)\(({_SPELLED_DAY})\)")
_RUBRIC = re.compile(r"(?m)^[ *]*(\w+)[:：]")
_WRAP = re.compile(r"(?<=[^\s\])]) *\n *(?=[^\s*#-])")  # As a terminal breaks a paragraph.
_CITES = re.compile(r"\[[0-9]{1,3}\]")
_ENDS_SENTENCE = re.compile(r"[.!?。！？][\"'”’)）」]*\s*\Z")
_FULL_STOP = re.compile(r"[.。][\"'”’)）」]*\s*\Z")
_HEADING = re.compile(r"\s*(?:#+ |[0-9]+\. |\*[^*].*\*\s*\Z)|.* · ")
_ITEM = re.compile(r"\s*[-*•] ")
_LEADS_ON = re.compile(r"(?:\w+(?: \w+)?[!！])?[^.!?。！？]*[:：][*\s]*")
_LENGTH = re.compile(r"[0-9]+(?:[ -](?:word|sentence)s?|个?字)")
_LONGEST_LABEL = 60
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TITLE_LETTERS, _FEWEST_LETTERS = 24, 6


@dataclass(frozen=True, slots=True)
class Label:
    """A day shown beside the sentence that follows it."""

    start: int
    end: int
    day: str


@dataclass(frozen=True, slots=True)
class Apparatus:
    body: str
    """The draft with all but its claims blanked out."""
    listed: Mapping[int, tuple[int, ...]] | None
    """The positions of the sources that each number stands for, if the draft lists them."""
    labels: tuple[Label, ...]


def read_apparatus(draft: str, articles: Sequence[Article]) -> Apparatus:
    """A draft that lists the sources that it was checked against numbers them in its own way.

    In such a document a claim cites a source or ends in a full stop; the rest are headings.
    """
    lines = _LINE.findall(draft)
    listed: dict[int, tuple[int, ...]] = {}
    entries, opens_list = set(), True
    for at, line in enumerate(lines):
        if entry := _ENTRY.match(line):
            named = _named(entry[2], articles)
            if named or (opens_list and not _CITES.search(entry[2])):
                listed[int(entry[1])] = named
                entries.add(at)
        opens_list = at in entries or not line.strip() or line.startswith("#")
    is_document = any(listed.values())
    if is_document:
        lines = [_blank(line) if at in entries else line for at, line in enumerate(lines)]
        lines = [_blank(line) if _is_heading(line) else line for line in lines]
        blocks = ("".join(block) for _, block in groupby(lines, str.isspace))
        draft = "".join(block if _is_prose(block) else _blank(block) for block in blocks)
    else:
        draft = _without_labels(lines)
    pattern = _EXPORTED_LABEL if is_document else _LABEL
    labels = [Label(*m.span(), m[m.lastindex]) for m in pattern.finditer(draft) if m.lastindex]
    body = blanked(pattern, draft)
    if not is_document:
        return Apparatus(body, None, tuple(labels))
    body = _RUBRIC.sub(lambda m: _blank(m[0]) if _is_section(m[1]) else m[0], body)
    return Apparatus(blanked(_WRAP, body), listed, tuple(labels))


def _named(entry: str, articles: Sequence[Article]) -> tuple[int, ...]:
    """The articles with the entry's id or address, or else its title, which may be cut short."""
    keys = {entry.partition(" · ")[0], *map(unquote, re.findall(r"https?://[^\s)]+", entry))}
    by_key = [at for at, a in enumerate(articles) if a.id in keys or unquote(a.url or "") in keys]
    letters, last = _letters(entry), _letters(entry.rpartition(" · ")[2])
    is_cut = entry.rstrip().endswith("…") and len(last) >= _FEWEST_LETTERS
    titles = (_letters((a.title or a.text)[:60])[:_TITLE_LETTERS] for a in articles)
    by_title = (
        at
        for at, title in enumerate(titles)
        if title and (title in letters or (is_cut and title.startswith(last)))
    )
    return tuple(by_key or by_title)


def _without_labels(lines: Sequence[str]) -> str:
    """Less its bylines, and the lines that introduce its parts. A draft of nothing else is kept."""
    kept = [_blank(line) if is_byline(line) else line for line in lines]
    last = max((at for at, line in enumerate(kept) if line.strip()), default=0)
    body = "".join(
        _blank(line) if at < last and (_only_names_a_part(line) or _presents(line)) else line
        for at, line in enumerate(kept)
    )
    return body if body.strip() else "".join(lines)


def _only_names_a_part(line: str) -> bool:
    """As "Background" does. A headline says that something happened, so it is checked."""
    if len(line) > _LONGEST_LABEL or _makes_claims(line) or _ITEM.match(line):
        return False
    terms = parse(line.strip("#*:： \r\n"), None).terms
    if any(term.kind != "word" or term.outcomes for term in terms):
        return False
    return len(terms) <= 1 or all(term.keys[0] in stems_of("meaning.sections") for term in terms)


def _presents(line: str) -> bool:
    """As a model's "Below is a 90-word overview:" does. Its one figure is the draft's length."""
    if len(line) > 2 * _LONGEST_LABEL or not _LEADS_ON.fullmatch(line):
        return False
    parsed = parse(_LENGTH.sub("", line), None)
    if any(term.kind != "word" or term.outcomes for term in parsed.terms):
        return False
    points = any(token.text in word_set("meaning.presenting") for token in parsed.tokens)
    return points and any(term.keys[0] in stems_of("meaning.sections") for term in parsed.terms)


def _is_heading(line: str) -> bool:
    return (
        bool(_HEADING.match(line)) and not _CITES.search(line) and not _ENDS_SENTENCE.search(line)
    )


def _makes_claims(block: str) -> bool:
    return bool(_CITES.search(block) or _ENDS_SENTENCE.search(block))


def _is_prose(block: str) -> bool:
    """A headline may exclaim or ask, but has no full stop."""
    return bool(_CITES.search(block) or _FULL_STOP.search(block))


def _is_section(word: str) -> bool:
    return stem(fold(word)) in stems_of("meaning.sections")


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", fold(text))


def _blank(text: str) -> str:
    return re.sub("[^\n]", " ", text)
