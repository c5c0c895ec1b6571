"""Seeded odd input never crashes a parser or breaks its promises.

It may be refused, but only by one of Newsloom's own errors. NEWSLOOM_FUZZ=50 is the long run.
"""

import io
import math
import os
import random
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from itertools import pairwise

import odd_inputs as odd
import orjson
import pytest

import newsloom as nl
from newsloom.errors import NewsloomError
from newsloom.models import Article
from newsloom.readers import read_rows
from newsloom.readers.dates import read_date
from newsloom.readers.files import File
from newsloom.readers.records import to_articles
from newsloom.text.dates import find_dates
from newsloom.text.headlines import clean_headline
from newsloom.text.quantities import find_quantities
from newsloom.text.sentences import sentence_spans

SCALE = int(os.environ.get("NEWSLOOM_FUZZ", "1"))

NEXIS = (
    "    1 of 2 DOCUMENTS\n\n    Harbour Times\n\n    March 4, 2025 Tuesday\n    Final Edition\n\n"
    "Fares rise\n\nBYLINE: Ana Ruiz\n\nLENGTH: 12 words\n\nFares will rise.\n\n"
    "LOAD-DATE: March 6, 2025\n\nLANGUAGE: ENGLISH\n\n    Copyright 2025 Harbour Times\n\n"
)
NEXIS_UNI = (
    "Fares rise\nHarbour Times\nMarch 4, 2025 Tuesday 9:20 AM GMT\nCopyright 2025 HT\n"
    "Byline: Ana Ruiz\nBody\nFares will rise.\nClassification\nLanguage: ENGLISH\nEnd of Document\n"
)
FACTIVA_CELLS = {"HD": "Pont fermé", "PD": "29 décembre 2011", "ET": "15:32", "LP": "<p>Un.</p>"}
FACTIVA = "<html><table>\n{}</table>\n".format(
    "".join(
        f'<tr><td class="index"><b>{code}</b></td>\n<td>{value}</td></tr>\n'
        for code, value in FACTIVA_CELLS.items()
    )
)


@contextmanager
def may_refuse():
    try:
        yield
    except NewsloomError as error:
        assert "\n" not in str(error)


def assert_in_order(spans, text):
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


def assert_cited(sentences, rows):
    articles = to_articles(rows)
    for citation in (each for sentence in sentences for each in sentence.citations):
        cited = getattr(articles[citation.article], citation.field)
        assert_in_order([(citation.start, citation.end)], cited)


def sentences(rng):
    text = odd.prose(rng)
    spans = sentence_spans(text, uncased=rng.random() < 0.5)
    assert_in_order(spans, text)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def headlines(rng):
    title = odd.phrase(rng)
    assert bool(clean_headline(title)) == bool(title.strip())


def date_mentions(rng):
    text = odd.phrase(rng)
    found = find_dates(text, rng.choice(odd.DAYS))
    assert_in_order([(each.start, each.end) for each in found], text)
    assert all(each.first == each.last or each.first < each.last for each in found)


def quantities(rng):
    text = odd.phrase(rng)
    found = find_quantities(text)
    assert_in_order([(each.start, each.end) for each in found], text)
    assert all(math.isfinite(each.value) and each.step > 0 for each in found)
    assert not any(each.allows(math.nan) for each in found)


def publication_dates(rng):
    value = rng.choice(odd.CELLS) if rng.random() < 0.1 else odd.written_date(rng)
    order, fetched = rng.choice([None, "dmy", "ymd"]), rng.choice([None, "2025-03-04T09:00:00Z"])
    day = read_date(value, order=order, fetched=fetched)
    assert day is None or 1600 <= datetime.fromisoformat(day).year < 2200


