"""Print a model's drafts beside the checked summaries, and count what becomes of their sentences.

Usage: python benchmarks/fluent.py DATA --method llm --replies FILE
Replies are kept in FILE, so that a changed checker can be tried on the same drafts. The checker
cannot vouch for its own work: to count unsupported sentences, read each against its evidence.
"""

import argparse
import shelve
import sys
from collections import Counter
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

FIRST, EVERY, EVIDENCE_WORDS = 18, 17, 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", required=True)
    parser.add_argument("--model")
    parser.add_argument("--replies", required=True)
    parser.add_argument("--clusters", type=int, default=36)
    parser.add_argument("--words", type=int, default=80)
    given = parser.parse_args()
    rows, counts = json_lines(given.data / "summaries" / "allsides.jsonl.xz"), Counter[str]()
    with shelve.open(given.replies) as replies:
        for row in islice(rows, FIRST, FIRST + EVERY * given.clusters, EVERY):
            if row["id"] not in replies:
                quoted = summarize(to_articles(row["documents"]), words=EVIDENCE_WORDS)
                brief = Brief(quoted.sentences, given.words, "en")
                replies[row["id"]] = brief, load_writer(given.method, given.model).write(brief)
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
