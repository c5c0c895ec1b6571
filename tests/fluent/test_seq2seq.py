import sys

import pytest
import torch
from transformers import BartConfig, BartForConditionalGeneration, BertTokenizer

from newsloom import InputError, MissingExtraError
from newsloom.models import Article, Sentence
from newsloom.neural import fluent
from newsloom.neural.fluent.drafts import Brief

SOURCE = "the mill will close in june after ninety years , its owner said ."
LEARNED = "the mill will close in june ."
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict.fromkeys(SOURCE.split())]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A tiny BART that has learned one summary by heart."""
    path = tmp_path_factory.mktemp("bart")
    tokenizer = BertTokenizer(vocab={token: at for at, token in enumerate(TOKENS)})
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 16}
    config = BartConfig(
        **{
            f"{side}_{name}": size
            for side in ("encoder", "decoder")
            for name, size in sizes.items()
        },
        vocab_size=len(TOKENS),
        d_model=16,
        max_position_embeddings=32,
        dropout=0.0,
        pad_token_id=0,
        bos_token_id=2,
        eos_token_id=3,
        forced_eos_token_id=3,
        decoder_start_token_id=3,
    )
    model = BartForConditionalGeneration(config)
    source, labels = (tokenizer(text, return_tensors="pt").input_ids for text in (SOURCE, LEARNED))
    optimizer = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(40):
        optimizer.zero_grad()
        model(source, labels=labels).loss.backward()
        optimizer.step()
    model.save_pretrained(path)
    tokenizer.save_pretrained(path)
    return str(path)


def test_a_lower_case_summarizer_in_a_folder_writes_a_cased_checked_and_cited_summary(folder):
    source = "The mill will close in June after ninety years, its owner said."
    summary = fluent.summarize([Article(source)], method="abstractive", model=folder)
    assert summary.text == "The mill will close in June."
    assert summary.sentences[0].citations[0].article == 0


def test_input_and_output_stay_within_the_models_positions(folder):
    writer = fluent.load_writer("abstractive", folder)
    assert 0 < len(writer.write(Brief((Sentence(SOURCE, ()),) * 20, 500, "en")).text.split()) <= 32


def test_a_missing_model_gets_one_line(tmp_path):
    with pytest.raises(InputError, match="needs a model"):
        fluent.summarize([], method="abstractive", model=None)
    with pytest.raises(InputError, match=r"^cannot load the summarizer [^\n]*$"):
        fluent.summarize([], method="abstractive", model=str(tmp_path))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "newsloom.neural.fluent.seq2seq", raising=False)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MissingExtraError, match="'neural' extra"):
        fluent.summarize([], method="abstractive", model="./folder")
