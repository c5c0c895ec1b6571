"""Each term of a claim beside the term of the sources that bears it out, or that it replaces."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from newsloom.checking.checks.figures.agreement import implied_figure, same_figure
from newsloom.checking.checks.figures.arithmetic import Calculation, Question, calculations
from newsloom.checking.checks.figures.dates import match_date
from newsloom.checking.checks.figures.operands import Operand, trend_word
from newsloom.checking.checks.names.matching import match_name, match_seat, missed_names
from newsloom.checking.checks.names.places import match_place, places_of
from newsloom.checking.checks.support import Support
from newsloom.checking.checks.wording.words import relate_terms
from newsloom.checking.evidence.context import coverage, fit
from newsloom.checking.evidence.retrieval import retrieve, worth
from newsloom.checking.evidence.sources import Passage, Sources
from newsloom.text.entities import find_entities
from newsloom.text.meaning.parsing import parse
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.meaning.thesaurus import Matrix
from newsloom.text.speakers import find_attributions

MATCHED = 0.62
"""From this strength on, a term of the sources stands for one of the claim."""

_LIKENESS = 0.85
_MOST_EVIDENCE, _LEAST_GAIN = 4, 0.05
_OPERAND_PASSAGES = 6


class Alignment:
    """Rows are the claim's terms, and columns those of the passages, one passage after another."""

    def __init__(self, claim: Parse, passages: Sequence[Passage]) -> None:
        self.claim, self.passages = claim, passages
        self.terms = [term for passage in passages for term in passage.terms]
        self.owners = np.repeat(np.arange(len(passages)), [len(p.terms) for p in passages])
        self.weights = np.array([worth(term) for term in claim.terms], np.float32)
        self.relations = listed, likeness, opposed = relate_terms(claim.terms, passages)
        self.match: Matrix = np.maximum(listed, _LIKENESS * likeness) * ~opposed
        self.supports: dict[tuple[int, int], Support] = {}
        self.calculated: dict[int, Calculation] = {}
        """The figures that follow from the evidence's."""
        self.miscalculated: dict[int, Calculation] = {}
        """What the evidence's figures give for those that do not."""
        for row, term in enumerate(claim.terms):
            if term.kind != "word":
                self._match_detail(row, term)
        self._settle()
        for row, term in enumerate(claim.terms):
            if term.quantity and self.match[row].max() < 1:
                self._calculate(row, term)
        if self.calculated:
            self._settle()

    def passage_of(self, column: int) -> Passage:
        return self.passages[int(self.owners[column])]

    def spelling(self, column: int) -> str:
        return self.passage_of(column).parse.spelling(self.terms[column])

    def support(self, row: int) -> Support | None:
        """How a name, figure or date is borne out."""
        if row in self.calculated:
            return Support(steps=self.calculated[row].steps)
        return self.supports.get((row, int(self.partners[row])))

    @cached_property
    def evidence(self) -> list[Passage]:
        """The one to four passages that the claim rests on, the one that holds most of it first."""
        held = self.held * self.weights[:, None]
        chosen = [int(held.sum(0).argmax())]
        chosen += [self.owners[o.column] for c in self.calculated.values() for o in c.operands]
        for row, term in enumerate(self.claim.terms):
            if term.kind in ("figure", "date") and self.strengths[row] >= MATCHED:
                chosen.append(self.owners[self.partners[row]])
        while len(set(chosen)) < _MOST_EVIDENCE:
            gains = (held - held[:, chosen].max(1, keepdims=True)).clip(0).sum(0)
            if gains.max() < _LEAST_GAIN * self.weights.sum():
                break
            chosen.append(int((gains + held.sum(0) / 5 * (gains > gains.max() / 2)).argmax()))
        return [self.passages[at] for at in dict.fromkeys(chosen)][:_MOST_EVIDENCE]

    def _settle(self) -> None:
        """Give each term the partner that is most like it and in the most alike company."""
        self.firm = ((self.match - 0.4) / 0.55).clip(0, 1)
        self.fit = fit(self.claim.terms, self.passages, self.firm)
        self.held, self.held_nearby = coverage(self.firm, self.passages)
        self.partners = (self.match**3 * (0.1 + self.fit.overall)).argmax(1)
        self.strengths = self.match[np.arange(len(self.partners)), self.partners]

    def _match_detail(self, row: int, term: Term) -> None:
        """Names are alike in every embedding, so only a dictionary's link counts for one."""
        listed = self.relations.listed[row]
        is_one_word = len(term.keys) == 1 and term.tag != "person"
        across = [passage.parse.chinese != self.claim.chinese for passage in self.passages]
        self.match[row] = listed * np.where(np.array(across)[self.owners], 1, 0.6 + is_one_word / 8)
        # One word of a longer name is not the name, unless the characters of all of it are there.
        spelled = [not term.text.isascii() and term.text in each.folded for each in self.passages]
        # Even then, another name that shares a character with it is another name.
        is_other = [
            other.kind == "name" and other.text not in term.text and term.text not in other.text
            for other in self.terms
        ]
        is_whole = (np.array(spelled)[self.owners] & ~np.array(is_other)) | (len(term.keys) == 1)
        self.match[row, listed == 1] = is_whole[listed == 1]
        for column, support in self._supports(term):
            if support.strength >= self.match[row, column] or term.text.isascii():
                self.supports[row, column] = support
                self.match[row, column] = support.strength

    def _supports(self, term: Term) -> Iterator[tuple[int, Support]]:
        """Conversions and the gazetteer are slow to load, so they come second."""
        spelling = self.claim.spelling(term)
        others = [(at, other, self.passage_of(at)) for at, other in enumerate(self.terms)]
        is_given = False
        for at, other, passage in others:
            support = None
            if term.keys and other.keys:
                support = match_name(term, spelling, other, passage)
            elif term.quantity and other.quantity:
                support = same_figure(term.quantity, other.quantity)
            elif not (term.keys or other.keys) and "date" in (term.kind, other.kind):
                pair = (term, other) if term.date else (other, term)
                support = match_date(*pair, self.spelling(at), passage.day)
            if support:
                is_given |= support.strength >= MATCHED
                yield at, support
        is_foreign = self.claim.chinese != self.passages[0].parse.chinese
        places = [] if is_given else places_of(term, towns=is_foreign)
        for at, other, passage in others:
            support, mine, theirs = None, term.quantity, other.quantity
            if mine and theirs and not (is_given and mine.unit != theirs.unit):
                if not same_figure(mine, theirs):
                    support = implied_figure(mine, spelling, theirs, self.spelling(at), passage.day)
            elif term.keys:  # A capital in a dateline must not hide the country that it stands for.
                before, said = self.claim.text[: term.start], self.spelling(at)
                support = match_seat(term, before, other, said)
                support = support or (
                    match_place(places, spelling, other, said) if places else None
                )
            if support:
                yield at, support

    def _calculate(self, row: int, term: Term) -> None:
        assert term.quantity
        relevant = np.argsort(-(self.weights @ self.held_nearby))[:_OPERAND_PASSAGES]
        operands = [
            Operand(other, other.quantity, self.passage_of(at), at, self.fit.overall[row, at])
            for at, other in enumerate(self.terms)
            if other.quantity and self.owners[at] in relevant
        ]
        named = {self.terms[at] for at in np.flatnonzero(self.match.max(0) >= 0.8)}
        operands.sort(key=lambda operand: -operand.fit)
        question = Question(self.claim, term, term.quantity, operands, named.__contains__)
        results = list(calculations(question))
        if not (result := next(filter(question.is_answered_by, results), None)):
            self.miscalculated |= dict(zip([row], results, strict=False))
            return
        columns = [operand.column for operand in result.operands]
        own = self.fit.overall[row, self.partners[row]] * (self.strengths[row] >= MATCHED)
        if self.fit.overall[row, columns].max() < own:
            return  # A rounding of one figure that fits better.
        self.calculated[row] = result
        self.match[row] = 0
        self.match[row, columns] = 1
        if word := trend_word(self.claim, term):  # The calculation bears out its direction.
            self.match[self.claim.terms.index(word), columns] = 0.9


def align(text: str, sources: Sources) -> Alignment | None:
    """None if the sentence or the sources have no term."""
    day = next((passage.day for passage in sources.passages if passage.day), None)
    entities = find_entities(text)
    claim = parse(text, day, entities)
    passages = retrieve(claim, sources) if claim.terms else []
    if not passages:
        return None
    missed = list(missed_names(text, passages)) if claim.chinese else []
    if missed or passages[0].day != day:  # "Yesterday" is as of the report that it retells.
        claim = parse(text, passages[0].day or day, [*entities, *missed])
    for source in (said.source for said in find_attributions(text, names=entities) if said.source):
        for term in claim.terms:
            term.speaks |= term.kind == "name" and source[0] < term.end <= source[1]
    return Alignment(claim, passages) if claim.terms else None
