"""Score which names articles are about, on rows that the model was not trained on.

- SEL: its held-out third. An entity is salient at 2 or more, and is predicted if a name that the
  article is about matches its Wikipedia title. SEL also lists things that are not names, such as
  "Uranium", which are never predicted; "names" leaves out those whose last word the text lacks
  with a capital.
- Our labels: the held-out articles of Reuters and DTELS, for all names and for organizations.
- Companies: the last three months of Reuters are added to an archive, and each company is asked for
  in each spelling. An article headlines it if its title has one of them. Precision is counted on
  the articles returned that `company_labels.tsv` has: a random sample, model-labelled.

Usage: python benchmarks/names.py DATA [--db ARCHIVE_OF_THOSE_MONTHS]
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from newsloom import Archive
from newsloom.errors import NotFoundError
from newsloom.text.names.salience import are_subjects

sys.path.append(str(Path(__file__).parents[1] / "training"))

from salience.examples import SALIENT, Example, is_entity, labelled, read_rows

COMPANIES = (
    "JPMorgan|JP Morgan|JPMorgan Chase",
    "Goldman Sachs|Goldman",
    "Bank of America|BofA",
    "Citigroup|Citi",
    "Morgan Stanley",
    "Deutsche Bank",
    "Barclays",
    "Royal Bank of Scotland|RBS",
    "UBS",
    "Boeing",
    "Airbus",
    "General Motors|GM",
    "Ford|Ford Motor",
    "Volkswagen|VW",
    "Toyota|Toyota Motor",
    "Tesla|Tesla Motors",
    "Apple",
    "Microsoft",
    "Google",
    "Twitter",
    "Facebook",
    "Amazon|Amazon.com",
    "Samsung|Samsung Electronics",
    "BlackBerry",
    "Wal-Mart|Walmart",
    "J.C. Penney|Penney",
    "GlaxoSmithKline|GSK",
    "BP",
    "Vodafone",
    "General Electric|GE",
)
_FIRST_DAY = "2013-08-15"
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


def on_companies(archive: Archive) -> None:
    rows = (line.split("\t") for line in _LABELS.read_text().splitlines() if line[0] != "#")
    labels = {(company, row): label == "1" for company, row, label in rows}
    titles = {article.external_id: article.title for article in archive.iter_articles()}
    headlined, judged = [], []
    for company in COMPANIES:
        spellings = company.split("|")
        named = re.compile(rf"\b(?:{'|'.join(map(re.escape, spellings))})\b")
        for spelling in spellings:
            try:
                found = {each.external_id for each in archive.iter_articles(about=spelling)}
            except NotFoundError as error:
                print(error)
                found = set()
            headlined += [row in found for row, title in titles.items() if named.search(title)]
            judged += [labels[key] for row in found if (key := (spellings[0], row)) in labels]
    print(f"{len(COMPANIES)} companies, each in every spelling")
    print(f"  found of those that headline one: {sum(headlined) / len(headlined):.3f}")
    print(f"  about it, of those returned: {sum(judged) / len(judged):.3f} ({len(labels)} labels)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", default=":memory:")
    asked = parser.parse_args()
    held_out = [each for each in labelled(asked.data) if each.held_out]
    sel = [each for each in held_out if each.source == "sel"]
    report("SEL, every entity", on_sel(sel, names_only=False))
    report("SEL, names", on_sel(sel, names_only=True))
    for stream in ("reuters", "dtels"):
        for kind in (None, "organization"):
            own = [each for each in held_out if each.source == stream]
            report(f"{stream}, {kind or 'all names'}", on_labels(own, kind))
    with Archive(asked.db) as archive:
        if not archive.count():
            rows = read_rows(asked.data / "streams" / "reuters.jsonl.xz")
            archive.add(row for row in rows if row["date"] >= _FIRST_DAY)
        on_companies(archive)


if __name__ == "__main__":
    main()
