"""`eval timelines`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.cli import options as opt
from newsloom.cli.output import write_table


def eval_timelines(
    articles: Annotated[str, Argument(help='JSON Lines of dated articles, each with a "topic".')],
    references: Annotated[
        str, Argument(help='JSON Lines of timelines: "topic", "keywords" and "entries".')
    ],
    keywords: Annotated[bool, Option(help="Use each reference's keywords as the query.")] = True,
    stopwords: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Words that ROUGE ignores, one a line, in place of Newsloom's."
        ),
    ] = None,
    form: opt.TableFormat = "text",
) -> None:
    """Score timelines against references by Date F1 and alignment ROUGE-1 and -2."""
    from newsloom.evaluation import timelines

    wanted, ignored = timelines.read_references(references), timelines.read_stopwords(stopwords)
    made = timelines.make_timelines(timelines.read_topics(articles), wanted, use_keywords=keywords)
    write_table(timelines.COLUMNS, timelines.score_table(made, wanted, stopwords=ignored), form)
