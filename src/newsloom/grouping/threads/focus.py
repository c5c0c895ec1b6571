"""Set a period of a storyline apart by a name that stands out in it."""

from newsloom.grouping.titles.evidence import is_loaded
from newsloom.grouping.titles.features import Reaches
from newsloom.grouping.titles.ranking import Reading
from newsloom.grouping.titles.subjects import is_ordinary_word
from newsloom.text.tokens import fold, words

_LEAST_REACH = 0.12
_TIMES_ELSEWHERE = 3
_HEAD_START = 0.1


def with_focus(title: str, reading: Reading, elsewhere: Reaches, former: str | None) -> str | None:
    """As in "Valdora war: Port Averil". Only a place may follow the title of a scandal."""
    sample, phrases, _, elements = reading
    actors = () if is_loaded(tuple(words(title))) else elements.persons + elements.organizations
    colon = "：" if sample.lang == "zh" else ": "
    leads = {}
    for name in (*elements.locations, *actors):
        key = tuple(fold(name).split()[-1 if name in elements.persons else 0 :])
        phrase = phrases.get(key)
        if not phrase or not phrase.headlines or key[-1] in fold(title):
            continue
        least = max(_LEAST_REACH, _TIMES_ELSEWHERE * elsewhere[key])
        if phrase.reach >= least and not is_ordinary_word(phrase, sample):
            focused = title + colon + name
            leads[focused] = phrase.reach - elsewhere[key] + _HEAD_START * (focused == former)
    return max(leads, key=leads.__getitem__, default=None)
