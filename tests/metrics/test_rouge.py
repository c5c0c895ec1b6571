import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError, astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from newsloom.errors import InputError
from newsloom.metrics import METRICS, pair_scores, rouge
from newsloom.metrics.porter import porter_stem

seeded = settings(derandomize=True, deadline=None)
WORDS = ["rain", "Rains", "fell", "café", "day", "days", "roads,", "3.5", "it’s", "\n", "shut."]
texts = st.lists(st.sampled_from(WORDS), max_size=200).map(lambda words: " ".join(words) + "\n")


def test_identical_chinese_scores_one():
    scores = rouge(["台风登陆福建"], ["台风登陆福建"])
    assert [scores[metric].f1 for metric in METRICS] == [1.0] * 5


def test_chinese_counts_by_character_beside_numbers():
    assert rouge(["5人获救"], ["5家停业"]).rouge1.f1 == 0.25
    assert rouge(["５人获救。"], ["5人获救"]).rouge2.f1 == 1.0


def test_cnewsum_counts_punctuation_and_keeps_latin_runs_whole():
    scores = rouge(["获救，GDP涨3.5%"], ["获救gdp涨3.5"], tokenizer="cnewsum")
    assert astuple(scores.rouge1) == pytest.approx((0.6, 0.6, 0.6))
    assert "tok:cnewsum|stem:no" in scores.signature


@pytest.mark.parametrize("text", ["Дождь идёт", "비가 온다", "あめがふる", "बारिश हुई"])
def test_other_scripts_do_not_vanish(text):
    assert rouge([text], [text.upper()]).rouge2.f1 == 1.0


def test_long_text_is_scored():
    scores = rouge(["雨" * 3000], ["雨" * 3000])
    assert [scores[metric].f1 for metric in METRICS] == [1.0] * 5


def test_an_empty_summary_scores_zero_and_counts_in_the_mean():
    scores = rouge([".", "Rain fell.", "", "\ud800"], ["Rain fell.", "Rain fell.", "", "Rain"])
    assert [scores[metric].f1 for metric in METRICS] == [0.25] * 5


def test_the_two_kinds_of_rouge_l_are_kept_apart():
    scores = rouge(["Rain fell. Roads shut."], ["Roads shut. Rain fell."])
    assert (scores.rougeL.f1, scores.rougeLsum.f1) == (0.5, 1.0)


def test_a_list_of_sentences_is_not_split_further():
    scores = rouge([["Rain fell. Roads shut."]], [[["Roads shut. Rain fell."]]])
    assert scores.rougeLsum.f1 == 0.5


def test_references_are_pooled_unless_the_best_is_asked_for():
    candidates, references = ["rain fell"], [["snow fell all night", "rain fell"]]
    assert astuple(rouge(candidates, references).rouge1) == pytest.approx((3 / 4, 3 / 6, 0.6))
    assert rouge(candidates, references, multi_reference="best").rouge1.f1 == 1.0


def test_a_word_limit_cuts_both_sides():
    assert rouge("rain fell hard", "rain fell all night", word_limit=2).rouge2.f1 == 1.0


def test_only_the_metrics_asked_for_are_scored():
    scores = rouge("rain", "rain", metrics="ROUGE-1, l")
    assert list(scores.per_summary) == ["rouge1", "rougeL"]
    assert scores.rouge2 is None
    with pytest.raises(FrozenInstanceError):
        scores.rouge1 = None


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((["a", "b"], ["a"]), {}, r"candidates \(2\) and references \(1\)"),
        (([], []), {}, "no summaries"),
        ((["a"], [[]]), {}, "no reference"),
        (([None], ["a"]), {}, "neither text"),
        ((["a"], ["a"]), {"metrics": ["bleu"]}, "unknown metric"),
        ((["a"], ["a"]), {"tokenizer": "jieba"}, "unknown tokenizer"),
        ((["a"], ["a"]), {"word_limit": 0}, "at least 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        rouge(*arguments, **options)


def test_batches_do_not_change_scores(monkeypatch):
    candidates = [" ".join(f"w{i * j % 997}" for j in range(60)) for i in range(40)]
    references = [candidates[i + 1 : i + 2 + i % 3] or ["w1"] for i in range(40)]
    whole = rouge(candidates, references)
    monkeypatch.setattr(pair_scores, "_BATCH_CHARACTERS", 900)
    assert rouge(candidates, references) == whole


@seeded
@given(texts, texts, st.booleans())
def test_scores_equal_those_of_rouge_score(candidate, reference, stem):
    expected = RougeScorer(METRICS[:4], use_stemmer=stem).score(reference, candidate)
    scores = rouge([candidate], [reference], stem=stem)
    for metric, values in expected.items():
        assert astuple(scores[metric]) == pytest.approx(tuple(values))


@seeded
@given(*[st.lists(st.sampled_from("abcde"), max_size=30)] * 2)
def test_su4_counts_near_pairs_and_every_unigram_but_the_last(candidate, reference):
    def units(words):
        pairs = Counter((a, b) for i, a in enumerate(words) for b in words[i + 1 : i + 6])
        return pairs + Counter(words[:-1])

    hits = (units(candidate) & units(reference)).total()
    score = rouge([" ".join(candidate)], [" ".join(reference)]).rougeSU4
    assert score.recall == pytest.approx(hits / max(units(reference).total(), 1))


@settings(seeded, max_examples=500)
@given(
    st.text("aeybltsn", min_size=3, max_size=6),
    st.sampled_from(["s", "ies", "ied", "eed", "ing", "ally", "logy", "ization", "ement", "e"]),
)
def test_stems_equal_those_of_nltk(base, suffix):
    assert porter_stem(base + suffix) == PorterStemmer().stem(base + suffix)


def test_importing_the_scorer_loads_no_arrays():
    code = "import sys, newsloom.metrics; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
