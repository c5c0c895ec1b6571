"""The JSON API. Its shapes are those of the command line's `--format json`."""

from fastapi import APIRouter

from newsloom.web.api import adding, correcting, names, reading, texts, watching
from newsloom.web.api.shapes import Failure

_PARTS = (reading, names, texts, watching, adding, correcting)
TAGS = [str(part.router.tags[0]) for part in _PARTS]

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Failure, "description": "What is wrong."}}
)
for _part in _PARTS:
    router.include_router(_part.router)
