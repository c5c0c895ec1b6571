"""Fit the rankers that name storylines and threads, and print their cross-validated scores.

    python training/train_titles.py DATA_FOLDER [--keep-words]

Needs scikit-learn, PyTorch and Transformers. Takes about four minutes. With `--keep-words`, the
words keep the scores that the shipped models give them, and only the rankers are fitted.

The score is how often the first name is among those labelled acceptable, over three folds; a
storyline's threads are in one fold. The features were chosen on these folds.
"""

import gzip
import sys
from dataclasses import replace
from pathlib import Path

import orjson
from titles import aptness
from titles.examples import LABELS, Labelled, read_labelled
from titles.fitting import Case, fit
from titles.forms import chinese_forms, english_forms

from newsloom.grouping.threads.naming import OPENING_CHARS, elsewhere
from newsloom.grouping.titles.features import Forms
from newsloom.grouping.titles.naming import LANGUAGES
from newsloom.grouping.titles.ranking import FOLDER, forms_of, options
from newsloom.readers.files import json_lines
from newsloom.text.language import has_han

CHINESE_UNTIL = "2023-06"
FOLDS = 3
HALVED_FROM = 28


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
    tables = {
        table: set((LABELS / file).read_text("utf-8").split())
        for table, file in (("aptness", "kinds.txt"), ("unfitness", "fragments.txt"))
    }
    vocabulary += sorted(set().union(*tables.values()).difference(vocabulary))
    vectors = aptness.encode(vocabulary)
    for table, examples in tables.items():
        scores = aptness.aptness(vocabulary, vectors, examples)
        for lang, known in forms.items():
            known[table] = {w: s for w, s in scores.items() if has_han(w) == (lang == "zh")}
    forms["zh"]["aptness"] = aptness.with_compounds(forms["zh"]["aptness"])
    return forms


def cross_validate(what: str, groups: list[list[Case]], others: list[Case]) -> None:
    right = []
    for fold in range(FOLDS):
        seen = [case for at, group in enumerate(groups) if at % FOLDS != fold for case in group]
        ranker = fit(seen + others)
        for case in (case for group in groups[fold::FOLDS] for case in group if case.is_scored):
            if any(marks := case.marks(case.acceptable)):
                scores = ranker.scores(case.options)
                right.append(marks[scores.index(max(scores))])
    count = sum(case.is_scored for group in groups for case in group)
    print(f"{count} {what}: {len(right)} offer an acceptable name, and it is first in {sum(right)}")


def storyline_cases(storyline: Labelled, forms: Forms) -> list[Case]:
    """A large one is also learned from each half of its articles, as samples differ by chance."""
    halves = [replace(storyline, articles=storyline.articles[first::2]) for first in (0, 1)]
    return [
        Case([*options(each.reading(forms), forms)], each.best, each.acceptable, each is storyline)
        for each in [storyline, *halves * (len(storyline.articles) >= HALVED_FROM)]
    ]


def thread_cases(threads: list[Labelled], forms: Forms) -> list[Case]:
    readings = [thread.reading(forms, OPENING_CHARS) for thread in threads]
    return [
        Case([*options(reading, forms, others)], thread.best, thread.acceptable)
        for thread, reading, others in zip(threads, readings, elsewhere(readings), strict=True)
    ]


def main(data: Path, keep_words: bool) -> None:
    storylines, divided = read_labelled(data)
    words = {each: forms_of(each) for each in LANGUAGES} if keep_words else None
    for lang, forms in (words or learn_forms(data, storylines)).items():
        sampled = [storyline_cases(each, forms) for each in storylines if each.lang == lang]
        cases = [case for group in sampled for case in group]
        groups = [thread_cases(threads, forms) for threads in divided if threads[0].lang == lang]
        model = {
            "forms": forms,
            "storylines": fit(cases),
            "threads": fit(cases + [case for group in groups for case in group]),
        }
        (FOLDER / f"{lang}.json.gz").write_bytes(gzip.compress(orjson.dumps(model), mtime=0))
        cross_validate(f"storylines in {lang}", sampled, [])
        cross_validate(f"threads in {lang}", groups, cases)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--keep-words" in sys.argv[2:])
