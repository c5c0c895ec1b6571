"""Print the default summaries of random events, for a reader to judge.

    python benchmarks/summaries_sample.py ARCHIVE... [--events 30] [--seed 0]

A summary is flawed if an editor would mend or cut any sentence of it: one that cannot be followed,
is off the subject, is opinion, has been overtaken, says nothing, repeats another or is garbled.
Events that `training/soundness/labels.jsonl` draws on are left out.
"""

import argparse
import random
from pathlib import Path

import newsloom
from newsloom.readers.files import json_lines

LABELS = Path(__file__).parents[1] / "training" / "soundness" / "labels.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", type=Path, nargs="+")
    parser.add_argument("--events", type=int, default=30, help="how many from each archive")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    labelled = {key for row in json_lines(LABELS) for key in row["articles"]}
    for path in arguments.archives:
        with newsloom.Archive(path) as archive:
            seen = {each.event for each in archive.articles() if each.external_id in labelled}
            events = [
                each for each in archive.events() if each.articles > 1 and each.id not in seen
            ]
            events.sort(key=lambda event: event.id)
            random.Random(arguments.seed).shuffle(events)
            for event in events[: arguments.events]:
                print(f"## {path.stem} {event.id}, {event.articles} articles: {event.title}")
                for sentence in archive.summarize(event).sentences:
                    print(" ", sentence.text)


if __name__ == "__main__":
    main()
