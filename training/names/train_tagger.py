"""Fit a name tagger to a teacher's labels and the gold sentences that are not held out.

A feature's vector starts from the teacher's own embedding of that word or character, so the
tagger knows something of words that it meets in no example.

Usage: python training/names/train_tagger.py DATA en english.jsonl
       python training/names/train_tagger.py DATA zh chinese.jsonl
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from examples import Example, chinese_example, english_example, gold_rows, mend_english
from news_text import read_rows
from torch import nn
from variants import recased, renamed

from newsloom.text.names.labels import LABELS
from newsloom.text.names.lexicon import FOLDER

WIDTH = 48
_BATCH, _LENGTH = 16, 96
_EVERY_TOKEN, _NOTHING, _TEACHER_STYLE = 0, 1, 2


@dataclass(frozen=True)
class Recipe:
    reaches: tuple[int, ...]
    passes: int
    gold_repeats: int
    fewest_uses: int
    """A feature that is met less often gets no vector."""
    follow_gold: bool
    """Mark the teacher's examples, so that the gold conventions win where the two differ."""


RECIPES = {"en": Recipe((1, 2, 1), 8, 3, 6, False), "zh": Recipe((1, 2, 4, 1), 5, 4, 18, True)}


class Tagger(nn.Module):
    def __init__(self, pretrained: torch.Tensor, reaches: tuple[int, ...]) -> None:
        super().__init__()
        self.pretrained, self.reaches = pretrained, reaches
        self.has_pretrained = pretrained.any(1)
        self.project = nn.Sequential(
            nn.Dropout(0.15), nn.Linear(pretrained.shape[1], 128), nn.GELU(), nn.Linear(128, WIDTH)
        )
        self.own = nn.Embedding(len(pretrained), WIDTH, padding_idx=_NOTHING, sparse=True)
        nn.init.zeros_(self.own.weight)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in reaches)
        self.output = nn.Linear(WIDTH, len(LABELS))

    def vectors(self, rows: torch.Tensor) -> torch.Tensor:
        places = self.has_pretrained[rows].nonzero()[:, 0]
        return self.own(rows).index_add(0, places, self.project(self.pretrained[rows[places]]))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        rows, places = features.unique(return_inverse=True)
        states = nn.functional.embedding_bag(places.flatten(0, 1), self.vectors(rows), mode="sum")
        states = states.view(*features.shape[:2], WIDTH)
        states = states * (torch.rand(len(states), 1, WIDTH) > 0.1) / 0.9
        for reach, layer in zip(self.reaches, self.layers, strict=True):
            padded = nn.functional.pad(states, (0, 0, reach, reach))
            around = torch.cat([padded[:, : -2 * reach], states, padded[:, 2 * reach :]], -1)
            states = states + layer(around).relu()
        return self.output(states)


def english_material(gold: list[dict], taught: list[dict]) -> tuple[list, list, dict]:
    from huggingface_hub import hf_hub_download
    from label_english import REVISION, TEACHER
    from safetensors import safe_open

    vocabulary, weights = (
        hf_hub_download(TEACHER, name, revision=REVISION)
        for name in ("vocab.txt", "model.safetensors")
    )
    pieces = Path(vocabulary).read_text(encoding="utf-8").split("\n")
    with safe_open(weights, "pt") as tensors:
        table = tensors.get_tensor("bert.embeddings.word_embeddings.weight")
    table = table - table.mean(0)
    table = table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -320:]
    pretrained = {
        f"word {piece}": vector
        for piece, vector in zip(pieces, (table / table.std()).numpy(), strict=False)
        if re.fullmatch(r"[!-~À-ž]+", piece) and not piece.startswith(("##", "[un"))
    }
    taught = mend_english(taught)
    chance = random.Random(0)
    taught += list(renamed(taught + gold * 3, chance))
    taught += list(recased(taught, chance))
    known = set(pretrained)
    gold_examples = [english_example(row, known) for row in gold]
    return gold_examples, [english_example(row, known) for row in taught], pretrained


def chinese_material(gold: list[dict], taught: list[dict]) -> tuple[list, list, dict]:
    from label_chinese import Teacher

    teacher = Teacher()
    table = teacher.vectors / teacher.vectors[:4000].std()
    pretrained = {f"char {char}": table[row] for char, row in teacher.ids.items() if row < 7000}
    return list(map(chinese_example, gold)), list(map(chinese_example, taught)), pretrained


