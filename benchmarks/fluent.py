"""Print a model's drafts beside the checked summaries, and count what becomes of their sentences.

Usage: python benchmarks/fluent.py DATA --method llm --replies FILE
Replies are kept in FILE, so that a changed checker can be tried on the same drafts. The checker
cannot vouch for its own work: to count unsupported sentences, read each against its evidence.
"""

import argparse
import shelve
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from newsloom.extracts.budget import Budget
from newsloom.neural.fluent import WrittenSentence, load_writer
from newsloom.neural.fluent.drafts import Brief, draft_sentences
from newsloom.neural.fluent.vetting import vet
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles
from newsloom.render.data import to_json
from newsloom.summaries import summarize

FIRST, EVERY, EVIDENCE_WORDS = 9, 17, 200


def brief_of(row: dict, words: int) -> Brief:
    quoted = summarize(to_articles(row["documents"]), words=EVIDENCE_WORDS)
    return Brief(quoted.sentences, words, "en")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", required=True)
    parser.add_argument("--model")
    parser.add_argument("--replies", required=True)
    parser.add_argument("--clusters", type=int, default=36)
    parser.add_argument("--words", type=int, default=80)
    parser.add_argument("--together", type=int, default=1, help="Requests at a time.")
    given = parser.parse_args()
    rows, counts = json_lines(given.data / "summaries" / "allsides.jsonl.xz"), Counter[str]()
    rows = list(islice(rows, FIRST, FIRST + EVERY * given.clusters, EVERY))
    with shelve.open(given.replies) as replies:
        briefs = {row["id"]: brief_of(row, given.words) for row in rows if row["id"] not in replies}
        if briefs:
            writer = load_writer(given.method, given.model)
            with ThreadPoolExecutor(given.together) as pool:
                for key, reply in zip(briefs, pool.map(writer.write, briefs.values()), strict=True):
                    replies[key] = briefs[key], reply
        for row in rows:
            brief, reply = replies[row["id"]]
            draft = draft_sentences(reply.text)
            # With no ceiling, so that every sentence of the draft is judged.
            summary = vet(draft, brief.evidence, Budget(words=10_000), explain=True)
            counts["written"] += len(draft)
            counts.update(
                each.verdict if isinstance(each, WrittenSentence) else "replaced"
                for each in summary.sentences
            )
            evidence = [each.text for each in brief.evidence]
            print(to_json({"evidence": evidence, "draft": draft, "summary": summary}), flush=True)
    print(dict(counts), file=sys.stderr)


if __name__ == "__main__":
    main()
