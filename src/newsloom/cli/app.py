"""The table of commands, and the rule that every failure is one line and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from newsloom.errors import NewsloomError

# Help panel -> module in cli/commands -> its functions. `eval_x` is the command `eval x`.
COMMANDS = {
    "Bring news in": {
        "demo": ["demo"],
        "add": ["add"],
        "feeds": ["follow", "unfollow", "feeds", "refresh"],
    },
    "Read it": {
        "digest": ["digest", "watch", "unwatch", "watchlists"],
        "lists": ["storylines", "events", "articles"],
        "show": ["show"],
        "summarize": ["summarize"],
        "timeline": ["timeline", "evolution"],
        "check": ["check"],
        "elements": ["elements"],
        "pages": ["report", "serve"],
    },
    "Correct and keep it": {
        "corrections": ["merge", "split", "move", "rename", "remove"],
        "backup": ["backup"],
    },
    "Research": {
        "rouge": ["rouge"],
        "corpora": ["stats", "corpus"],
        "neural": ["train", "punctuate"],
        "eval_summaries": ["eval_summaries"],
        "eval_grouping": ["eval_grouping"],
        "eval_timelines": ["eval_timelines"],
        "eval_checks": ["eval_checks"],
    },
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    arguments = list(arguments) or ["--help"]
    try:
        code = build_app(arguments)(arguments, prog_name="newsloom", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # As in `newsloom articles | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except typer.TyperException as error:
        return _fail(error.format_message())
    except NewsloomError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return code if isinstance(code, int) else 0


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """The app with only the command that the arguments name, or else with all."""
    known = [
        (name, module, panel)
        for panel, modules in COMMANDS.items()
        for module, names in modules.items()
        for name in names
    ]
    asked = {"_".join(arguments[:1]), "_".join(arguments[:2])}
    app = typer.Typer(
        add_completion=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_newsloom)
    experiments = typer.Typer(
        help="Score summaries, grouping, timelines or checks on labelled data."
    )
    for name, module, panel in [entry for entry in known if entry[0] in asked] or known:
        command = getattr(import_module(f"newsloom.cli.commands.{module}"), name)
        if name.startswith("eval_"):
            experiments.command(name.removeprefix("eval_"))(command)
        else:
            app.command(name, rich_help_panel=panel)(command)
    app.add_typer(experiments, name="eval", rich_help_panel="Research")
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"newsloom {version('newsloom')}")
        raise typer.Exit


def _newsloom(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Turn English and Chinese news into events, storylines and cited summaries."""


def _fail(message: str) -> int:
    from newsloom.cli.output import note

    note(f"newsloom: {' '.join(message.splitlines())}")
    return 2
