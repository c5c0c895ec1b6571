"""The process behind `Prefetcher`. It ends when the server closes its standard input, or dies."""

import pickle
import sys
from contextlib import suppress

from newsloom.archive import Archive
from newsloom.collector import collect_seldom
from newsloom.errors import NewsloomError
from newsloom.web.subprocesses import pipe_to_server


def main(path: str) -> None:
    with suppress(EOFError, BrokenPipeError), pipe_to_server() as results:
        while compute := pickle.load(sys.stdin.buffer):
            result = None
            with (
                suppress(NewsloomError),
                Archive(path, create=False) as archive,
                archive.snapshot(),
            ):
                result = compute(archive)
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    collect_seldom()
    main(sys.argv[1])
