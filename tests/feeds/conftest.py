import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Site(ThreadingHTTPServer):
    """A server on loopback. A reply is a body, (status, headers, body), or a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = {}
        self.requests = []

    def paths(self):
        return [request.path for request in self.requests]

    def handle_error(self, request, client_address):
        """Clients that hang up are part of the tests."""

    @staticmethod
    def rss(*items, title="Harbour Times"):
        entries = "".join(
            "<item>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in item.items()) + "</item>"
            for item in items
        )
        return f'<rss version="2.0"><channel><title>{title}</title>{entries}</channel></rss>'

    @staticmethod
    def page(sentence="The mill on the north quay shut on Monday after ninety years."):
        paragraphs = "".join(f"<p>{sentence} ({number})</p>" for number in range(8))
        return f"<html><title>Mill shuts</title><body><article>{paragraphs}</article></body></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        reply = self.server.replies.get(self.path.partition("?")[0], (404, {}, ""))
        reply = reply(self) if callable(reply) else reply
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *arguments):
        pass


def serve():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site():
    yield from serve()


@pytest.fixture
def other_site():
    yield from serve()
