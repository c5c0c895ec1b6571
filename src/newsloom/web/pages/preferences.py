"""A visitor's language and theme, kept in cookies."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from newsloom.render.interface import Language
from newsloom.web.responses.html import COOKIE_SECONDS, LANGUAGE_COOKIE, THEME_COOKIE, see_other

router = APIRouter()


@router.post("/preferences")
def set_preferences(
    back: Annotated[str, Form()] = "/",
    language: Annotated[Language | None, Form()] = None,
    theme: Annotated[Literal["auto", "light", "dark"] | None, Form()] = None,
) -> Response:
    response = see_other("/" + back.lstrip("/"))  # Always a path here, never another site.
    for cookie, choice in ((LANGUAGE_COOKIE, language), (THEME_COOKIE, theme)):
        if choice:
            response.set_cookie(cookie, choice, COOKIE_SECONDS, httponly=True)
    return response
