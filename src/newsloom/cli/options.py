"""Options that several commands share, defined once."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Context, Option

DEFAULT_DB = Path("news.db")

Db = Annotated[Path, Option("--db", envvar="NEWSLOOM_DB", help="The archive file.")]
Targets = Annotated[
    list[str] | None,
    Argument(metavar="TARGET...", help="Ids such as e7 or s3, or files and folders."),
]
Batch = Annotated[
    str | None, Option(metavar="FILE", help="JSON Lines in, one line out for each; - for stdin.")
]
Workers = Annotated[int | None, Option(min=1, help="Processes to use.", show_default="all cores")]


def _join_cluster(context: Context, address: str | None) -> None:
    if address:
        from newsloom.workers import cluster

        context.with_resource(cluster(address))


Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", callback=_join_cluster, help="Work on this Dask scheduler instead."),
]

Query = Annotated[
    list[str] | None,
    Option(
        "--query",
        "-q",
        help='Words to find, with AND, OR, NOT, ( ), "phrase", prefix*, NEAR/5 and title:.',
    ),
]


def _no_blanks(names: list[str] | None) -> list[str] | None:
    """A script's unset variable would otherwise select, and perhaps send, the whole archive."""
    if not all(name.strip() for name in names or ()):
        raise BadParameter("the name is empty")
    return names


About = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        callback=_no_blanks,
        help="Only articles mainly about this name, in any spelling.",
    ),
]
Mentions = Annotated[
    list[str] | None,
    Option(metavar="NAME", callback=_no_blanks, help="Only articles that have this name anywhere."),
]
Since = Annotated[str | None, Option(help="First day: 2025-03-04, or 2d, 3w, 6m back.")]
Until = Annotated[str | None, Option(help="Last day, written like --since.")]
Source = Annotated[list[str] | None, Option(help="Only this outlet. May be repeated.")]
Lang = Annotated[str | None, Option(help="Only this language, such as en or zh.")]
Limit = Annotated[int | None, Option("--limit", "-n", min=0, help="At most this many.")]
Words = Annotated[
    int | None, Option(min=1, help="At most this many words; each Chinese character is one.")
]

InterfaceLanguage = Annotated[
    Literal["en", "zh"] | None,
    Option(
        "--interface", help="The language of headings and dates.", show_default="that of the news"
    ),
]

_FORMAT = Option("--format", "-f", case_sensitive=False, help="How to write the result.")
DataFormat = Annotated[Literal["text", "json", "jsonl"], _FORMAT]
TableFormat = Annotated[Literal["text", "json", "jsonl", "csv", "md"], _FORMAT]
PageFormat = Annotated[Literal["text", "json", "jsonl", "md", "html"], _FORMAT]
AnyFormat = Annotated[Literal["text", "json", "jsonl", "csv", "md", "html"], _FORMAT]
EventFormat = Annotated[Literal["text", "json", "jsonl", "csv", "md", "atom"], _FORMAT]
