"""The entry point, and the rule that every failure is one line and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from newsloom.cli.catalogue import Catalogue, plain_app
from newsloom.collector import collect_seldom
from newsloom.errors import NewsloomError, log_fault

app = plain_app(
    cls=Catalogue,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start with `newsloom demo`. `newsloom COMMAND --help` gives a command's options.",
)


def main() -> None:
    collect_seldom()
    # NumPy's products here are small. Its threads would spin after each, and treble the CPU time.
    if "OMP_NUM_THREADS" not in os.environ:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    arguments = list(arguments) or ["--help"]
    try:
        code = app(arguments, prog_name="newsloom", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # As in `newsloom articles | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except typer.TyperException as error:
        return _fail(error.format_message().replace("Value error, ", ""))
    except NewsloomError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        return _fail(log_fault(error))
    return code if isinstance(code, int) else 0


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"newsloom {version('newsloom')}")
        raise typer.Exit


@app.callback()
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
