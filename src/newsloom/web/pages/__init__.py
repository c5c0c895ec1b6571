"""The pages, a module for each part of the site."""

from fastapi import APIRouter

from newsloom.web.pages import (
    adding,
    article,
    asking,
    check,
    compare,
    corrections,
    digest,
    docs,
    front,
    groups,
    history,
    lists,
    names,
    pickers,
    preferences,
    sign_in,
    uploads,
    watchlists,
)

router = APIRouter(include_in_schema=False)
_READING = (front, asking, names, lists, groups, article, digest, compare, check, pickers, docs)
_CHANGING = (adding, uploads, corrections, history, watchlists, preferences, sign_in)
for _part in (*_READING, *_CHANGING):
    router.include_router(_part.router)
