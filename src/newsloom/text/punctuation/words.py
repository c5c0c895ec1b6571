"""Chinese text as the tagger reads it: words without their marks, and each word's features."""

from collections.abc import Iterator
from typing import NamedTuple

from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold

MARKS = "，。、？！：；"
"""Label 0 is no mark, and label k is `MARKS[k - 1]`."""
LINE_BREAK = "\n"
FEATURES_PER_WORD = 4

# Between letters or digits, as in 3,000, 10:30 or an address, a half-width mark is part of a word.
MARK = lazy_regex(
    rf"[{MARKS}]|(?<![\x21-\x7e])[,?!:;]|[,?!:;](?![\x21-\x7e])|(?<=[{HAN}])\.(?![\x21-\x7e])"
)
_LABELS = {form: label for label, mark in enumerate(MARKS, 1) for form in (mark, fold(mark))}
_LABELS["."] = _LABELS["。"]
_PIECE = lazy_regex(r"(?P<latin>[a-z0-9]+(?:[\x21\x23-\x26\x2a-\x7e]+[a-z0-9])*%?)|\n|[^a-z0-9\n]+")
_DIGITS = lazy_regex(r"\d")
_LONGEST_NUMBER = 5


class Word(NamedTuple):
    text: str
    """Folded, and with every digit made 0."""
    part_of_speech: str
    end: int
    """Where it ends in the original text."""
    label: int
    """The mark that follows it there."""

    def features(self) -> tuple[str, str, str, str]:
        return f"w{self.text}", f"f{self.text[0]}", f"l{self.text[-1]}", f"p{self.part_of_speech}"


def read_words(text: str) -> list[Word]:
    """The text's words and line breaks, between two more breaks. Marks do not guide the cuts."""
    marks = {match.start(): _LABELS[match.group()] for match in MARK.finditer(text)}
    folded = fold(text)
    kept = [
        at
        for at, char in enumerate(folded)
        if at not in marks and ((char.isprintable() and not char.isspace()) or char == LINE_BREAK)
    ]
    words, read = [Word(LINE_BREAK, "x", 0, 0)], 0
    for length, word, part_of_speech in _cut("".join(folded[at] for at in kept)):
        read += length
        end = kept[read - 1] + 1
        following = kept[read] if read < len(kept) else len(text)
        label = next((marks[at] for at in range(end, following) if at in marks), 0)
        words.append(Word(word, part_of_speech, end, label))
    return [*words, Word(LINE_BREAK, "x", len(text), 0)]


def _cut(text: str) -> Iterator[tuple[int, str, str]]:
    for piece in _PIECE.finditer(text):
        if latin := piece["latin"]:
            shape = _DIGITS.sub("0", latin)
            if latin[0].isdigit():
                yield len(latin), shape[-_LONGEST_NUMBER:], "m"
            else:
                yield len(latin), shape, "eng"
        else:
            # Without its HMM the segmenter invents no word across the place of a missing mark.
            for word, part_of_speech in tagged(piece.group(), guess=False):
                yield len(word), word, part_of_speech
