"""The Jinja environment behind every page, with what its templates may call."""

from collections.abc import Sequence

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from newsloom.models import Article, Citation, Event
from newsloom.render import answers, charts, comparisons, quoting, wording
from newsloom.render.escaping import web_link
from newsloom.render.interface import Language, interface
from newsloom.render.passing import passing_line
from newsloom.text.language import detect_language

_OPENING_CHARS = 90


class Links:
    """Where a page's links lead. In a lone file, only citations lead anywhere: to the sources."""

    def item(self, public_id: str | int) -> str | None:
        return None

    def mark(self, event: Event) -> str | None:
        return self.item(event.id)

    def name(self, kind: str, name: str) -> str | None:
        return None

    def citation(self, citation: Citation) -> str | None:
        return None


def environment(lang: Language, links: Links, packages: Sequence[str] = ()) -> Environment:
    """`packages` have templates of their own, beside the shared ones."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "newsloom.render")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    words = interface(lang)
    templates.globals.update(
        ui=words,
        _=words.say,
        count=words.count,
        links=links,
        answers=answers,
        charts=charts,
        comparisons=comparisons,
        quoting=quoting,
        wording=wording,
        passing_line=passing_line,
    )
    templates.filters.update(language=detect_language, web_link=web_link, headline=headline)
    return templates


def headline(article: Article) -> str:
    """Its title or, for want of one, its opening."""
    cut = "…" if len(article.text) > _OPENING_CHARS else ""
    return article.title or article.text[:_OPENING_CHARS].rstrip() + cut
