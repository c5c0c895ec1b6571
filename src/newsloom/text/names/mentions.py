"""What the name index keeps of an article."""

from collections.abc import Iterator, Sequence

from newsloom.text.names.evidence import Mention
from newsloom.text.names.keys import fullness
from newsloom.text.names.referents import Reading, Referent


def mentions_of(
    articles: Sequence[tuple[Reading, Sequence[Referent]]],
) -> list[tuple[Mention, ...]]:
    """Each article's names, and which of them it is about."""
    return [
        tuple(
            Mention(
                each.key,
                each.spans[0][0] < reading.title_end,
                each.name,
                each.kind,
                tuple(_ties(each)),
            )
            for each in referents
        )
        for reading, referents in articles
    ]


def _ties(referent: Referent) -> Iterator[tuple[str, str, str, str]]:
    own = fullness(referent.key)
    for key, (written, tie) in referent.ties.items():
        if fullness(key) < own:
            yield key, referent.key, tie, written
        elif tie in ("defined", "formed"):
            yield referent.key, key, tie, referent.name
