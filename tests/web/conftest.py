import shutil
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from fastapi.testclient import TestClient

from newsloom import Archive
from newsloom.web.app import create_app

FEED = b"""<?xml version="1.0"?><rss version="2.0"><channel><title>Harbour Notes</title>
<item><title>Lighthouse lamp relit at Skerry Point</title>
<pubDate>Sun, 21 Sep 2025 09:00:00 GMT</pubDate>
<description>The lamp at Skerry Point was relit on Sunday after two years.</description></item>
</channel></rss>"""


@pytest.fixture
def db(sample_template, tmp_path):
    return shutil.copy(sample_template, tmp_path / "sample.db")


@pytest.fixture
def archive(db):
    """Another connection to the archive that is being served."""
    with Archive(db) as opened:
        yield opened


@pytest.fixture
def ferry(archive):
    return archive.storylines(query="Marigold")[0]


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def open_client(path, **options):
            client = TestClient(create_app(path, **options), base_url="http://localhost")
            return stack.enter_context(client)

        yield open_client


@pytest.fixture
def client(connect, db):
    return connect(db)


@pytest.fixture
def hostile():
    """Rows in which every field tries to be markup, a formula or a script's address."""
    attack = '<script>document.title="owned"</script><img src=x onerror=alert(1)>'
    return [
        {
            "title": f"=1+1 Zeppelin lands {attack}",
            "text": f"A zeppelin landed in Orrin Field {attack} on Monday, report {number} said.",
            "source": f'"><b>Outlet {number}</b>',
            "url": f"javascript:alert({number})",
            "date": f"2025-09-2{number}",
        }
        for number in range(2)
    ]


@pytest.fixture
def finished():
    """Wait for an import, and give its last state."""

    def wait(client, key):
        deadline = time.monotonic() + 120
        while (job := client.get(f"/api/imports/{key}").json())["state"] == "running":
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return job

    return wait


@pytest.fixture
def feed_url():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "application/rss+xml")
            self.end_headers()
            self.wfile.write(FEED)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/feed.xml"
        server.shutdown()
