"""A Hugging Face encoder and its tokenizer. A model's folder keeps both, so it needs no network."""

import re
from collections.abc import Iterable, Mapping
from math import inf
from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoModel, AutoTokenizer

from newsloom.errors import InputError
from newsloom.neural.hub import loading
from newsloom.neural.networks.presumm import PretrainedReader
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary, split_tokens

# WordPiece cuts at every symbol and cannot tell afterwards where there was a space.
_SPACED_NUMBER = re.compile(r"(?<=\d) ?([.,:]) (?=\d)")
_SPACED_CLITIC = re.compile(r" ?' (?=(?:s|t|d|m|re|ve|ll)\b)")

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


class PretrainedVocabulary(Vocabulary):
    def __init__(self, tokenizer: Any) -> None:
        super().__init__(tokenizer.convert_ids_to_tokens(range(len(tokenizer))))
        self._tokenizer = tokenizer
        self.pad, self.unknown = tokenizer.pad_token_id, tokenizer.unk_token_id
        self.start, self.end = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.separator = self.end
        if None in (self.pad, self.unknown, self.start, self.end):
            raise ValueError("its tokenizer lacks the special tokens of a BERT-like encoder")

    @property
    def unwritable(self) -> list[int]:
        return sorted(set(self._tokenizer.all_special_ids) - {self.end})

    def split(self, text: str) -> list[str]:
        # Google's Chinese BERT has no capitals or curly quotes, and its tokenizer keeps both.
        text = (text if "A" in self.ids else text.lower()).translate(_STRAIGHT_QUOTES)
        tokens: list[str] = self._tokenizer.tokenize(text, verbose=False, split_special_tokens=True)
        return tokens

    def decode(self, ids: Iterable[int], unseen: Mapping[str, int]) -> list[str]:
        text = self._tokenizer.decode(list(ids), skip_special_tokens=True).removeprefix("##")
        return split_tokens(_SPACED_CLITIC.sub("'", _SPACED_NUMBER.sub(r"\1", text)))


def fetch_encoder(settings: Settings, folder: Path) -> tuple[Vocabulary, PretrainedReader]:
    """The encoder with its published weights. All but those is copied to `folder`."""
    with loading(settings.encoder, "encoder"):
        config = AutoConfig.from_pretrained(settings.encoder)
        tokenizer: Any = AutoTokenizer.from_pretrained(settings.encoder)
        vocabulary = PretrainedVocabulary(tokenizer)
        longest = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", inf))
        if settings.source_tokens > longest:
            raise InputError(f"{settings.encoder} reads {longest} tokens: lower source_tokens")
        if 0 < settings.encoder_layers < config.num_hidden_layers:
            config.num_hidden_layers = settings.encoder_layers
        model = AutoModel.from_pretrained(settings.encoder, config=config, dtype="float32")
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return vocabulary, PretrainedReader(model)


def rebuild_encoder(folder: Path) -> tuple[Vocabulary, PretrainedReader]:
    """The encoder that `fetch_encoder` described, with weights still to be loaded."""
    if not folder.is_dir():
        raise InputError(f"{folder} is missing from the model's folder")
    with loading(str(folder), "encoder"):
        auto: Any = AutoModel
        model = auto.from_config(AutoConfig.from_pretrained(folder))
        return PretrainedVocabulary(AutoTokenizer.from_pretrained(folder)), PretrainedReader(model)
