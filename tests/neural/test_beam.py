from itertools import product
from math import log

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_task import COPIERS, batch_of, examples, untrained

from newsloom.neural.batching import Batch
from newsloom.neural.beam import beam_search
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Source, SourceSentence
from newsloom.neural.vocabulary import Vocabulary, commonest_words

START, END, A, B = Vocabulary.start, Vocabulary.end, 5, 6
BATCH = Batch.of([Source([SourceSentence(0, "a b", [A, B], 0, 0)], {})], 0, torch.device("cpu"))


class Chain:
    """The next token's chance depends on the last one, to whose place in "a b" it attends."""

    vocabulary = Vocabulary(commonest_words(["a b"], 7))

    def __init__(self, chances):
        self.table = torch.zeros(7, 7)
        for last, row in zip((START, A, B), chances, strict=True):
            self.table[last, [A, B, END]] = torch.tensor(row)

    def encode(self, batch):
        return {"tokens": batch.tokens}, {}

    def step(self, tokens, memory, state):
        return self.table[tokens], (memory["tokens"] == tokens[:, None]).float(), state


def search(chances, **options):
    plain = {"beam": 2, "longest": 8, "length_penalty": 0, "blocked_ngram": 0}
    return beam_search(Chain(chances), BATCH, Settings(**plain | options))[0]


def test_a_beam_finds_what_a_greedy_search_misses():
    chances = [(0.6, 0.4, 0), (0.3, 0.3, 0.4), (0.05, 0.05, 0.9)]
    assert search(chances, beam=1).ids == [A]
    assert search(chances) == (pytest.approx(log(0.36)), [B], True)


def test_the_length_penalty_divides_the_score():
    found = search([(1.0, 0, 0), (0, 0.5, 0), (0, 0, 1.0)], length_penalty=0.9)
    assert found.score == pytest.approx(log(0.5) / (8 / 6) ** 0.9)


def test_a_summary_keeps_between_the_shortest_and_the_longest():
    assert len(search([(0.1, 0, 0.9)] * 3, shortest=3).ids) == 3
    assert search([(1.0, 0, 0)] * 3, longest=4)[1:] == ([A] * 4, False)


def test_a_cautious_search_takes_an_unlikely_ending_before_a_cut():
    chances = [(0.6, 0.39, 0.01)] * 3
    assert not search(chances, shortest=1, longest=4).ended
    assert search(chances, shortest=1, longest=4, caution=1).ended


def test_no_trigram_comes_twice():
    ids = search([(0.9, 0.1, 0)] * 3, blocked_ngram=3).ids
    assert len(set(zip(ids, ids[1:], ids[2:], strict=False))) == len(ids) - 2


def test_the_coverage_penalty_moves_on_from_a_token_that_has_had_its_attention():
    chances = [(0.8, 0.1, 0.1)] * 3
    assert search(chances, shortest=2, longest=3).ids[:2] == [A, A]
    assert set(search(chances, beam=4, shortest=2, longest=3, coverage_penalty=5).ids[:2]) == {A, B}


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.tuples(*[st.floats(0.01, 0.3)] * 3), min_size=3, max_size=3))
def test_a_wide_beam_equals_trying_everything(chances):
    table = Chain(chances).table.log()
    paths = [[START, *middle, END] for size in range(4) for middle in product((A, B), repeat=size)]
    paths += [[START, *middle] for middle in product((A, B), repeat=4)]
    best = max(table[path[:-1], path[1:]].sum().item() for path in paths)
    assert search(chances, beam=16, longest=4).score == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("method", [*COPIERS, "transformer-abs"])
def test_sources_searched_together_get_what_each_gets_alone(method):
    network = untrained(method, shortest=3, longest=7, coverage_penalty=1)
    clusters = [pair.articles[: 1 + at % 2] for at, pair in enumerate(examples(3, rare_names=True))]
    together = beam_search(network, batch_of(network, *clusters), network.settings)
    alone = [beam_search(network, batch_of(network, one), network.settings)[0] for one in clusters]
    assert [each.ids for each in together] == [each.ids for each in alone]