def exports(rng):
    name, record = rng.choice([("a.txt", NEXIS), ("a.txt", NEXIS_UNI), ("a.html", FACTIVA)])
    lines = [line + "\n" for line in record.splitlines()]
    if rng.random() < 0.3:
        record = "".join(rng.choices(lines, k=len(lines))) + record
    saved = odd.mangled(rng, record * 2, [lines, odd.DATE_PARTS]).encode(errors="surrogatepass")
    with may_refuse():
        rows = list(read_rows(File(name, io.BytesIO(saved), encoding="utf-8")))
        assert rows
        assert orjson.dumps([asdict(row) for row in rows])


def searches(rng):
    with nl.Archive(":memory:") as archive:
        archive.add([{"title": "Mill shuts", "text": odd.MILL}])
        for _ in range(40):
            query = odd.phrase(rng, 6, [*odd.GRAMMARS, odd.QUERY_SYNTAX, odd.ODDITIES])
            with may_refuse():
                assert len(archive.articles(query=query)) <= 1
                assert archive.articles(query=[query, "mill"])


def summaries(rng):
    rows = odd.rows(rng)
    method = rng.choice([{}, {}, {"method": "lead"}, {"method": "lexrank"}])
    budget = rng.choice([{}, {"words": 1}, {"words": 30}, {"chars": 60}])
    with may_refuse():
        summary = nl.summarize(rows, query=rng.choice([None, odd.phrase(rng)]), **method, **budget)
        assert len(summary.text) <= budget.get("chars", math.inf)
        assert_cited(summary.sentences, rows)


def checks(rng):
    base = rng.choice(odd.PROSE)
    draft = odd.prose(rng, base)
    rows = [{"text": odd.prose(rng, base), "date": rng.choice(odd.DAYS)}, odd.phrase(rng)]
    with may_refuse():
        report = nl.check(draft, rows)
        assert 0 <= report.score <= 1
        assert all(0 <= each.start < each.end <= len(draft) for each in report.findings)
        assert_cited(report.findings, rows)


def timelines(rng):
    rows = odd.rows(rng)
    with may_refuse():
        entries = nl.timeline(rows, query=rng.choice([None, None, odd.phrase(rng, 3)])).entries
        assert all(first.date < second.date for first, second in pairwise(entries))
        assert_cited([each for entry in entries for each in entry.sentences], rows)


def elements(rng):
    with may_refuse():
        found = asdict(nl.elements(odd.rows(rng)))
        assert all(name.strip() for names in found.values() for name in names)


def rouge_scores(rng):
    candidate, reference = odd.prose(rng), odd.prose(rng)
    options = {"tokenizer": rng.choice(["default", "cnewsum"]), "word_limit": rng.choice([None, 3])}
    with may_refuse():
        scores = nl.rouge(candidate, reference, **options)
        assert all(0 <= scores[metric].f1 <= 1 for metric in scores.per_summary)


def articles_made_by_hand(rng):
    days = [odd.written_date(rng), str(rng.choice(odd.DAYS)), "2025-03-04"]
    articles = [Article(odd.prose(rng), odd.phrase(rng), rng.choice(days)) for _ in range(2)]
    draft = odd.prose(rng)
    for use in (nl.summarize, nl.timeline, nl.elements, lambda given: nl.check(draft, given)):
        with may_refuse():
            assert use(articles)


def imports(rng):
    rows = odd.rows(rng) + odd.rows(rng)
    with nl.Archive(":memory:") as archive, may_refuse():
        receipt = archive.add(rows)
        assert receipt.added + receipt.updated + receipt.unchanged + len(receipt.skipped) == len(
            rows
        )
        assert len(archive.articles()) == receipt.added


ROUNDS = {
    **{sentences: 500, headlines: 500, date_mentions: 2000, quantities: 2000, exports: 100},
    **{publication_dates: 100, searches: 5, summaries: 30, checks: 50, timelines: 30},
    **{elements: 30, rouge_scores: 50, articles_made_by_hand: 10, imports: 10},
}


@pytest.mark.parametrize("target", ROUNDS, ids=lambda target: target.__name__)
def test_odd_input_is_handled_or_clearly_refused(target):
    for seed in range(ROUNDS[target] * SCALE):
        try:
            target(random.Random(seed))
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
