"""How well teasers are told from short versions that say something else.

    python benchmarks/teasers.py DATA

Real summaries of an article stand for teasers in other words. Short versions are the article's
opening with one figure changed, and the summaries that SummEdits' authors made untrue.
"""

import json
import lzma
import re
import sys
from pathlib import Path

from newsloom import Article
from newsloom.archive.importing.evidence import Pair
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import count_words

ROWS = 200
DATES = ("2025-03-04T09:00:00", "2025-03-04T15:00:00")
SETS = {
    "summaries": ("lcsts", "newsbench"),
    "faithfulness": ("ragtruth", "qags_cnndm", "summedits"),
}


def cases(data, half):
    """Each as its set, whether it is a teaser, the short text and the article."""
    for folder, names in SETS.items():
        for name in names:
            (path,) = (data / folder).glob(f"{name}.jsonl*")
            with (lzma.open if path.suffix == ".xz" else open)(
                path, "rt", encoding="utf-8"
            ) as lines:
                rows = list(map(json.loads, lines))[half::2]
            for row in rows[:: max(len(rows) // ROWS, 1)]:
                full = Article(row["documents"][0]["text"], date=DATES[0])
                short = row.get("summary") or row["references"][0]
                short = re.sub(r"\A.*\bwords\b.*:\s", "", short)  # "Here it is in 90 words:"
                true = bool(row.get("faithful", True))
                if 2 * count_words(short) < count_words(full.text) and (
                    true or name == "summedits"
                ):
                    yield name, true, short, full
                opening = full.text[: sentence_spans(full.text)[:2][-1][1]]
                edited = re.sub(r"\d+", lambda n: str(2 * int(n[0]) + 7), opening, count=1)
                if edited != opening and name in ("ragtruth", "newsbench"):
                    yield f"{name}, figure changed", False, edited, full


def main(data, half):
    found = {}
    for name, true, short, full in cases(data, half):
        verdicts = [Pair(Article(short, date=date), full).is_teaser for date in DATES]
        found.setdefault((name, true), []).append([each == true for each in verdicts])
    for (name, true), right in sorted(found.items()):
        same, later = (sum(each) / len(right) for each in zip(*right, strict=True))
        kind = "teasers" if true else "other versions"
        print(f"{name}: {len(right)} {kind}, right {same:.2f} with one date, {later:.2f} if later")


if __name__ == "__main__":
    # The thresholds were chosen on the even rows; the odd ones are for the figures.
    main(Path(sys.argv[1]), half=0 if "--even" in sys.argv else 1)
