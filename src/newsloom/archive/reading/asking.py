"""Find the articles that may answer a question."""

import sqlite3
from dataclasses import replace
from datetime import date

from newsloom.answers.shortlist import ARTICLES_READ, Found, reporting_days
from newsloom.errors import InputError
from newsloom.readers.values import without_surrogates
from newsloom.store import articles, relevance
from newsloom.store.selection import Selection
from newsloom.text.questions import Question, read_question
from newsloom.text.tokens import squeeze

_LONGEST_QUESTION = 500


def search_for(
    db: sqlite3.Connection, selection: Selection, text: str, now: str | None
) -> tuple[Question, Found]:
    """Raises `InputError` for what cannot be a question."""
    if not isinstance(text, str) or not text.strip():
        raise InputError("the question is empty")
    if len(text := squeeze(without_surrogates(text))) > _LONGEST_QUESTION:
        raise InputError(f"a question has at most {_LONGEST_QUESTION} characters")
    question = read_question(text, date.fromisoformat(now) if now else None)
    best, rarities = relevance.for_question(
        db,
        replace(selection, copies=False),
        [keyword.text for keyword in question.keywords],
        reporting_days(question),
        ARTICLES_READ,
    )
    found = [articles.get(db, number) for number, _ in best]
    return question, Found(found, [score for _, score in best], rarities)
