"""The outlets' reports of one event side by side, with what only one of them tells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from newsloom.models import Article, Citation
from newsloom.text.document import Document, read_documents, within
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.names.credits import is_outlet
from newsloom.text.page import Sentence
from newsloom.text.quantities import Quantity, find_quantities
from newsloom.text.search.context import Excerpt, excerpt_of
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold, stem, terms, without_accents, words

Span = tuple[int, int]

_MOST_OUTLETS, _REPORTS_OF_EACH = 24, 3
_DEPTH, _CHINESE_DEPTH = 2500, 900
"""Further down, a report has left the event for its background."""
_MOST_DETAILS = 2
_LEAST_NEW = 0.25
"""The share of a sentence's words that must be new, or it only words a common fact otherwise."""
_MOST_UNFIT = 0.3


@dataclass(frozen=True, slots=True)
class Exclusive:
    """A sentence, in which the names and figures that no other outlet has are marked."""

    excerpt: Excerpt
    citation: Citation


@dataclass(frozen=True, slots=True)
class OutletReport:
    outlet: str
    article: str | None
    """The id of its first report."""
    date: str | None
    headline: Excerpt
    """Marked where it has a word that is nowhere in the other outlets' reports."""
    reprinted_by: tuple[str, ...]
    """The outlets that only carried its text."""
    exclusives: tuple[Exclusive, ...]


class _Told:
    """All that one outlet says."""

    def __init__(self, reports: Sequence[Article]) -> None:
        whole = "\n".join(f"{each.title}\n{each.text}" for each in reports)
        self.langs = {each.lang for each in reports}
        self.text = without_accents(fold(whole))
        self.terms = set(terms(self.text))
        self.figures = find_quantities(whole)

    def has(self, word: str) -> bool:
        """A Chinese word may be cut otherwise elsewhere, so it is sought as it is written."""
        return word in self.text if has_han(word) else stem(without_accents(word)) in self.terms


def side_by_side(articles: Sequence[Article]) -> tuple[OutletReport, ...]:
    """One for each outlet with a text of its own, in the order given. None if there are not two."""
    own, reprinters = _by_outlet(articles)
    if len(own) < 2:
        return ()
    told = {outlet: _Told(reports) for outlet, reports in own.items()}
    topic = {stem(word) for each in articles for word in words(each.title) if _is_telling(word)}
    found = []
    for outlet, reports in list(own.items())[:_MOST_OUTLETS]:
        first = reports[0]
        others = [each for name, each in told.items() if name != outlet]
        # Words cannot be compared across languages, so nothing is claimed there.
        comparable = all(first.lang in each.langs for each in others)
        title = first.title or first.text[:90]
        marks = _own_words(title, others) if comparable and first.title else []
        read = [each for each in reports if comparable and each.lang == first.lang]
        found.append(
            OutletReport(
                first.source or outlet,
                first.id,
                first.date,
                excerpt_of(title, 0, len(title), marks),
                tuple(reprinters[outlet]),
                _exclusives(read[:_REPORTS_OF_EACH], others, topic),
            )
        )
    return tuple(found)


def _by_outlet(
    articles: Sequence[Article],
) -> tuple[dict[str, list[Article]], dict[str, dict[str, None]]]:
    """Each outlet's own texts, and the outlets that carried them and wrote none."""
    own: defaultdict[str, list[Article]] = defaultdict(list)
    writer: dict[str | None, str] = {}
    for article in sorted(articles, key=lambda each: each.copy_of is not None):
        if article.source and (article.copy_of is None or article.copy_of not in writer):
            own[article.source.casefold()].append(article)
            writer[article.copy_of or article.id] = article.source.casefold()
    reprinters: dict[str, dict[str, None]] = {outlet: {} for outlet in own}
    for article in articles:
        if article.source and article.copy_of and article.source.casefold() not in own:
            reprinters[writer[article.copy_of]][article.source] = None
    return dict(own), reprinters


