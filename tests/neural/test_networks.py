from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_task import COPIERS, batch_of, example, examples, untrained

from newsloom.extracts.budget import Budget
from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.oracle import oracle_steps_for_ids
from newsloom.models import Article
from newsloom.neural import building, presets
from newsloom.neural.batching import padded
from newsloom.neural.beam import beam_search
from newsloom.neural.checkpoints import Description
from newsloom.neural.generating import generate
from newsloom.neural.networks.base import Generator
from newsloom.neural.networks.copying import PhraseMatcher
from newsloom.neural.networks.pg_mmr import Muted, common_lengths, cosine_importance
from newsloom.neural.sources import Pair

GENERATORS = (*COPIERS, "transformer-abs")
FRESH = (*GENERATORS, "neusum", "transformer-ext")
SHORT = [Article("Zork won the prize.")]
LONG = example("Quill", Random(0)).articles

both_presets = pytest.mark.parametrize("preset", presets.PRESETS)


def stepped(network, batch, tokens):
    """Each step's distribution and attention when the tokens are fed one at a time."""
    memory, state = network.encode(batch)
    steps = []
    for column in tokens.T:
        chances, attention, state = network.step(column, memory, state)
        steps.append((chances, attention))
    return [torch.stack(each, 1) for each in zip(*steps, strict=True)]


def summary_ids(network, batch, text):
    ids = network.vocabulary.encode(network.vocabulary.split(text), batch.sources[0].unseen)
    return padded([[network.vocabulary.start, *ids]], 0, network.device)


@both_presets
@pytest.mark.parametrize("method", GENERATORS)
def test_the_training_loss_is_the_surprise_of_the_distribution_that_a_search_sees(method, preset):
    network = untrained(method, preset, output_vocabulary=16)
    network.enter_stage(0.99)
    batch = batch_of(network, LONG)
    name = "Quill" if network.copies else "Ada"
    tokens = summary_ids(network, batch, f"Then {name} won the prize.")
    chances, _ = stepped(network, batch, tokens)
    # A guided network's search skips the spare words that this source does not use.
    least = 0 if network.settings.guided else 1 - 1e-5
    assert all(least < total < 1 + 1e-5 for total in chances.sum(-1)[0].tolist())
    wanted = [*tokens[0, 1:].tolist(), network.vocabulary.end]
    surprise = -chances[0, range(len(wanted)), wanted].log()
    penalty = network.penalty(network.decode(tokens, *network.encode(batch))[0])
    loss = Generator.batch_loss(network, batch, [wanted[:-1]])
    assert loss.item() == pytest.approx((surprise + penalty).mean().item(), abs=1e-4)


@both_presets
@pytest.mark.parametrize("method", GENERATORS)
def test_padding_changes_nothing_that_a_generator_computes(method, preset):
    network = untrained(method, preset)
    alone = batch_of(network, SHORT)
    tokens = summary_ids(network, alone, "Zork won the prize.")
    expected, _ = stepped(network, alone, tokens)
    found, _ = stepped(network, batch_of(network, SHORT, LONG), tokens.repeat(2, 1))
    assert torch.allclose(found[:1, :, : expected.shape[2]], expected, atol=1e-5)


def test_padding_changes_nothing_of_neusums_loss():
    network = untrained("neusum")
    short, long = Pair([Article("Rain fell. Zork won.")], "Zork won."), Pair(LONG, "Quill won.")
    apart = network.loss([short]) + network.loss([long])
    assert network.loss([short, long]).item() == pytest.approx(apart.item() / 2, 1e-4)


def test_padding_changes_no_sentences_score():
    network, short = untrained("transformer-ext"), [Article("Rain fell. Zork won.")]
    alone, padded = network(batch_of(network, short)), network(batch_of(network, short, LONG))
    assert padded[0, :2].tolist() == pytest.approx(alone[0].tolist(), 1e-4)


@both_presets
@pytest.mark.parametrize("method", FRESH)
def test_every_tensor_is_made_on_the_networks_device(method, preset):
    """With another default device, a tensor that is made without naming one breaks the pass."""
    network = untrained(method, preset, longest=6, shortest=5, picks=2).train()
    network.enter_stage(0.99)
    with torch.device("meta"):
        loss = network.loss(examples(2))
        batch = batch_of(network, LONG)
        if method in GENERATORS:
            searched = Muted(network, network.importance) if method == "pg-mmr" else network
            assert beam_search(searched, batch, network.settings)[0].ids
        else:
            assert network.scorer(batch.sources[0])([0]).device.type == "cpu"
    assert loss.isfinite()


@pytest.mark.parametrize("method", FRESH)
def test_the_papers_sizes_build(method):
    sizes = presets.preset(method, "paper").settings
    with torch.device("meta"):
        words = list(map(str, range(sizes.vocabulary)))
        network = building.build(Description(method, sizes, 0, "", words), None, trained=False)
    assert sum(weight.numel() for weight in network.parameters()) > 4_000_000


@both_presets
def test_gradients_reach_hi_maps_mmr_weights(preset):
    network = untrained("hi-map", preset)
    network.loss(examples(4)).backward()
    for part in (network.relevance, network.self_attention, network.sentence_encoder):
        assert all(weight.grad.abs().max() > 0 for weight in part.parameters())


def test_turning_hi_maps_mmr_off_changes_what_it_writes():
    """Under flat word attention, MMR alone decides which sentence is copied from."""
    network = untrained("hi-map", match_bias=False, shortest=3, longest=3, blocked_ngram=1)
    torch.nn.init.zeros_(network.attention.keys.weight)
    torch.nn.init.constant_(network.gate.linear.bias, -10)
    torch.nn.init.normal_(network.relevance.weight, std=20)
    batch = batch_of(network, *(pair.articles for pair in examples(6)))
    with_mmr = beam_search(network, batch, network.settings)
    network.settings = replace(network.settings, mmr=False)
    without = beam_search(network, batch, network.settings)
    assert [each.ids for each in with_mmr] != [each.ids for each in without]


