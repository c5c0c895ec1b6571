from itertools import islice

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_task import examples, tiny_settings

from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.neural import checkpoints, trainer
from newsloom.neural.optimizing import rate_factor
from newsloom.neural.settings import Limit
from newsloom.neural.trainer import Run, batch_order
from newsloom.neural.training import train_summarizer


def train(folder, *, method="pointer-generator", changes=(), data=None, held=None, **options):
    run = Run(folder=folder, **{"limit": Limit(steps=12), "device": "cpu"} | options)
    chosen = tiny_settings(method, **{"dropout": 0.2, "validations": 3} | dict(changes))
    return train_summarizer(method, data or examples(30), held, chosen, run)


def same_weights(one, other):
    first, second = (
        checkpoints.read_tensors(each / checkpoints.TRAINING)[0] for each in (one, other)
    )
    return all(torch.equal(first[name], second[name]) for name in first)


def interrupt_at(percent):
    def progress(step, done, total):
        if done >= percent:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("optimizer", ["adam", "adagrad"])
def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, optimizer):
    changes = {"optimizer": optimizer, "accumulation": 2}
    train(tmp_path / "whole", changes=changes)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", changes=changes, progress=interrupt_at(50))
    reports = []
    train(tmp_path / "broken", changes=changes, report=reports.append)
    assert [status.steps for status in reports] == [8, 12]
    assert same_weights(tmp_path / "whole", tmp_path / "broken")


def test_a_bert_model_resumes_with_the_same_result(tmp_path, tiny_bert):
    options = {"method": "bert-ext", "changes": {"encoder": tiny_bert}}
    train(tmp_path / "whole", **options)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", **options, progress=interrupt_at(50))
    train(tmp_path / "broken", **options)
    assert same_weights(tmp_path / "whole", tmp_path / "broken")


def test_another_seed_gives_other_weights(tmp_path):
    train(tmp_path / "one")
    train(tmp_path / "other", seed=1)
    assert not same_weights(tmp_path / "one", tmp_path / "other")


def test_the_time_limit_counts_the_minutes_before_a_resumption(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(trainer, "monotonic", lambda: now[0])

    def a_minute_a_step(step, done, total):
        now[0] += 60

    assert train(tmp_path, limit=Limit(minutes=3), progress=a_minute_a_step).steps == 3
    assert train(tmp_path, limit=Limit(minutes=3), progress=a_minute_a_step).steps == 3
    assert train(tmp_path, limit=Limit(minutes=5), progress=a_minute_a_step).steps == 5


def test_a_run_killed_before_any_validation_can_be_finished_as_it_stands(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, limit=Limit(steps=100), progress=interrupt_at(2))
    assert train(tmp_path, limit=Limit(steps=1)).steps == 2
    assert (tmp_path / checkpoints.WEIGHTS).exists()


def test_the_model_keeps_the_weights_that_validated_best(tmp_path):
    held = [([Article("Rain fell.")], "Prize prize prize prize")]
    reports = []
    status = train(
        tmp_path, method="hi-map", held=held, limit=Limit(steps=30), report=reports.append
    )
    best = min(reports, key=lambda each: each.validation_loss)
    assert best.steps < status.steps
    assert checkpoints.read_tensors(tmp_path / checkpoints.WEIGHTS)[1] == {"steps": best.steps}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"changes": {"width": 16}}, "other width"),
        ({"data": examples(31)}, "other data"),
        ({"seed": 1}, "other seed"),
        ({"method": "hi-map"}, "holds a pointer-generator model"),
    ],
)
def test_a_folder_is_not_resumed_as_another_run(tmp_path, options, cause):
    train(tmp_path, limit=Limit(steps=1))
    with pytest.raises(InputError, match=cause):
        train(tmp_path, **options)


def test_another_programs_weights_are_not_overwritten(tmp_path):
    (tmp_path / checkpoints.WEIGHTS).write_text("theirs")
    with pytest.raises(InputError, match="another program's model"):
        train(tmp_path)
    assert (tmp_path / checkpoints.WEIGHTS).read_text() == "theirs"


def test_examples_without_words_are_left_out(tmp_path):
    empty = [([Article("...")], "Ada won."), ([Article("Ada won.")], " "), ([], "Ada won.")]
    with pytest.raises(InputError, match="at least two usable examples"):
        train(tmp_path, data=[*empty, *examples(1)])


def test_a_diverging_run_stops_with_advice(tmp_path):
    with pytest.raises(InputError, match="lower rate"):
        train(tmp_path, method="transformer-abs", changes={"rate": 1e30})


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 9), min_size=1, max_size=40), st.integers(1, 7), st.integers(0, 20))
def test_batches_cover_each_item_once_an_epoch_and_can_be_skipped_to(lengths, size, skip):
    batches = list(islice(batch_order(lengths, size, 0), 60))
    epoch = batches[: -(-len(lengths) // size)]
    assert sorted(item for batch in epoch for item in batch) == list(range(len(lengths)))
    assert list(islice(batch_order(lengths, size, 0, skip), 60 - skip)) == batches[skip:]


def test_the_noam_rate_peaks_at_the_end_of_the_warm_up():
    rates = [rate_factor("noam", step, 100, 0) for step in (50, 100, 400)]
    assert rates == pytest.approx([0.05, 0.1, 0.05])
