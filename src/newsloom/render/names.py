"""A list of names, and a name's page, as Markdown."""

from collections.abc import Iterable, Mapping

from newsloom.archive.names.results import CountedName, Statements
from newsloom.models import Storyline, Timeline, TimelineEntry
from newsloom.render import wording
from newsloom.render.escaping import markdown_text
from newsloom.render.group_markdown import bullet
from newsloom.render.interface import Interface
from newsloom.render.markdown import blocks, source_list, timeline_blocks


def name_markdown(
    name: CountedName,
    coverage: Mapping[str, int],
    storylines: Iterable[Storyline],
    said: Statements,
    ui: Interface,
) -> str:
    facts = [_counts(name, ui), *([ui.days(min(coverage), max(coverage))] if coverage else [])]
    footnotes = wording.Footnotes(said.references)
    entries = (TimelineEntry(ui.day(each.date), each.text, (each,)) for each in said.sentences)
    sections = {
        "Storylines": "".join(bullet(each, ui) for each in storylines),
        "Latest statements": timeline_blocks(Timeline(tuple(entries)), footnotes),
    }
    return blocks(
        f"# {markdown_text(name.name)}",
        f"*{' · '.join(facts)}*",
        *(f"## {ui.say(title)}\n\n{body}" for title, body in sections.items() if body.strip()),
        source_list(footnotes),
    )


def names_markdown(names: Iterable[CountedName], ui: Interface) -> str:
    return "".join(f"- **{markdown_text(each.name)}** ({_counts(each, ui)})\n" for each in names)


def _counts(name: CountedName, ui: Interface) -> str:
    subject = ui.say("Subject of {articles}", articles=ui.count(name.about, "article"))
    named = ui.say("Named in {articles}", articles=ui.count(name.articles, "article"))
    return f"{subject} · {named}"
