"""Take out of a mail's text whatever was written for one recipient."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from newsloom.readers.tables.profiles import length_in_words
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.tokens import fold

# Any link in a newsletter may carry a token that names its reader.
_LINK = re.compile(r" ?[<(\[]? ?(?:https?://|mailto:|www\.\S+[/?])[!-'*-;=?-Z\\^-~]*(?: ?[>)\]])?")
_INVISIBLE = re.compile("[\u034f\u00ad\u200b\u200c\ufeff]")
_MASK = "[recipient]"
_GREETING_WORDS = 8
_FOOTER_WORDS = 60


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
    # Only where it is said to someone: "Hi Jane," or "Jane, here is your briefing".
    called = "|".join(sorted(map(re.escape, parts))) or "(?!)"
    vocative = re.compile(rf"^(?:{called}), +|, (?:{called})(?=[.!?:]|$)", re.IGNORECASE)
    greeting = re.compile(rf"\b(?:{called})\b(?: \w+)?[,!:，：]?$|{whole.pattern}", re.IGNORECASE)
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
