import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from news import MILL

from newsloom import InputError, check, summaries
from newsloom.models import Article
from newsloom.neural import fluent
from newsloom.neural.fluent import server as client

KEY = "sk-invented-0123456789"
TRUE = "Norwood Fibre said the Ardley paper mill will close in June with the loss of 340 jobs."
SILENCE, BLANK_LINES = object(), object()


def completion(content, finish="stop"):
    choice = {"message": {"content": content}, "finish_reason": finish}
    return 200, {}, json.dumps({"choices": [choice]})


class Handler(BaseHTTPRequestHandler):
    """Gives the server's replies in turn, and the last one for ever."""

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self)
        reply = self.server.replies[min(len(self.server.requests), len(self.server.replies)) - 1]
        if reply is SILENCE:
            self.server.ended.wait()
            return
        if reply is BLANK_LINES:
            self.send_response(200)
            self.end_headers()
            with suppress(OSError):
                while not self.server.ended.wait(0.02):
                    self.wfile.write(b"\n")
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.replies, mock.requests, mock.waits = [completion(TRUE)], [], []
        mock.ended = threading.Event()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{mock.server_port}/v1/")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_MODEL", "small")
        monkeypatch.delenv("NEWSLOOM_LLM_TIMEOUT", raising=False)
        monkeypatch.setattr(client, "sleep", mock.waits.append)
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.ended.set()
        mock.shutdown()


def summarize(model=None):
    return fluent.summarize([Article(MILL)], method="llm", model=model, words=60)


def failure():
    """A server's failure gives the quoted summary, with one line that says so."""
    summary = summarize()
    assert summary.sentences == summaries.summarize([Article(MILL)], words=60).sentences
    assert summary.note.startswith("The model failed") and "quoted instead" in summary.note
    assert "\n" not in summary.note and KEY[:12] not in summary.note
    return summary.note


def test_the_server_gets_the_evidence_the_budget_the_model_and_the_key(server):
    assert summarize().text == summarize("large").text == TRUE
    first, second = server.requests
    assert (first.path, first.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (first.body["model"], second.body["model"]) == ("small", "large")
    prompt = first.body["messages"][0]["content"]
    assert "340 jobs" in prompt and "60 words" in prompt


def test_a_busy_server_is_asked_again_when_it_says(server):
    server.replies = [(429, {"Retry-After": "7"}, ""), (500, {}, ""), completion(TRUE)]
    assert summarize().text == TRUE
    assert server.waits == [7, 2]


@pytest.mark.parametrize(("headers", "requests"), [({}, 4), ({"Retry-After": "3600"}, 1)])
def test_a_server_that_stays_busy_is_given_up(server, headers, requests):
    server.replies = [(429, headers, "")]
    assert "HTTP 429 Too Many Requests" in failure()
    assert len(server.requests) == requests


@pytest.mark.parametrize("reply", [SILENCE, BLANK_LINES])
def test_a_server_that_never_answers_times_out(server, monkeypatch, reply):
    monkeypatch.setenv("NEWSLOOM_LLM_TIMEOUT", "0.1")
    server.replies = [reply]
    assert "no answer in 0.1 s" in failure()


@pytest.mark.parametrize(
    "reply", [completion(""), completion(None), (200, {}, '{"choices": []}'), (200, {}, "")]
)
def test_empty_replies_give_the_extractive_summary(server, reply):
    server.replies = [reply]
    summary = summarize()
    assert summary.sentences[0].text in MILL and "reply was empty" in summary.note
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "content",
    [
        f"<think>The mill is in Ardley.</think>{TRUE}",
        f"The mill is in Ardley.\n</think>\n{TRUE}",
        [{"type": "thinking", "text": "The mill is in Ardley."}, {"type": "text", "text": TRUE}],
    ],
)
def test_reasoning_is_never_published(server, content):
    server.replies = [completion(content)]
    assert summarize().text == TRUE


