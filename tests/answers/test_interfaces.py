"""`ask` on the command line, in the JSON API and in the web app."""

import csv
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from fastapi.testclient import TestClient

import newsloom
from newsloom.web.app import create_app

PAID = "How much did Halvard Bank pay to settle the laundering case?"
UNKNOWN = "What pension does Ingrid Solheim's chauffeur draw?"
TRUE = "Halvard Bank paid $740 million to settle the money laundering investigation."


@pytest.fixture
def client(db):
    with TestClient(create_app(db), base_url="http://localhost") as opened:
        yield opened


@pytest.fixture
def model(monkeypatch):
    """A chat server that gives the true answer, and adds an invention."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.prompts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(server.status)
            self.end_headers()
            content = f"{TRUE} Zebulon Quarrie was fined $987 million in Timbuktu."
            reply = {"message": {"content": content}, "finish_reason": "stop"}
            self.wfile.write(json.dumps({"choices": [reply]}).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.prompts, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_MODEL", "small")
        yield server
        server.shutdown()


def test_the_command_gives_dated_sentences_with_their_answering_words_and_sources(cli, db):
    code, out, _ = cli("ask", *PAID.split())
    assert code == 0
    assert out.startswith("2025-02-06 Halvard Bank paid ‹$740 million›")
    assert "Courier · 2025-02-06 · Halvard Bank settles laundering case" in out


def test_the_command_says_so_in_the_questions_language_when_there_is_no_answer(cli, db):
    assert cli("ask", UNKNOWN)[:2] == (0, cli("ask", UNKNOWN, "--interface", "en").out)
    assert cli("ask", UNKNOWN).out.startswith("The archive does not answer this.")
    assert cli("ask", "林启明的女儿在哪所幼儿园上学？").out.startswith("新闻库里没有")


def test_every_format_has_the_answer(cli, db):
    assert "paid **$740 million** to" in cli("ask", PAID, "-f", "md").out.replace("\\", "")
    assert "paid <mark>$740 million</mark> to" in cli("ask", PAID, "-f", "html").out
    first = next(csv.DictReader(io.StringIO(cli("ask", PAID, "-f", "csv").out)))
    assert (first["answer"], first["source"]) == ("$740 million", "Courier")
    for form in ("text", "md", "html"):
        shown = cli("ask", "How many dockers went on strike at Marrow Bay?", "-f", form).out
        assert "Where the reports disagree" in shown
        assert "does not answer" in cli("ask", UNKNOWN, "-f", form).out


def test_a_batch_has_a_line_for_each_row_and_goes_on_after_a_bad_one(cli, db, tmp_path):
    rows = [{"id": 1, "question": PAID}, {"id": 2}, {"id": "c", "question": UNKNOWN}]
    (tmp_path / "rows.jsonl").write_text("\n".join([*map(json.dumps, rows), "{"]))
    code, out, _ = cli("ask", "--batch", "rows.jsonl", "--source", "Ledger")
    found, bad, unknown, broken = map(json.loads, out.splitlines())
    assert (code, found["id"], bad["id"], unknown["id"]) == (0, 1, 2, "c")
    assert "$600 million" in found["sentences"][0]["text"]
    assert "question" in bad["error"] and "JSON" in broken["error"]
    assert unknown["sentences"] == []


@pytest.mark.parametrize(
    "arguments",
    [(), (" ",), (PAID, "--batch", "-"), (PAID, "--in", "s99999"), (PAID, "--model", "small")],
)
def test_bad_usage_gets_one_line(cli, db, arguments):
    code, out, err = cli("ask", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_the_api_gives_the_commands_json(cli, client):
    given = client.get("/api/ask", params={"question": PAID, "since": "2025-02-05"})
    assert given.json() == json.loads(cli("ask", PAID, "--since", "2025-02-05", "-f", "json").out)
    assert client.get("/api/ask", params={"question": " "}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/events", "/articles", "/digest"])
def test_a_question_in_the_search_box_is_answered_under_the_same_filters(client, news, path):
    page = client.get(path, params={"query": PAID, "source": "Courier"})
    assert (page.url.path, page.url.params["source"]) == ("/ask", "Courier")
    assert "<mark>$740 million</mark>" in page.text and "$600" not in page.text
    assert f"/storylines/{news.ask(PAID).sentences[0].storyline}" in page.text


@pytest.mark.parametrize("query", ["Halvard Bank", "WHO vaccine rules in Europe", "青岚大桥"])
def test_a_search_stays_a_search(client, query):
    assert client.get("/", params={"query": query}).url.path == "/"


def test_the_page_shows_a_question_as_text_and_exports_its_answer(client):
    assert client.get("/ask").status_code == 200
    page = client.get("/ask", params={"question": '"><script>alert(1)</script> Halvard?'})
    assert page.status_code == 200 and "<script>alert" not in page.text
    for form in ("md", "csv", "json"):
        assert "740 million" in client.get("/ask", params={"question": PAID, "format": form}).text


def test_a_models_answer_is_checked_in_every_interface(cli, db, news, model):
    written = json.loads(cli("ask", PAID, "--method", "llm", "-f", "json").out)
    assert (written["text"], written["sentences"][0]["verdict"]) == (TRUE, "stated")
    assert PAID in model.prompts[0]
    assert newsloom.rewrite(news.ask(PAID)).text == TRUE
    assert TRUE in cli("ask", PAID, "--method", "llm").out
    with TestClient(create_app(db, method="llm"), base_url="http://localhost") as client:
        page = client.get("/ask", params={"question": PAID, "written": 1}).text
        assert TRUE in page and "Zebulon" not in page
        assert client.get("/api/ask", params={"question": PAID, "written": 1}).json() == written


def test_a_model_is_not_given_a_figure_that_was_overtaken(news, model):
    quoted = news.ask("How much does Halvard Bank pay over money laundering?")
    assert "$600" in quoted.text
    newsloom.rewrite(quoted)
    assert "$740" in model.prompts[0] and "$600" not in model.prompts[0]


def test_a_model_is_not_asked_what_the_archive_does_not_answer(cli, db, model):
    assert "does not answer" in cli("ask", UNKNOWN, "--method", "llm").out
    assert not model.prompts


def test_if_the_server_fails_the_quoted_answer_is_given(cli, db, model):
    model.status = 401
    code, out, err = cli("ask", PAID, "--method", "llm")
    assert (code, out) == (0, cli("ask", PAID).out)
    assert "The model failed" in err
