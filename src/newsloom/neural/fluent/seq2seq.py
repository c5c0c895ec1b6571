"""A Hugging Face summarizer, such as BART, Pegasus or T5, as a writer."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM

from newsloom.neural.fluent.drafts import Brief, Reply, restore_stops
from newsloom.neural.hub import load_pretrained
from newsloom.neural.spelling import spell
from newsloom.neural.vocabulary import TOKEN
from newsloom.text.tokens import fold

_LOWER_START = re.compile(r"(?:\A| \. )[a-z]+\b")
_TOKENS_PER_WORD = 1.4
_MOST_TOKENS = 4096
_LEAST_SHARE_OF_BUDGET = 0.5


class Summarizer:
    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model = tokenizer, model
        positions = getattr(model.config, "max_position_embeddings", _MOST_TOKENS)
        self._longest = min(tokenizer.model_max_length, positions, _MOST_TOKENS)
        self.most_words = int(self._longest / _TOKENS_PER_WORD)
        # T5 does many tasks, and its configuration says how to ask for this one.
        tasks = getattr(model.config, "task_specific_params", None) or {}
        self._task = dict(tasks.get("summarization", {}))
        self._prefix = self._task.pop("prefix", "")

    @torch.inference_mode()
    def write(self, brief: Brief) -> Reply:
        """With the search that the model was published with, at the brief's length."""
        evidence = [sentence.text for sentence in brief.evidence]
        inputs = self._tokenizer(
            self._prefix + " ".join(evidence),
            truncation=True,
            max_length=self._longest,
            return_token_type_ids=False,
            return_tensors="pt",
        )
        longest = min(round(_TOKENS_PER_WORD * brief.words) + 2, self._longest)
        # Made to write more than its input holds, a model invents the rest.
        shortest = int(_LEAST_SHARE_OF_BUDGET * min(longest, inputs["input_ids"].shape[1]))
        search = self._task | {"max_length": longest, "min_length": shortest, "do_sample": False}
        [written] = self._model.generate(**inputs.to(self._model.device), **search)
        reply = self._tokenizer.decode(written, skip_special_tokens=True)
        return Reply(restore_stops(_cased(reply.strip(), evidence), evidence))


def _cased(reply: str, evidence: Sequence[str]) -> str:
    """Some models write in lower case, where no name or start of a sentence can be told."""
    return spell(TOKEN.findall(fold(reply)), evidence) if _LOWER_START.search(reply) else reply


@lru_cache(maxsize=1)
def load_summarizer(name: str) -> Summarizer:
    return Summarizer(*load_pretrained(name, AutoModelForSeq2SeqLM, role="summarizer"))
