from functools import cache

import pytest
import torch
from tiny_task import COPIERS, examples, tiny_settings, write_tiny_bert

from newsloom.neural.settings import Limit
from newsloom.neural.trainer import Run
from newsloom.neural.training import train_summarizer

STEPS = {"transformer-abs": 250, "bert-abs": 400, "pg-mmr": 120, "neusum": 40}


@pytest.fixture(scope="package", autouse=True)
def one_thread():
    """Threads only slow down networks this small."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return write_tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def trained(tmp_path_factory, request):
    """The folder of a method that has learned the tiny task. Each is trained once."""

    @cache
    def folder(method, preset):
        changes = {"encoder": request.getfixturevalue("tiny_bert")} if "bert" in method else {}
        steps = STEPS.get(method, 120 if preset == "paper" else 70)
        run = Run(folder=tmp_path_factory.mktemp(method), limit=Limit(steps=steps), device="cpu")
        data = examples(300, rare_names=method in COPIERS)
        train_summarizer(method, data, None, tiny_settings(method, preset, **changes), run)
        return str(run.folder)

    return lambda method, preset="laptop": folder(method, preset)
