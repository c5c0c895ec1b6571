"""A summary in the making, and what a sentence needs before it may join."""

import re
from itertools import islice

import numpy as np

from newsloom.extracts.coreference import borrowed_nouns, is_corroborated
from newsloom.extracts.figures import numerals, tolls
from newsloom.extracts.flaws import Flaw
from newsloom.extracts.ngrams import Floats, Ints
from newsloom.extracts.redundancy import repeats
from newsloom.extracts.superseded import Revisions
from newsloom.extracts.surnames import Surnames, gives_in_full
from newsloom.summaries.reporting import has_day_or_source, is_hollow
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.standards import Standard, Verdict, judge

_LONGEST_PASSAGE = 3
# The more has been picked, the more any sentence shares with the picks by chance.
_SAID_FOR_EACH_PICK, _MOST_SAID = 0.03, 0.7
_MOST_SAID_WITH_FIGURE = 0.3
_REPLACED_SHARE = 0.6
_NEAR_LEAD_RANKS = 4
_INDEFINITE = re.compile(r"(?:An?|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|At least) ")
_FEW_SENTENCES = 2
_FEW_ARTICLES = 3
_SHORT_WORDS, _SHORT_CHINESE = 9, 18


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, revisions: Revisions, standard: Standard) -> None:
        self.pool, self.standard, self.room = request.pool, standard, request.room
        self.open = request.allowed & (request.costs <= self.room)
        """The sentences not yet ruled out."""
        self.places: Ints = np.arange(len(self.pool))
        """The order in which sentences would be read."""
        self.leads = self.pool.rank < 1
        """The sentences that tell the main news, as a report's lead does."""
        self.reasons: dict[int, str] = {}
        """The picks, in the order chosen."""
        self.said = np.zeros(self.pool.meanings.width, np.bool_)
        """The terms of `pool.meanings` that the picks hold."""
        self._costs, self._revisions = request.costs, revisions
        self._covered = ~request.allowed
        self._tolls: set[tuple[str, float]] = set()
        self._numerals: set[str] = set()
        self._surnames = Surnames(self.pool)
        self._unread = request.allowed
        self.has_witnesses = bool((self.pool.voice != self.pool.voice[0]).any())
        """Whether there is more than one independent report."""
        self._needed: dict[int, set[int] | None] = {}
        self._borrowed: dict[int, list[str]] = {}
        self._verdicts: dict[int, Verdict] = {}

    def picks(self) -> list[Pick]:
        order = sorted(self.reasons, key=self.places.__getitem__)
        return [Pick(index, self.reasons[index]) for index in order]

    def stands_alone(self, index: int) -> bool:
        """Whether the sentence could open the summary, or follow any other."""
        return (
            bool(self.open[index] and self._verdict(index).flawless)
            and not self._strangers(index)
            and not self._borrows(index)
        )

    def soundest(self, scores: Floats, count: int, unwanted: Flaw) -> list[int]:
        """The best sentences of any length that are up to date and have no unwanted flaw."""
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        sound = (
            index
            for index in order
            if not self.pool.flaws(index) & unwanted and not self._revisions.is_outdated(index)
        )
        return list(islice(sound, count))

    def passage(self, index: int) -> list[int]:
        """The sentence, last, with the earlier ones that it needs; empty if it cannot be used."""
        passage: list[int] = []
        waiting, cost = [index], 0
        while waiting:
            sentence = waiting.pop()
            cost += self._costs[sentence]
            if cost > self.room or len(passage) == _LONGEST_PASSAGE:
                return []
            if (needed := self._needs(sentence)) is None:
                return []
            passage.append(sentence)
            waiting += [other for other in needed if other not in passage + waiting]
        return sorted(passage)

    def add(self, passage: list[int], why: str) -> None:
        for index in passage:
            self.reasons[index] = why if index == passage[-1] else "a later sentence refers to it"
            self.room -= self._costs[index]
            self.said[self.pool.meanings.of(index)] = True
            self._tolls.update(tolls(self.pool.texts[index]).items())
            if self.standard.selective:
                self._numerals |= numerals(self.pool.texts[index])
            self._covered |= repeats(self.pool, index, cosine=self.standard.repeat_cosine)
        self.open &= ~self._covered & (self._costs <= self.room)
        self._needed.clear()

    def add_latest_figures(self, scores: Floats) -> None:
        """Give the last value of each toll that changed, even in words that repeat a pick."""
        for kind, sentences in self._revisions.latest.items():
            if (kind, tolls(self.pool.texts[sentences[0]])[kind]) in self._tolls:
                continue
            for index in sorted(sentences, key=lambda index: -scores[index]):
                verdict = self._verdict(index)
                unfit = verdict.refused or verdict.dependent or self._costs[index] > self.room
                if scores[index] and not unfit and not self._strangers(index):
                    self._add_or_replace(index)
                    break

    def _add_or_replace(self, index: int) -> None:
        """A sentence with the latest figure stands in for a pick that it would repeat."""
        repeated = repeats(self.pool, index)
        old = next((other for other in self.reasons if repeated[other]), None)
        if (
            old is None
            or not self._verdict(index).flawless
            or not tolls(self.pool.texts[old]).keys() <= tolls(self.pool.texts[index]).keys()
            or self.pool.shared(index)[old] < _REPLACED_SHARE * self.pool.meanings.sizes[old]
        ):
            self.add([index], "it gives the latest figure")
            return
        self.add([index], f"{self.reasons[old]}, with the latest figure")
        self.room += self._costs[old]
        self.places[index] = self.places[old]
        order = [index if other == old else other for other in self.reasons]
        self.reasons = {other: self.reasons[other] for other in order}

    def _verdict(self, index: int) -> Verdict:
        if index not in self._verdicts:
            candidate = self.pool.candidates[index]
            is_lead = candidate.rank < 1 and " also " not in candidate.text
            verdict = judge(self.pool.flaws(index), self.standard, is_lead=is_lead)
            if not verdict.refused and self._revisions.is_outdated(index):
                verdict = verdict._replace(refused=True, flawless=False)
            self._verdicts[index] = verdict
        return self._verdicts[index]

    def _needs(self, index: int) -> set[int] | None:
        """The sentences that must join with this one, or None if it cannot join."""
        if index not in self._needed:
            self._needed[index] = self._find_needs(index)
        return self._needed[index]

    def _find_needs(self, index: int) -> set[int] | None:
        if not self.open[index]:
            return None
        terms = self.pool.meanings.of(index)
        said = terms[self.said[terms]]
        if (
            self._retells(index, len(said), len(terms))
            or (self.standard.selective and self._starts_over(index))
            or self._verdict(index).refused
            or (self.pool.chinese and is_hollow(self.pool.texts[index]))
        ):
            self.open[index] = False
            return None
        needed: set[int | None] = set()
        dependent = self._verdict(index).dependent
        if dependent or self._is_adrift(index, said):
            if not self._can_follow_its_context(index) or self._rambles(index):
                self.open[index] = not dependent
                return None
            needed.add(index - 1)
        needed |= self._strangers(index)
        if None in needed:
            return None
        return {other for other in needed if other is not None and other not in self.reasons}

    def _starts_over(self, index: int) -> bool:
        """Whether another report's lead brings in "a man" or "four people" as if they were new."""
        pool, opener = self.pool, next(iter(self.reasons), index)
        return bool(
            self.leads[index]
            and _INDEFINITE.match(pool.texts[index])
            and pool.position[index] != pool.position[opener]
            and pool.day[index] <= pool.day[opener] + 1
            and self._is_from_full_text(index)
        )

    def _is_from_full_text(self, index: int) -> bool:
        position = self.pool.position
        return bool(np.count_nonzero(position == position[index]) > _FEW_SENTENCES)

    def _retells(self, index: int, said: int, terms: int) -> bool:
        if said <= max(self.standard.most_retold * terms + 0.5, self.standard.chance_terms):
            return False
        return said > _MOST_SAID * terms + 0.5 or said > self._most_said(index) * terms + 0.5

    def _most_said(self, index: int) -> float:
        """The share of its terms that the picks may hold before a sentence is a repeat."""
        pool, opener = self.pool, next(iter(self.reasons), index)
        is_other_lead = self.leads[index] and pool.position[index] != pool.position[opener]
        if (is_other_lead and pool.day[index] <= pool.day[opener]) or (
            self._tolls and self._tolls & tolls(pool.texts[index]).items()
        ):
            return self.standard.most_retold
        if self._numerals and self._numerals & numerals(pool.texts[index]):
            return _MOST_SAID_WITH_FIGURE
        return min(self.standard.most_said + _SAID_FOR_EACH_PICK * len(self.reasons), _MOST_SAID)

    def _rambles(self, index: int) -> bool:
        """Whether it lies so far down its report that following on is not reason enough."""
        return (
            self.standard.selective
            and self.has_witnesses
            and self.pool.candidates[index].rank >= _NEAR_LEAD_RANKS
            and not is_corroborated(self.pool, index)
        )

    def _can_follow_its_context(self, index: int) -> bool:
        candidates, before = self.pool.candidates, index - 1
        return (
            0 <= candidates[before].rank == candidates[index].rank - 1
            and self.places[before] == self.places[index] - 1
            and (before in self.reasons or bool(self.open[before]))
        )

    def _is_adrift(self, index: int, said: Ints) -> bool:
        """Whether the sentence says too little of its own to be read apart from its context."""
        pool, rank = self.pool, self.pool.candidates[index].rank
        if self.standard.keeps_context:
            return False
        if self._borrows(index) or (self.standard.selective and self._is_aside(index)):
            return True
        if rank > 0 and self._covered[index - 1]:
            return False
        if pool.chinese:  # Only pairs of characters count, and two make one link.
            linked = int(np.count_nonzero(said >= len(pool.grams.word_first))) > 1
        else:
            linked = len(said) > 0
        if rank < 1:
            return not linked and len(pool.articles) > _FEW_ARTICLES
        short = pool.grams.lengths[index] < (_SHORT_CHINESE if pool.chinese else _SHORT_WORDS)
        if short or not linked:
            return True
        if self._verdict(index).flawless:
            return False
        return rank >= _NEAR_LEAD_RANKS if pool.chinese else not self._introduces_subject(index)

    def _is_aside(self, index: int) -> bool:
        """Whether it is a detail or comment that needs its report around it to matter."""
        pool, rank = self.pool, self.pool.candidates[index].rank
        if rank < 0 or not self.has_witnesses:
            return False
        if rank == 0 and not pool.chinese:
            return bool(pool.grams.lengths[index] < _SHORT_WORDS) and self._is_from_full_text(index)
        if rank > 0 and pool.flaws(index) & ~self.standard.overlooked:
            return True
        if rank == 1 and self._covered[index - 1]:
            return False
        if pool.chinese and not has_day_or_source(pool.texts[index]):
            return rank > 0 or not is_corroborated(pool, index)
        return rank > 0 and not is_corroborated(pool, index)

    def _borrows(self, index: int) -> bool:
        """Whether it speaks of "the car" of its own report, which no earlier pick mentions."""
        if self.standard.keeps_context or not self._unread[index - 1]:
            return False
        if index not in self._borrowed:
            self._borrowed[index] = borrowed_nouns(
                self.pool, index, subject_only=not self.standard.selective
            )
        earlier = self._texts_before(index) if self._borrowed[index] else []
        return any(all(noun not in text for text in earlier) for noun in self._borrowed[index])

    def _introduces_subject(self, index: int) -> bool:
        """Whether an earlier pick speaks of "the suspect" that this sentence opens with."""
        subject = self.pool.texts[index].partition(" ")[2].partition(" ")[0].strip(",").lower()
        return any(subject in text.lower() for text in self._texts_before(index))

    def _strangers(self, index: int) -> set[int | None]:
        """For each bare surname that no earlier pick explains, the sentence that does, if any."""
        bare = self._surnames.bare_in(index) if self.standard.needs_full_names else []
        earlier = self._texts_before(index) if bare else []
        return {
            introduction
            for name, introduction in bare
            if not any(gives_in_full(text, name) for text in earlier)
        }

    def _texts_before(self, index: int) -> list[str]:
        place = self.places[index]
        return [self.pool.texts[other] for other in self.reasons if self.places[other] < place]
