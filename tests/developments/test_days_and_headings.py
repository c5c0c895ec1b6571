import numpy as np
import pytest

from newsloom.developments.coverage import read_coverage
from newsloom.developments.features.overtaking import overtaking_features
from newsloom.digests.headings import heading
from newsloom.models import Article, Sentence, Summary


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("在调解方15日宣布双方达成协议后，16日，临川港的装卸工人全部复工。", "2031-03-16"),
        ("12日发生在临川市的山体滑坡已造成9人死亡，搜救仍在继续。", "2031-03-16"),
        ("12日，临川市发生山体滑坡，两个村庄的居民被紧急疏散。", "2031-03-12"),
        ("临川市议会15日举行的特别会议通过了港口扩建方案。", "2031-03-15"),
    ],
)
def test_a_chinese_side_clause_does_not_date_its_sentence(text, day):
    assert read_coverage([Article(text, date="2031-03-16")]).date_of(0) == day


def test_a_toll_or_a_plan_is_overtaken_only_within_its_storyline():
    reports = [
        ("2031-03-03", "At least 8 people were killed when a ferry sank off Kestrel Island."),
        ("2031-03-03", "A court in Ostrey will rule on the harbour lease on March 5."),
        ("2031-03-06", "The death toll from the Kestrel Island ferry disaster rose to 21."),
    ]
    coverage = read_coverage([Article(text, date=day) for day, text in reports])
    sentences = coverage.pool.position.argsort()
    together = overtaking_features(coverage, sentences, np.array([0, 0, 0]))
    assert together["later_toll_risen"].tolist() == [1, 0, 0]
    assert together["later_plan_passed"].tolist() == [0, 1, 0]
    apart = overtaking_features(coverage, sentences, np.array([0, 1, 2]))
    assert not (apart["later_toll_risen"] + apart["later_plan_passed"]).any()


SUIT = "Pension funds sued handset maker Corvane on Thursday for hiding a collapse in orders."
SALE, SUED = "Halloran strikes a deal to take Corvane private", "Pension funds sue Corvane"


@pytest.mark.parametrize(
    ("title", "event_title", "headline", "expected"),
    [
        ("Corvane takeover", SUED, SUED, "Corvane takeover"),
        (SALE, SUED, "Funds sue Corvane over hidden orders", SUED),
        (SALE, SALE, f"UPDATE 2-{SUED}", SUED),
        (SALE, "", "", SALE),
    ],
)
def test_an_item_is_headed_by_what_it_tells(title, event_title, headline, expected):
    assert heading(title, event_title, headline, Summary(SUIT, (Sentence(SUIT, ()),))) == expected
