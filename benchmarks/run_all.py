"""Run the speed benchmarks one after another: python benchmarks/run_all.py DATA"""

import subprocess
import sys
import tempfile
from pathlib import Path

import newsloom as nl

ON_DATA = (
    "archive_speed",
    "summaries_speed",
    "rouge_speed",
    "timelines",
    "checking_speed",
    "reading",
)


def run(script: str, argument: Path) -> None:
    print(f"\n== {script}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{script}.py"), argument], check=True)


def main(data: Path) -> None:
    for script in ON_DATA:
        run(script, data)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "reuters.db"
        with nl.Archive(db) as archive:
            archive.add(data / "streams" / "reuters.jsonl.xz")
        run("web", db)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("name the data folder: make bench DATA=folder")
    main(Path(sys.argv[1]))
