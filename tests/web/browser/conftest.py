"""Headless Chromium, and real servers on loopback."""

import re
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn

from newsloom.web.app import create_app

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]


@contextmanager
def serving(db, **options):
    """In a thread, which spares each test the seconds that `newsloom serve` takes to start."""
    config = uvicorn.Config(
        create_app(db, **options), log_level="warning", timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda db, **options: stack.enter_context(serving(db, **options))


@pytest.fixture(scope="module")
def site(sample_template, tmp_path_factory):
    """Shared, so for tests that change nothing."""
    with serving(shutil.copy(sample_template, tmp_path_factory.mktemp("served"))) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no chromium on PATH: install it to run these")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser, serve):
    """Any script error, policy violation or request to another host fails the test.

    It asks for `serve` so as to close before the servers do.
    """
    context = browser.new_context(locale="en-GB", ignore_https_errors=True)
    faults = []

    def watch(request):
        if not re.match(r"https?://127\.0\.0\.1:|file:|data:", request.url):
            faults.append(request.url)

    def heed(message):
        if message.type == "error" and not re.search("status of (400|401|409)", message.text):
            faults.append(message.text)

    context.on("request", watch)
    opened = context.new_page()
    opened.on("pageerror", faults.append)
    opened.on("console", heed)
    yield opened
    context.close()
    assert faults == []
