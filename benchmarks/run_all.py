"""Run the speed benchmarks one after another: python benchmarks/run_all.py DATA"""

import subprocess
import sys
import tempfile
from pathlib import Path

ON_DATA = ("speed", "timelines", "checking_speed", "reading", "page_model")
QUERIES = {"en": "Greece", "zh": "地震"}


def run(script: str, *arguments: Path | str) -> None:
    print(f"\n== {script}", flush=True)
    path = Path(__file__).with_name(f"{script}.py")
    subprocess.run([sys.executable, path, *arguments], check=True)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        archives = Path(name, "archives")
        run("archive_speed", data, archives)
        for lang, query in QUERIES.items():
            for size in ("small", "large"):
                run("feature_speed", archives / f"{size}-{lang}.db", query)
    for script in ON_DATA:
        run(script, data)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("name the data folder: make bench DATA=folder")
    main(Path(sys.argv[1]))
