"""Runs of whole clauses that can stand for a Chinese sentence when there is little room."""

from collections.abc import Iterator

from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span
from newsloom.text.tagging import tags
from newsloom.text.tokens import fold

_PIECE = lazy_regex(
    r"(?:\"[^\"]{0,200}\"|《[^》]{0,200}》|\([^)]{0,200}\)|「[^」]{0,200}」|\d[,:]\d|[^,;:])+"
)
_GOVERNS_THE_REST = lazy_regex(rf"{any_of('clauses.hedging')}|{any_of('clauses.attributing')}$")
_MERE_SOURCE = lazy_regex(any_of("clauses.neutral_sources"))
_LEADS_ON = lazy_regex(
    rf"但?(?!{any_of('clauses.main')}){any_of('clauses.subordinating')}"
    rf"|.*{any_of('clauses.unfinished')}$"
)
_LINK = lazy_regex(rf"(?!而是){any_of('clauses.linking')},?")
_TURNS = lazy_regex(any_of("clauses.contrasting"))
_NOT_SUBJECTS = lazy_regex(any_of("clauses.anaphoric"))
_SUBJECT_TAGS = ("n", "j", "eng", "t", "s", "m", "b", "x", "l", "i", "vn", "a")
_SHORTEST_RUN = 8
_MOST_CLAUSES = 16


def clause_runs(sentence: str) -> Iterator[Span]:
    """Ranges that have a subject and a verb, and lose no speaker, hedge or condition."""
    folded = fold(sentence)
    spans = [piece.span() for piece in _PIECE.finditer(folded) if piece.group().strip()]
    del spans[_MOST_CLAUSES:]  # Runs grow with the square of the clauses.
    clauses = [folded[start:end].strip(" 。!?") for start, end in spans]
    tagged = [tags(clause) for clause in clauses]
    ends = [
        last
        for last, clause in enumerate(clauses)
        if last == len(clauses) - 1
        or (
            any(tag[0] in "vail" for tag in tagged[last])
            and not _LEADS_ON.match(clause)
            and not _TURNS.match(clauses[last + 1])
            and folded[spans[last][1]] != ":"
        )
    ]
    for first, clause in enumerate(clauses):
        link = _LINK.match(folded, spans[first][0]) if first == 0 else None
        if first == 0 or _has_subject(clause, tagged[first]):
            for last in ends:
                start, end = link.end() if link else spans[first][0], spans[last][1]
                piece = sentence[start:end]
                if last >= first and len(piece.strip()) >= _SHORTEST_RUN:
                    yield end - len(piece.lstrip()), start + len(piece.rstrip())
        if _GOVERNS_THE_REST.search(clause) and not _MERE_SOURCE.search(clause):
            return


def _has_subject(clause: str, parts: list[str]) -> bool:
    if not parts or not parts[0].startswith(_SUBJECT_TAGS) or _NOT_SUBJECTS.match(clause):
        return False
    before_verb = parts[: parts.index("v")] if "v" in parts else parts
    return any(tag.startswith(("n", "j", "eng")) for tag in before_verb)
