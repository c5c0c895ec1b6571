"""The figures on which reports of one event disagree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from newsloom.checking.context import Setting, setting
from newsloom.checking.parsing import Parse, parse
from newsloom.checking.results import Disagreement, Figure
from newsloom.checking.spans import article_sentences, publication_day
from newsloom.checking.vocabulary import meanings
from newsloom.models import Article, Citation
from newsloom.text.quantities import Quantity
from newsloom.text.tokens import fold, squeeze

# A report gives its own figures first. Later ones are mostly background, about other events.
_OPENING_SENTENCES = 4
_NUMERAL = re.compile(
    r"[0-9两二三四五六七八九十百千]|一[人死伤]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|"
    r"eleven|twelve|[a-z]+teen|twenty|thirty|forty|fifty|hundred|thousand)\b"
)
_BACKGROUND = re.compile(
    r"\b(?:last (?:year|month|week)|ago|previous|earlier|since|so far this|this year|weekend|"
    r"separate|another|other|others were|including|among|of the (?:dead|injured|victims)|of them)\b"
    r"|去年|此前|曾|以来|其中|另一|新增|累计|年前"
)
_TOLLS = {"dead": "死亡人数", "injured": "受伤人数", "missing": "失踪人数"}
_PEOPLE = ("", "人", "名", "位")
_SHARED_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Mention:
    quantity: Quantity
    text: str
    about: str
    position: int
    citation: Citation


def find_disagreements(articles: Sequence[Article]) -> tuple[Disagreement, ...]:
    """Tolls, and figures that stand between the same words, where no report gives both values."""
    by_subject: dict[tuple[str, ...], list[_Mention]] = defaultdict(list)
    for position, article in enumerate(articles):
        for subject, mention in _mentions(article, position):
            by_subject[subject].append(mention)
    found: dict[frozenset[float], Disagreement] = {}
    for mentions in by_subject.values():
        groups = _distinct(_unambiguous(mentions))
        if len(groups) > 1:
            figures = tuple(Figure(g[0].text, tuple(m.citation for m in g)) for g in groups)
            values = frozenset(group[0].quantity.value for group in groups)
            found.setdefault(values, Disagreement(groups[0][0].about, figures))
    return tuple(sorted(found.values(), key=lambda d: -sum(len(f.citations) for f in d.figures)))


def _mentions(article: Article, position: int) -> Iterator[tuple[tuple[str, ...], _Mention]]:
    day = publication_day(article)
    for place, (text, whole) in enumerate(article_sentences(article, position)):
        if place >= _OPENING_SENTENCES + bool(article.title):
            break
        if not _NUMERAL.search(fold(text)):
            continue
        parsed = parse(text, day)
        for token in parsed.quantities:
            assert token.quantity
            start, end = whole.start + token.start, whole.start + token.end
            citation = Citation.of(article, position, whole.field, start, end)
            figure = setting(parsed, token)
            if subject := _toll(figure, token.quantity) or _phrase(figure, token.quantity):
                spelling = squeeze(figure.spelling)
                yield subject[0], _Mention(token.quantity, spelling, subject[1], position, citation)


def _toll(figure: Setting, quantity: Quantity) -> tuple[tuple[str, ...], str] | None:
    """A count of all the dead, injured or missing, and not of one group among them."""
    if len(figure.outcomes) != 1 or not figure.outcomes <= _TOLLS.keys():
        return None
    (outcome,) = figure.outcomes
    parsed, token = figure.parse, figure.token
    general = all(meanings(word.key) & {"person", outcome} for word in figure.head[:1])
    near = any(
        outcome in meanings(word.key) and abs(word.rank - token.rank) <= 2 for word in parsed.words
    )
    partial = any(after.text == "of" for after in parsed.after(token))
    partial |= token.text.isdigit() and 1900 <= quantity.value < 2100  # A year.
    if not (general and near) or partial or quantity.unit not in _PEOPLE or _is_background(parsed):
        return None
    if (
        not figure.head
        and [t.kind for t in parsed.before(token) + parsed.after(token)] == ["mark"] * 2
    ):
        return None  # An age: "Jo Lee, 34, died".
    return (outcome,), _TOLLS[outcome] if parsed.chinese else f"people {outcome}"


def _is_background(parsed: Parse) -> bool:
    return bool(_BACKGROUND.search(fold(parsed.text)))


def _phrase(figure: Setting, quantity: Quantity) -> tuple[tuple[str, ...], str] | None:
    """Any other figure is known by the words on both sides of it, and by its sentence's dates."""
    if quantity.kind in ("ordinal", "clock") or figure.outcomes:
        return None
    parsed, token = figure.parse, figure.token
    clause = [t for t in parsed.content if t.clause == token.clause and not t.is_light]
    if any(other.kind == "quantity" and other is not token for other in clause):
        return None
    nearest = sorted(clause, key=lambda other: abs(other.rank - token.rank))[: _SHARED_WORDS + 1]
    if len(nearest) <= _SHARED_WORDS:
        return None
    nearest.sort(key=lambda other: other.index)
    keys = sorted(other.key for other in nearest if other is not token)
    before = parsed.text[nearest[0].start : token.start]
    after = parsed.text[token.end : nearest[-1].end]
    dates = sorted(other.key for other in parsed.dates)
    subject = (quantity.kind, quantity.unit, figure.role, *keys, *dates)
    return subject, squeeze(f"{before}…{after}")


def _unambiguous(mentions: list[_Mention]) -> list[_Mention]:
    """One mention for each report, leaving out reports that themselves give several values."""
    by_report: dict[int, list[_Mention]] = defaultdict(list)
    for mention in mentions:
        by_report[mention.position].append(mention)
    return [own[0] for own in by_report.values() if all(_agree(own[0], other) for other in own)]


def _distinct(mentions: list[_Mention]) -> list[list[_Mention]]:
    """Mentions grouped by value, the commonest first. A round figure joins one that it fits."""
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda mention: mention.quantity.bound != "exact"):
        group = next((group for group in groups if _agree(group[0], mention)), None)
        if group is None:
            groups.append([mention])
        elif group[0].quantity.equals(mention.quantity.value):
            group.append(mention)
    return sorted(groups, key=lambda group: (-len(group), group[0].quantity.value))


def _agree(one: _Mention, other: _Mention) -> bool:
    first, second = one.quantity, other.quantity
    if first.equals(second.value):
        return True
    # "At least 12 dead" beside "15 dead" is no contradiction, but it is what a reader must know.
    return any(
        mine.bound != "at_least" and mine.allows(theirs.value)
        for mine, theirs in ((first, second), (second, first))
    )
