"""A sentence encoder from the Hugging Face hub or a folder."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel

from newsloom.errors import InputError
from newsloom.neural.hub import load_pretrained

_BATCH = 16
# Sentence encoders are trained on about this many tokens, and news comes at the top.
_MOST_TOKENS = 128


class SentenceEncoder:
    """The mean of a transformer's token states, as Sentence-BERT pools them."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model = tokenizer, model

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One vector of unit length for each text."""
        tokens = self._tokenizer(list(texts), truncation=True, max_length=_MOST_TOKENS)["input_ids"]
        order = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
        vectors = np.empty((len(texts), self._model.config.hidden_size), np.float32)
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            vectors[batch] = self._pool([tokens[at] for at in batch])
        return vectors

    @torch.inference_mode()
    def _pool(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        inputs = self._tokenizer.pad({"input_ids": tokens}, return_tensors="pt")
        inputs = inputs.to(self._model.device)
        states = self._model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
        return torch.nn.functional.normalize(states.sum(1)).cpu().numpy()


@lru_cache(maxsize=1)
def load_encoder(name: str) -> SentenceEncoder:
    """`name` is a folder, or a name such as sentence-transformers/paraphrase-multilingual-…"""
    tokenizer, model = load_pretrained(name, AutoModel, role="encoder")
    if model.config.is_encoder_decoder or tokenizer.pad_token is None:
        raise InputError(f"{name} is not a sentence encoder")
    return SentenceEncoder(tokenizer, model)
