"""Take out of a mail's text whatever was written for one recipient."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from newsloom.readers.exports.labelled import label_of
from newsloom.readers.tables.profiles import length_in_words
from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

# Any link in a newsletter may carry a token that names its reader.
_LINK = lazy_regex(r" ?[<(\[]? ?(?:https?://|mailto:|www\.\S+[/?])[!-'*-;=?-Z\\^-~]*(?: ?[>)\]])?")
_INVISIBLE = lazy_regex("[\u034f\u00ad\u200b\u200c\ufeff]")
_QUOTE_MARKS = lazy_regex(r"^(?:> ?)+")
# "On Monday, Jo <jo@example.org> wrote:" in any language, perhaps wrapped.
_ATTRIBUTION = lazy_regex(r"(?m)^.{0,150}<\s?[^\s<>@]{1,64}@[^\s<>]{1,99}>\s?.{0,30}[:：][ \t]*$")
_MASK = "[recipient]"
_GREETING_WORDS = 8
_FOOTER_WORDS = 60


def without_quoting(text: str) -> str:
    """A reply without its marks of quotation, or the lines that say who wrote to whom."""
    lines = (_QUOTE_MARKS.sub("", line) for line in text.split("\n"))
    runs = ((is_header, list(run)) for is_header, run in groupby(lines, key=_is_header))
    kept = (
        line for is_header, run in runs if not (is_header and "@" in "".join(run)) for line in run
    )
    return _ATTRIBUTION.sub("", "\n".join(kept))


def _is_header(line: str) -> bool:
    return word_labels("exports.mail_headers").get(label_of(line)) is not None


def without_recipient(
    subject: str, text: str, recipients: Sequence[tuple[str, str]]
) -> tuple[str, str]:
    """`recipients` are pairs of a name and an address."""
    addresses = [form for _, each in recipients if "@" in each for form in (each, quote(each))]
    names = [name for name, _ in recipients if len(name.split()) > 1 or has_han(name)]
    names += [" ".join(reversed(name.split(", "))) for name in names]
    whole = _any_of([*addresses, *names])
    parts = {
        part
        for name, address in recipients
        for part in re.findall(r"[^\W\d_]{3,}", f"{name} {address.partition('@')[0]}")
    }
    # In Chinese one is greeted by the given name alone, or by the surname and a title.
    given = [name[1:] for name in names if has_han(name) and len(name) == 3]
    surnames = [name[0] for name in names if has_han(name)]
    chinese = "|".join(map(re.escape, [*given, *surnames])) or "(?!)"
    # Only where it is said to someone: "Hi Jane," or "Jane, here is your briefing".
    called = "|".join(sorted(map(re.escape, parts))) or "(?!)"
    vocative = re.compile(rf"^(?:{called}), +|, (?:{called})(?=[.!?:]|$)", re.IGNORECASE)
    greeting = re.compile(
        rf"\b(?:{called})\b(?: \w+)?[,!:，：]?$|{whole.pattern}"
        rf"|^{any_of('exports.salutations')}(?: [\w.'-]+){{1,4}}[,!:]$"
        rf"|^(?:\w{{2}}的)?(?:{chinese})\w{{0,3}}(?:[，,]\s?\w{{0,3}}好[！!。：:]?|[：:])$",
        re.IGNORECASE,
    )
    address = _any_of(addresses)
    kept: list[str] = []
    for block in re.split(r"\n\s*\n", _LINK.sub("", _INVISIBLE.sub("", text))):
        lines = [line.rstrip() for line in block.strip().split("\n")]
        if len(kept) < 3 and length_in_words(lines[0]) <= _GREETING_WORDS:
            lines = lines[1:] if greeting.search(lines[0].rstrip(".")) else lines
        lines = _before_footer(lines, address)
        paragraph = whole.sub(_MASK, "\n".join(lines))
        if re.search(r"\w", paragraph):
            kept.append(vocative.sub("", paragraph) if len(kept) < 3 else paragraph)
    return whole.sub(_MASK, vocative.sub("", _LINK.sub("", subject))), "\n\n".join(kept)


def _before_footer(lines: list[str], address: re.Pattern[str]) -> list[str]:
    """A paragraph without a closing notice about the mail itself, such as how to unsubscribe."""
    for at, line in enumerate(lines):
        marked = any(phrase in fold(line) for phrase in word_set("exports.mail_footers"))
        if (marked or address.search(line)) and length_in_words(
            " ".join(lines[at:])
        ) < _FOOTER_WORDS:
            whole_sentences = at and lines[at - 1].endswith((".", "。", "-", "!", "?"))
            short = length_in_words(" ".join(lines)) < _FOOTER_WORDS
            return [] if short and not whole_sentences else lines[:at]
    return lines


def _any_of(texts: Sequence[str]) -> re.Pattern[str]:
    longest_first = sorted(set(texts), key=lambda text: (-len(text), text))
    spaced = (r"\s+".join(map(re.escape, text.split())) for text in longest_first)
    return re.compile("|".join(spaced) or "(?!)", re.IGNORECASE)
