"""Fit the models that find who said what. `benchmarks/attribution.py` scores them.

    python training/train_speakers.py DATA

English is learned from PolNeAR's training split. Chinese cues, and pronouns in both languages, are
learned from the labels in speakers/labels/, of which every third is held out.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from fit_linear import fit_classifier, fit_ranker
from speakers.labelled import read_labels
from speakers.polnear import Labelled, inside, lines_of, read_split, source_head

from newsloom.text.speakers import claims, features, resolving
from newsloom.text.speakers.units import CUE, QUOTATION, Line

Cases = dict[str, list]
"""Each model's examples."""


def add_choice(cases: Cases, name: str, options: dict, right: set) -> None:
    if right & options.keys() and len(options) > 1:
        cases[name].append((list(options.values()), [option in right for option in options]))


def add_english(cases: Cases, article: Labelled) -> None:
    cues, owners = [], []
    for number, line in enumerate(article.lines):
        for place, unit in enumerate(line.units):
            if unit.shape == CUE and not line.chinese:
                label = next((a for a in article.attributions if inside(unit, a["cue"])), None)
                # Of "was quoted as saying", the last word of saying is the cue.
                later = (u for u in line.units[place + 1 :] if u.shape == CUE)
                if label and any(inside(each, label["cue"]) for each in later):
                    continue
                cases["cue_en"].append((features.cue_features(line, place), bool(label)))
                if label:
                    add_parts(cases, line, place, label)
                    cues.append((number, place))
                    owners.append(label)
    for number, line in enumerate(article.lines):
        for place, unit in enumerate(line.units):
            if unit.shape != QUOTATION:
                continue
            own = [at for at, label in enumerate(owners) if inside(unit, label["content"])]
            if not any(cues[at][0] == number for at in own):
                options = claims.quotation_options(article.lines, (number, place), cues)
                add_choice(cases, "quotation", options, set(own) or {None})


def add_parts(cases: Cases, line: Line, cue: int, label: dict) -> None:
    source = source_head(line.units, label["source"])
    add_choice(cases, "source_en", features.source_options(line, cue), {source})
    content = [
        place
        for place, unit in enumerate(line.units)
        if inside(unit, label["content"]) and unit.word not in ",.:;"
    ]
    both = (cue, cue if source is None else source)
    start = next((place for place in content if place > max(both)), None)
    end = next((place for place in content[::-1] if place < min(both)), None)
    add_choice(cases, "content_start", features.start_options(line, cue, source), {start})
    add_choice(cases, "content_end", features.end_options(line, cue, source), {end})


def add_chinese(cases: Cases, text: str, span: tuple[int, int], answer) -> None:
    for line in lines_of(text):
        for place, unit in enumerate(line.units):
            if unit.shape == CUE and inside(unit, [span]):
                cases["cue_zh"].append((features.cue_features(line, place), answer != "-"))
                if answer == "-":
                    continue
                heads = {None}
                if answer != "0":
                    heads = {at for at, u in enumerate(line.units) if u.start < answer[1] <= u.end}
                add_choice(cases, "source_zh", features.source_options(line, place), heads)


def add_anaphor(cases: Cases, text: str, span: tuple[int, int], answer) -> None:
    lines = lines_of(text)
    for at, mentions in resolving.read_mentions(text, lines, claims.find_claims(lines)):
        if inside(lines[at[0]].units[at[1]], [span]):
            options = resolving.antecedent_options(lines, at, mentions)
            wanted = "" if answer == "-" else text[slice(*answer)]
            right = {each for each in options if each and wanted and wanted in each.name}
            add_choice(cases, "antecedent", options, right or {None})


def fit(cases: Cases) -> None:
    for name, own in cases.items():
        few = len(own) < 1000
        if name.startswith("cue"):
            model = fit_classifier(*zip(*own, strict=True), strength=0.7 if few else 0.15, fewest=2)
        else:
            model = fit_ranker(own, strength=0.5 if few else 0.25, fewest=2 if few else 5)
        model.save(claims.MODELS / f"{name}.json.gz")
        print(f"{name}: {len(own):,} examples", flush=True)
    claims.model.cache_clear()


def main(data: Path) -> None:
    cases: Cases = defaultdict(list)
    for article in read_split(data, "train"):
        add_english(cases, article)
    for number, label in enumerate(read_labels(data, "chinese_cues")):
        if number % 3:
            add_chinese(cases, *label)
    fit(cases)
    cases = defaultdict(list)
    for number, label in enumerate(read_labels(data, "anaphors")):
        if number % 3:
            add_anaphor(cases, *label)
    fit(cases)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
