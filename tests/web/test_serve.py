import re
import signal
import subprocess
import sys

import httpx

from newsloom import api


def test_serve_announces_its_address_answers_and_stops_cleanly(db):
    command = [sys.executable, "-m", "newsloom", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(m[0] for line in server.stderr if (m := re.search(r"http://\S+/", line)))
            assert "Marigold" in httpx.get(address, trust_env=False, timeout=60).text
        finally:
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]


def test_checks_use_the_entailment_model_that_the_server_was_given(connect, db, monkeypatch):
    asked, check = [], api.check
    monkeypatch.setattr(api, "check", lambda *given, nli: asked.append(nli) or check(*given))
    sent = {"summary": "It rained.", "documents": ["It rained."]}
    assert connect(db, nli="auto").post("/api/check", json=sent).status_code == 200
    assert asked == ["auto"]
