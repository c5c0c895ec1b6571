import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from news import ELECTION, QUAKE

from newsloom.metrics.clustering import b_cubed, pairwise


def test_scores_match_a_worked_example():
    found, gold = "aaab", "xxyy"
    assert b_cubed(found, gold).precision == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 1) / 4)
    assert b_cubed(found, gold).recall == pytest.approx((1 + 1 + 1 / 2 + 1 / 2) / 4)
    assert pairwise(found, gold).precision == pytest.approx(1 / 3)
    assert pairwise(found, gold).recall == pytest.approx(1 / 2)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_swapping_the_groupings_swaps_precision_and_recall(items):
    found, gold = [one for one, _ in items], [other for _, other in items]
    for score in (b_cubed, pairwise):
        assert score(found, gold).precision == pytest.approx(score(gold, found).recall)
        assert score(found, found).f1 == 1


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def test_the_linker_is_scored_beside_both_baselines(cli, tmp_path):
    rows = [row | {"gold_event": row["date"]} for row in QUAKE + ELECTION]
    outcome = cli("eval", "grouping", write(tmp_path / "news.jsonl", rows), "--format", "json")
    table = {row["method"]: row for row in json.loads(outcome.out)}
    assert list(table) == ["singletons", "tfidf", "learned"]
    assert {row["level"] for row in table.values()} == {"event"}
    assert table["singletons"]["bcubed_r"] == pytest.approx(2 / 7)
    assert table["tfidf"]["bcubed_p"] == table["learned"]["bcubed_f1"] == 1


def test_a_file_without_labels_is_refused(cli, tmp_path):
    outcome = cli("eval", "grouping", write(tmp_path / "news.jsonl", QUAKE))
    assert outcome.code == 2
    assert "gold_event or gold_storyline" in outcome.err


def test_one_command_compares_settings_within_a_period(cli, tmp_path):
    path = write(tmp_path / "news.jsonl", [r | {"gold_event": r["date"]} for r in QUAKE + ELECTION])
    options = ("--linker", "nsem", "--set", "steps=0,5", "--since", "2025-03-04")
    rows = json.loads(cli("eval", "grouping", path, *options, "--format", "json").out)
    assert [row["method"] for row in rows[2:]] == ["nsem steps=0", "nsem steps=5"]
    assert {row["articles"] for row in rows} == {len(ELECTION)}
    assert "--linker nsem" in cli("eval", "grouping", path, "--set", "steps=0").err
