from pathlib import Path

import pytest

from newsloom.checking import check
from newsloom.models import Article

VERDICTS = {
    "S": "stated",
    "D": "deduced",
    "N": "not_found",
    "C": "contradicted",
    "T": "cannot_tell",
}


@pytest.fixture(scope="module")
def outcomes():
    """The pinned verdict and the report for each case."""
    found = []
    for block in Path(__file__).with_name("cases.txt").read_text("utf-8").split("\n\n"):
        lines = block.splitlines()
        sources = [Article(line[11:], date=line[:10]) for line in lines if line[0].isdigit()]
        for letters, _, draft in (line.partition(" ") for line in lines if line[0] in VERDICTS):
            found.append((VERDICTS[letters[-1]], draft, check(draft, sources)))
    return found


def test_each_case_gets_its_pinned_verdict(outcomes):
    changed = {draft: r.verdict for pinned, draft, r in outcomes if r.verdict != pinned}
    assert not changed


def test_a_sentence_to_read_has_marked_words_and_evidence_but_no_labels(outcomes):
    unsure = [report for *_, report in outcomes if report.verdict == "cannot_tell"]
    assert unsure
    for report in unsure:
        assert report.findings[0].marked and 1 <= len(report.findings[0].citations) <= 4
        assert (report.adequacy, report.deducibility, report.is_verified) == (None, None, False)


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