def test_hi_maps_attention_is_the_plain_one_weighted_by_mmr_and_renormalised():
    network = untrained("hi-map")
    batch = batch_of(network, LONG)
    memory, state = network.encode(batch)
    start = torch.tensor([network.vocabulary.start])
    _, weighted, after = network.step(start, memory, state)
    mmr = 0.5 * memory["relevance"][0] @ after["hidden"][0] - 0.5 * memory["redundancy"][0]
    network.settings = replace(network.settings, mmr=False)
    expected = network.step(start, memory, state)[1] * mmr.softmax(0)[batch.sentence]
    assert torch.allclose(weighted, expected / expected.sum(), atol=1e-6)


@both_presets
def test_coverage_begins_late_and_then_learns_its_weight(preset):
    network = untrained("pointer-generator", preset)
    assert not network.enter_stage(0.5)
    plain = network.loss(examples(4))
    assert network.enter_stage(0.99)
    covered = network.loss(examples(4))
    covered.backward()
    assert covered > plain + 0.1
    assert network.attention.coverage_weight.grad.abs().max() > 0


def test_the_matcher_measures_the_phrase_that_each_source_token_would_continue():
    source, written = torch.tensor([[5, 6, 7, 6, 8]]), torch.tensor([[5, 6, 9]])
    _, lengths = PhraseMatcher(2)(torch.zeros(1, 3, 2), written, source, {})
    assert lengths[0].tolist() == [[0, 1, 0, 0, 0], [0, 0, 2, 0, 1], [0, 0, 0, 0, 0]]


def test_pg_mmr_shows_seven_sentences_and_swaps_out_one_that_has_been_said():
    network = untrained("pg-mmr")
    sentences = [f"Guest{n} met{n} Host{n}." for n in range(9)]
    candidates = [
        find_candidates([Article(text)])[0]._replace(rank=n) for n, text in enumerate(sentences)
    ]
    batch = network.batch([network.read(candidates, 64)])
    muted = Muted(network, lambda _: torch.tensor([[9.0, 9.4, 9.5, 9.6, 9.7, 9.8, 9.9, 8.0, 0.0]]))
    _, attention = stepped(muted, batch, summary_ids(network, batch, sentences[1]))
    shown = [set(batch.sentence[0][step > 0].tolist()) for step in attention[0]]
    assert shown[0] == shown[-2] == {0, 1, 2, 3, 4, 5, 6}
    assert shown[-1] == {0, 2, 3, 4, 5, 6, 7}
    assert torch.allclose(attention.sum(-1), torch.ones(1))


def test_pg_mmr_sees_everything_when_no_sentence_stands_out():
    network = untrained("pg-mmr")
    batch = batch_of(network, SHORT)
    assert Muted(network, cosine_importance).encode(batch)[1]["visible"].all()


def test_cosine_importance_prefers_what_the_cluster_repeats():
    cluster = [Article("Floods closed roads. A band played."), Article("Floods closed schools.")]
    first, aside, second = cosine_importance(batch_of(untrained("pg-mmr"), cluster))[0]
    assert min(first, second) > aside


def test_learned_importance_finds_the_sentence_that_references_draw_on(trained):
    network = building.load(Path(trained("pg-mmr")), ["pg-mmr"])
    batch = batch_of(network, *(example("Zork", Random(seed)).articles for seed in range(6)))
    best = network.importance(batch).argmax(1).tolist()
    assert all(
        "prize" in each.sentences[at].text for each, at in zip(batch.sources, best, strict=True)
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 3), max_size=9), st.lists(st.integers(0, 3), max_size=9))
def test_bit_vectors_give_the_longest_common_subsequence(one, other):
    row = [0] * (len(other) + 1)
    for token in one:
        above, row = row, [0]
        for place, second in enumerate(other):
            row.append(above[place] + 1 if token == second else max(above[place + 1], row[-1]))
    assert common_lengths([one], other) == [row[-1]]


def test_the_oracle_skips_a_repeat_and_stops_when_nothing_helps():
    steps = oracle_steps_for_ids([[9, 9, 9], [1, 2, 3], [1, 2, 3], [4, 5]], [1, 2, 3, 4, 5], 4)
    assert [step.pick for step in steps] == [1, 3]
    assert steps[0].gains[2] > 0 > steps[1].gains[2]


def test_neusum_scores_the_other_sentences_anew_after_a_pick():
    network = untrained("neusum")
    torch.nn.init.normal_(network.score.weight, std=10)
    chances = network.scorer(batch_of(network, LONG).sources[0])
    before, after = chances([]), chances([0])
    assert after[0] == 0
    assert not torch.isclose(before[1] / before[2], after[1] / after[2], rtol=1e-4)


@both_presets
@pytest.mark.parametrize("method", FRESH)
def test_every_tensor_is_made_on_the_networks_own_device(method, preset):
    """As on a GPU, PyTorch's default device is not the network's, and mixing the two fails."""
    network, pairs = untrained(method, preset, longest=8), examples(3)
    network.enter_stage(0.99)
    with torch.device("meta"):
        loss = network.loss(pairs)
        loss.backward()
        if isinstance(network, Generator):
            with torch.inference_mode():
                generate(network, method, LONG, Budget(), query=[], explain=False)
    assert loss.device == network.device == torch.device("cpu")
