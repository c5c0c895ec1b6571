from pathlib import Path

import pytest

from newsloom.checking import check
from newsloom.models import Article

VERDICTS = {"S": "stated", "D": "deduced", "N": "not_found", "C": "contradicted"}


@pytest.fixture(scope="module")
def outcomes():
    """The right verdict and the report for each case."""
    found = []
    for block in Path(__file__).with_name("cases.txt").read_text("utf-8").split("\n\n"):
        lines = block.splitlines()
        sources = [Article(line[11:], date=line[:10]) for line in lines if line[0].isdigit()]
        drafts = [line for line in lines if line[0] in VERDICTS]
        found += [(VERDICTS[line[0]], line[2:], check(line[2:], sources)) for line in drafts]
    return found


@pytest.mark.parametrize(
    ("verdict", "least"),
    [("stated", 0.92), ("deduced", 0.92), ("not_found", 0.8), ("contradicted", 0.92)],
)
def test_most_cases_get_their_verdict(outcomes, verdict, least):
    cases = [(draft, report.verdict) for right, draft, report in outcomes if right == verdict]
    missed = [case for case in cases if case[1] != verdict]
    assert len(missed) <= (1 - least) * len(cases), missed


def test_every_deduction_shows_its_steps_and_evidence(outcomes):
    deduced = [f for *_, report in outcomes for f in report.findings if f.verdict == "deduced"]
    assert deduced
    assert all(finding.steps and finding.citations for finding in deduced)


def test_every_contradiction_cites_the_source(outcomes):
    wrong = [f for *_, report in outcomes for f in report.findings if f.verdict == "contradicted"]
    assert wrong
    assert all(finding.citations for finding in wrong)


def test_supported_drafts_score_higher_than_faulty_ones(outcomes):
    good = [report.score for right, _, report in outcomes if right in ("stated", "deduced")]
    bad = [report.score for right, _, report in outcomes if right == "contradicted"]
    assert sum(good) / len(good) > 0.6 > 0.3 > sum(bad) / len(bad)
