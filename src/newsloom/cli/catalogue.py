"""The table of commands. Listing them imports none, and running one imports only its module."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

# Heading -> command -> its module in cli/commands, and its line in the list.
_SECTIONS = {
    "Bring news in": {
        "demo": ("demo", "Run the whole job on a sample of fictional news."),
        "add": ("add", "Read, store and group articles."),
        "follow": ("feeds", "Follow RSS and Atom feeds."),
        "unfollow": ("feeds", "Stop following a feed."),
        "feeds": ("feeds", "List the followed feeds."),
        "refresh": ("feeds", "Fetch the followed feeds and add what is new."),
    },
    "Read it": {
        "digest": ("digest", "The week's top storylines, and what is new in each."),
        "ask": ("ask", "Answer a question with cited sentences."),
        "watch": ("digest", "Save a filter as a watchlist."),
        "unwatch": ("digest", "Delete a watchlist."),
        "watchlists": ("digest", "List the watchlists."),
        "storylines": ("lists", "List storylines."),
        "events": ("lists", "List events, or write them as an Atom feed."),
        "articles": ("lists", "List or export articles."),
        "compare": ("compare", "Set the coverage of names or searches side by side."),
        "show": ("show", "Show an article, or a group and why each member is there."),
        "summarize": ("summarize", "Summarize an event, a storyline or files, with citations."),
        "timeline": ("timeline", "The turning points of a storyline, a search or files."),
        "evolution": ("timeline", "Who and what enters and leaves a storyline."),
        "check": ("check", "Check a draft against its sources."),
        "names": ("names", "List people, organizations and places, or what one has said."),
        "elements": ("elements", "List locations, persons, organizations and keywords."),
        "report": ("pages", "Write the top storylines as one HTML file."),
        "serve": ("pages", "Start the web app and the JSON API."),
        "mcp": ("mcp", "Serve the archive to an assistant."),
    },
    "Correct and keep it": {
        "merge": ("corrections", "Join events, or storylines."),
        "split": ("corrections", "Part some members from the rest of their group."),
        "move": ("corrections", "Move articles or events to another group."),
        "rename": ("corrections", "Give a group a title of your own."),
        "alias": ("names", "Join spellings into one name, or part them."),
        "remove": ("corrections", "Delete articles for good."),
        "history": ("history", "List imports and corrections."),
        "undo": ("history", "Take back your last import or correction."),
        "backup": ("backup", "Copy the archive."),
    },
    "Research": {
        "rouge": ("rouge", "Score summaries against references."),
        "eval": ("experiments", "Score summaries, grouping, timelines or checks."),
        "stats": ("corpora", "Describe summarization corpora."),
        "corpus": ("corpora", "Write a corpus with seeded splits and oracle labels."),
        "train": ("neural", "Train a neural summarizer or the punctuation tagger."),
        "punctuate": ("neural", "Add the punctuation that Chinese text lacks."),
    },
}
_MODULES = {name: module for names in _SECTIONS.values() for name, (module, _) in names.items()}


def plain_app(**settings: Any) -> typer.Typer:
    """An app whose help does without Rich, which takes longer to import than all the rest."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, **settings)


class Catalogue(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Typer suggests a name for a mistyped command from these.
        self.commands = {name: TyperCommand(name) for name in _MODULES}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """The module's function of that name, or else its `app` of subcommands."""
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"newsloom.cli.commands.{_MODULES[cmd_name]}")
        if not hasattr(module, cmd_name):
            return typer.main.get_command(module.app)
        app = plain_app()
        app.command(cmd_name)(getattr(module, cmd_name))
        return typer.main.get_command(app)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _MODULES))
        for heading, names in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), line) for name, (_, line) in names.items()])
