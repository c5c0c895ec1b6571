"""`eval` and its subcommands."""

from newsloom.cli.catalogue import plain_app
from newsloom.cli.commands.eval_checks import eval_checks
from newsloom.cli.commands.eval_comparisons import eval_sheet, eval_votes
from newsloom.cli.commands.eval_developments import eval_affairs, eval_digests
from newsloom.cli.commands.eval_grouping import eval_grouping
from newsloom.cli.commands.eval_summaries import eval_summaries
from newsloom.cli.commands.eval_timelines import eval_timelines

app = plain_app(
    name="eval", help="Score summaries, grouping, timelines or checks on labelled data."
)
app.command("summaries", short_help="ROUGE for methods or predictions.")(eval_summaries)
app.command("sheet", short_help="A blind sheet for comparing summaries.")(eval_sheet)
app.command("votes", short_help="Wins on filled sheets.")(eval_votes)
app.command("grouping", short_help="B-cubed F1 for events and storylines.")(eval_grouping)
app.command("timelines", short_help="Date F1 and alignment ROUGE.")(eval_timelines)
app.command("affairs", short_help="Key developments in briefs and timelines.")(eval_affairs)
app.command("digests", short_help="Recorded events in weekly digests.")(eval_digests)
app.command("checks", short_help="The checker against labelled summaries.")(eval_checks)
