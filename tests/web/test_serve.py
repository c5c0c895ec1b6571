import re
import signal
import subprocess
import sys

import httpx


def test_serve_announces_its_address_answers_and_stops_cleanly(db):
    command = [sys.executable, "-m", "newsloom", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(m[0] for line in server.stderr if (m := re.search(r"http://\S+/", line)))
            assert "Marigold" in httpx.get(address, trust_env=False, timeout=60).text
        finally:
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]
