"""`demo`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Option

from newsloom.archive import Archive
from newsloom.cli.output import note, progress_bars, show


def demo(
    output: Annotated[Path, Option("--output", "-o", help="Where to write the report.")] = Path(
        "newsloom-demo.html"
    ),
    db: Annotated[
        Path | None, Option(help="Keep the sample in this archive, to try other commands on.")
    ] = None,
) -> None:
    """Run the whole job on a bundled sample of fictional news."""
    from newsloom.render.interface import interface
    from newsloom.render.report import report
    from newsloom.render.terminal import digest_view

    note("Grouping a sample of fictional news. The first run also compiles, for a few seconds.")
    with Archive(db or ":memory:") as archive:
        with progress_bars() as progress:
            archive.add(str(files("newsloom") / "sample" / "articles.jsonl"), progress=progress)
        show(*digest_view(archive.digest(limit=6), interface("en")), "")
        output.write_text(report(archive), "utf-8")
        counts = (f"{archive.count(what)} {what}" for what in ("articles", "events", "storylines"))
        note(f"{', '.join(counts)}. The full report is in {output}.")
    note("Next, with your own news: newsloom add FILE, then newsloom digest or newsloom serve.")
