"""Summary speed beside sumy's LexRank, in one run: python benchmarks/summaries_speed.py DATA

Each side is one whole process on one core, from start to exit, timed in CPU seconds. sumy needs
`pip install sumy`. It is given a regular expression for sentences and words, which is quicker than
its usual NLTK tokenizer and needs no download.
"""

import argparse
import json
import lzma
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORDS = 250
STORYLINE_ARTICLES = 2000


class PlainTokenizer:
    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[.!?])\s+", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def run_sumy(clusters: Path) -> None:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    for line in clusters.read_bytes().splitlines():
        text = "\n\n".join(document["text"] for document in json.loads(line)["documents"])
        document = PlaintextParser.from_string(text, PlainTokenizer()).document
        print(" ".join(map(str, summarizer(document, 10))))


def cpu_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, *map(str, arguments)],
        check=True,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_with_sumy(data: Path) -> tuple[float, float]:
    """The default method's seconds, and sumy's."""
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        clusters = Path(folder, "clusters.jsonl")
        clusters.write_bytes(
            lzma.decompress((data / "summaries" / "multi_news_raw.jsonl.xz").read_bytes())
        )
        peer = cpu_seconds(__file__, clusters, "--as-sumy")
        print(f"sumy LexRank      {peer:6.2f} s")
        for method in ("learned", "lexrank", "textrank"):
            options = ("--batch", clusters, "--words", WORDS, "--method", method, "--workers", 1)
            ours = times[method] = cpu_seconds("-m", "newsloom", "summarize", *options)
            print(f"newsloom {method:8} {ours:6.2f} s  {peer / ours:5.1f} times as fast")
    return times["learned"], peer


def time_large_inputs(data: Path) -> None:
    from newsloom.models import Article
    from newsloom.summaries import summarize

    for stream in ("reuters", "dtels"):
        with lzma.open(data / "streams" / f"{stream}.jsonl.xz") as lines:
            rows = [json.loads(next(lines)) for _ in range(STORYLINE_ARTICLES)]
        articles = [Article(row["text"], row["title"], row["date"]) for row in rows]
        start = time.process_time()
        summarize(articles)
        print(f"{len(articles)} articles of {stream}: {time.process_time() - start:.2f} s")
        if stream == "reuters":
            texts = [" ".join(row["text"] for row in rows[part:300:3]) for part in range(3)]
            start = time.process_time()
            summarize([Article(text) for text in texts], words=WORDS)
            words = sum(len(text.split()) for text in texts)
            print(f"3 articles of {words:,} words: {time.process_time() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds summaries/ and streams/")
    parser.add_argument("--as-sumy", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_sumy:
        run_sumy(arguments.data)
    else:
        compare_with_sumy(arguments.data)
        time_large_inputs(arguments.data)


if __name__ == "__main__":
    main()
