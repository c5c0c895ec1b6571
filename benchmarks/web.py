"""Time the web app's pages on a large archive, and size its report.

    python benchmarks/web.py ARCHIVE [--importing FILE]

It serves a copy of the archive with `newsloom serve` and asks over HTTP. Each address is timed on
its first view and then again. Beside the time until a page is shown is the time until its slow
parts have been filled in. It runs on Linux only.
"""

import argparse
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import httpx
import numpy as np

import newsloom as nl

SAMPLES = 20


class Server:
    def __init__(self, client: httpx.Client, pid: int) -> None:
        self.client = client
        self._pid = pid

    def cpu_seconds(self) -> float:
        """Of the server and of the process that computes results ahead."""
        lists = Path(f"/proc/{self._pid}/task").glob("*/children")
        children = [int(pid) for path in lists for pid in path.read_text().split()]
        second = [pid for pid in children if "prefetch" in Path(f"/proc/{pid}/cmdline").read_text()]
        # This is how glibc names another process's CPU clock.
        return sum(time.clock_gettime((~pid << 3) | 2) for pid in (self._pid, *second))

    def view(self, address: str) -> tuple[float, float]:
        """Milliseconds until the page is shown, and until no part is still to come."""
        began = time.perf_counter()
        text = self.client.get(address).raise_for_status().text
        shown = time.perf_counter()
        while " data-polls" in text:  # As the page's script does.
            text = self.client.get(address, headers={"Prefer": "wait=1"}).raise_for_status().text
        return 1000 * (shown - began), 1000 * (time.perf_counter() - began)

    def twice(self, addresses: list[str]) -> list[list[tuple[float, float]]]:
        return [[self.view(address) for address in addresses] for _ in range(2)]

    def wait_until_idle(self) -> None:
        before = -1.0
        while (now := self.cpu_seconds()) - before > 0.05:
            before = now
            time.sleep(3)


@contextmanager
def serving(db: Path) -> Iterator[Server]:
    command = [sys.executable, "-m", "newsloom", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"http:\S+/", line)))
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield Server(client, process.pid)
        finally:
            process.send_signal(signal.SIGINT)


def addresses(archive: nl.Archive) -> dict[str, list[str]]:
    """What readers open: groups are drawn by their articles, so large ones come up often."""
    draw = random.Random(0)
    total = archive.count()
    articles = [archive.articles(limit=1, offset=draw.randrange(total))[0] for _ in range(SAMPLES)]
    top = archive.storylines(limit=SAMPLES)
    words = [quote(word) for each in top for word in each.elements.keywords[:1]]
    names = [quote(name, safe="") for each in top for name in each.elements.organizations[:1]]
    months = sorted({article.day[:7] for article in articles if article.day})
    pages = {
        "Front page": ["/", *(f"/?page={number}" for number in range(2, SAMPLES))],
        "Front page, searched": [f"/?query={word}" for word in words],
        "Front page, one month": [f"/?since={month}&until={month}" for month in months],
        "Storyline": [f"/storylines/{article.storyline}" for article in articles],
        "Storyline, top ranked": [f"/storylines/{storyline.id}" for storyline in top],
        "Event": [f"/events/{article.event}" for article in articles],
        "Article": [f"/articles/{article.id}?start=0&end=80" for article in articles],
        "Name": [f"/names/organization/{name}" for name in names],
        "Lists": [f"/{kind}?query={word}" for kind in ("events", "articles") for word in words],
        "Digest": ["/digest", *(f"/digest?until={month}" for month in months)],
        "Corrections": [f"/correct/{article.storyline}" for article in articles],
        "API lists": [f"/api/{kind}?query={w}" for kind in ("events", "articles") for w in words],
    }
    return {kind: list(dict.fromkeys(found)) for kind, found in pages.items()}


def row(label: str, *runs: list[tuple[float, float]]) -> None:
    cells = []
    for views in runs:
        percentiles = np.percentile(views, (50, 95), axis=0)
        cells += [f"{shown:.0f} ({whole:.0f})" for shown, whole in percentiles]
    print("|", " | ".join([label, str(len(runs[0])), *cells]), "|", flush=True)


def during_import(server: Server, file: Path, pages: list[str]) -> None:
    with file.open("rb") as content:
        job = server.client.post("/api/imports", files={"file": content}).json()
    views = []
    while (job := server.client.get(f"/api/imports/{job['id']}").json())["state"] == "running":
        views.append(server.view(random.Random(len(views)).choice(pages)))
        time.sleep(0.2)
    if job["error"]:
        sys.exit(job["error"])
    row(f"While importing {job['receipt']['added']:,} articles", views)


def time_pages(db: Path, importing: Path | None = None) -> list[float]:
    """Print the table, and return the first views' 95th percentiles: shown, and whole."""
    with (
        tempfile.TemporaryDirectory() as folder,
        nl.Archive(db, create=False) as archive,
    ):
        archive.backup(copy := Path(folder, "copy.db"))
        pages, largest = addresses(archive), archive.storylines(sort="size", limit=1)[0]
        print(f"{archive.count():,} articles. Milliseconds until shown (and until whole).\n")
        print("| Page | Views | First, median | First, 95th | Again, median | Again, 95th |")
        print("|---|---|---|---|---|---|")
        with serving(copy) as server:
            ready, lone = server.cpu_seconds(), f"/storylines/{largest.id}"
            row(f"Largest storyline, {largest.articles:,} articles", *server.twice([lone]))
            server.wait_until_idle()
            ahead = server.cpu_seconds() - ready
            firsts, agains = [], []
            for kind, found in pages.items():
                first, again = server.twice(found)
                row(kind, first, again)
                firsts, agains = firsts + first, agains + again
            row("All of these", firsts, agains)
            server.client.post("/api/remove", json={"ids": [archive.articles_of(largest)[0].id]})
            row("Largest storyline, the moment after it changes", *server.twice([lone]))
            if importing:
                during_import(server, importing, [a for f in pages.values() for a in f])
        print(f"\nCPU time to start: {ready:.1f} s. To prepare large storylines: {ahead:.0f} s.")
        started = time.perf_counter()
        size = len(nl.report(archive).encode()) / 1e6
        print(f"The report: {size:.2f} MB in {time.perf_counter() - started:.1f} s.")
    return np.percentile(firsts, 95, axis=0).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--importing", type=Path, help="A file to import while pages are served.")
    arguments = parser.parse_args()
    time_pages(arguments.archive, arguments.importing)


if __name__ == "__main__":
    main()
