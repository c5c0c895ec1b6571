"""Listen on an address, once everything that a first visitor would wait for is loaded."""

import gc
import logging
import socket
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI

from newsloom.errors import InputError
from newsloom.web.access import is_loopback
from newsloom.web.app import create_app
from newsloom.web.caching.tasks import warm_up
from newsloom.web.responses.html import templates
from newsloom.web.site import Site

_TASKS_AWAITED = 4
_LONGEST_WAIT_SECONDS = 10


def run_server(
    db: Path,
    *,
    host: str,
    port: int,
    token: str | None,
    names: Sequence[str],
    announce: Callable[[str], None],
    **options: Any,
) -> None:
    """Serve until interrupted. `announce` is given the address when it is ready.

    The `options` are those of `create_app`.
    """
    if not token and (names or not is_loopback(host)):
        raise InputError(
            f"others could reach {names[0] if names else host}: "
            "set a secret with --token or NEWSLOOM_TOKEN"
        )
    with _bound(host, port) as listener:
        app = create_app(db, token=token, names=[host, *names], **options)
        _prepare(app)
        listener.listen()
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        announce(f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/")
        # No access log: an address may hold the token.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, timeout_graceful_shutdown=3
        )
        # A fault has had its one line, which names the file that holds its traceback.
        logging.getLogger("uvicorn.error").addFilter(
            lambda entry: not entry.exc_info or "ASGI" not in entry.msg
        )
        uvicorn.Server(config).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    # Unless the protocol is named, asyncio leaves Nagle's delay on: 40 ms for each response.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    return listener


def _prepare(app: FastAPI) -> None:
    """The prefetcher takes on the largest storyline while this process loads what it needs."""
    site: Site = app.state.site
    first = site.plan()[:_TASKS_AWAITED]
    site.prefetcher.prioritize(first, seconds=0)
    warm_up()
    app.openapi()
    for loaded in (templates("en"), templates("zh")):
        for name in loaded.list_templates():
            loaded.get_template(name)
    gc.freeze()  # Spares each later collection a walk over all of this.
    site.prefetcher.prioritize(first, seconds=_LONGEST_WAIT_SECONDS)
