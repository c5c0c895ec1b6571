"""Put the answer together: up to three sentences that do not repeat each other, or none."""

from collections.abc import Iterator, Sequence

from newsloom.answers.marking import Marked
from newsloom.answers.model import Judged, shipped_model
from newsloom.answers.precedence import settle
from newsloom.answers.results import Answer, AnswerSentence
from newsloom.answers.shortlist import Found, Shortlist, make_shortlist
from newsloom.extracts.budget import join_sentences
from newsloom.models import Article, Reference, Sentence
from newsloom.text.questions import Question, listed_with

NO_ANSWER = "The archive does not answer this."
_MOST_SENTENCES = 3
_FAR_BEHIND = 4.0
_SAME_WORDS = 0.75
_LEAST_MARKED = 0.2


def answer(question: Question, found: Found) -> Answer:
    shortlist = make_shortlist(question, found)
    if shortlist is None:
        return _declined(question, [])
    judged = shipped_model().judge(shortlist)
    if judged.answerable < 0:
        return _declined(question, [shortlist.article(at) for at in (-judged.scores).argsort()])
    order, statuses, disagreements = settle(shortlist, judged)
    sentences = tuple(
        AnswerSentence(
            shortlist.candidates[at].text,
            tuple(shortlist.candidates[each].cite(found.articles) for each in copies),
            date=shortlist.article(at).day,
            marks=_marks(judged.marked[at], shortlist.candidates[at].text),
            storyline=shortlist.article(at).storyline,
            status=statuses.get(at),
        )
        for at, copies in distinct(shortlist, judged, order)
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


def distinct(
    shortlist: Shortlist, judged: Judged, order: Sequence[int]
) -> Iterator[tuple[int, list[int]]]:
    """Each sentence to show, with those that have its very text, itself first."""
    told: list[set[str]] = []
    for at in order:
        is_far = judged.scores[at] < judged.scores.max() - _FAR_BEHIND
        if len(told) == _MOST_SENTENCES or (told and is_far):
            return
        words = {term.text for term in shortlist.parses[at].terms}
        best = judged.marked[at].best
        given = {
            t.text for t in shortlist.parses[at].terms if best and best.start <= t.start < best.end
        }
        if not any(
            len(words & each) >= _SAME_WORDS * len(words) and given <= each for each in told
        ):
            told.append(words)
            text = shortlist.candidates[at].text
            yield at, [at, *(o for o in order if o != at and shortlist.candidates[o].text == text)]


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
