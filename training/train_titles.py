"""Fit the rankers that name storylines, and print their cross-validated scores.

    python training/train_titles.py DATA_FOLDER

Needs scikit-learn, PyTorch and Transformers. Takes about two minutes.
"""

import gzip
import sys
from pathlib import Path

import orjson
from titles import aptness
from titles.examples import LABELS, Labelled, read_labelled
from titles.fitting import Case, fit
from titles.forms import chinese_forms, english_forms

from newsloom.grouping.titles.features import Forms
from newsloom.grouping.titles.ranking import FOLDER, options
from newsloom.readers.files import json_lines
from newsloom.text.language import has_han

CHINESE_UNTIL = "2023-06"
"""Later Chinese news is kept for reading the titles."""
FOLDS = 3


def learn_forms(data: Path, labelled: list[Labelled]) -> dict[str, Forms]:
    entries = list(json_lines(data / "developments/current_events.jsonl.xz"))
    forms = {
        "en": english_forms(entry["topic"] for entry in entries if entry["topic"]),
        "zh": chinese_forms(
            f"{row['title']}\n{row['text'][:1500]}"
            for stream in ("dtels", "xinwenlianbo")
            for row in json_lines(data / f"streams/{stream}.jsonl.xz")
            if row["date"] < CHINESE_UNTIL
        ),
    }
    texts = {"en": [entry["text"] for entry in entries[::3]], "zh": []}
    for each in labelled:
        texts[each.lang] += [f"{article.title} {article.text[:300]}" for article in each.articles]
    vocabulary = [word for lang in texts for word in aptness.common_words(texts[lang], lang)]
    heads = set((LABELS / "kinds.txt").read_text("utf-8").split())
    vocabulary += sorted(heads.difference(vocabulary))
    scores = aptness.aptness(vocabulary, aptness.encode(vocabulary), heads)
    for lang, tables in forms.items():
        tables["aptness"] = {w: s for w, s in scores.items() if has_han(w) == (lang == "zh")}
    return forms


def cross_validate(cases: list[Case], forms: Forms) -> None:
    right = 0
    for fold_number in range(FOLDS):
        ranker = fit([case for at, case in enumerate(cases) if at % FOLDS != fold_number], forms)
        for case in cases[fold_number::FOLDS]:
            right += max(case.options, key=ranker.score).title in case.acceptable
    nameable = sum(any(o.title in case.acceptable for o in case.options) for case in cases)
    print(f"the first name is acceptable in {right} of the {nameable} storylines that offer one")


def main(data: Path) -> None:
    labelled = read_labelled(data)
    for lang, forms in learn_forms(data, labelled).items():
        cases = [
            Case(found, each.best, each.best | each.acceptable)
            for each in labelled
            if each.lang == lang
            and (found := [*options(each.articles, each.elements, lang, forms)])
        ]
        print(f"{lang}, {len(cases)} storylines: ", end="")
        cross_validate(cases, forms)
        stored = gzip.compress(orjson.dumps(fit(cases, forms)), mtime=0)
        (FOLDER / f"{lang}.json.gz").write_bytes(stored)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
