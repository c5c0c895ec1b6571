"""When likely answers conflict: the settled before the forecast, the newest toll, rival figures."""

from collections.abc import Sequence
from typing import NamedTuple

from newsloom.answers.features import stance_shares
from newsloom.answers.marking import fits
from newsloom.answers.model import Judged
from newsloom.answers.shortlist import Shortlist
from newsloom.checking.disagreeing import find_disagreements
from newsloom.checking.results import Disagreement, Figure
from newsloom.models import Citation
from newsloom.text.quantities import Quantity, find_quantities
from newsloom.text.questions import Phrase

# Scores are log-odds. A sentence this far behind the best is mostly about something else.
_CONTENDING, _RIVALLING = 3.0, 1.5
_MOST_CONTENDERS, _MOST_REPORTS = 12, 12
_SURELY_MARKED = 0.4
_UNSETTLED_SHARE = 0.25
_SURELY_AHEAD = 1.0


class Settled(NamedTuple):
    first: int
    statuses: dict[int, str]
    disagreements: tuple[Disagreement, ...]


def settle(shortlist: Shortlist, judged: Judged) -> Settled:
    """The best sentence comes first, unless another of its own affair overtakes it."""
    order: list[int] = (-judged.scores).argsort(kind="stable").tolist()
    affair = shortlist.article(order[0]).storyline
    contenders = {
        at: phrase
        for at in order[:_MOST_CONTENDERS]
        if judged.scores[at] >= judged.scores[order[0]] - _CONTENDING
        and shortlist.article(at).storyline == affair
        and (phrase := judged.marked[at].best)
    }
    if order[0] not in contenders:
        return Settled(order[0], {}, ())
    statuses = dict.fromkeys(_overtaken_forecasts(shortlist, contenders), "forecast")
    contenders = {at: phrase for at, phrase in contenders.items() if at not in statuses}
    best = next(iter(contenders))
    disagreements = _disagreements(shortlist, judged, contenders)
    if disagreements and disagreements[0].updated:
        newest, *earlier = disagreements[0].figures
        statuses |= {at: "earlier" for at in order if _gives_one(judged.marked[at].best, earlier)}
        giving = (at for at in order if _gives_one(judged.marked[at].best, [newest]))
        best = next((at for at in giving if shortlist.article(at).storyline == affair), best)
        statuses.pop(best, None)
    return Settled(best, statuses, disagreements)


def _overtaken_forecasts(shortlist: Shortlist, contenders: dict[int, Phrase]) -> list[int]:
    """Those that look ahead to what a later report tells as done."""
    if shortlist.question.looks_ahead:
        return []
    unsettled = stance_shares(shortlist, {"planned", "doubted"}) >= _UNSETTLED_SHARE
    ahead = unsettled | (shortlist.forecast > _SURELY_AHEAD)
    days = {at: shortlist.article(at).date or "" for at in contenders}
    return [
        at
        for at, phrase in contenders.items()
        if ahead[at]
        and any(
            not ahead[other] and days[other] > days[at] > "" and theirs.kind == phrase.kind
            for other, theirs in contenders.items()
        )
    ]


def _disagreements(
    shortlist: Shortlist, judged: Judged, contenders: dict[int, Phrase]
) -> tuple[Disagreement, ...]:
    best, phrase = next(iter(contenders.items()))
    if not phrase.quantity:
        return ()
    event = shortlist.article(best).event
    reports = {shortlist.candidates[at].position for at in contenders}
    alongside = (at for at, each in enumerate(shortlist.found.articles) if each.event == event)
    places = list(dict.fromkeys([*reports, *alongside]))[:_MOST_REPORTS]
    listed = find_disagreements([shortlist.found.articles[at] for at in places])
    own = [each for each in listed if _gives_one(phrase, each.figures)]
    return tuple(own[:1]) or _rival_figures(shortlist, judged, contenders)


def _rival_figures(
    shortlist: Shortlist, judged: Judged, contenders: dict[int, Phrase]
) -> tuple[Disagreement, ...]:
    """Other reports of the same event that answer nearly as well, with another figure."""
    best, first = next(iter(contenders.items()))
    figures: list[tuple[Quantity, int, Phrase]] = []
    for at, phrase in contenders.items():
        quantity = phrase.quantity
        if (
            quantity
            and first.quantity
            and (quantity.kind, quantity.unit) == (first.quantity.kind, first.quantity.unit)
            and fits(phrase, shortlist.question.wants)
            and max(judged.marked[at].chances) >= _SURELY_MARKED
            and judged.scores[at] >= judged.scores[best] - _RIVALLING
            and shortlist.article(at).event == shortlist.article(best).event
            and not any(_tells(shortlist, other, quantity) for _, other, _ in figures)
            and not any(_tells(shortlist, at, other) for other, _, _ in figures)
        ):
            figures.append((quantity, at, phrase))
    if len(figures) < 2 or figures[0][1] != best:
        return ()
    given = tuple(
        Figure(shortlist.candidates[at].text[p.start : p.end], (_cite(shortlist, at, p),))
        for _, at, p in figures
    )
    return (Disagreement(shortlist.question.text, given),)


def _tells(shortlist: Shortlist, index: int, figure: Quantity) -> bool:
    """Whether the sentence's article has the figure too, and so tells it of something else."""
    position = shortlist.candidates[index].position
    return any(
        each.quantity and (each.quantity.allows(figure.value) or figure.allows(each.quantity.value))
        for candidate, phrases in zip(shortlist.candidates, shortlist.phrases, strict=True)
        if candidate.position == position
        for each in phrases
    )


def _gives_one(phrase: Phrase | None, figures: Sequence[Figure]) -> bool:
    return bool(phrase and phrase.quantity) and any(
        phrase and phrase.quantity and phrase.quantity.equals(each.value)
        for figure in figures
        for each in find_quantities(figure.text)
    )


def _cite(shortlist: Shortlist, index: int, phrase: Phrase) -> Citation:
    articles = shortlist.found.articles
    return shortlist.candidates[index].part(articles, (phrase.start, phrase.end)).cite(articles)
