"""Entailment models for the checker: from the Hugging Face hub, a folder or the user's server."""

import logging
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from newsloom.checking import Entailment
from newsloom.errors import InputError
from newsloom.neural import needs_extra
from newsloom.text.language import detect_language, has_han

RECOMMENDED = {
    "en": ("MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "870 MB"),
    "other": ("MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7", "560 MB"),
}
"""The model that "auto" loads for a language, and the size of its download."""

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
            ).to(self._model.device)
            with torch.inference_mode():
                found = self._model(**inputs).logits.float().softmax(-1)[:, self._label].tolist()
            for at, chance in zip(batch, found, strict=True):
                chances[at] = chance
        return chances


class Recommended:
    """Asks the recommended model for each pair's language, and loads it when first needed."""

    def entails(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (evidence, claim), the chance that the claim follows."""
        languages = ["en" if _is_english(" ".join(pair)) else "other" for pair in pairs]
        chances: dict[int, float] = {}
        for language in dict.fromkeys(languages):
            places = [at for at, each in enumerate(languages) if each == language]
            found = _cross_encoder(*RECOMMENDED[language]).entails([pairs[at] for at in places])
            chances.update(zip(places, found, strict=True))
        return [chances[at] for at in range(len(pairs))]


def load_entailment(name: str) -> Entailment:
    """`name` is "auto", "llm", a folder, or a model's name on the Hugging Face hub."""
    if name == "llm":
        from newsloom.neural.fluent.judge import ChatJudge
        from newsloom.neural.fluent.server import Server

        return ChatJudge(Server.from_environment(None))
    with needs_extra("an entailment model"):
        import newsloom.neural.hub  # noqa: F401
    return Recommended() if name == "auto" else _cross_encoder(name)


def _is_english(text: str) -> bool:
    return not has_han(text) and detect_language(text) == "en"


@cache
def _cross_encoder(name: str, size: str | None = None) -> CrossEncoder:
    import torch
    from huggingface_hub import try_to_load_from_cache
    from transformers import AutoModelForSequenceClassification

    from newsloom.neural.hub import load_pretrained

    if size and not isinstance(try_to_load_from_cache(name, "model.safetensors"), str):
        logging.getLogger("newsloom").warning(
            "Downloading %s (%s) from Hugging Face. It is kept for next time.", name, size
        )
    role = "entailment model"
    tokenizer, model = load_pretrained(name, AutoModelForSequenceClassification, role=role)
    # Where the processor has it, half precision is three times as fast and decides alike.
    is_fast = torch.cpu._is_avx512_bf16_supported()
    return CrossEncoder(tokenizer, model.to(torch.bfloat16) if is_fast else model)
