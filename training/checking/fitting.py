"""Fit one member of the network. A sentence is true if none of its terms is wrong (noisy-or)."""

from collections import defaultdict

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

WEIGHTS = defaultdict(
    lambda: 0.4, written=1.0, cases=1.0, copied=0.5, ragtruth=0.6, uhgeval=0.15,
    ocnli=0.15, faithbench=0.15,
)  # fmt: skip
OWN_PRIORS = ("ragtruth", "faithbench", "summeval", "aggrefact", "uhgeval", "ocnli")
HIDDEN, EPOCHS, BATCH, DECAY = 64, 12, 128, 0.1
TERM_LOSS = 0.7


def fit_member(rows, names, seed):
    """The member's four arrays, with the scaling of its inputs folded in."""
    torch.manual_seed(seed)
    bags = _bags(rows, names)
    inputs = torch.cat([bag[0] for bag in bags])
    mean, scale = inputs.mean(0), inputs.std(0) + 0.05
    bags = [((x - mean) / scale, *rest) for x, *rest in bags]
    first, last = torch.nn.Linear(len(names), HIDDEN), torch.nn.Linear(HIDDEN, 3)
    last.bias.data[0] = -3
    # Sets differ in how often they are false, which the network must not guess from their style.
    priors = torch.zeros(len(OWN_PRIORS) + 1, 3, requires_grad=True)
    optimizer = torch.optim.AdamW(
        [*first.parameters(), *last.parameters(), priors], weight_decay=DECAY
    )
    steps = EPOCHS * -(-len(bags) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(bags)).split(BATCH):
            x, targets, whole = zip(*(bags[at] for at in batch.tolist()), strict=True)
            owners = torch.repeat_interleave(torch.tensor([len(each) for each in x]))
            kept = [_dropout(len(x), *each)[owners] for each in ((len(names), 0.1), (HIDDEN, 0.2))]
            odds = last(first(torch.cat(x) * kept[0]).relu() * kept[1])
            whole = torch.tensor(whole)
            origins = whole[owners, 2].long()
            odds = odds + 4 * priors[origins] * (origins > 0)[:, None]
            optimizer.zero_grad()
            _loss(odds, owners, torch.cat(targets), whole[:, :2]).backward()
            optimizer.step()
            schedule.step()
    hidden = (first.weight / scale).T
    arrays = hidden, (first.bias - mean @ hidden)[None], last.weight.T, last.bias[None]
    return [array.detach().numpy() for array in arrays]


def _dropout(sentences, units, share):
    """One mask for all the terms of a sentence."""
    return (torch.rand(sentences, units) > share) / (1 - share)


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


def _bags(rows, names):
    """The sentences of an unfaithful summary go together if it is not known which is wrong."""
    grouped = defaultdict(list)
    for at, row in enumerate(rows):
        grouped[row.example.draft if row.example.true is None else at].append(row)
    return [
        (
            torch.tensor(np.vstack([np.column_stack([r.terms[n] for n in names]) for r in bag])),
            torch.tensor(np.vstack(list(map(_targets, bag)))),
            (float(bool(bag[0].example.true)), *_standing(bag[0].example.origin)),
        )
        for bag in grouped.values()
    ]


def _standing(origin):
    return WEIGHTS[origin], OWN_PRIORS.index(origin) + 1 if origin in OWN_PRIORS else 0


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
