import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.evaluation.corpora import Example
from newsloom.evaluation.corpus_statistics import describe, longest_matches
from newsloom.models import Article


def means(reference, *texts):
    return describe([Example("x", tuple(map(Article, texts)), (reference,))]).means()


def test_copied_fragments_give_coverage_and_density():
    result = means("Rain fell hard and roads shut.", "Rain fell hard on Monday.", "Roads shut.")
    assert result["coverage"] == pytest.approx(5 / 6)
    assert result["density"] == pytest.approx((9 + 4) / 6)
    assert result["compression"] == pytest.approx(7 / 6)
    assert [result[f"novel_{n}grams"] for n in (1, 2, 3, 4)] == [1 / 6, 2 / 5, 3 / 4, 1]


def test_a_fragment_never_spans_two_documents():
    result = means("台风", "前台", "风雨")
    assert (result["density"], result["novel_2grams"], result["novel_3grams"]) == (1, 1, None)


@settings(derandomize=True, deadline=None)
@given(st.text("abc", max_size=20), st.text("abc", max_size=40))
def test_each_match_is_the_longest_there_is(summary, source):
    for start, length in enumerate(longest_matches(summary, source)):
        assert summary[start : start + length] in source
        assert start + length == len(summary) or summary[start : start + length + 1] not in source


def test_stats_writes_a_table_and_a_valid_plot(cli):
    row = {"documents": ["Rain fell all night."], "references": ["Rain fell."]}
    Path("R&D.jsonl").write_text(json.dumps(row))
    (result,) = json.loads(cli("stats", "R&D.jsonl", "-f", "json").out)
    assert (result["examples"], result["vocabulary"], result["compression"]) == (1, 4, 2)
    assert "coverage" in cli("stats", "R&D.jsonl", "--plot", "plot.svg").out
    assert "R&D (n = 1)" in ElementTree.parse("plot.svg").getroot().itertext()
