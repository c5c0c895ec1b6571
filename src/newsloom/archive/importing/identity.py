"""When a row is a stored article, and which version of an article is current.

Both are tables, read from the top: the first line that holds decides. The manual prints them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from newsloom.archive.importing.evidence import Pair


class Rule(NamedTuple):
    when: str
    verdict: bool
    holds: Callable[[Pair], object]


SAME_ARTICLE = (
    Rule(
        "The same guid and unrelated words, in one import or with another URL",
        False,
        lambda p: p.same_guid and (p.together or p.other_url) and p.unrelated,
    ),
    Rule("The same guid from a feed", True, lambda p: p.same_guid),
    Rule("Another URL", False, lambda p: p.other_url),
    Rule(
        "In a later import, the same title or text, and no other guid. Each other field agrees, is"
        " missing, or differs only by the column, zone or date order that it was read with.",
        True,
        lambda p: not p.together and not p.other_guid and p.read_differently,
    ),
    Rule("No URL in common", False, lambda p: not p.same_url),
    Rule(
        "The same URL on another day, with mostly other figures or words (a daily bulletin)",
        False,
        lambda p: p.next_issue,
    ),
    Rule(
        "The same URL and headline, unless the URL is a site's front page",
        True,
        lambda p: p.own_url and p.same_headline,
    ),
    Rule(
        "The same URL, where one withdraws a story, or is an error page from its title down",
        True,
        lambda p: p.own_url and not p.same_text and (p.withdrawn or p.blocked),
    ),
    Rule(
        "The same URL and a similar headline, where one has no text or only a notice",
        True,
        lambda p: p.own_url and not p.unrelated_headlines and p.days_apart <= 1 and p.one_is_blank,
    ),
    Rule(
        "The same URL and other headlines, over a notice or a text that is not about them",
        False,
        lambda p: not p.same_headline and p.text_tells_nothing,
    ),
    Rule("The same URL and much the same text", True, lambda p: p.much_the_same),
    Rule(
        "The same URL and a similar headline, where one is a teaser of the other",
        True,
        lambda p: p.own_url and not p.unrelated_headlines and (p.is_teaser or p.stored_is_teaser),
    ),
    Rule("Anything else", False, lambda p: True),
)

ROW_IS_CURRENT = (
    Rule(
        "The row has no text, and the article has",
        False,
        lambda p: not p.row.text.strip() and p.stored.text.strip(),
    ),
    Rule(
        "The article has no text, or its text was read from another column",
        True,
        lambda p: p.text_newly_read,
    ),
    Rule(
        "The row is a paywall, consent or error notice, and the article is not",
        False,
        lambda p: p.kind == "notice" != p.stored_kind,
    ),
    Rule(
        "The article is such a notice, and the row is not",
        True,
        lambda p: p.stored_kind == "notice" != p.kind,
    ),
    Rule(
        "The row is a teaser of the article (a newer headline is still taken)",
        False,
        lambda p: p.is_teaser,
    ),
    Rule("The article is a teaser of the row", True, lambda p: p.stored_is_teaser),
    Rule("The row is dated later, however short it is", True, lambda p: p.order > 0),
    Rule("The row is dated earlier", False, lambda p: p.order < 0),
    Rule(
        "The dates do not say, and the row was imported before or stands higher in its file",
        False,
        lambda p: p.came_first,
    ),
    Rule("Anything else", True, lambda p: True),
)


def is_same_article(pair: Pair) -> bool:
    return _decide(SAME_ARTICLE, pair)


def row_is_current(pair: Pair) -> bool:
    """For two versions of one article that differ in their words."""
    return _decide(ROW_IS_CURRENT, pair)


def as_markdown(rules: Sequence[Rule], heading: str, yes: str, no: str) -> str:
    """A table as the manual prints it."""
    lines = [f"| {rule.when} | {yes if rule.verdict else no} |" for rule in rules]
    return "\n".join([f"| When | {heading} |", "|---|---|", *lines])


def _decide(rules: Sequence[Rule], pair: Pair) -> bool:
    return next(rule.verdict for rule in rules if rule.holds(pair))
