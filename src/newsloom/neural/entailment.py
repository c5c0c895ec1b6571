"""An entailment model from the Hugging Face hub or a folder, for the checker."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from newsloom.errors import InputError, MissingExtraError
from newsloom.text.language import has_han

_BATCH = 8
_LONGEST = 384
# English vocabularies hold some stray Chinese characters; multilingual ones hold far more.
_CHINESE_SHARE = 0.04


class CrossEncoder:
    """A sequence classifier that has an "entailment" label."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        labels = {name.lower(): int(place) for place, name in model.config.id2label.items()}
        found = [place for name, place in labels.items() if name.startswith("entail")]
        if not found:
            raise InputError(f"not an entailment model: its labels are {', '.join(labels)}")
        vocabulary = tokenizer.get_vocab()
        self._reads_chinese = sum(map(has_han, vocabulary)) > _CHINESE_SHARE * len(vocabulary)
        self._tokenizer, self._model, self._label = tokenizer, model.eval(), found[0]

    def entails(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (evidence, claim), the chance that the claim follows; NaN if it cannot say."""
        import torch

        chances = [math.nan] * len(pairs)
        readable = [
            at for at, pair in enumerate(pairs) if self._reads_chinese or not has_han("".join(pair))
        ]
        readable.sort(key=lambda at: len(pairs[at][0]))
        for start in range(0, len(readable), _BATCH):
            batch = readable[start : start + _BATCH]
            inputs = self._tokenizer(
                [pairs[at][0] for at in batch],
                [pairs[at][1] for at in batch],
                truncation=True,
                max_length=_LONGEST,
                padding=True,
                return_tensors="pt",
            )
            with torch.inference_mode():
                found = self._model(**inputs).logits.softmax(-1)[:, self._label].tolist()
            for at, chance in zip(batch, found, strict=True):
                chances[at] = chance
        return chances


@cache
def load_entailment(name: str) -> CrossEncoder:
    """`name` is a folder, or a model's name such as cross-encoder/nli-deberta-v3-small."""
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
    except ImportError as error:
        raise MissingExtraError("An entailment model", "neural") from error
    try:
        model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
        return CrossEncoder(AutoTokenizer.from_pretrained(name), model)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"cannot load the entailment model {name}: {cause}") from error
