"""Complete a Chinese name that stops at its verb, with the places that the articles list for it."""

from collections import Counter
from collections.abc import Container, Iterator

from newsloom.grouping.titles.candidates import CHINESE_LENGTHS
from newsloom.grouping.titles.phrases import Words, closes_at
from newsloom.grouping.titles.sample import NAME, Sample
from newsloom.models import Elements
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold

_SEPARATORS = ("、", "和", " ")


def name_of_tour(name: str, sample: Sample, elements: Elements) -> str | None:
    """As in 林远山访问东澜、西岭, where one stop alone would be a part for the whole."""
    person = next((each for each in elements.persons if name.startswith(each)), None)
    if sample.lang != "zh" or not person or any(each in name for each in elements.locations):
        return None
    *_, (verb, tag) = tagged(fold(name), guess=False)
    places = {fold(each): each for each in elements.locations}
    uses = [at for at, word in enumerate(sample.words) if word.endswith(verb)]
    if tag[:1] != "v" or not any(sample.words[at + 1] in places for at in uses):
        return None
    with_verb = {sample.sentences[at] for at in uses}
    said = Counter(
        stops
        for at in sample.places.get(fold(person), [])
        if sample.sentences[at] in with_verb
        for stops in _lists_after(at, places, sample)
    )
    repeated = (stops for stops, count in said.items() if count > 1)
    stops = max(repeated, key=len, default=())
    title = person + name[-len(verb) :] + "、".join(map(places.__getitem__, stops))
    return title if stops and len(title) in CHINESE_LENGTHS else None


def _lists_after(start: int, places: Container[str], sample: Sample) -> Iterator[Words]:
    """Those in the rest of the sentence that qualify no noun, as they do in 东澜、西岭总统."""
    words, at = sample.words, start
    while sample.sentences[at] == sample.sentences[start]:
        first = at
        while words[at] in places and words[at + 1] in _SEPARATORS and words[at + 2] in places:
            at += 2
        at += 1
        if at > first + 1 and sample.tags[at] != NAME and closes_at(at, sample):
            yield tuple(words[first:at:2])
