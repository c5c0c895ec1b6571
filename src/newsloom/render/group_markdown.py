"""The page of a storyline, an event or a name as one Markdown document."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from newsloom.models import Article, Citation, Event, Reference, Sentence, Storyline
from newsloom.render import wording
from newsloom.render.escaping import markdown_text
from newsloom.render.interface import Interface
from newsloom.render.markdown import blocks, source_list, summary_blocks, timeline_blocks
from newsloom.render.templating import headline

if TYPE_CHECKING:
    from newsloom.archive.reading.overviews import CitedSummary, CitedTimeline
    from newsloom.checking import Disagreement

Item = Article | Event | Storyline


def storyline_markdown(
    storyline: Storyline,
    summary: "CitedSummary",
    timeline: "CitedTimeline",
    events: Iterable[Event],
    ui: Interface,
    threads: Iterable[Storyline] = (),
) -> str:
    footnotes = wording.Footnotes(summary.references + timeline.references)
    return blocks(
        heading(storyline, ui),
        summary_blocks(summary, footnotes),
        _section(ui.say("Threads"), _bullets(threads, ui)),
        _section(ui.say("Timeline"), timeline_blocks(timeline, footnotes)),
        _section(ui.say("Events"), _bullets(events, ui)),
        _section(ui.say("Sources"), source_list(footnotes)),
    )


def event_markdown(
    event: Event,
    summary: "CitedSummary",
    reports: Sequence[Article],
    disagreements: Sequence["Disagreement"],
    first: Article | None,
    ui: Interface,
    *,
    tells_first: bool,
) -> str:
    given = [_as_sentence(f.text, f.citations) for each in disagreements for f in each.figures]
    footnotes = wording.Footnotes(summary.references + Reference.all_cited(given, reports))
    told = summary_blocks(summary, footnotes)
    differing = "\n".join(_disagreement(each, footnotes, ui) for each in disagreements)
    return blocks(
        heading(event, ui),
        told,
        _section(ui.say("Where the reports disagree"), differing),
        _section(ui.say("First to publish"), _first(first, ui) if tells_first else ""),
        _section(ui.say("Reports, in order of publication"), _bullets(reports, ui)),
        _section(ui.say("Sources"), source_list(footnotes)),
    )


def name_markdown(
    name: str,
    articles: int,
    coverage: Mapping[str, int],
    storylines: Iterable[Storyline],
    ui: Interface,
) -> str:
    facts = [ui.say("Named in {articles}", articles=ui.count(articles, "article"))]
    if coverage:
        facts.append(ui.days(min(coverage), max(coverage)))
    return blocks(
        f"# {markdown_text(name)}",
        f"*{' · '.join(facts)}*",
        _section(ui.say("Storylines"), _bullets(storylines, ui)),
    )


def heading(item: Item, ui: Interface) -> str:
    return f"# {_title(item)}\n\n*{_facts(item, ui)}*\n\n"


def bullet(item: Item, ui: Interface) -> str:
    return f"- **{_title(item)}** ({_facts(item, ui)})\n"


def _bullets(items: Iterable[Item], ui: Interface) -> str:
    return "".join(bullet(item, ui) for item in items)


def _section(title: str, body: str) -> str:
    return f"## {title}\n\n{body}" if body.strip() else ""


def _title(item: Item) -> str:
    return markdown_text(headline(item) if isinstance(item, Article) else item.title)


def _facts(item: Item, ui: Interface) -> str:
    if isinstance(item, Article):
        return markdown_text(" · ".join(filter(None, (item.id, item.source, item.day, item.url))))
    if ui.lang == "en":
        return f"{item.id} · {wording.group_facts(item)}"
    return f"{item.id} · {ui.days(item.start, item.end)} · {ui.count(item.articles, 'article')}"


def _as_sentence(figure: str, citations: Sequence[Citation]) -> Sentence:
    return Sentence(figure, tuple(citations))


def _disagreement(disagreement: "Disagreement", footnotes: wording.Footnotes, ui: Interface) -> str:
    figures = (
        f"{markdown_text(each.text)} "
        + footnotes.markers(_as_sentence(each.text, each.citations)).replace("](", "] (")
        for each in disagreement.figures
    )
    updated = f" ({ui.say('updated, latest first')})" * disagreement.updated
    return f"- **{markdown_text(ui.say(disagreement.about))}**{updated}: {'; '.join(figures)}"


def _first(first: Article | None, ui: Interface) -> str:
    if first is None:
        return ui.say("The dates do not show who was first.")
    return markdown_text(f"{first.source or headline(first)}, {ui.moment(first.date)} ({first.id})")
