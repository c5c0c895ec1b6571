"""The JSON API. Its shapes are those of the command line's `--format json`."""

from fastapi import APIRouter

from newsloom.web.api import adding, correcting, reading, texts, watching
from newsloom.web.api.shapes import Failure

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Failure, "description": "What is wrong."}}
)
for _part in (reading, texts, watching, adding, correcting):
    router.include_router(_part.router)
