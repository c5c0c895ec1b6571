"""Time the checker on one core, and check Newsloom's own summaries with it.

python benchmarks/checking_speed.py DATA [--clusters 1000]
"""

import argparse
import time
from collections import Counter
from itertools import chain, islice
from pathlib import Path

from newsloom.checking import check
from newsloom.evaluation.checks import read_row
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles
from newsloom.summaries import summarize

SETS = (
    "checks/cases.jsonl",
    *(f"faithfulness/{n}.jsonl.xz" for n in ("frank", "qags_xsum", "uhgeval")),
)
CLUSTERS = {"multi_news_raw": 0.34, "allsides": 0.25, "lcsts": 0.2, "newsbench": 0.04}


def timed(name, cases):
    """The first third loads the tables that are read on demand, and is not timed."""
    verdicts = Counter(check(*case).verdict for case in cases[: len(cases) // 3])
    rest, start = cases[len(cases) // 3 :], time.process_time()
    verdicts.update(check(*case).verdict for case in rest)
    rate = len(rest) / (time.process_time() - start)
    print(f"{name}: {len(cases)} summaries, {rate:.0f} a second, {dict(verdicts)}")


def own_summaries(folder, count):
    def rows(name, limit):
        return islice(json_lines(folder / f"{name}.jsonl.xz"), limit)

    mixed = [rows(name, round(share * count)) for name, share in CLUSTERS.items()]
    for row in islice(chain(*mixed, rows("multi_news_val", count)), count):
        articles = to_articles(row["documents"])
        if text := summarize(articles).text:
            yield text, articles


def long_storyline(data):
    """A 200-word draft, none of it copied, against 500 articles."""
    articles = to_articles(list(islice(json_lines(data / "streams/reuters.jsonl.xz"), 500)))
    titles = [f"{article.title}, it was reported." for article in articles[::25]]
    draft = " ".join(" ".join(titles).split()[:200])
    for run in ("first", "second"):
        start = time.process_time()
        check(draft, articles)
        print(f"200 words against 500 articles, {run} run: {time.process_time() - start:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--clusters", type=int, default=1000)
    options = parser.parse_args()
    long_storyline(options.data)
    for name in SETS:
        timed(name, [read_row(row) for row in json_lines(options.data / name)])
    timed("own summaries", list(own_summaries(options.data / "summaries", options.clusters)))


if __name__ == "__main__":
    main()
