"""Labelled sentences with their sources, from the paraphrases, the cases and the public sets."""

import lzma
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import orjson

from newsloom.checking.evidence.copies import Copies
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.parse.apparatus import read_apparatus
from newsloom.checking.parse.statements import statements
from newsloom.models import Article

LABELS = Path(__file__).with_name("labels")
CASES = Path(__file__).parents[2] / "tests/checking/cases.txt"
KINDS = {
    "f": "figure", "d": "date", "n": "name", "s": "speaker", "r": "roles", "g": "negation",
    "c": "certainty", "w": "word", "i": "invented",
}  # fmt: skip
CHOICE = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Example:
    origin: str
    group: str
    """Examples of one group share their sources, and so a fold."""
    text: str
    sources: tuple[Article, ...]
    true: bool | None
    """None for a sentence of an unfaithful summary that may or may not be the wrong one."""
    wrong: tuple[tuple[int, int], ...] = ()
    """The characters that make it false, where they are known."""
    kind: str = ""
    right: str = ""
    """What stood in their place."""
    draft: str = ""
    """The summary that it is a sentence of."""


@cache
def rows_of(data, name):
    with lzma.open(data / f"{name}.jsonl.xz") as lines:
        return [orjson.loads(line) for line in lines]


@cache
def stream(data, name):
    return {str(row["id"]): row for row in rows_of(data, f"streams/{name}")}


def article(row, *, titled=True):
    return Article(row["text"], (row.get("title") or "") * titled, row.get("date"))


def indexed(articles):
    """Twins share their sources, which are parsed once."""
    return _indexed(tuple((each.text, each.title, each.date) for each in articles))


@lru_cache(maxsize=500)
def _indexed(articles):
    sources = Sources([Article(*fields) for fields in articles])
    return sources, Copies(sources)


def paraphrases(data, files="paraphrases"):
    for path in sorted(LABELS.glob(f"{files}.*.txt")):
        for block in path.read_text("utf-8").split("\n@ ")[1:]:
            heading, *lines = block.strip().splitlines()
            name, *ids = heading.split()
            rows = [stream(data, name)[each] for each in ids]
            group = f"{name} {rows[0].get('gold_storyline') or ids[0]}"
            sources = tuple(map(article, rows))
            for line in lines:
                yield from twins(line, "written", group, sources)


def twins(line, origin, group, sources):
    """The true sentence of a line, and each of its false twins."""

    def plain(text):
        return CHOICE.sub(lambda choice: choice[1].split("|")[0], text)

    yield Example(origin, group, plain(line), sources, True)
    for choice in CHOICE.finditer(line):
        before, after = plain(line[: choice.start()]), plain(line[choice.end() :])
        right, *others = choice[1].split("|")
        for other in others:
            kind, words = KINDS[other[0]], other[2:]
            wrong = ((len(before), len(before) + len(words)),)
            yield Example(origin, group, before + words + after, sources, False, wrong, kind, right)


def cases():
    """The short invented cases. A letter after the verdict is only what the tests expect."""
    for number, block in enumerate(CASES.read_text("utf-8").split("\n\n")):
        lines = block.splitlines()
        sources = tuple(Article(line[11:], date=line[:10]) for line in lines if line[0].isdigit())
        for line in (line for line in lines if line[0] in "SDNC"):
            kind = {"S": "stated", "D": "deduced", "N": "invented", "C": "changed"}[line[0]]
            text = line.partition(" ")[2]
            yield Example("cases", f"case {number}", text, sources, line[0] in "SD", kind=kind)


def inferences(data, step):
    """Chinese sentence pairs from news and government reports."""
    rows = [row for row in rows_of(data, "faithfulness/ocnli") if row["genre"] in ("news", "gov")]
    for row in rows[::step]:
        premise, kind = row["premise"], "changed" if row["label"] == "contradiction" else "invented"
        true = row["label"] == "entailment"
        yield Example("ocnli", premise, row["hypothesis"], (Article(premise),), true, kind=kind)


def public(data, name, step=1):
    """The sentences of a set's summaries, labelled as exactly as the set allows."""
    for row in rows_of(data, f"faithfulness/{name}")[::step]:
        sources = tuple(map(article, row["documents"]))
        summary, draft = row["summary"], f"{name} {row['id']}"
        spans = _wrong_spans(row)
        sentences = list(statements(read_apparatus(summary, sources).body))
        for each in sentences:
            wrong = tuple(
                (max(start, each.start) - each.start, min(end, each.end) - each.start)
                for start, end in spans or ()
                if start < each.end and each.start < end
            )
            if spans is not None:
                true = not wrong
            elif len(row.get("sentences", ())) == len(sentences):
                true = bool(row["sentences"][sentences.index(each)]["faithful"])
            else:
                true = bool(row["faithful"]) or (False if len(sentences) == 1 else None)
            group = " ".join(re.findall(r"\w+", sources[0].text.lower())[3:12])
            yield Example(name, group, each.text, sources, true, wrong, draft=draft)


def _wrong_spans(row):
    if "keywords" in row:
        words = [keyword["text"] for keyword in row["keywords"] if not keyword["supported"]]
        return [(at, at + len(word)) for word in words if (at := row["summary"].find(word)) >= 0]
    if "spans" in row and (row["spans"] or row["faithful"]):
        return [] if row["faithful"] else [(start, end) for start, end, _ in row["spans"]]
    return None
