"""Runs of whole clauses that can stand for a Chinese sentence when there is little room."""

import re
from collections.abc import Iterator

from newsloom.extracts.tagging import tags
from newsloom.text.sentences import Span
from newsloom.text.tokens import fold

_PIECE = re.compile(
    r"(?:\"[^\"]{0,200}\"|《[^》]{0,200}》|\([^)]{0,200}\)|「[^」]{0,200}」|\d[,:]\d|[^,;:])+"
)
_GOVERNS_THE_REST = re.compile(
    r"如果|假如|倘若|若|一旦|只要|只有|除非|即使|无论|否认|辟谣|谣[言传]|网传|传[言闻]|据[传称说]|预[计测]|疑"
    r"|(?:[称说]|表示|认为|指出|建议|呼吁|声称|质疑|爆料|指控|担心|希望|直言|坦言|强调|透露)$"
)
_MERE_SOURCE = re.compile("记者|据了解|据悉|数据|统计|报道")
_LEADS_ON = re.compile(
    r"但?(?:如果|假如|若|一旦|只要|只有|即使|无论|虽然?|尽管|由于|因为?|为了?|随着|根?据|按照|对于|针对|关于|不[仅但]"
    r"|除了?|作为|经过|通过|在|当(?![地天日晚前])|自从?|从|截至|继|面对|相比|与其|受|鉴于|凭借|借助|得益|较)"
    r"|.*(?:[后时前中下上来间际称说道是]|表示|显示|指出|认为|发现|获悉|了解到|介绍|透露|宣布|强调|提出|要求|规定"
    r"|报道|消息|通报|告诉记者|直言|坦言|之一的|的)$"
)
_LINK = re.compile("(?:但是?|然而|而(?![且是])|不过|可是|同时|此外|另外),?")
_TURNS = re.compile("但|却|不过|然而|可是|其实|实[际则]")
_SUBJECT_TAGS = ("n", "j", "eng", "t", "s", "m", "b", "x", "l", "i", "vn", "a")
_NOT_SUBJECTS = re.compile("[其这那该此他她它]|同比|环比|包括|大幅")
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
