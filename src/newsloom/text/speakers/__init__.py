"""Who said it: the speaker of each quotation and attributed claim, in English or Chinese.

The steps: `quotations` and `units` cut the text, `claims` finds each cue with its source and
content by learned models, and `resolving` says who each source is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from newsloom.models import Entity
from newsloom.text.entities import find_entities
from newsloom.text.sentences import Span, sentence_spans
from newsloom.text.speakers.claims import find_claims
from newsloom.text.speakers.quotations import find_quotations
from newsloom.text.speakers.resolving import resolve_speakers, source_span
from newsloom.text.speakers.units import read_lines

__all__ = ["Attribution", "attribution_at", "find_attributions", "find_quotations"]


@dataclass(frozen=True, slots=True)
class Attribution:
    """Something that a text says someone said. All ranges are of the text's characters."""

    content: tuple[Span, ...]
    """What was said, in order. A quotation may run on over later sentences."""
    cue: Span
    """The word of saying."""
    source: Span | None
    """The speaker as this sentence words it, such as "he"; None in "it was reported"."""
    speaker: str | None
    """The fullest name so far, or a description such as "police"; None if it is not known."""
    named: bool
    """Whether `speaker` is a name."""
    quoted: bool
    """Whether any of the content is a direct quotation."""


def find_attributions(
    text: str, *, sentences: Sequence[Span] | None = None, names: Sequence[Entity] | None = None
) -> list[Attribution]:
    """The attributions of a whole text, or of one sentence, in the order of their cues.

    `sentences` and `names` save finding them again. What is said inside a quotation is left whole.
    """
    lines = read_lines(
        text,
        sentence_spans(text) if sentences is None else sentences,
        find_entities(text) if names is None else names,
        find_quotations(text),
    )
    claims = find_claims(lines)
    found = []
    for claim, speaker in zip(claims, resolve_speakers(text, lines, claims), strict=True):
        line = lines[claim.line]
        cue = line.units[claim.cue]
        source = None if claim.source is None else source_span(line, claim.source)
        name, named = speaker or (None, False)
        content = tuple(sorted(claim.content))
        found.append(Attribution(content, (cue.start, cue.end), source, name, named, claim.quoted))
    return found


def attribution_at(attributions: Sequence[Attribution], position: int) -> Attribution | None:
    """The innermost attribution whose content holds that character; None if it is the writer's."""
    holding = [
        (end - start, number)
        for number, attribution in enumerate(attributions)
        for start, end in attribution.content
        if start <= position < end
    ]
    return attributions[min(holding)[1]] if holding else None
