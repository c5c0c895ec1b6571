"""Fit the tense model and count how far news looks back and ahead. No labels are needed.

    python training/train_tense.py DATA

A date whose direction is plain from the calendar labels the words around it. The distances of the
dates that leave a part out are then estimated by expectation maximization. One article in ten is
held out, and `benchmarks/dates.py` scores on those alone.
"""

import argparse
import json
import lzma
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from zlib import crc32

from fit_linear import fit_classifier

from newsloom.text.dates import DateMention, find_dates, guessing, tense
from newsloom.text.lexicon import any_of
from newsloom.text.tokens import fold

# File -> take every nth article.
FILES = {
    "streams/reuters": 3,
    "streams/outlets": 2,
    "streams/gva": 1,
    "timelines/t17_articles": 2,
    "timelines/entities_articles": 3,
    "streams/dtels": 1,
    "streams/xinwenlianbo": 2,
}
_CHARS = 4000
_PLAIN_WITHIN = {"day": 3, "day and month": 60, "month": 45}
"""A date that could mean a day this near seldom means the other one."""
# Six days ahead is nearly always "next Tuesday", but a plain "will" must still be heard.
_RAREST_WEEKDAY = 0.005
_WEEKDAY = re.compile(any_of("calendar.weekdays"))
_DAY = re.compile(r"\d\d?日")


def articles(data: Path, *, held_out: bool) -> Iterator[tuple[str, str, str, date]]:
    """Each dated article's file, id, text and day."""
    for name, step in FILES.items():
        with lzma.open(data / f"{name}.jsonl.xz") as lines:
            for row in map(json.loads, islice(lines, 0, None, step)):
                if row["date"] and (crc32(str(row["id"]).encode()) % 10 == 0) == held_out:
                    yield (
                        name,
                        row["id"],
                        row["text"][:_CHARS],
                        date.fromisoformat(row["date"][:10]),
                    )


def form_of(words: str, mention: DateMention) -> guessing.Form | None:
    """How a date that leaves a part out is written."""
    if _WEEKDAY.fullmatch(words):
        return "weekday"
    if mention.relative or re.search(r"\d{4}|年", words):
        return None
    if _DAY.fullmatch(words):
        return "day"
    return "month" if (mention.last - mention.first).days > 26 else "day and month"


def options_of(form: guessing.Form, first: date, today: date) -> list:
    day = {"weekday": first.weekday(), "month": 0}.get(form, first.day)
    return guessing.candidates(form, today, day, first.month)


def plain_direction(form: guessing.Form | None, mention: DateMention, today: date) -> bool | None:
    """Whether the date is surely ahead; None if the calendar alone cannot say."""
    first, last = mention.first, mention.last
    if form:
        readings = (reading.period for reading, _ in options_of(form, first, today))
        first, last = min(readings, key=lambda p: min(abs(day - today) for day in p))
        ahead, back = (first - today).days, (today - last).days
        # Pages are updated after their date, so a day or two ahead may well have happened.
        if form == "weekday" or max(ahead, back) > _PLAIN_WITHIN[form] or ahead in (1, 2):
            return False if form == "weekday" and back == 1 else None
    return None if first <= today <= last else first > today


def estimate_distances(cases: list[tuple[list[str], float]], widths: dict) -> dict[str, float]:
    """The log chance of a day at each distance, from each date's options and its words' odds."""
    shares = dict.fromkeys(widths, 1.0)
    for _ in range(25):
        counts = Counter(dict.fromkeys(shares, 1.0))
        for names, odds in cases:
            weights = [shares[n] * (math.exp(odds) if n[0] == "f" else 1) for n in names]
            for name, weight in zip(names, weights, strict=True):
                counts[name] += weight / sum(weights)
        shares = {name: count / len(cases) / widths[name] for name, count in counts.items()}
    floor = _RAREST_WEEKDAY if max(widths.values()) == 1 else 0
    return {name: round(math.log(max(share, floor)), 2) for name, share in shares.items()}


def main(data: Path) -> None:
    examples, labels, unplaced = [], [], []
    for _, _, text, today in articles(data, held_out=False):
        folded = fold(text)
        for mention in find_dates(text, today):
            if not mention.first:
                continue
            form = form_of(folded[mention.start : mention.end], mention)
            if form and not (options := options_of(form, mention.first, today)):
                continue
            features = tense.features(folded, mention.start, mention.end)
            if form:
                unplaced.append((form, [name for _, name in options], features))
            if (ahead := plain_direction(form, mention, today)) is not None:
                examples.append(features)
                labels.append(ahead)
    print(f"{len(labels):,} dates label their words, {sum(labels):,} of them ahead")
    model = fit_classifier(examples, labels, strength=0.25, fewest=8, balanced=True)
    model.save(tense.MODEL_FILE)
    cases = defaultdict(list)
    for form, names, features in unplaced:
        cases[form].append((names, model.score(features)))
    logs = {
        form: estimate_distances(own[:: len(own) // 20_000 + 1], guessing.widths(form))
        for form, own in cases.items()
    }
    guessing.DISTANCES_FILE.write_text(json.dumps(logs, indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
