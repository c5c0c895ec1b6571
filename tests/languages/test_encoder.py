import numpy as np
import pytest
import torch
from news import QUAKE, SAMPLE
from transformers import BertConfig, BertModel, BertTokenizer

from newsloom import Archive
from newsloom.neural.encoder import load_encoder

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "quake", "city", "地", "震"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = BertConfig(vocab_size=len(TOKENS), num_hidden_layers=1, **sizes)
    BertModel(config).save_pretrained(path)
    BertTokenizer(vocab={token: at for at, token in enumerate(TOKENS)}).save_pretrained(path)
    return path


def test_a_vector_has_unit_length_and_does_not_depend_on_its_batch(folder):
    encoder = load_encoder(str(folder))
    together = encoder.encode(["quake city " * 600, "地震"])
    assert np.allclose(np.linalg.norm(together, axis=1), 1)
    assert np.allclose(together[1], encoder.encode(["地震"])[0], atol=1e-5)


def test_a_folder_is_found_again_from_elsewhere(folder, tmp_path, monkeypatch):
    with Archive(tmp_path / "news.db") as archive:
        monkeypatch.chdir(folder.parent)
        archive.add(QUAKE[0], encoder=folder.name)
        monkeypatch.chdir(tmp_path)
        load_encoder.cache_clear()
        assert archive.add({"text": "地震"}).added == 1


@pytest.mark.parametrize("name", ["./absent", "."])
def test_a_folder_without_a_model_gets_one_line(cli, name):
    code, _, err = cli("add", SAMPLE, "--encoder", name)
    assert (code, err.count("\n")) == (2, 1)
    assert "cannot load the encoder" in err
