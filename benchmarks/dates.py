"""How often a date that leaves out its week, month or year is placed on the right day.

Usage: python benchmarks/dates.py DATA
"""

import argparse
import json
import lzma
from collections import defaultdict
from datetime import date
from functools import cache
from pathlib import Path

from newsloom.text.dates import find_dates


@cache
def rows(path: Path) -> dict[str, dict]:
    with lzma.open(path) as lines:
        return {str(row["id"]): row for row in map(json.loads, lines)}


def main(data: Path) -> None:
    results = defaultdict(list)
    for line in Path(__file__).with_name("date_labels.tsv").read_text().splitlines():
        if not line.startswith("#"):
            name, number, start, _, meant = line.split("\t")
            row = rows(data / f"{name}.jsonl.xz")[number]
            mentions = find_dates(row["text"], date.fromisoformat(row["date"][:10]))
            right = any(m.start == int(start) and str(m.first) == meant for m in mentions)
            results["ahead" if meant > row["date"][:10] else "back"].append(right)
    for direction, rights in results.items():
        print(f"Dates that lie {direction}: {sum(rights)} of {len(rights)} right")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
