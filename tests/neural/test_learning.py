"""Every model learns the tiny task, and is scored on articles that it has not seen."""

from random import Random

import pytest
from tiny_task import COPIERS, NAMES, example

from newsloom import methods


def summaries(method, model, names):
    clusters = [example(name, Random(seed)).articles for seed, name in enumerate(names)]
    return [
        methods.summarize(cluster, method=method, model=model, checked=False).text
        for cluster in clusters
    ]


@pytest.mark.parametrize("preset", ["laptop", "paper"])
@pytest.mark.parametrize("method", COPIERS)
def test_a_copying_model_writes_names_that_it_has_never_seen(trained, method, preset):
    names = ["Zork", "McQuill", "Øystein"]
    assert summaries(method, trained(method, preset), names) == [f"{name} won." for name in names]


@pytest.mark.parametrize("method", ["transformer-abs", "bert-abs"])
def test_an_abstractive_model_writes_the_name_that_the_source_gives(trained, method):
    assert summaries(method, trained(method), NAMES) == [f"{name} won." for name in NAMES]


@pytest.mark.parametrize("method", ["neusum", "transformer-ext", "bert-ext"])
def test_an_extractor_finds_the_sentence_wherever_it_stands(trained, method):
    expected = [f"Then {name} won the prize." for name in NAMES]
    assert summaries(method, trained(method), NAMES) == expected


def test_pg_mmr_runs_with_learned_importance_or_on_a_plain_pointer_generator(trained):
    assert summaries("pg-mmr-learned", trained("pg-mmr"), ["Zork"]) == ["Zork won."]
    assert summaries("pg-mmr", trained("pointer-generator"), ["Zork"]) == ["Zork won."]
