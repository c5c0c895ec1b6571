"""The answer to a question, to which the search box leads when it is given one."""

from fastapi import APIRouter, Response

from newsloom.answers.results import Answer
from newsloom.api import as_strings
from newsloom.archive.base import Filters
from newsloom.render import answers
from newsloom.text.questions import is_question, read_question
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageFilters, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, page, see_other, without

router = APIRouter()


@router.get("/ask")
def ask_page(
    context: Context, filters: PageFilters, question: str = "", form: AskedForm = None
) -> Response:
    answer = answer_to(context, question, filters) if question.strip() or form else None
    if answer and form:
        return Export(
            name="answer",
            record=answer,
            columns=answers.COLUMNS,
            rows=answers.answer_rows(answer),
            markdown=[answers.answer_markdown(answer, context.ui)],
        ).download(form)
    told = {getattr(each, "storyline", None) for each in answer.sentences} if answer else set()
    view = context.archive.view(**without(filters, "within"))
    return page(
        context.request,
        "ask.html",
        bar=filter_bar(context, filters),
        question=question,
        answer=answer,
        titles={each: view.storyline(each).title for each in told if each},
        words=" ".join(each.text for each in read_question(question).keywords),
    )


def answer_to(context: Context, question: str, filters: Filters) -> Answer:
    quoted = context.remember(
        lambda: context.archive.view(**filters).ask(question), "ask", question, filters
    )
    return context.worded(quoted)


def asked_instead(filters: Filters) -> Response | None:
    """The way to the answer, if the search box holds a question."""
    queries = as_strings(filters.get("query"))
    if len(queries) != 1 or not is_question(queries[0]):
        return None
    return see_other(address("/ask", question=queries[0], **without(filters, "query")))
