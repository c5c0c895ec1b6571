"""Who a source is: a surname's full name, and whom "he" or "the company" stands for."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsloom.learning.linear import Features
from newsloom.models import EntityType
from newsloom.text.lexicon import word_labels, word_set
from newsloom.text.names.aliases import usual_name
from newsloom.text.names.matching import name_key, same_name
from newsloom.text.sentences import Span
from newsloom.text.speakers.claims import Claim, Place, model
from newsloom.text.speakers.units import CUE, LOCATION, NAMES, ORGANIZATION, PERSON, PRONOUN, Line
from newsloom.text.tokens import squeeze

_KINDS: dict[str, EntityType] = {
    PERSON: "person",
    ORGANIZATION: "organization",
    LOCATION: "location",
}
_MODIFIERS = frozenset(("Aa", "a", "-s", "0", "'s", *NAMES))
_MOST_CANDIDATES = 12
_REMEMBERED_NAMES = 60


class Speaker(NamedTuple):
    name: str
    named: bool


class Mention(NamedTuple):
    at: Place
    speaker: Speaker
    shape: str
    pronoun: str
    """ "he" or "she", if a title or a given name says which."""
    speaks: bool


def source_span(line: Line, head: int) -> Span:
    """A name or a pronoun alone; any other word with the words that qualify it."""
    units, first = line.units, head
    while first and units[head].shape not in (*NAMES, PRONOUN) and head - first < 5:
        shape = units[first - 1].shape
        qualifies = (shape[0] in "njbe" or shape in NAMES) if line.chinese else shape in _MODIFIERS
        if not qualifies:
            break
        first -= 1
    return units[first].start, units[head].end


def is_anaphor(line: Line, head: int) -> bool:
    """Whether a source stands for someone named before."""
    unit = line.units[head]
    if unit.word in word_set("attribution.organizations"):
        before = line.units[head - 1].word if head else ""
        return before in ("the", "该") or unit.word[0] == "该"
    return unit.word in word_set("pronouns.third")


def resolve_speakers(
    text: str, lines: Sequence[Line], claims: Sequence[Claim]
) -> list[Speaker | None]:
    """Each claim's speaker; None if it has no source, or the text does not say who that is."""
    found: dict[Place, Speaker | None] = {}
    for at, mentions in read_mentions(text, lines, claims):
        if mentions and mentions[-1].at == at:
            found[at] = mentions[-1].speaker
        else:
            found[at] = _antecedent(antecedent_options(lines, at, mentions))
    return [None if c.source is None else found[c.line, c.source] for c in claims]


def _antecedent(options: dict[Speaker | None, Features]) -> Speaker | None:
    """No speaker is better than a doubtful one."""
    odds = {each: math.exp(model("antecedent").score(options[each])) for each in options}
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] > sum(odds.values()) / 2 else None


def read_mentions(
    text: str, lines: Sequence[Line], claims: Sequence[Claim]
) -> Iterator[tuple[Place, list[Mention]]]:
    """Each source's place with the mentions up to it, which end in it unless it is an anaphor."""
    sources = {(claim.line, claim.source) for claim in claims}
    mentions: list[Mention] = []
    known: dict[str, Mention] = {}
    for number, line in enumerate(lines):
        for place, unit in enumerate(line.units):
            speaks = (number, place) in sources
            if unit.shape in (PERSON, ORGANIZATION) or (speaks and not is_anaphor(line, place)):
                mention = _mention(text, line, (number, place), known, speaks)
                mentions.append(mention)
                if mention.speaker.named:
                    known.pop(mention.speaker.name, None)
                    known[mention.speaker.name] = mention
                    if len(known) > _REMEMBERED_NAMES:
                        del known[next(iter(known))]
            if speaks:
                yield (number, place), mentions


