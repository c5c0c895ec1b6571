"""Fit the term model. A sentence is true if none of its terms is wrong (noisy-or)."""

from collections import defaultdict

import lightgbm
import numpy as np
import torch
from export_trees import to_trees
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from newsloom.learning.trees import TreeModel

WEIGHTS = defaultdict(
    lambda: 0.4, written=1.0, cases=1.0, copied=0.5, strays=0.15, ragtruth=0.6, uhgeval=0.15,
    ocnli=0.15, faithbench=0.15,
)  # fmt: skip
OWN_PRIORS = ("ragtruth", "faithbench", "summeval", "aggrefact", "uhgeval", "ocnli")
HIDDEN, MEANINGS, EPOCHS, BATCH, DECAY = 64, 8, 10, 128, 0.1
TERM_LOSS = 0.7
MARKED = ("written", "copied", "borrowed", "cases", "ragtruth")
"""The sets that the trees learn from, as far as their wrong terms are marked."""
ROUNDS = 350
BOOSTING = {
    "objective": "binary", "learning_rate": 0.07, "num_leaves": 32, "min_data_in_leaf": 30,
    "feature_fraction": 0.12, "max_bin": 31, "lambda_l2": 5, "extra_trees": True,
    "num_threads": 1, "verbose": -1,
}  # fmt: skip


def fit_trees(rows, names):
    rows = [row for row in rows if row.example.origin in MARKED and row.wrong is not None]
    x = np.column_stack([np.concatenate([row.terms[name] for row in rows]) for name in names])
    wrong = np.concatenate([row.wrong for row in rows])
    weights = np.concatenate([WEIGHTS[row.example.origin] * _targets(row)[:, 3] for row in rows])
    booster = lightgbm.train(BOOSTING, lightgbm.Dataset(x, wrong, weight=weights), ROUNDS)
    return TreeModel(tuple(names), to_trees(booster))


def fit_member(rows, names, seed):
    """One network's arrays, with the scaling of its inputs folded in."""
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    bags = _bags(rows)
    rows = [row for bag in bags for row in bag]
    x = np.column_stack([np.concatenate([row.terms[name] for row in rows]) for name in names])
    x, mean, scale = map(torch.tensor, (x, x.mean(0), x.std(0) + 0.05))
    is_half = torch.cpu._is_avx512_bf16_supported()
    precision = torch.bfloat16 if is_half else torch.float32
    x = ((x - mean) / scale).to(precision)
    meanings = torch.tensor(np.vstack([row.meanings for row in rows])).to(precision)
    targets = torch.tensor(np.vstack(list(map(_targets, rows))))
    whole = torch.tensor([_standing(bag[0].example) for bag in bags])
    sizes = torch.tensor([sum(len(row.words) for row in bag) for bag in bags])
    terms = torch.arange(len(x)).split(sizes.tolist())
    narrow = torch.nn.Linear(meanings.shape[1], MEANINGS, bias=False)
    join = torch.nn.Linear(MEANINGS, HIDDEN, bias=False)
    first, last = torch.nn.Linear(len(names), HIDDEN), torch.nn.Linear(HIDDEN, 3)
    join.weight.data *= (MEANINGS / len(names)) ** 0.5
    last.bias.data[0] = -3
    # Sets differ in how often they are false, which the network must not guess from their style.
    priors = torch.zeros(len(OWN_PRIORS) + 1, 3, requires_grad=True)
    layers = torch.nn.ModuleList([narrow, join, first, last])
    optimizer = torch.optim.AdamW([*layers.parameters(), priors], weight_decay=DECAY, fused=True)
    steps = EPOCHS * -(-len(bags) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(bags)).split(BATCH):
            at = torch.cat([terms[bag] for bag in batch.tolist()])
            owners = torch.repeat_interleave(sizes[batch])
            with torch.autocast("cpu", enabled=is_half):
                plain = first(_dropout(x.index_select(0, at), owners, 0.1))
                new = join(_dropout(narrow(meanings.index_select(0, at)), owners, 0.1))
            odds = last(_dropout((plain + new).float().relu(), owners, 0.2))
            origins = whole[batch][owners, 2].long()
            odds = odds + 4 * priors[origins] * (origins > 0)[:, None]
            optimizer.zero_grad()
            _loss(odds, owners, targets[at], whole[batch, :2]).backward()
            optimizer.step()
            schedule.step()
    hidden = torch.hstack([first.weight / scale, join.weight]).T
    bias = first.bias - mean @ hidden[: len(names)]
    arrays = narrow.weight.T, hidden, bias[None], last.weight.T, last.bias[None]
    return [array.detach().numpy() for array in arrays]


def _dropout(values, owners, share):
    """One mask for all the terms of a sentence."""
    kept = (torch.rand(owners[-1] + 1, values.shape[1]) > share) / (1 - share)
    return values * kept.to(values.dtype).index_select(0, owners)


def _loss(odds, owners, targets, whole):
    true, weight = whole.T
    doubts = softplus(odds[:, 0])
    doubt = torch.zeros(len(true)).index_add(0, owners, doubts)
    loss = weight @ (true * doubt - (1 - true) * torch.log(1e-6 - torch.expm1(-doubt)))
    labels, weights = targets[:, :3], targets[:, 3:].clone()
    # Where the wrong terms are not marked, they are those that the network suspects.
    suspected = (doubts / doubt[owners]).detach()
    weights[:, 1] = torch.where(weights[:, 1] < 0, suspected, weights[:, 1])
    each = binary_cross_entropy_with_logits(odds, labels, reduction="none")
    return (loss + TERM_LOSS * weight[owners] @ (each * weights).sum(1)) / BATCH


def _bags(rows):
    """The sentences of an unfaithful summary go together if it is not known which is wrong."""
    grouped = defaultdict(list)
    for at, row in enumerate(rows):
        grouped[row.example.draft if row.example.true is None else at].append(row)
    return list(grouped.values())


def _standing(example):
    """Its label, its weight, and the number of its set's own prior."""
    prior = OWN_PRIORS.index(example.origin) + 1 if example.origin in OWN_PRIORS else 0
    return float(bool(example.true)), WEIGHTS[example.origin], prior


def _targets(row):
    """Each term's three labels, and then the weight of each."""
    example, targets = row.example, np.zeros((len(row.words), 6), np.float32)
    targets[:, 1], targets[:, 2] = example.kind != "invented", row.corrected
    if row.wrong is None:
        targets[:, 4] = -bool(example.kind)
    else:
        share = row.wrong / np.sqrt(max(row.wrong.sum(), 1))
        targets[:, 0] = row.wrong
        targets[:, 3] = np.where(row.wrong, share, 1.0 if example.true else 0.3)
        targets[:, 4] = targets[:, 5] = share * bool(example.kind)
    return targets
