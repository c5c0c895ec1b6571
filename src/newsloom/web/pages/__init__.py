"""The pages, a module for each part of the site."""

from fastapi import APIRouter

from newsloom.web.pages import (
    adding,
    article,
    check,
    corrections,
    digest,
    docs,
    front,
    groups,
    lists,
    preferences,
)

router = APIRouter(include_in_schema=False)
for _part in (front, lists, groups, article, digest, check, adding, corrections, preferences, docs):
    router.include_router(_part.router)
