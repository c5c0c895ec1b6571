"""Put the answer together: up to three sentences that do not repeat each other, or none."""

from collections.abc import Sequence

import numpy as np

from newsloom.answers.marking import Marked
from newsloom.answers.model import Judged, shipped_model
from newsloom.answers.precedence import settle
from newsloom.answers.results import Answer, AnswerSentence
from newsloom.answers.shortlist import Found, Shortlist, make_shortlist
from newsloom.extracts.budget import join_sentences
from newsloom.extracts.candidates import Candidate
from newsloom.models import Article, Reference, Sentence
from newsloom.text.questions import Question, listed_with

NO_ANSWER = "The archive does not answer this."
_MOST_SENTENCES = 3
# Scores are log-odds.
_FAR_BEHIND, _SAME_ANSWER, _SAME_REPORT = 4.0, 2.5, 0.7
_SAME_WORDS = 0.75
_LEAST_MARKED = 0.2


def answer(question: Question, found: Found) -> Answer:
    shortlist = make_shortlist(question, found)
    if shortlist is None:
        return _declined(question, [])
    judged = shipped_model().judge(shortlist)
    if judged.answerable < 0:
        return _declined(question, [shortlist.article(at) for at in (-judged.scores).argsort()])
    first, statuses, disagreements = settle(shortlist, judged)
    sentences = tuple(
        AnswerSentence(
            shortlist.candidates[at].text,
            tuple(each.cite(found.articles) for each in _copies(shortlist, at)),
            date=shortlist.article(at).day,
            marks=_marks(judged.marked[at], shortlist.candidates[at].text),
            storyline=shortlist.article(at).storyline,
            status=statuses.get(at),
        )
        for at in choose(shortlist, judged, first)
    )
    figures = [Sentence(f.text, f.citations) for each in disagreements for f in each.figures]
    return Answer(
        join_sentences(sentences),
        sentences=sentences,
        question=question.text,
        wants=question.wants,
        disagreements=disagreements,
        references=Reference.all_cited([*sentences, *figures], found.articles),
    )


def choose(shortlist: Shortlist, judged: Judged, first: int) -> list[int]:
    """The sentences to show. The first may be wrong, so another answer or report has an edge."""
    values = [each.best and each.best.value for each in judged.marked]
    position = np.array([each.position for each in shortlist.candidates])
    words = [{term.text for term in each.terms} for each in shortlist.parses]
    left = np.where(judged.scores >= judged.scores.max() - _FAR_BEHIND, judged.scores, -np.inf)
    chosen = [first]
    while len(chosen) < _MOST_SENTENCES:
        last = chosen[-1]
        agrees = np.array([value == values[last] for value in values])
        shared = np.array([len(own & words[last]) / max(len(own), 1) for own in words])
        left -= _SAME_ANSWER * agrees + _SAME_REPORT * (position == position[last])
        left[agrees & (shared >= _SAME_WORDS)] = left[last] = -np.inf
        if np.isinf(left.max()):
            break
        chosen.append(int(left.argmax()))
    return chosen


def _copies(shortlist: Shortlist, index: int) -> list[Candidate]:
    """The sentence, and then those with its very text."""
    own = shortlist.candidates[index]
    return [own, *(o for o in shortlist.candidates if o.text == own.text and o is not own)]


def _marks(marked: Marked, text: str) -> tuple[tuple[int, int], ...]:
    if not marked.best or max(marked.chances) < _LEAST_MARKED * sum(marked.chances):
        return ()
    return tuple((each.start, each.end) for each in listed_with(marked.best, marked.phrases, text))


def _declined(question: Question, nearest: Sequence[Article]) -> Answer:
    articles = list({each.id: each for each in nearest}.values())[:_MOST_SENTENCES]
    references = tuple(
        Reference(each.id or at, each.title or each.text[:60], each.source, each.date, each.url)
        for at, each in enumerate(articles)
    )
    return Answer(
        "",
        sentences=(),
        note=NO_ANSWER,
        question=question.text,
        wants=question.wants,
        references=references,
    )
