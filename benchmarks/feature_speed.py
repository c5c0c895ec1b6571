"""Time each everyday feature on an archive, through the library, the command and the web API.

    python benchmarks/feature_speed.py ARCHIVE QUERY... [--lists-only]

The library's time is the better of two calls, the command's is one whole process, and the web
API's is the first request, once the server is idle.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import httpx
from web import serving

import newsloom as nl

SCREENFUL = 25


class Feature(NamedTuple):
    name: str
    library: Callable[[], object]
    arguments: list[object]
    address: str
    body: dict[str, Any] | None = None


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(*arguments: object) -> float:
    line = [sys.executable, "-m", "newsloom", *map(str, arguments)]
    return seconds(partial(subprocess.run, line, capture_output=True, check=True))


def request(client: httpx.Client, feature: Feature) -> None:
    method = "POST" if feature.body else "GET"
    client.request(method, feature.address, json=feature.body).raise_for_status()


def lists(archive: nl.Archive, queries: list[str]) -> Iterator[Feature]:
    for kind in ("articles", "events", "storylines"):
        choices = [{}, {"since": "30d"}, *({"query": query} for query in queries)]
        for choice in choices + [{"sort": "size"}] * (kind != "articles"):
            arguments = [kind, *(f"--{name}={value}" for name, value in choice.items())]
            call = partial(getattr(archive, kind), limit=SCREENFUL, **choice)
            address = f"/api/{kind}?{urlencode(choice | {'limit': SCREENFUL})}"
            yield Feature(" ".join(arguments), call, arguments, address)


def texts(archive: nl.Archive, folder: Path) -> Iterator[Feature]:
    """All but the digest and the report are of the largest storyline."""
    largest = archive.storylines(sort="size", limit=1)[0].id
    draft, target = archive.summarize(largest).text, {"target": largest}
    (path := folder / "draft.txt").write_text(draft, "utf-8")
    show = partial(archive.members, largest)
    yield Feature("show", show, ["show", largest], f"/api/storylines/{largest}")
    for name in ("summarize", "timeline"):
        call = partial(getattr(archive, name), largest)
        yield Feature(name, call, [name, largest], f"/api/{name}", target)
    check, arguments = partial(archive.check, draft, largest), ["check", path, "--sources", largest]
    yield Feature("check", check, arguments, "/api/check", target | {"summary": draft})
    find = partial(nl.elements, draft)
    yield Feature("elements", find, ["elements", path], "/api/elements", {"text": draft})
    yield Feature("digest", archive.digest, ["digest"], "/api/digest")
    report = partial(nl.report, archive)
    yield Feature("report", report, ["report", "-o", folder / "report.html"], "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("queries", nargs="+")
    parser.add_argument("--lists-only", action="store_true")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        nl.Archive(given.archive, create=False) as archive,
        serving(given.archive) as server,
    ):
        largest = archive.storylines(sort="size", limit=1)[0]
        print(f"{archive.count():,} articles; the largest storyline has {largest.articles:,}.\n")
        features = list(lists(archive, given.queries))
        features += () if given.lists_only else texts(archive, Path(folder))
        server.wait_until_idle()
        print("| Seconds | Library | Command | Web API |\n|---|---|---|---|")
        for feature in features:
            library = min(seconds(feature.library) for _ in range(2))
            whole = command(*feature.arguments, "--db", given.archive)
            web = feature.address and f"{seconds(partial(request, server.client, feature)):.3f}"
            print(f"| {feature.name} | {library:.3f} | {whole:.2f} | {web} |", flush=True)


if __name__ == "__main__":
    main()
