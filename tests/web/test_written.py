"""A language model's wording, on the command line and in the web app."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

INVENTED = "Zebulon Quarrie was fined $987 million in Timbuktu."


@pytest.fixture
def model(monkeypatch, archive, ferry):
    """It repeats a true sentence of the ferry's storyline, and adds a false one."""
    true = archive.summarize(ferry).sentences[0].text

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.asked += 1
            self.send_response(server.status)
            self.end_headers()
            reply = {"message": {"content": f"{true} {INVENTED}"}, "finish_reason": "stop"}
            self.wfile.write(json.dumps({"choices": [reply]}).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.true = 0, 200, true
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_MODEL", "small")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_page_is_reworded_only_on_request_and_only_once(connect, db, ferry, model):
    client, path = connect(db, method="llm"), f"/storylines/{ferry.id}"
    assert f'href="{path}?written=1"' in client.get(path).text
    assert model.asked == 0
    assert "Quarrie" not in client.get(f"{path}?written=1").text
    summary = client.get(f"/api{path}/summary?written=1").json()
    assert summary["sentences"][0]["text"] == model.true
    assert summary["references"] and model.asked == 1


def test_a_server_without_a_model_says_so(client, ferry):
    assert "written=1" not in client.get(f"/storylines/{ferry.id}").text
    answer = client.get(f"/api/storylines/{ferry.id}/summary?written=1")
    assert answer.status_code == 400 and "--method llm" in answer.text


def test_a_digest_keeps_no_invented_sentence(cli, db, model):
    code, out, _ = cli("digest", "--db", db, "--method", "llm", "--limit", "2")
    assert (code, model.asked) == (0, 2)
    assert "Quarrie" not in out


def test_a_digest_is_quoted_when_the_server_fails(cli, db, model):
    model.status = 401
    command = "digest", "--db", db, "--format", "json"
    written, quoted = (json.loads(cli(*command, *more).out) for more in (["--method", "llm"], []))
    assert [item["summary"]["text"] for item in written["items"]] == [
        item["summary"]["text"] for item in quoted["items"]
    ]
    assert written["note"].startswith("The model failed") and model.asked == 1
