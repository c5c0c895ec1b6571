"""Score which names articles are about, on rows that the model was not trained on.

- SEL: its held-out third. An entity is salient at 2 or more, and is predicted if a name that the
  article is about matches its Wikipedia title. SEL also lists things that are not names, such as
  "Uranium", which are never predicted; "names" leaves out those whose last word the text lacks
  with a capital.
- Our labels: the held-out articles of Reuters and DTELS, for all names and for organizations.
- Companies: a business wire, US outlets and two Chinese sets are each added to an archive, and each
  company of `companies.tsv` is asked for in each spelling. An article headlines it if its title has
  one of them. Precision is counted on the articles returned that `company_labels.tsv` has: a random
  sample, model-labelled.

Usage: python benchmarks/names.py DATA
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from newsloom import Archive
from newsloom.errors import NotFoundError
from newsloom.text.names.salience import are_subjects

sys.path.append(str(Path(__file__).parents[1] / "training"))

from salience.examples import LABELS, SALIENT, Example, is_entity, labelled, read_rows

_FIRST_DAY = "2013-08-15"
_OTHER_WORDS = re.compile("三星堆")
"""Those that hold a company's spelling, which only spaces would tell apart."""
_COMPANIES = Path(__file__).with_name("companies.tsv")
_LABELS = Path(__file__).with_name("company_labels.tsv")


def report(title: str, pairs: Iterable[tuple[bool, bool]]) -> None:
    """Each pair is the truth and the prediction."""
    pairs = list(pairs)
    right, true = sum(truth and said for truth, said in pairs), sum(truth for truth, _ in pairs)
    said = sum(said for _, said in pairs)
    figures = f"P {right / said:.3f}  R {right / true:.3f}  F1 {2 * right / (true + said):.3f}"
    print(f"{title:32} {true:5} true  {figures}")


def on_sel(examples: Sequence[Example], *, names_only: bool) -> Iterator[tuple[bool, bool]]:
    for example in examples:
        verdicts = are_subjects([(example.reading, example.referents)])
        subjects = [each for each, about in zip(example.referents, verdicts, strict=True) if about]
        for entity in example.row["entities"]:
            last = re.split(r" \(|, ", entity["name"])[0].split()[-1]
            if not names_only or (last[0].isupper() and last in example.row["text"]):
                said = any(is_entity(each, entity["name"]) for each in subjects)
                yield entity["salience"] >= SALIENT, said


def on_labels(examples: Sequence[Example], kind: str | None) -> Iterator[tuple[bool, bool]]:
    for example in examples:
        verdicts = are_subjects([(example.reading, example.referents)])
        for referent, truth, said in zip(example.referents, example.about, verdicts, strict=True):
            if truth is not None and kind in (None, referent.kind):
                yield truth, said


def companies_of(stream: str) -> list[list[str]]:
    """Each company's spellings."""
    return [line[1:] for line in _table(_COMPANIES) if line[0] == stream]


def rows_for(data: Path, stream: str) -> list[dict]:
    """Reuters' last three months, or another stream's rows that name one of its companies."""
    trained = {line[1] for line in _table(LABELS) if line[2] == "train"}
    rows = read_rows(data / "streams" / f"{stream}.jsonl.xz")
    if stream == "reuters":
        return [row for row in rows if row["date"] >= _FIRST_DAY and row["id"] not in trained]
    named = _any_of([spelling for each in companies_of(stream) for spelling in each])
    return [r for r in rows if r["id"] not in trained and named.search(r["title"] + r["text"])]


def on_companies(archive: Archive, stream: str) -> None:
    labels = {(company, row): label == "1" for company, row, label in _table(_LABELS)}
    titles = {
        each.external_id: _OTHER_WORDS.sub("", each.title) for each in archive.iter_articles()
    }
    headlined, judged = [], {}
    for spellings in companies_of(stream):
        named = _any_of(spellings)
        for spelling in spellings:
            try:
                found = {each.external_id for each in archive.iter_articles(about=spelling)}
            except NotFoundError as error:
                print(error)
                found = set()
            headlined += [row in found for row, title in titles.items() if named.search(title)]
            judged |= {key: labels[key] for row in found if (key := (spellings[0], row)) in labels}
    print(f"{stream}: {len(companies_of(stream))} companies, each in every spelling")
    print(f"  found of those that headline one: {fmean(headlined):.3f} of {len(headlined)}")
    print(f"  about it, of those returned: {fmean(judged.values()):.3f} of {len(judged)} labelled")


def _any_of(spellings: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, spellings))})(?![A-Za-z])")


def _table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines() if line[0] != "#"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    asked = parser.parse_args()
    held_out = [each for each in labelled(asked.data) if each.held_out]
    sel = [each for each in held_out if each.source == "sel"]
    report("SEL, every entity", on_sel(sel, names_only=False))
    report("SEL, names", on_sel(sel, names_only=True))
    for stream in ("reuters", "dtels"):
        for kind in (None, "organization"):
            own = [each for each in held_out if each.source == stream]
            report(f"{stream}, {kind or 'all names'}", on_labels(own, kind))
    for stream in ("reuters", "outlets", "dtels", "xinwenlianbo"):
        with Archive(":memory:") as archive:
            archive.add(rows_for(asked.data, stream), workers=1)
            on_companies(archive, stream)


if __name__ == "__main__":
    main()
