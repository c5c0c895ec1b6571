"""Name a long affair between two places, for which what one side did on some days is no name."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from newsloom.models import Article, Elements
from newsloom.text.tagging import segment

_LEAST_IN_HEADLINES = 0.3


def name_of_sides(
    articles: Sequence[Article], elements: Elements, lang: str, kinds: Container[str]
) -> str | None:
    """Such as "Valdora-Brimland war" if any article says so."""
    places = elements.locations[:2]
    texts = [f"{article.title}\n{article.text}" for article in articles]
    if not places[1:] or not _are_sides(places, texts, lang):
        return None
    if lang == "zh":
        one, other = (re.escape(place[0]) for place in places)
        pattern = rf"({one}{other}|{other}{one})(\w{{2,4}})"
    else:
        one, other = map(re.escape, places)
        pattern = rf"((?:{one}[-–]{other}|{other}[-–]{one}) )(\w+)"
    said = Counter(
        sides + word
        for sides, following in re.findall(pattern, "\n".join(texts))
        if (word := segment(following)[0] if lang == "zh" else following) in kinds
    )
    return max(said, key=said.__getitem__, default=None)


def _are_sides(places: Sequence[str], texts: Sequence[str], lang: str) -> bool:
    """Whether most articles name both, many headlines each, and neither lies in the other."""
    both = sum(all(place in text for place in places) for text in texts)
    addresses = [gap.join(order) for order in (places, places[::-1]) for gap in ("", ", ")]
    as_address = sum(any(address in text for address in addresses) for text in texts)
    # A Chinese headline gives a country by its first character.
    short = [place[0] if lang == "zh" else place for place in places]
    in_headlines = min(sum(each in text.partition("\n")[0] for text in texts) for each in short)
    is_prominent = 2 * both > len(texts) and in_headlines >= _LEAST_IN_HEADLINES * len(texts)
    return is_prominent and 10 * as_address < both
