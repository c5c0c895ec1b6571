"""How often the speaker is right, on PolNeAR's test split and on our held-out labels.

Usage: python benchmarks/attribution.py DATA [--split dev] [--errors]
"""

import argparse
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

sys.path.append(str(Path(__file__).parents[1] / "training"))

from speakers.labelled import read_labels
from speakers.polnear import inside, read_split

from newsloom.text.speakers import attribution_at, find_attributions
from newsloom.text.speakers.units import CUE, QUOTATION


def overlaps(span, spans) -> bool:
    return span is not None and any(span[0] < end and start < span[1] for start, end in spans)


def characters(spans) -> set[int]:
    return {place for start, end in spans for place in range(start, end)}


def has_source(found, label: dict) -> bool:
    """Whether the source that we found ends inside PolNeAR's, or neither has one."""
    if not (found.source and label["source"]):
        return not (found.source or label["source"])
    return overlaps((found.source[1] - 1, found.source[1]), label["source"])


def score_polnear(data: Path, split: str, note) -> None:
    seconds = count = 0
    for text, lines, labels in read_split(data, split):
        started = time.process_time()
        found = find_attributions(text)
        seconds, count = seconds + time.process_time() - started, count + 1
        units = [unit for line in lines for unit in line.units]
        for unit in (unit for unit in units if unit.shape == QUOTATION):
            if holding := [a for a in labels if a["source"] and inside(unit, a["content"])]:
                ours = attribution_at(found, (unit.start + unit.end) // 2)
                right = ours is not None and any(has_source(ours, label) for label in holding)
                note("English quotations given their source", right, text, unit.start, ours)
                if ours and ours.source:
                    note("English quotations: the source given is right", right)
        for ours in found:
            label = next((a for a in labels if overlaps(ours.cue, a["cue"])), None)
            note("English attributions that PolNeAR has too", bool(label), text, ours.cue[0], ours)
            if label:
                note("  their source is right", has_source(ours, label), text, ours.cue[0], ours)
                mine, theirs = characters(ours.content), characters(label["content"])
                note("  their content's F1", 2 * len(mine & theirs) / (len(mine) + len(theirs)))
        for label in labels:
            hit = any(overlaps(ours.cue, label["cue"]) for ours in found)
            note("PolNeAR's attributions found, with wishes and stances", hit)
            if any(unit.shape == CUE and inside(unit, label["cue"]) for unit in units):
                note("PolNeAR's attributions found, of those with a word of saying", hit)
    print(f"{1000 * seconds / count:.0f} ms an article")


def score_labels(data: Path, note) -> None:
    for text, span, answer in list(read_labels(data, "chinese_cues"))[::3]:
        ours = next((a for a in find_attributions(text) if overlaps(a.cue, [span])), None)
        if answer != "-":
            note("Chinese attributions found", bool(ours), text, span[0], ours)
        if ours:
            note("Chinese attributions that are right", answer != "-", text, span[0], ours)
        if ours and answer != "-":
            right = not ours.source if answer == "0" else overlaps(ours.source, [answer])
            note("  their Chinese source is right", right, text, span[0], ours)
    for text, span, answer in list(read_labels(data, "anaphors"))[::3]:
        ours = next((a for a in find_attributions(text) if overlaps(a.source, [span])), None)
        given = ours and ours.speaker
        right = not given if answer == "-" else bool(given) and text[slice(*answer)] in given
        personal = text[slice(*span)].lower() in ("he", "she", "他", "她")
        kind = "he, she, 他, 她" if personal else "it, they, the company"
        note(f"Resolved rightly: {kind}", right, text, span[0], ours)
        if given:
            note(f"  the speaker given is right: {kind}", right)


def main(data: Path, split: str, errors: bool) -> None:
    results = defaultdict(list)

    def note(measure: str, value: float, text: str = "", at: int = 0, ours=None) -> None:
        results[measure].append(value)
        if errors and text and not value:
            around = f"{text[max(0, at - 110) : at]}▶{text[at : at + 80]}"
            print(f"{measure}\t{ours and ours.speaker}\t{around!r}")

    score_polnear(data, split, note)
    score_labels(data, note)
    print("| Measure | Cases | Score |\n|---|---|---|")
    for measure, values in results.items():
        print(f"| {measure} | {len(values):,} | {fmean(values):.3f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--errors", action="store_true", help="print each miss")
    main(**vars(parser.parse_args()))
