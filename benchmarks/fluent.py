"""Print a model's drafts beside the checked summaries, and count what the checker rejects.

Usage: python benchmarks/fluent.py DATA --method abstractive --model facebook/bart-large-cnn
The checker cannot vouch for its own work: read the output against the evidence.
"""

import argparse
import time
from itertools import islice
from pathlib import Path

from newsloom import checking
from newsloom.extracts.budget import Budget
from newsloom.models import Article
from newsloom.neural.fluent import load_writer, write_summary
from newsloom.neural.fluent.drafts import Brief, Writer, draft_sentences
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles
from newsloom.render.data import to_json

EVERY = 37


class Recorder:
    def __init__(self, writer: Writer) -> None:
        self._writer, self.most_words = writer, writer.most_words

    def write(self, brief: Brief) -> str:
        self.brief, self.reply = brief, self._writer.write(brief)
        return self.reply


def problems(sentences: list[str], articles: list[Article]) -> int:
    return sum(checking.check(sentence, articles).has_problem for sentence in sentences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", required=True)
    parser.add_argument("--model")
    parser.add_argument("--clusters", type=int, default=6)
    parser.add_argument("--first", type=int, default=18, help="the row of the first cluster")
    parser.add_argument("--words", type=int, default=100)
    given = parser.parse_args()
    writer = Recorder(load_writer(given.method, given.model))
    rows = json_lines(given.data / "summaries" / "allsides.jsonl.xz")
    for row in islice(rows, given.first, given.first + EVERY * given.clusters, EVERY):
        articles, start = to_articles(row["documents"]), time.process_time()
        summary = write_summary(articles, writer, Budget(words=given.words), explain=True)
        seconds = time.process_time() - start
        before, after = draft_sentences(writer.reply), [each.text for each in summary.sentences]
        result = {
            "id": row["id"],
            "cpu_seconds": round(seconds, 1),
            "before": {"sentences": len(before), "problems": problems(before, articles)},
            "after": {"sentences": len(after), "problems": problems(after, articles)},
            "evidence": writer.brief.evidence,
            "reply": writer.reply,
            "summary": summary,
        }
        print(to_json(result), flush=True)


if __name__ == "__main__":
    main()
