"""A visitor's language and theme, kept in cookies."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from newsloom.errors import NotFoundError
from newsloom.render.interface import Language
from newsloom.web.responses.html import (
    COOKIE_SECONDS,
    LANGUAGE_COOKIE,
    THEME_COOKIE,
    Page,
    see_other,
)

router = APIRouter()


@router.post("/preferences")
def set_preferences(
    back: Annotated[str, Form()] = "/",
    language: Annotated[Language | None, Form()] = None,
    theme: Annotated[Literal["auto", "light", "dark"] | None, Form()] = None,
) -> Response:
    response = see_other(back)
    for cookie, choice in ((LANGUAGE_COOKIE, language), (THEME_COOKIE, theme)):
        if choice:
            response.set_cookie(cookie, choice, COOKIE_SECONDS, httponly=True)
    return response


@router.get("/answers/{key}")
def answer_again(request: Request, key: str) -> Response:
    """The answer to a form, in the language or theme that has since been chosen."""
    kept: Page | None = request.app.state.site.answers.find(key)
    if kept is None:
        raise NotFoundError("That result is no longer kept. Send the form again.")
    return kept.shown_to(request)
