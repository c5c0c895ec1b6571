import json
import subprocess
import sys

import pytest
from news import QUAKE, grouping, write_stream

import newsloom as nl
from newsloom.workers import map_in_order

distributed = pytest.importorskip("distributed")


def dask(*arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
    quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    return subprocess.Popen([*command, *quiet], stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    contact = str(tmp_path_factory.mktemp("dask") / "scheduler.json")
    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", contact)
    options = ["--scheduler-file", contact, "--nthreads", "1", "--no-nanny"]
    workers = [dask("worker", *options) for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=contact, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, workers
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


def test_a_batch_on_a_cluster_equals_a_local_one(cli, two_workers, tmp_path):
    rows = [json.dumps({"id": number, "documents": QUAKE}) for number in range(5)]
    (tmp_path / "in.jsonl").write_text("\n".join(rows))
    local = cli("summarize", "--batch", "in.jsonl")
    assert cli("summarize", "--batch", "in.jsonl", "--cluster", two_workers[0]).out == local.out
    assert len(local.out.splitlines()) == 5


def test_the_archive_is_the_same_anywhere_even_if_a_worker_dies(two_workers, tmp_path):
    address, workers = two_workers
    stream = write_stream(tmp_path / "stream.jsonl", 1100)

    def imported(**options):
        with nl.Archive(":memory:") as archive:
            archive.add(stream, **options)
            return grouping(archive), archive.storylines()

    def kill_a_worker(step, done, total):
        if step == "Storing":
            workers[0].kill()

    local = imported(workers=1)
    assert imported(workers=2) == local
    with nl.cluster(address):
        assert imported(progress=kill_a_worker) == local
    assert workers[0].wait(timeout=10) != 0


def test_local_workers_keep_the_order():
    numbers = range(-50, 50)
    assert list(map_in_order(abs, numbers, workers=2, chunk_size=3)) == list(map(abs, numbers))


def test_a_cluster_that_loses_its_last_worker_says_so(two_workers, monkeypatch):
    address, workers = two_workers
    with nl.cluster(address), pytest.raises(nl.NetworkError, match="lost all its workers"):
        monkeypatch.setattr("newsloom.workers._CONNECT_SECONDS", 0.5)
        for worker in workers:
            worker.kill()
            worker.wait()
        list(map_in_order(abs, range(5)))