def antecedent_options(
    lines: Sequence[Line], at: Place, mentions: Sequence[Mention]
) -> dict[Speaker | None, Features]:
    """Those lately mentioned, each described by the last mention."""
    word = lines[at[0]].units[at[1]].word
    pronoun = word_labels("pronouns.third").get(word, "the company")
    kind = "he" if pronoun == "she" else pronoun
    recent = mentions[-4 * _MOST_CANDIDATES :][::-1]
    counts = Counter(mention.speaker for mention in recent)
    speakers = list(dict.fromkeys(mention.speaker for mention in recent if mention.speaks))
    options: dict[Speaker | None, Features] = {
        None: {"none": (kind,), "agreement": (), "recency": (), "role": ()}
    }
    of_shape: Counter[str] = Counter()
    for mention in recent:
        if mention.speaker in options or len(options) > _MOST_CANDIDATES:
            continue
        units, place = lines[mention.at[0]].units, mention.at[1]
        before = units[place - 1].word if place else "|"
        after = units[place + 1].word if place + 1 < len(units) else "|"
        gap = min((at[0] - mention.at[0]).bit_length(), 3)
        turn = speakers.index(mention.speaker) if mention.speaker in speakers[:2] else "no"
        plural = not mention.speaker.named and units[place].word.endswith(("s", "们"))
        first = not any(unit.shape in (PERSON, ORGANIZATION, CUE) for unit in units[:place])
        options[mention.speaker] = {
            "none": (),
            "agreement": (
                f"{kind} {mention.shape if mention.speaker.named else plural}",
                f"says it {word in mention.speaker.name.lower()}" if kind == "the company" else "",
                f"gender {mention.pronoun == pronoun}" if mention.pronoun and kind == "he" else "",
            ),
            "recency": (f"rank {min(of_shape[mention.shape], 3)}", f"lines {gap}", f"turn {turn}"),
            "role": (
                f"first {first} {gap == 0}",
                f"speaks {mention.speaks} {gap == 0}",
                f"governed {before in word_set('grammar.prepositions')}",
                f"owns {after in (chr(39) + 's', '的')}",
                f"{kind} opens the text {mention.speaker == mentions[0].speaker}",
                f"{kind} often {min(counts[mention.speaker], 3)}",
            ),
        }
        of_shape[mention.shape] += 1
    return options


def _mention(text: str, line: Line, at: Place, known: dict[str, Mention], speaks: bool) -> Mention:
    unit = line.units[at[1]]
    start, end = source_span(line, at[1])
    spelling = squeeze(text[start:end])
    title = [each.word for each in line.units[max(0, at[1] - 2) : at[1]] if each.word != "."]
    pronoun = word_labels("attribution.titles").get(title[-1] if title else "", "")
    if unit.shape in NAMES or (unit.start == start and (line.chinese or unit.shape == "Aa")):
        # A tagger often mistypes a bare surname, or misses it.
        for earlier in reversed(known.values()):
            if _stands_for(spelling, unit.shape, pronoun, earlier):
                return earlier._replace(at=at, speaks=speaks, pronoun=earlier.pronoun or pronoun)
    if unit.shape not in NAMES:
        named = unit.shape == "Aa" and at[1] > 0 and unit.start == start
        return Mention(at, Speaker(spelling, named), "", "", speaks)
    name, _ = usual_name(spelling, _KINDS[unit.shape]) or (spelling, None)
    if unit.shape == PERSON and not pronoun and " " in name:
        given = name.split()[0].lower()
        pronoun = next((p for p in ("he", "she") if given in word_set(f"given_names.{p}")), "")
    return Mention(at, Speaker(name, True), unit.shape, pronoun, speaks)


def _stands_for(spelling: str, shape: str, pronoun: str, earlier: Mention) -> bool:
    full = earlier.speaker.name
    short_key, full_key = name_key(spelling), name_key(full)
    if not short_key or short_key[0] not in full_key or len(short_key) > len(full_key):
        return False
    if shape == LOCATION and earlier.shape == ORGANIZATION:
        return False
    if pronoun and earlier.pronoun not in ("", pronoun):
        return False
    return same_name(spelling, full, kind=_KINDS.get(earlier.shape))
