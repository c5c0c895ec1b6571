"""The names in a parsed sentence."""

from dataclasses import dataclass
from typing import Literal

from newsloom.checking.parsing import Parse, Token
from newsloom.models import EntityType
from newsloom.text.entities import find_entities


@dataclass(frozen=True, slots=True, eq=False)
class Name:
    start: int
    end: int
    text: str
    type: EntityType | Literal["other"]
    tokens: tuple[Token, ...]

    @property
    def first(self) -> Token:
        return self.tokens[0]

    @property
    def last(self) -> Token:
        return self.tokens[-1]


def find_names(parse: Parse) -> list[Name]:
    """The tagger's names, and the capitalised words that it passed over."""
    spans: list[tuple[int, int, EntityType | Literal["other"]]] = [
        (entity.start, entity.end, entity.type) for entity in find_entities(parse.text)
    ]
    tagged = list(spans)
    capitals = [word for word in parse.words if parse.text[word.start].isupper()]
    if parse.chinese or len(capitals) < 0.8 * len(parse.words):  # Else it is a headline.
        for word in capitals:
            opens = word.index == 0 or parse.text[: word.start].rstrip()[-1:] in "\"“‘':"
            if (opens and not parse.chinese and not parse.spelling(word).isupper()) or any(
                start < word.end and word.start < end for start, end, _ in tagged
            ):
                continue
            if spans and spans[-1][2] == "other" and word.start - spans[-1][1] == 1:
                spans[-1] = (spans[-1][0], word.end, "other")
            else:
                spans.append((word.start, word.end, "other"))
    names = []
    for start, end, kind in sorted(spans):
        inside = tuple(t for t in parse.tokens if t.start < end and start < t.end)
        if inside and any(token.kind != "date" for token in inside):
            names.append(Name(start, end, parse.text[start:end], kind, inside))
    return names
