"""Time `newsloom rouge` against a script that calls rouge-rust, as whole processes.

Usage: pip install rouge-rust; python benchmarks/rouge_speed.py DATA_FOLDER
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from newsloom.readers.files import json_lines

PAIRS, WORDS, RUNS = 40_000, 250, 3
PEER = """
import json, statistics, sys, fast_rouge
candidates, references = (open(path, encoding="utf-8").read().splitlines() for path in sys.argv[1:])
scores = fast_rouge.score_batch_flat(references, candidates)
print(json.dumps({"rougeL": {"f1": statistics.fmean(scores.rougeL_fmeasure)}}))
"""


def write_pairs(data: Path, folder: Path) -> list[Path]:
    """The openings of Multi-News's sources, against the openings of its references."""
    paths = [folder / "candidates.txt", folder / "references.txt"]
    with paths[0].open("w", encoding="utf-8") as ours, paths[1].open("w", encoding="utf-8") as gold:
        for row in islice(json_lines(data / "summaries/multi_news_train.jsonl.xz"), PAIRS):
            source = " ".join(document["text"] for document in row["documents"])
            print(*source.split()[:WORDS], file=ours)
            print(*(row["references"][0].split() * 2)[:WORDS], file=gold)
    return paths


def run(command: list[str | Path]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and the mean ROUGE-L F1."""
    started, cpu = time.perf_counter(), sum(os.times()[2:4])
    output = subprocess.run(command, check=True, capture_output=True).stdout
    seconds = time.perf_counter() - started
    return seconds, sum(os.times()[2:4]) - cpu, json.loads(output)["rougeL"]["f1"]


def compare_with_rouge_rust(data: Path) -> dict[str, float]:
    """Each command's best time on the clock."""
    best = {}
    with tempfile.TemporaryDirectory() as folder:
        files = write_pairs(data, Path(folder))
        ours = [sys.executable, "-m", "newsloom", "rouge", *files, "--format", "json"]
        ours += ["--metrics", "rouge1,rouge2,rougeL"]
        commands = {
            "rouge-rust": [sys.executable, "-c", PEER, *files],
            "newsloom --no-stem": [*ours, "--no-stem"],
            "newsloom": ours,
        }
        rounds = [[run(command) for command in commands.values()] for _ in range(RUNS)]
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        seconds, cpu, f1 = map(min, zip(*runs, strict=True))
        print(f"{name:20} {seconds:6.2f} s  {cpu:6.2f} s of CPU  ROUGE-L F1 {f1:.6f}")
        best[name] = seconds
    return best


if __name__ == "__main__":
    compare_with_rouge_rust(Path(sys.argv[1]))
