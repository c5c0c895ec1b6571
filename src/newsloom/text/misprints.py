"""Slips that show in a sentence's form alone, and that an editor would have to mend."""

import re

from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex

_BRACKETS = ("(（", ")）"), ("[【", "]】"), ("《", "》")
_SLIP = lazy_regex(
    "|".join(
        (
            r"(?<![\w'’-])([a-z]{2,}(?: [a-z]+)?) \1(?![\w'’-])",  # A word or two typed twice.
            rf"([{HAN}]{{4,12}})[，,]?\2",
            r"[\x80-\x9f\ufffd]|â€",  # Bytes read in the wrong encoding.
            r"\\[nt]|&[a-z]{2,6};|</?[a-z]+>| \* ",  # Escapes, markup and bullets.
            r"[a-z\d]@[a-z\d]+\.[a-z]",  # An address for readers' tips.
            rf"^(?:[A-Z][A-Z ]{{3,24}}: |[{HAN} ]{{1,6}}：(?!“))",  # A transcript's label.
            rf"#[{HAN}]{{2}}",  # A hashtag.
        )
    ),
    re.ASCII,
)


def is_misprinted(sentence: str) -> bool:
    """Whether it stutters, leaves a bracket unpaired, or holds the debris of scraping."""
    return _SLIP.search(sentence) is not None or any(
        sum(map(sentence.count, opening)) != sum(map(sentence.count, closing))
        for opening, closing in _BRACKETS
    )
