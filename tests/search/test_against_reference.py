"""Random queries, answered by the archive and by a matcher that only walks lists of words."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import newsloom as nl
from newsloom.store import articles, packed_columns
from newsloom.text.search.context import match_in_context
from newsloom.text.search.grammar import parse

FAMILIES = [["bank", "banks", "banking"], ["flood", "floods", "flooded"], ["field", "fields"]]
WORDS = [*sum(FAMILIES, []), "Fielding", "Boeing", "BoE", "the", "7", "台", "风", "央", "行"]  # noqa: RUF017
FORMS = {word: family for family in FAMILIES for word in family}


def written(words):
    return " ".join(["so", *words, "ended"])


def term(rng):
    """Its text, and a function that lists its (start, end) places among some words."""
    kind = rng.choice(["word", "word", "phrase", "prefix"])
    words = [rng.choice(WORDS) for _ in range(rng.randint(1, 2) if kind == "phrase" else 1)]
    opening = words[0][:3]
    fits = {
        "word": lambda run: run[0] in FORMS.get(words[0], words),
        "phrase": lambda run: run == words,
        "prefix": lambda run: run[0].lower().startswith(opening.lower()),
    }[kind]
    text = {"word": words[0], "phrase": f'"{" ".join(words)}"', "prefix": f"{opening}*"}[kind]
    n = len(words)
    return text, lambda field: [(i, i + n) for i in range(len(field)) if fits(field[i : i + n])]


def query(rng, depth):
    """Its text, and a function that tells whether some fields match it."""
    kind = rng.choice(["term", "near", *(["and", "or", "and", "or", "not", "title"] * depth)])
    if kind == "term":
        text, places = term(rng)
        return text, lambda fields: any(map(places, fields))
    if kind == "near":
        (a, first), (b, second), (c, third), gap = term(rng), term(rng), term(rng), rng.randrange(4)
        return f"{a} NEAR/{gap} ({b} OR {c})", lambda fields: any(
            max(one[0] - other[1], other[0] - one[1]) <= gap
            for field in fields
            for one in first(field)
            for other in second(field) + third(field)
        )
    texts, tests = zip(*(query(rng, depth - 1) for _ in range(rng.randint(2, 3))), strict=True)
    if kind == "not":
        return rng.choice(["-", "NOT "]) + texts[0].join("()"), lambda f: not tests[0](f)
    if kind == "title":
        return f"title:{texts[0]}", lambda fields: tests[0](fields[:1])
    joint, combine = (" OR ", any) if kind == "or" else (rng.choice([" ", " AND "]), all)
    return joint.join(texts).join("()"), lambda fields: combine(test(fields) for test in tests)


@pytest.fixture(scope="module")
def corpus():
    rng = random.Random(0)
    fields = {str(n): [rng.choices(WORDS, k=size) for size in (3, 9)] for n in range(60)}
    rows = [
        {
            "id": key,
            "title": written(title),
            "text": written(text),
            "date": rng.choice([None, *(f"2025-03-0{day}" for day in range(1, 8))]),
            "source": rng.choice(["Bugle", "Courier", "Herald"]),
        }
        for key, (title, text) in fields.items()
    ]
    with nl.Archive(":memory:") as archive:
        archive.add(rows, [row | {"source": "Echo", "date": row["date"]} for row in rows[:15]])
        yield archive, fields


def test_the_index_finds_what_the_reference_does(corpus):
    archive, fields = corpus
    rng, telling = random.Random(1), 0
    for _ in range(400):
        text, matches = query(rng, 3)
        expected = {key for key, each in fields.items() if matches(each)}
        assert {each.external_id for each in archive.articles(query=text)} == expected, text
        telling += 0 < len(expected) < len(fields)
    assert telling > 250


def test_a_match_is_shown_wherever_the_index_finds_one(corpus):
    _, fields = corpus
    rng = random.Random(2)
    for _ in range(60):
        text, matches = query(rng, 0)
        for each in fields.values():
            shown = match_in_context(parse([text]), *map(written, each))
            assert (bool(shown.title), bool(shown.text)) == (matches(each[:1]), matches(each[1:]))


def test_arrays_select_order_and_count_as_sql_does(corpus):
    archive, _ = corpus
    rng = random.Random(3)
    for _ in range(80):
        view = archive.view(
            query=query(rng, 2)[0],
            since=rng.choice([None, "2025-03-03"]),
            until=rng.choice([None, "2025-03-05"]),
            source=rng.choice([None, ["echo", "Bugle"]]),
            lang=rng.choice([None, "en", "zh"]),
        )
        copies, start = rng.random() < 0.5, rng.randrange(3)
        selection = replace(view._selection, copies=copies)
        expected = list(articles.select(archive._db, selection, newest_first=True))
        assert view.articles(copies=copies, limit=5, offset=start) == expected[start : start + 5]
        assert view.count(copies=copies) == len(expected)
        by_relevance = view.articles(copies=copies, sort="relevance")
        assert {each.id for each in by_relevance} == {each.id for each in expected}
        if copies:
            assert view.coverage() == Counter(each.day for each in expected if each.day)
            assert view.count("storylines") == len({each.storyline for each in expected})


def test_packed_columns_follow_every_change(archive):
    def stale():
        stored = archive._db.execute("SELECT origin, block, name, data FROM packed_columns")
        rows = stored.fetchall()
        assert {row[0] for row in rows} == {"articles", "events"}
        return [row[:3] for row in rows if packed_columns._packed(archive._db, *row[:3]) != row[3]]

    archive.add([{"title": title} for title in ("Mill shuts", "Ferry sinks", "Dam opens")])
    archive._db.execute("UPDATE sqlite_sequence SET seq = 1100")
    archive.add({"title": "Mayor quits"})
    assert not stale()
    archive.merge("e1", "e2")
    assert not stale()
    assert archive.count("events", query="mill OR ferry") == 1
    archive.undo()
    assert archive.count("events", query="mill OR ferry") == 2
    archive.merge("s1", "s3")
    archive.remove("a2")
    assert not stale()
