"""The names in a parsed sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from newsloom.checking.parsing import Parse, Token
from newsloom.checking.vocabulary import OFFICES, SURNAMES
from newsloom.models import EntityType
from newsloom.text.entities import find_entities
from newsloom.text.tokens import fold

NameType = EntityType | Literal["other"]
_Typed = tuple[int, int, NameType]
_LOCATIVES = ("in", "near", "outside", "off")


@dataclass(frozen=True, slots=True, eq=False)
class Name:
    start: int
    end: int
    text: str
    type: NameType
    tokens: tuple[Token, ...]

    @property
    def first(self) -> Token:
        return self.tokens[0]

    @property
    def last(self) -> Token:
        return self.tokens[-1]


def same_name(one: Name, other: Name) -> bool:
    """Whether one is the other or a part of it."""
    mine, theirs = fold(one.text), fold(other.text)
    if not (mine.isascii() and theirs.isascii()):
        return mine in theirs or theirs in mine
    keys = [{token.key for token in name.tokens} for name in (one, other)]
    return keys[0] <= keys[1] or keys[1] <= keys[0]


def titles(parse: Parse, name: Name) -> list[Token]:
    """The words for a person's office, just before the name."""
    found = []
    for word in parse.before(name.first, 2 if parse.chinese else 3):
        if name.type != "person" or word.kind != "word" or word.is_light or word.text[-2:] == "ed":
            break
        found.append(word)
    return found


def find_names(parse: Parse) -> list[Name]:
    """The tagger's names, and the capitalised words that it passed over."""
    spans: list[_Typed] = []
    for entity in find_entities(parse.text):
        is_surname = spans and entity.type == spans[-1][2] == "person"
        if is_surname and parse.text[spans[-1][1] : entity.start] == " ":
            spans[-1] = (spans[-1][0], entity.end, "person")
        else:
            spans.append((entity.start, entity.end, entity.type))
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
    return _named(parse, spans)


class Cast:
    """The names of several sentences, each with one type wherever it stands.

    A tagger that sees one sentence at a time misses a name here and mistypes it there.
    """

    def __init__(self, sentences: Sequence[tuple[Parse, list[Name]]]) -> None:
        """The last sentence is the claim."""
        votes: dict[str, Counter[NameType]] = defaultdict(Counter)
        for parse, names in sentences:
            for name in names:
                if _follows_title(parse, name):
                    votes[name.text]["person"] += 4
                elif any(before.text in _LOCATIVES for before in parse.before(name.first)):
                    votes[name.text]["location"] += 3 * (name.type in ("person", "other"))
                votes[name.text][name.type] += 1 if name.type == "other" else 2
        for parse, _ in sentences[-1:]:
            for spelling in _unlisted_persons(parse):
                if any(spelling in other.text for other, _ in sentences[:-1]):
                    votes[spelling]["person"] += 3
        self._types = {text: counts.most_common(1)[0][0] for text, counts in votes.items()}
        for text, kind in list(self._types.items()):
            words = text.split()
            short = words[-1 if kind == "person" else 0]
            if len(words) > 1 and short in self._types and kind in ("person", "organization"):
                is_town = self._types[short] == "location" and kind == "organization"
                self._types[short] = "location" if is_town else kind
        self._spellings = sorted((t for t in self._types if len(t) > 1), key=len, reverse=True)

    def recast(self, parse: Parse, names: list[Name]) -> list[Name]:
        """A sentence's names with their agreed types, and those that only others showed."""
        spans = [(name.start, name.end, self._types.get(name.text, name.type)) for name in names]
        for spelling in self._spellings:
            start = parse.text.find(spelling)
            end = start + len(spelling)
            if start < 0 or (spelling.isascii() and not any(t.end == end for t in parse.tokens)):
                continue
            clashes = [span for span in spans if span[0] < end and start < span[1]]
            if all(start <= left and right <= end for left, right, _ in clashes):
                spans = [span for span in spans if span not in clashes]
                spans.append((start, end, self._types[spelling]))
        return _named(parse, spans)


def _follows_title(parse: Parse, name: Name) -> bool:
    """As in "chairman Piet Sandoro"."""
    before = parse.before(name.first)
    return len(name.text.split()) in (2, 3) and any(
        word.kind == "word" and word.key in OFFICES for word in before
    )


def _named(parse: Parse, spans: list[_Typed]) -> list[Name]:
    names = []
    for start, end, kind in sorted(spans):
        inside = tuple(t for t in parse.tokens if t.start < end and start < t.end)
        if any(token.kind not in ("date", "quantity") for token in inside):
            names.append(Name(start, end, parse.text[start:end], kind, inside))
    return names


def _unlisted_persons(parse: Parse) -> Iterator[str]:
    """A surname and two more characters that form no word."""
    for word in parse.words if parse.chinese else ():
        row = [word, *parse.after(word, 2)]
        if word.text in SURNAMES and [len(t.text) for t in row if t.kind == "word"] == [1, 1, 1]:
            yield parse.spelling(word, row[-1])
