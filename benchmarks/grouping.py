"""Time the linker on a long stream, and list its largest storylines for reading.

    python benchmarks/grouping.py DATA_FOLDER/streams/reuters.jsonl.xz

Times are CPU seconds of linking alone. `training/train_linker.py` prints the held-out scores.
"""

import sys
from contextlib import closing
from pathlib import Path
from time import process_time

from newsloom.archive.importing.ingest import ingest
from newsloom.archive.linking.learned import link_new_articles
from newsloom.readers import read_rows
from newsloom.store.database import connect

LATE_ARTICLES = 100


def add(db, rows, label):
    def timed_link(db, progress):
        start = process_time()
        link_new_articles(db, progress)
        spent = process_time() - start
        print(
            f"{label}: {len(rows):,} articles, {spent:.2f} s, {spent / len(rows) * 1e3:.3f} ms each"
        )

    ingest(db, rows, link=timed_link, strict=False, workers=1, progress=lambda *_: None)


def main(path):
    rows = list(read_rows(path))
    for label, size in (("Loading the models", 50), ("A tenth", len(rows) // 10)):
        with closing(connect(Path(":memory:"), create=True)) as db:
            add(db, rows[:size], label)
    with closing(connect(Path(":memory:"), create=True)) as db:
        add(db, rows[:-LATE_ARTICLES], "All but the last few")
        add(db, rows[-LATE_ARTICLES:], "The last few")
        largest = db.execute(
            "SELECT articles, events, first_day, last_day, title FROM storylines"
            " ORDER BY articles DESC LIMIT 20"
        )
        for row in largest:
            print(*row, sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
