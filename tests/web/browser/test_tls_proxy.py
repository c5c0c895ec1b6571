"""The token behind a proxy that adds TLS, as the manual advises."""

import ssl
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx
import pytest
import trustme
from playwright.sync_api import expect

AUTHORITY = trustme.CA()


@pytest.fixture
def proxied(serve, db, request):
    """The https address. The proxy passes the Host header on, and adds `request.param`."""
    upstream = urlsplit(serve(db, token="s3cret")).netloc

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            connection = HTTPConnection(upstream)
            connection.request(self.command, self.path, body, {**self.headers, **request.param})
            with connection.getresponse() as reply:
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.read())
            connection.close()

        do_POST = do_GET  # noqa: N815

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    AUTHORITY.issue_cert("127.0.0.1").configure_cert(tls)
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket = tls.wrap_socket(
            proxy.socket, server_side=True, do_handshake_on_connect=False
        )
        proxy.handle_error = lambda *ignored: (
            None
        )  # Chromium opens spare connections and drops them.
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        yield f"https://127.0.0.1:{proxy.server_port}/"
        proxy.shutdown()


@pytest.mark.parametrize("proxied", [{}], indirect=True)
def test_a_browser_signs_in_corrects_and_signs_out(page, proxied):
    page.goto(f"{proxied}events?query=tram")
    page.keyboard.type("guess\n")
    expect(page.get_by_role("alert")).to_contain_text("not the token")
    page.get_by_role("button", name="中文").click()
    page.get_by_label("访问令牌").fill("s3cret")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{proxied}events?query=tram")
    (cookie,) = (each for each in page.context.cookies() if "key" in each["name"])
    assert cookie["secure"] and cookie["httpOnly"]

    page.goto(f"{proxied}correct/s1")
    page.get_by_label("标题").fill("Through the proxy")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Through the proxy")
    page.get_by_role("button", name="退出登录").click()
    expect(page.locator("h1")).to_have_text("登录")
    page.go_back()
    expect(page.locator("h1")).to_have_text("登录")


@pytest.mark.parametrize("proxied", [{"X-Forwarded-Proto": "https"}], indirect=True)
def test_programs_give_the_token_and_get_links_that_stay_on_tls(proxied):
    trust = ssl.create_default_context()
    AUTHORITY.configure_trust(trust)
    with httpx.Client(base_url=proxied, verify=trust, trust_env=False) as client:
        assert client.get("api/archive").status_code == 401
        assert client.get("api/archive", headers={"Authorization": "Bearer s3cret"}).is_success
        feed = client.get("feed.atom?limit=1&token=s3cret").text
        assert f'"{proxied}events"' in feed
        assert "s3cret" not in feed
        moved = client.get("?query=tram&token=s3cret")
        assert moved.headers["location"] == "/?query=tram"
        assert "Secure" in moved.headers["set-cookie"]
