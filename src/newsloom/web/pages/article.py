"""An article, with the words that a citation quotes marked."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.models import Article, Field
from newsloom.render.escaping import markdown_text
from newsloom.render.group_markdown import heading
from newsloom.render.records import flat_columns, flat_row
from newsloom.web.context import Context
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import page

router = APIRouter()

Offset = Annotated[int, Query(ge=0)]


@router.get("/articles/{public_id}")
def article_page(
    context: Context,
    public_id: str,
    revision: int | None = None,
    field: Field = "text",
    start: Offset = 0,
    end: Offset = 0,
    form: AskedForm = None,
) -> Response:
    archive = context.archive
    article = archive.article(public_id, revision=revision)
    if form:
        lines = filter(str.strip, article.text.split("\n"))
        return Export(
            name=str(article.id),
            record=article,
            columns=flat_columns(Article, list(article.extra)),
            rows=[flat_row(article)],
            markdown=(
                heading(article, context.ui),
                *(f"{markdown_text(line)}\n\n" for line in lines),
            ),
        ).download(form)
    return page(
        context.request,
        "article.html",
        article=article,
        superseded=article.revision != archive.article(article).revision,
        spans={"title": [], "text": [], field: [(start, end)]},
        event=archive.event(str(article.event)),
        storyline=archive.storyline(str(article.storyline)),
        elements=archive.elements(article),
    )
