"""A real SMTP server and a webhook receiver, both on loopback."""

import email
import email.policy
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
from aiosmtpd.controller import Controller


@pytest.fixture
def smtp():
    inbox = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Handler(), hostname="127.0.0.1", port=port)
    server.start()
    url = f"mailto://127.0.0.1:{port}?from=news@example.org&to=desk@example.org"
    yield SimpleNamespace(url=url, inbox=inbox)
    server.stop()


@pytest.fixture
def webhook(monkeypatch):
    """Every service's requests end here, whatever host they name."""
    from apprise import URLBase

    seen = SimpleNamespace(bodies=[], status=200, reply=b'{"errcode": 0, "code": 0}')

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(seen.status)
            self.end_headers()
            self.wfile.write(b"ok" if self.path.startswith("/services") else seen.reply)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        request = requests.Session.request

        def to_loopback(session, method, url, **options):
            session.trust_env = False
            local = f"http://127.0.0.1:{server.server_port}{urlsplit(url).path}"
            return request(session, method, local, **options)

        monkeypatch.setattr(requests.Session, "request", to_loopback)
        monkeypatch.setattr(URLBase, "throttle", lambda *given, **options: None)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield seen
        server.shutdown()
