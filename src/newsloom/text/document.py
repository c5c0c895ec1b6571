"""An article that is read once: each annotation is made when first asked for, and then shared."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Protocol, TypeVar

from newsloom.models import Article, Entity
from newsloom.text.dates import DateMention, find_dates
from newsloom.text.entities import find_entities
from newsloom.text.page import Page, Sentence, read_pages
from newsloom.text.tokenizer import Tokens, tokenize

if TYPE_CHECKING:
    from newsloom.text.quantities import Quantity
    from newsloom.text.speakers import Attribution


class _Placed(Protocol):
    @property
    def start(self) -> int: ...


Annotation = TypeVar("Annotation", bound=_Placed)


class Document:
    """An article's sentences, with their tokens, names, dates, quantities and speakers.

    Every offset is into `article.text`, except those of `tokens`.
    """

    def __init__(self, article: Article, page: Page) -> None:
        self.article = article
        self.page = page
        self.sentences = page.sentences
        self.text = article.text[: page.sentences[-1].end] if page.sentences else ""
        """As much of the text as was read."""

    @cached_property
    def published(self) -> date | None:
        """The day that the article's date names, in its own time zone."""
        try:
            return date.fromisoformat((self.article.date or "")[:10])
        except ValueError:
            return None

    @cached_property
    def tokens(self) -> Tokens:
        """The tokens of `sentences`, by whose numbers they go."""
        return tokenize([self.text[each.start : each.end] for each in self.sentences])

    @cached_property
    def names(self) -> list[Entity]:
        """The persons, locations and organizations, in order."""
        return find_entities(self.text)

    @cached_property
    def dates(self) -> list[DateMention]:
        """The dates in order. The text is read whole, since one may lean on an earlier one."""
        return find_dates(self.text, self.published)

    @cached_property
    def quantities(self) -> list["Quantity"]:
        """The quantities in order, without the numbers that are part of a date."""
        from newsloom.text.quantities import find_quantities

        found = []
        for sentence in self.sentences:
            dates, origin = within(self.dates, sentence), sentence.start
            for quantity in find_quantities(self.text[origin : sentence.end]):
                start, end = origin + quantity.start, origin + quantity.end
                if not any(each.start < end and start < each.end for each in dates):
                    found.append(replace(quantity, start=start, end=end))
        return found

    @cached_property
    def attributions(self) -> list["Attribution"]:
        """Who said what in the body."""
        from newsloom.text.speakers import find_attributions

        body = [(sentence.start, sentence.end) for sentence in self.page.body]
        return find_attributions(self.text, sentences=body, names=self.names)

    def speaker_of(self, sentence: Sentence) -> "Attribution | None":
        """The attribution whose content covers most of a sentence; None for the writer's own."""

        def covered(attribution: "Attribution") -> int:
            spans = attribution.content
            return sum(max(0, min(b, sentence.end) - max(a, sentence.start)) for a, b in spans)

        best = max(self.attributions, key=covered, default=None)
        return best if best and covered(best) else None


def read_documents(articles: Iterable[Article], *, depth: int | None = None) -> list[Document]:
    """A document for each article. One call for many is far faster than one for each.

    With `depth`, only the sentences that end within that many characters of a text are read.
    """
    articles = list(articles)
    pages = read_pages(articles, depth=depth)
    return [Document(article, page) for article, page in zip(articles, pages, strict=True)]


def within(annotations: Sequence[Annotation], sentence: Sentence) -> Sequence[Annotation]:
    """Those of a document's names, dates or quantities that start inside a sentence."""
    first, last = (
        bisect_left(annotations, edge, key=attrgetter("start"))
        for edge in (sentence.start, sentence.end)
    )
    return annotations[first:last]
