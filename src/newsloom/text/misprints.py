"""Slips that show in a sentence's form alone, and that an editor would have to mend."""

import re

from newsloom.text.language import HAN, has_han
from newsloom.text.regexes import lazy_regex

_BRACKETS = ("(（", ")）"), ("[【", "]】"), ("《", "》")
# A word or two typed twice.
_STUTTER = lazy_regex(r"(?<![\w'’-])([a-z]{2,}+(?: [a-z]++)?) \1(?![\w'’-])", re.ASCII)
_CHINESE_STUTTER = lazy_regex(rf"([{HAN}]{{4,12}})[，,]?\1")
_TRANSCRIPT_LABEL = lazy_regex(rf"[A-Z][A-Z ]{{3,24}}: |[{HAN} ]{{1,6}}：(?!“)")
_DEBRIS = lazy_regex(
    "|".join(
        (
            r"[\x80-\x9f\ufffd]|â€",  # Bytes read in the wrong encoding.
            r"\\[nt]|&[a-z]{2,6};|</?[a-z]+>| \* ",  # Escapes, markup and bullets.
            r"@(?<=[a-z\d]@)[a-z\d]+\.[a-z]",  # An address for readers' tips.
            rf"#[{HAN}]{{2}}",  # A hashtag.
        )
    ),
    re.ASCII,
)


def is_misprinted(sentence: str) -> bool:
    """Whether it stutters, leaves a bracket unpaired, or holds the debris of scraping."""
    return bool(
        _STUTTER.search(sentence)
        or _DEBRIS.search(sentence)
        or _TRANSCRIPT_LABEL.match(sentence)
        or (has_han(sentence) and _CHINESE_STUTTER.search(sentence))
        or any(
            sum(map(sentence.count, opening)) != sum(map(sentence.count, closing))
            for opening, closing in _BRACKETS
        )
    )
