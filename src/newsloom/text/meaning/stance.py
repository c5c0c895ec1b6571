"""Which terms a sentence denies, doubts, or puts in the future."""

from newsloom.text.lexicon import word_labels
from newsloom.text.meaning.concepts import stems_of
from newsloom.text.meaning.terms import Parse, Term

_REACH = {"negated": 4, "privative": 4, "doubted": 7, "planned": 5, "done": 3}
"""How many terms of its clause a cue bears on."""


def mark_stances(parsed: Parse) -> None:
    """Set each term's `stance`. A cue bears on what follows it, and into a clause with "that"."""
    left: dict[str, int] = {}
    clause = 0
    for at, token in enumerate(parsed.tokens):
        if token.clause != clause and token.text not in ("that", "or"):
            left.clear()
        clause = token.clause
        if cue := _cue(token):
            is_double = cue == "negated" and left.get(cue, 0) >= _REACH[cue] - 1
            left[cue] = 0 if is_double else _REACH[cue]
            if cue in ("negated", "privative"):
                _mark_subject(parsed.tokens, at, cue)
        if token.is_term:
            token.stance |= {name for name, count in left.items() if count > 0}
            left = {name: count - (not token.light) for name, count in left.items()}


def _cue(token: Term) -> str | None:
    if token.kind == "negator":
        return "negated"
    if token.kind == "word" and token.keys[0] in stems_of("meaning.privative"):
        return "privative"
    return word_labels("meaning.modality").get(token.text) if token.kind != "name" else None


def _mark_subject(tokens: list[Term], at: int, cue: str) -> None:
    """In "the request was refused", nothing follows the cue, so it bears on what precedes it."""
    clause = tokens[at].clause
    if not any(token.is_term and token.clause == clause for token in tokens[at + 1 :]):
        for token in [t for t in tokens[:at] if t.is_term and t.clause == clause][-2:]:
            token.stance.add(cue)
