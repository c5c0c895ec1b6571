"""The countries that an article opens with by their adjective: "Greek banks" is news of Greece."""

from collections.abc import Sequence
from dataclasses import replace

from newsloom.text.lexicon import any_of, word_labels
from newsloom.text.names.keys import spelling_key
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.regexes import lazy_regex

_DEMONYM = lazy_regex(rf"{any_of('demonyms')}(?=s?\b)")
_COUNTRIES = word_labels("demonyms")
_LAST_WORDS = frozenset(adjective.split()[-1] for adjective in _COUNTRIES)
_LEAD_CHARS = 200


def with_demonyms(reading: Reading, referents: Sequence[Referent]) -> Sequence[Referent]:
    """The referents and, from the title and the lead, those countries."""
    start = reading.opening[: reading.title_end + _LEAD_CHARS]
    if _LAST_WORDS.isdisjoint(start.split()):
        return referents
    named = [span for each in referents for span in each.spans]
    found = {each.key: each for each in referents}
    for adjective in _DEMONYM.finditer(start):
        if not any(first <= adjective.start() < last for first, last in named):
            name = _COUNTRIES[adjective[0]]
            key = spelling_key(name)
            country = found.get(key) or Referent(name, "location", key)
            found[key] = replace(country, spans=sorted((*country.spans, adjective.span())))
    return list(found.values())