def _own_words(title: str, others: Sequence[_Told]) -> list[Span]:
    spans: list[Span] = []
    folded, at = fold(title), 0
    for word in words(title):
        at = folded.index(word, at) + len(word)
        if _is_telling(word) and not any(each.has(word) for each in others):
            follows = spans and not title[spans[-1][1] : at - len(word)].strip()
            spans.append((spans.pop()[0] if follows else at - len(word), at))
    return spans


def _exclusives(
    reports: Sequence[Article], others: Sequence[_Told], topic: Set[str]
) -> tuple[Exclusive, ...]:
    """The sentences with the most such details, nearest the top, of which no two share one."""
    depth = _CHINESE_DEPTH if reports and reports[0].lang == "zh" else _DEPTH
    scored = [
        each
        for read in read_documents(reports, depth=depth)
        for each in _scored(read, others, topic)
    ]
    chosen: list[Exclusive] = []
    shown = ""
    for _, exclusive in sorted(scored, key=lambda each: -each[0]):
        details = [text for text, is_marked in exclusive.excerpt.pieces() if is_marked]
        if len(chosen) < _MOST_DETAILS and not any(each in shown for each in details):
            chosen.append(exclusive)
            shown += exclusive.excerpt.text
    return tuple(chosen)


def _scored(
    document: Document, others: Sequence[_Told], topic: Set[str]
) -> Iterator[tuple[float, Exclusive]]:
    """A sentence with no word of any headline is an aside, or the page's furniture."""
    text = document.text
    for rank, sentence in enumerate(document.page.body):
        telling = [word for word in words(text[sentence.start : sentence.end]) if _is_telling(word)]
        new = sum(not any(each.has(word) for each in others) for word in telling)
        on_topic = len(topic & set(map(stem, telling))) if topic else 1
        if not on_topic or sentence.unfit > _MOST_UNFIT:
            continue
        if not (marks := _own_details(document, sentence, others)):
            continue
        share = new / max(len(telling), 1)
        has_figure = any(character.isdigit() for mark in marks for character in text[slice(*mark)])
        if share >= _LEAST_NEW or has_figure:
            citation = Citation.of(document.article, 0, "text", sentence.start, sentence.end)
            score = (
                (min(len(marks), 3) + min(on_topic, 3))
                * (1.2 - sentence.needs_previous)
                / (1 + rank / 4)
            )
            yield score, Exclusive(excerpt_of(text, sentence.start, sentence.end, marks), citation)


def _own_details(document: Document, sentence: Sentence, others: Sequence[_Told]) -> list[Span]:
    outlet = fold(document.article.source or "")
    names = (
        name
        for name in within(document.names, sentence)
        # Places and other outlets are mostly datelines, addresses and credits.
        if name.type != "location"
        and not is_outlet(document.text[name.start : name.end])
        and (written := fold(document.text[name.start : name.end])) not in outlet
        and outlet not in written
        and _is_unknown(words(written), others)
    )
    figures = (each for each in within(document.quantities, sentence) if _is_new(each, others))
    return [(each.start, each.end) for each in names] + [(each.start, each.end) for each in figures]


def _is_unknown(name: Iterable[str], others: Sequence[_Told]) -> bool:
    """Another outlet may have only a surname, so no part of the name may be there."""
    parts = [word for word in name if _is_telling(word)]
    return bool(parts) and not any(each.has(word) for word in parts for each in others)


def _is_new(figure: Quantity, others: Sequence[_Told]) -> bool:
    """A figure that another outlet rounds, or that rounds another's, is not."""
    if figure.kind in ("ordinal", "clock") or (figure.kind == "count" and figure.value < 3):
        return False
    return not any(
        figure.equals(other.value) or (other.kind == figure.kind and _rounds(figure, other))
        for each in others
        for other in each.figures
    )


def _rounds(one: Quantity, other: Quantity) -> bool:
    is_close = abs(one.value - other.value) <= 0.15 * abs(other.value)
    return is_close and (one.allows(other.value) or other.allows(one.value))


def _is_telling(word: str) -> bool:
    is_long = len(word) >= (2 if has_han(word) else 3)
    is_little = word in STOPWORDS or word in word_set("grammar.prepositions")
    return not is_little and (is_long or word.isdigit())
