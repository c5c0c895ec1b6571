"""Score the joining of English and Chinese reports on the parallel stream.

Usage: python benchmarks/languages.py DATA [--encoder MODEL]
"""

import argparse
import time
from pathlib import Path

from newsloom import Archive
from newsloom.metrics.clustering import b_cubed
from newsloom.readers.files import json_lines

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PARTS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default=ENCODER)
    given = parser.parse_args()
    rows = list(json_lines(given.data / "streams" / "parallel.jsonl.xz"))
    gold = {row["id"]: row.pop("gold_event") for row in rows}
    for name, encoder, parts in (
        ("no encoder", None, 1),
        ("one import", given.encoder, 1),
        (f"{PARTS} imports", given.encoder, PARTS),
    ):
        start = time.process_time()
        with Archive(":memory:") as archive:
            for part in range(parts):
                archive.add(rows[part::parts], encoder=encoder, workers=1)
            articles = archive.articles()
        found = [article.event for article in articles]
        score = b_cubed(found, [gold[article.external_id] for article in articles])
        print(
            f"{name}: precision {score.precision:.3f}, recall {score.recall:.3f},"
            f" F1 {score.f1:.3f}, {time.process_time() - start:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
