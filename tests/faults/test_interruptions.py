"""Real processes, killed, starved and run side by side. NEWSLOOM_KILLS=12 is the long run."""

import lzma
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.sax.saxutils import escape

import psutil
import pytest
from news import QUAKE, grouping, write_stream

import newsloom as nl

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

KILLS = int(os.environ.get("NEWSLOOM_KILLS", "1"))
FORMAT_1 = Path(__file__).parents[1] / "archive/formats/1.db.xz"
ENOUGH_FOR_WORKERS = 1100


def start(*arguments, db, **options):
    command = [sys.executable, "-m", "newsloom", *map(str, arguments), "--db", str(db)]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, start_new_session=True, **pipes, **options)


def finish(process):
    return process.communicate(timeout=300)[1], process.returncode


def state(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with nl.Archive(db, create=False) as archive:
        return grouping(archive), archive.names(limit=20)


def living_in_session(leader):
    living = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, ProcessLookupError):
            if os.getsid(process.pid) == leader and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        """Keep the test output clean."""


@pytest.fixture
def stream(tmp_path):
    return write_stream(tmp_path / "stream.jsonl", ENOUGH_FOR_WORKERS)


@pytest.fixture
def followed_feed(stream, sample_db, tmp_path):
    items = "".join(
        f"<item><title>{escape(a.title)}</title><description>{escape(a.text)}</description></item>"
        for a in nl.read(stream)[:300]
    )
    feed = f'<rss version="2.0"><channel><title>Wire</title>{items}</channel></rss>'
    (tmp_path / "feed.xml").write_text(feed, "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with nl.Archive(sample_db) as archive:
            archive.follow(f"http://127.0.0.1:{server.server_port}/feed.xml")
        yield
        server.shutdown()


def killed_copies(arguments, db, duration):
    """Copies of an archive, on each of which the command was killed at a random moment."""
    chance = random.Random(arguments[0])
    for attempt in range(KILLS):
        copy = shutil.copy(db, db.with_name(f"killed-{attempt}.db"))
        process = start(*arguments, db=copy)
        time.sleep(duration * chance.uniform(0.3, 1))
        process.kill()
        finish(process)
        wait_until(lambda: not living_in_session(process.pid))  # noqa: B023
        yield copy


def run_whole(arguments, db):
    """A copy on which the command ran to its end, and the seconds that it took."""
    whole = shutil.copy(db, db.with_name("whole.db"))
    began = time.monotonic()
    assert finish(start(*arguments, db=whole))[1] == 0
    return whole, time.monotonic() - began


@pytest.mark.usefixtures("followed_feed")
@pytest.mark.parametrize("command", ["add", "refresh", "merge", "remove", "alias", "undo"])
def test_a_killed_command_is_all_or_nothing_and_can_be_run_again(command, stream, sample_db):
    with nl.Archive(sample_db) as archive:
        archive.add(QUAKE)
        events = [event.id for event in archive.events()]
        given = {
            "add": [stream, "--workers", 2],
            "merge": events,
            "remove": events[::2],
            "alias": ["Quillon Foods", "Sorrel Line"],
            "undo": [archive.last_change.id],
        }
    arguments = [command, *given.get(command, [])]
    whole, duration = run_whole(arguments, sample_db)
    before, after = state(sample_db), state(whole)
    assert before != after
    for db in killed_copies(arguments, sample_db, duration):
        assert state(db) in (before, after)
        finish(start(*arguments, db=db))
        assert state(db) == after


def test_a_killed_upgrade_is_taken_up_again(tmp_path):
    released = tmp_path / "released.db"
    released.write_bytes(lzma.decompress(FORMAT_1.read_bytes()))
    whole, duration = run_whole(["storylines"], released)
    for db in killed_copies(["storylines"], released, duration):
        assert state(db) == state(whole)


def test_a_killed_delivery_loses_no_news(sample_db):
    received = []

    class Webhook(QuietFiles):
        def do_POST(self):
            received.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        arguments = ["digest", "--new", "--send", f"json://127.0.0.1:{server.server_port}/"]
        _, duration = run_whole(arguments, sample_db)
        (message,) = received
        received.clear()
        for db in killed_copies(arguments, sample_db, duration):
            assert finish(start(*arguments, db=db))[1] == 0
            assert message in received
            received.clear()
        server.shutdown()


def test_ctrl_c_leaves_no_traceback_and_no_worker(stream, sample_db):
    before = state(sample_db)
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = start("add", stream, "--workers", 2, db=sample_db, preexec_fn=restore)
    wait_until(lambda: len(living_in_session(process.pid)) > 3)
    os.killpg(process.pid, signal.SIGINT)
    errors, code = finish(process)
    assert (code, "Traceback" in errors) == (130, False)
    wait_until(lambda: not living_in_session(process.pid))
    assert state(sample_db) == before


def test_a_full_disk_gets_one_line_and_loses_nothing(stream, sample_db):
    import resource

    before, room = state(sample_db), sample_db.stat().st_size + 50_000
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    errors, code = finish(start("add", stream, db=sample_db, preexec_fn=limit))
    assert (code, errors.count("\n")) == (2, 1)
    assert state(sample_db) == before


def test_two_writers_and_a_reader_at_once(stream, sample_db, tmp_path):
    lines = stream.read_text("utf-8").splitlines(keepends=True)
    halves = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    halves[0].write_text("".join(lines[:300]), "utf-8")
    halves[1].write_text("".join(lines[300:600]), "utf-8")
    before = len(state(sample_db)[0])
    writers = [start("add", half, db=sample_db) for half in halves]
    with nl.Archive(sample_db) as reader:
        while any(writer.poll() is None for writer in writers):
            assert sum(event.articles for event in reader.events()) - before in (0, 300, 600)
            time.sleep(0.05)
    assert [finish(writer)[1] for writer in writers] == [0, 0]
    assert len(state(sample_db)[0]) == before + 600
