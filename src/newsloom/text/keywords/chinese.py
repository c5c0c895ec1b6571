"""Choose the keywords of a Chinese text among its dictionary words and quoted terms."""

from collections.abc import Iterable

from newsloom.models import EntityType
from newsloom.text.keywords.weights import chinese_weight
from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex

_QUOTED_TERM = lazy_regex(rf'["《]([{HAN}]{{2,7}})["》]')
_QUOTED_WEIGHT = 24
_TITLE_BONUS = 1


def chinese_keywords(
    text: str,
    folded: str,
    rest: str,
    tagged: Iterable[tuple[str, str]],
    names: dict[str, EntityType],
    limit: int,
) -> tuple[str, ...]:
    """Keywords among the tagged words of a folded text whose first line is its title."""
    title = folded.partition("\n")[0]
    named = " ".join(names)
    scores: dict[str, float] = {}
    weights: dict[str, float] = {}
    for pair in filter(chinese_weight, tagged):
        word, tag = pair
        # A common noun such as 央行 is a keyword even where it names an organization.
        if word not in named or (names.get(word) == "organization" and tag in ("n", "j")):
            weight = weights[word] = chinese_weight(pair)
            scores[word] = scores.get(word, weight * _TITLE_BONUS * (word in title)) + weight
    for term in _QUOTED_TERM.findall(folded):
        if term not in named and (term in title or folded.count(term) > 1):
            weights[term] = _QUOTED_WEIGHT
            scores = {word: score for word, score in scores.items() if word not in term}
            scores[term] = _QUOTED_WEIGHT * (folded.count(term) + _TITLE_BONUS)
    spellings = {}
    for word in sorted(scores, key=scores.__getitem__)[-2 * limit :]:
        start = folded.find(word)
        spellings[word] = text[start : start + len(word)]
        scores[word] += weights[word] * _later_mentions(spellings[word], rest)
    chosen: list[str] = []
    for word in _best_first(scores):
        if word in spellings and not any(word in other or other in word for other in chosen):
            chosen.append(word)
            if len(chosen) == limit:
                break
    return tuple(spellings[word] for word in chosen)


def _later_mentions(word: str, rest: str) -> float:
    return float(0.7 * rest.count(word) ** 0.7)


def _best_first(scores: dict[str, float]) -> list[str]:
    """Those far weaker than the best are left out: a short list beats a padded one."""
    floor = max(scores.values(), default=0) / 6
    strong = [word for word, score in scores.items() if score >= floor]
    return sorted(strong, key=scores.__getitem__, reverse=True)
