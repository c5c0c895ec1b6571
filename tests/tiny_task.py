"""A task that a tiny network learns in seconds: report the one sentence about a prize."""

import json
from random import Random

import torch

from newsloom.models import Article
from newsloom.neural import building, presets
from newsloom.neural.checkpoints import Description
from newsloom.neural.sources import Pair, body_candidates
from newsloom.neural.vocabulary import commonest_words

COPIERS = ("pointer-generator", "pg-mmr", "hi-map", "copy-transformer")
NAMES = ("Ada", "Bo", "Cyrus", "Dana", "Emil", "Fay")
FILLERS = ("Rain fell all day.", "The hall was full.", "Roads were quiet.", "A band played late.")
TINY = {
    "vocabulary": 36,
    "embedding": 16,
    "width": 32,
    "layers": 1,
    "heads": 2,
    "feed_forward": 32,
    "dropout": 0,
    "batch_size": 8,
    "accumulation": 1,
    "optimizer": "adam",
    "schedule": "linear",
    "rate": 0.01,
    "warmup": 5,
    "encoder_rate": 0.005,
    "encoder_warmup": 5,
    "source_tokens": 64,
    "validations": 2,
    "validation_examples": 8,
    "shortest": 0,
    "longest": 0,
    "picks": 1,
}


def example(name, random):
    """Two articles, and their summary."""
    sentences = [*random.sample(FILLERS, 2), f"Then {name} won the prize."]
    random.shuffle(sentences)
    return Pair([Article(" ".join(sentences[:2])), Article(sentences[2])], f"{name} won.")


def examples(count, *, rare_names=False):
    """Rare names occur once each, so that they can only be copied."""
    random = Random(0)
    return [
        example(f"Guest{number}" if rare_names else random.choice(NAMES), random)
        for number in range(count)
    ]


def write_corpus(path, count=40):
    rows = (
        {"documents": [{"text": each.text} for each in articles], "references": [reference]}
        for articles, reference in examples(count)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def tiny_settings(method, preset="laptop", **changes):
    return presets.preset(method, preset).settings.changed(TINY | changes)


def untrained(method, preset="laptop", **changes):
    torch.manual_seed(0)
    description = Description(method, tiny_settings(method, preset, **changes), 0, "", _words())
    return building.build(description, None, trained=False).eval()


def batch_of(network, *clusters):
    return network.batch(list(map(network.read, body_candidates(clusters, 64))))


def write_tiny_bert(folder):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *_words()[5:]]
    BertTokenizer({word: index for index, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=64,
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        initializer_range=0.15,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


def _words():
    return commonest_words([*NAMES, *FILLERS, "Then won the prize."], 100)