def encode(examples: list[Example], rows: dict[str, int], mark: int) -> list[np.ndarray]:
    """For each example, a row per token: its label and then its features' rows."""
    encoded = []
    slots = max(len(names) for features, _ in examples for names in features)
    for features, labels in examples:
        table = [
            [label, _EVERY_TOKEN, mark, *(rows.get(name, _NOTHING) for name in names)]
            + [_NOTHING] * (slots - len(names))
            for label, names in zip(labels, features, strict=True)
        ]
        encoded.append(np.array(table, np.int32))
    return encoded


def fit(model: Tagger, examples: list[np.ndarray], passes: int, forgettable: torch.Tensor) -> None:
    dense = [weight for name, weight in model.named_parameters() if name != "own.weight"]
    optimizers = [
        torch.optim.AdamW(dense, 4e-3, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([model.own.weight], 8e-3),
    ]
    steps = passes * (sum(map(len, examples)) // (_BATCH * _LENGTH))
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min(step / 50, 1 - step / steps))
        for optimizer in optimizers
    ]
    for _ in range(passes):
        stream = torch.from_numpy(np.concatenate(random.sample(examples, len(examples))))
        stream = stream[: len(stream) // (_BATCH * _LENGTH) * _BATCH * _LENGTH]
        losses = []
        for batch in stream.view(-1, _BATCH, _LENGTH, stream.shape[1]):
            labels, features = batch[..., 0].long(), batch[..., 1:].long()
            forget = torch.rand(features.shape) < forgettable[features]
            scores = model(features.masked_fill(forget, _NOTHING))
            loss = nn.functional.cross_entropy(scores.flatten(0, 1), labels.flatten())
            model.zero_grad()
            loss.backward()
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                schedule.step()
            losses.append(loss.item())
        print(f"loss {np.mean(losses):.4f}", flush=True)


@torch.no_grad()
def save(model: Tagger, features: list[str], path: Path) -> None:
    vectors = model.eval().vectors(torch.arange(len(features))).numpy()
    scale = np.float32(np.abs(vectors).max() / 127)
    weights = [layer.weight.T.reshape(3, 1, WIDTH, WIDTH) for layer in model.layers]
    np.savez(
        path,
        features=np.frombuffer("\0".join(features).encode(), np.uint8),
        vectors=np.round(vectors / scale).astype(np.int8),
        scale=scale,
        reaches=model.reaches,
        weights=torch.stack(weights).numpy(),
        biases=torch.stack([layer.bias for layer in model.layers]).numpy(),
        output=model.output.weight.T.contiguous().numpy(),
        output_bias=model.output.bias.numpy(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("lang", choices=RECIPES)
    parser.add_argument("labels", type=Path)
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    recipe = RECIPES[options.lang]
    material = english_material if options.lang == "en" else chinese_material
    gold, taught, pretrained = material(
        gold_rows(options.data, options.lang, held_out=False), list(read_rows(options.labels))
    )
    uses = Counter(name for tokens, _ in gold + taught for names in tokens for name in names)
    frequent = {name for name, count in uses.items() if count >= recipe.fewest_uses}
    features = ["every token", "nothing", "teacher style", *sorted(frequent | set(pretrained))]
    rows = {name: row for row, name in enumerate(features)}
    gold = encode(gold, rows, _NOTHING)
    taught = encode(taught, rows, _TEACHER_STYLE if recipe.follow_gold else _NOTHING)

    blank = np.zeros_like(next(iter(pretrained.values())))
    table = torch.from_numpy(np.stack([pretrained.get(name, blank) for name in features]))
    model = Tagger(table, recipe.reaches)
    # Hiding a word now and then teaches the tagger to read the context of words it does not know.
    chances = {"lower": 0.4, "word": 0.15 if options.lang == "en" else 0.3, "ending": 0.2}
    forgettable = torch.tensor([chances.get(name.split(" ")[0], 0.0) for name in features])
    fit(model, taught + gold * recipe.gold_repeats, recipe.passes, forgettable)
    save(model, features, FOLDER / f"{options.lang}.npz")


if __name__ == "__main__":
    main()
