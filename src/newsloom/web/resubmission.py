"""A form that arrives twice running, as after a double click, changes the archive once."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

_REPEAT_SECONDS = 3


@dataclass(slots=True)
class LastForm:
    """The last form that succeeded, with the archive's version after it, and where it led."""

    sent: tuple[str, bytes, int] | None = None
    location: str = "/"
    answered: float = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class OnceRoute(APIRoute):
    """A prompt repeat gets the first one's answer, unless the archive has changed in between."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_once(request: Request) -> Response:
            if request.method != "POST":
                return await handle(request)
            site = request.app.state.site
            last: LastForm = site.last_form
            form = request.scope["path"], await request.body()
            arrived = time.monotonic()
            async with last.lock:
                is_prompt = arrived < last.answered + _REPEAT_SECONDS
                if is_prompt and last.sent == (*form, await run_in_threadpool(site.version)):
                    return RedirectResponse(last.location, 303)
                response = await handle(request)
                if response.status_code == 303:
                    last.sent = (*form, await run_in_threadpool(site.version))
                    last.location, last.answered = response.headers["location"], time.monotonic()
                return response

        return handle_once
