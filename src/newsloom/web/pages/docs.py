"""The API's reference, drawn from its OpenAPI document."""

from typing import Any

from fastapi import APIRouter, Request, Response

from newsloom.web import api
from newsloom.web.responses.html import page

router = APIRouter()


@router.get("/docs")
def docs_page(request: Request) -> Response:
    document = request.app.openapi()
    sections: dict[str, list[tuple[str, str, Any]]] = {tag: [] for tag in api.TAGS}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            sections[operation["tags"][0]].append((method.upper(), path, operation))
    return page(request, "docs.html", sections=sections, shapes=document["components"]["schemas"])