@pytest.mark.parametrize("content", ["", "So the user wants a summary of the mill. Let me"])
def test_a_reply_that_ran_out_of_tokens_is_asked_for_again_and_then_named(server, content):
    server.replies = [completion(content, "length"), completion(TRUE)]
    assert summarize().text == TRUE
    server.replies = [completion(content, "length")]
    assert "ran out of tokens" in summarize().note


def test_a_server_that_has_failed_is_not_asked_for_the_rest_of_a_digest(server):
    server.replies = [completion(TRUE), (404, {}, "")]
    quoted = summaries.summarize([Article(MILL)])
    first, *rest = fluent.rewrite_each([quoted] * 4, fluent.load_writer("llm", None))
    assert first.text == TRUE and len(server.requests) == 2
    assert all(each.sentences == quoted.sentences and "404" in each.note for each in rest)


def test_a_storylines_evidence_comes_with_its_days(server):
    sold = (
        "Teel Pulp agreed on Thursday to buy the Ardley paper mill from Norwood Fibre for $40 "
        "million, saving it from closure. Teel Pulp said it would keep 200 of the mill's workers."
    )
    reports = [
        Article(MILL, title="Ardley paper mill to close", date="2024-03-05"),
        Article(sold, title="Teel Pulp buys Ardley paper mill", date="2024-05-09"),
    ]
    fluent.summarize(reports, method="llm", model=None)
    prompt = server.requests[0].body["messages"][0]["content"]
    assert "(2024-03-05) The Ardley paper mill" in prompt and "(2024-05-09) Teel Pulp" in prompt


def test_a_model_that_refuses_the_usual_limits_is_asked_without_them(server):
    server.replies = [(400, {}, "Unsupported parameter: max_tokens"), completion(TRUE)]
    assert summarize().text == TRUE
    assert server.requests[1].body.keys() == {"model", "messages"}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {}, f"Incorrect key {KEY[:14]}…"), "check OPENAI_API_KEY"),
        ((404, {}, json.dumps({"error": {"message": f"No model\nfor {KEY}"}})), "No model for ***"),
        ((200, {}, "<html>Welcome</html>"), "did not answer with a chat completion"),
        ((200, {}, json.dumps({"error": "Out of credit"})), "reported an error: Out of credit"),
        ((307, {"Location": "/elsewhere"}, ""), "HTTP 307"),
    ],
)
def test_a_refusal_gets_one_line_without_the_key(server, reply, message):
    server.replies = [reply]
    assert message in failure()
    assert len(server.requests) == 1


def test_an_unreachable_server_is_named_without_its_login(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:{KEY}@{place}/v1")
        assert f"the server at {place} cannot be reached" in failure()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OPENAI_BASE_URL", ""),
        ("OPENAI_MODEL", ""),
        ("OPENAI_API_KEY", f"{KEY}\n密钥"),
        ("NEWSLOOM_LLM_TIMEOUT", "soon"),
    ],
)
def test_a_missing_or_bad_variable_is_named_and_nothing_is_sent(server, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as caught:
        summarize()
    assert KEY not in str(caught.value)
    assert not server.requests


def test_the_server_can_judge_a_rewording(server):
    reworded, verdicts = "The Ardley paper mill is to be wound up in June, costing 340 jobs.", []
    for reply in ("<think>no</think> Yes.", "No", "I could not say."):
        server.replies = [completion(reply)]
        verdicts.append(check(reworded, [MILL], nli="llm").verdict)
    assert verdicts[0] == "stated" != verdicts[1]
    assert verdicts[2] == check(reworded, [MILL]).verdict
    assert "340 jobs" in server.requests[0].body["messages"][0]["content"].partition("Claim:")[0]


def test_the_server_cannot_pass_a_figure_that_no_source_gives(server):
    server.replies = [completion("yes")]
    assert not check(TRUE.replace("340", "430"), [MILL], nli="llm").is_verified
