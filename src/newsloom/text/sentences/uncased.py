"""Sentences in text that has lost its capitals, as in transcripts and many research corpora."""

import re

from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex

_INNER_CAPITAL = lazy_regex(r" [A-Z](?<=[a-z,]..)")
_LOWER_WORDS = lazy_regex(r"[a-z] [a-z]")
_SAMPLE_CHARS = 1200
_LEAST_CHARS = 150
_NO_NEW_SENTENCE = lazy_regex(
    r"(?<=\.\w\. )(?!The |He |She |It |But )[A-Z]"
    r"|(?<=\w\.)(?<!\W\w\.)[A-Z](?=[a-z]*[/.]\w)|(?<=Www\.)\w"
)
_SPEAKER = lazy_regex(rf" (?:[\w.]+ ){{0,3}}{any_of('sentence_edges.plain_quoting')}\b")


def is_uncased(text: str) -> bool:
    """Whether capitals only ever open a sentence, in a text long enough to hold a name."""
    return (
        len(text) >= _LEAST_CHARS
        and not _INNER_CAPITAL.search(text, 0, _SAMPLE_CHARS)
        and len(_LOWER_WORDS.findall(text, 0, _LEAST_CHARS)) > 8
    )


def with_capitals(text: str) -> str:
    """A stand-in of the same length, with capitals, and no space inside quotation marks."""
    titled = text.title()
    if len(titled) != len(text):
        return text
    titled = _NO_NEW_SENTENCE.sub(lambda letter: letter.group().lower(), titled)
    characters, quoting = list(titled.replace(". )", ".))").replace("( ", "((")), False
    for mark in re.finditer('"', text):
        at = mark.start()
        quoting = text[at + 1 : at + 2].isalnum() or not quoting
        if quoting and text.startswith(" ", at + 1) and text[at + 2 : at + 3].isalnum():
            characters[at + 1] = '"'
        elif not quoting and text.endswith((". ", "? ", "! "), 0, at):
            runs_on = text[at - 2] != "." and _SPEAKER.match(text, at + 1)
            characters[at - 1] = "," if runs_on else '"'
    return "".join(characters)
