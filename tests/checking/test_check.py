import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.checking import check
from newsloom.errors import InputError
from newsloom.models import Article


def run(draft, *sources, **options):
    articles = [Article(s, date="2024-05-09") if isinstance(s, str) else s for s in sources]
    return check(draft, articles, **options)


def problems(draft, *sources):
    findings = run(draft, *sources).findings
    return {draft[f.start : f.end]: f.message for f in findings if f.is_problem}


class FixedEntailment:
    def __init__(self, chance):
        self.chance, self.pairs = chance, []

    def entails(self, pairs):
        self.pairs += pairs
        return [self.chance] * len(pairs)


def test_the_wrong_person_is_flagged_by_name_alone():
    found = problems("Mayor Tom Hale signed the order [1].", "Mayor Ana Ruiz signed the order.")
    assert list(found) == ["Tom Hale"]
    assert "Ana Ruiz" in found["Tom Hale"]


def test_a_name_from_an_uncited_source_is_a_wrong_citation():
    sources = "Mayor Ana Ruiz signed the order.", "Mayor Tom Hale signed the order."
    found = problems("Mayor Tom Hale signed the order [1].", *sources)
    assert found["Tom Hale"] == found["[1]"] == "Wrong citation: this is in [2], not in [1]."
    assert run("Mayor Tom Hale signed the order [2].", *sources).verdict == "stated"


def test_a_marker_after_the_full_stop_cites_the_sentence_before_it():
    sources = "A flood killed 12 people.", "Schools were closed."
    assert run("A flood killed 12 people.[1] Schools were closed.[2]", *sources).verdict == "stated"


def test_a_marker_for_a_missing_source_is_flagged():
    assert list(problems("Schools were closed [3].", "Schools were closed.")) == ["[3]"]


def test_a_paraphrase_in_quotation_marks_is_not_verbatim():
    found = problems(
        '"Repairs will take months," Ruiz said.', "Ruiz said repairs might take months."
    )
    assert found["Repairs will take months,"].startswith("Not verbatim")


def test_yi_is_not_a_billion():
    assert run("3.5 billion yuan", "投资35亿元").verdict == "stated"
    assert "size" in problems("35 billion yuan", "投资35亿元")["35 billion yuan"]
    assert "currency" in problems("$3.5 billion", "投资35亿元")["$3.5 billion"]


@pytest.mark.parametrize(
    ("draft", "source", "step"),
    [
        ("南瓜重4千克。", "南瓜重4000克。", "4000克 = 4千克"),
        ("两村共转移1800人。", "东村转移300人，西村转移1500人。", "300 + 1,500 = 1,800"),
    ],
)
def test_a_deduction_is_deducible_but_not_adequate(draft, source, step):
    report = run(draft, source)
    assert (report.verdict, report.adequacy, report.deducibility) == ("deduced", 0, 1)
    assert step in [each for finding in report.findings for each in finding.steps]


def test_a_province_counts_as_outside_knowledge():
    report = run("浙江举办亚运会。", "杭州举办亚运会。")
    assert (report.verdict, report.adequacy, report.deducibility) == ("deduced", 0, 0)


@pytest.mark.parametrize(
    "source", [Article(title="Fire breaks out in Leeds"), Article("A fire broke out in Leeds on…")]
)
def test_a_headline_or_a_cut_text_cannot_tell(source):
    report = run("The fire in Leeds killed three people.", source)
    assert (report.verdict, report.adequacy, report.has_problem) == ("cannot_tell", None, False)


def test_a_copied_clause_does_not_hide_a_denial():
    assert run("The dam had failed.", "Officials denied the dam had failed.").has_problem


def test_copied_sentences_cite_their_own_characters():
    source = Article("It rained all day.  The match was\nabandoned.", "Washout at Lord's", id="a7")
    report = run("Washout at Lord's The match was abandoned.", source)
    assert report.verdict == "stated"
    cited = [getattr(source, c.field)[c.start : c.end] for c in report.findings[0].citations]
    assert cited == ["Washout at Lord's", "The match was\nabandoned."]


def test_traditional_characters_match_simplified():
    assert run("颱風造成３人死亡", "台风造成三人死亡。").verdict == "stated"


@pytest.mark.parametrize(
    ("draft", "sources"),
    [("", ["Text."]), (" … [1]", ["Text."]), ("Text.", []), ("Text.", ["", " "])],
)
def test_nothing_to_check_is_an_error(draft, sources):
    with pytest.raises(InputError):
        run(draft, *sources)


def test_thousands_of_numbers_support_no_total_by_chance():
    numbers = random.Random(1)
    source = " ".join(f"Ward {n} reported {numbers.randint(1, 9999)} cases." for n in range(1500))
    for total in numbers.sample(range(10_001, 19_000), 8):
        assert run(f"The wards reported {total} cases in total.", source).has_problem


def test_an_entailment_model_can_clear_a_paraphrase_but_not_a_figure():
    source = "The council scrapped 12 bus routes."
    loose = "City leaders abolished 12 bus routes."
    assert not run(loose, source).is_verified
    assert run(loose, source, nli=FixedEntailment(0.999)).verdict == "stated"
    wrong = "The council scrapped 15 bus routes."
    assert run(wrong, source, nli=FixedEntailment(0.99)).verdict == "contradicted"


def test_an_entailment_model_sees_only_the_best_evidence_and_moves_the_score():
    filler = " ".join(f"Item {n} concerns parking in zone {n}." for n in range(60))
    source = f"{filler} The council scrapped the bus routes."
    sure, doubtful = FixedEntailment(0.99), FixedEntailment(0.001)
    high, low = (run("Bus routes were scrapped.", source, nli=m) for m in (sure, doubtful))
    assert (high.is_verified, low.is_verified) == (True, False)
    assert high.score > low.score
    ((evidence, _),) = sure.pairs
    assert "bus routes" in evidence
    assert len(evidence) < 200


def test_a_model_that_cannot_read_the_text_changes_nothing():
    case = "台风已经在福建登陆。", "台风登陆福建。"
    assert run(*case, nli=FixedEntailment(math.nan)) == run(*case)


VOCABULARY = """
3 0 1,200 2.5 half two million percent % $ kg miles killed not rose from to by of and
Monday May 2020 yesterday Leeds Ana Ruiz WHO said people because 3-1 doubled a year
三 万 亿 元 人 死亡 不 增长 由 至 杭州 浙江 昨天 3月 斤 每 倍 六成 北大 分别 零 第 点
. , 。 ， 、 " “ ” [1] [2] ( ) -
"""
PIECES = (*VOCABULARY.split(), "\n")
TEXTS = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=18)
).map("It {}".format)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXTS, TEXTS)
def test_findings_are_ordered_spans_with_valid_citations(draft, source):
    report = run(draft, source)
    assert 0 <= report.score <= 1
    assert all(0 <= f.start < f.end <= len(draft) for f in report.findings)
    assert all(one.end <= other.start for one, other in pairwise(report.findings))
    assert all(0 <= c.start < c.end <= len(source) for f in report.findings for c in f.citations)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(TEXTS)
def test_a_text_states_itself(text):
    assert run(text, text).verdict == "stated"
