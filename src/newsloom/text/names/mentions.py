"""What the name index keeps of an article."""

from collections.abc import Iterator, Sequence

from newsloom.text.names.demonyms import with_demonyms
from newsloom.text.names.evidence import Mention
from newsloom.text.names.keys import fullness
from newsloom.text.names.reading import Reading, Referent


def mentions_of(
    articles: Sequence[tuple[Reading, Sequence[Referent]]],
) -> list[tuple[Mention, ...]]:
    """Each article's names, and which of them it is about."""
    from newsloom.text.names.salience import are_subjects

    articles = [(reading, with_demonyms(reading, found)) for reading, found in articles]
    subjects = iter(are_subjects(articles))
    return [
        tuple(
            Mention(each.key, next(subjects), each.name, each.kind, tuple(_ties(each)))
            for each in referents
        )
        for _, referents in articles
    ]


def _ties(referent: Referent) -> Iterator[tuple[str, str, str, str]]:
    own = fullness(referent.key)
    for key, (written, tie) in referent.ties.items():
        if fullness(key) < own:
            yield key, referent.key, tie, written
        elif tie in ("defined", "formed"):
            yield referent.key, key, tie, referent.name
