"""Give the token once, and take it back."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newsloom.web.responses.html import address, page, see_other
from newsloom.web.tokens import Token

router = APIRouter()

Text = Annotated[str, Form()]


@router.get("/sign-in")
def sign_in_page(request: Request, wanted: str = "/", wrong: bool = False) -> Response:
    token: Token | None = request.app.state.token
    if token is None or token.admits(request):
        return see_other(wanted)
    return page(request, "sign_in.html", status=401 if wrong else 200, wanted=wanted, wrong=wrong)


@router.post("/sign-in")
def sign_in(
    request: Request, given: Annotated[str, Form(alias="token")] = "", wanted: Text = "/"
) -> Response:
    token: Token | None = request.app.state.token
    if token is not None and token.matches(given):
        return token.sign_in(request, see_other(wanted))
    return see_other(address("/sign-in", wanted=wanted, wrong=1))


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    token: Token | None = request.app.state.token
    return token.sign_out(see_other("/sign-in")) if token else see_other("/")
