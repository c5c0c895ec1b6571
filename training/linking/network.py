"""Fit one level's network on pairs of groups."""

import numpy as np
import torch

from linking.examples import Examples
from newsloom.learning.network import NetworkModel, compressed

UNITS = 128
STEPS, BATCH = 4000, 512
# Noise on the inputs and a strong decay both lowered the loss on held-out folds.
NOISE, DECAY = 0.17, 0.3
RATE = 6e-3


def fit_network(found: Examples, names: list[str]) -> NetworkModel:
    torch.manual_seed(0)
    rows = torch.as_tensor(compressed(found.features))
    mean, spread = rows.mean(0), rows.std(0) + 1e-3
    rows, target = (rows - mean) / spread, torch.as_tensor(found.target).float()
    hidden, output = torch.nn.Linear(len(names), UNITS), torch.nn.Linear(UNITS, 1)
    network = torch.nn.Sequential(hidden, torch.nn.ReLU(), output)
    search = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(search, RATE, STEPS, pct_start=0.1)
    noise = NOISE * torch.randn(16, BATCH, len(names))
    drawn = torch.multinomial(torch.as_tensor(found.weight), STEPS * BATCH, replacement=True)
    for step, batch in enumerate(drawn.view(STEPS, BATCH)):
        search.zero_grad()
        odds = network(rows[batch] + noise[step % len(noise)])[:, 0]
        torch.nn.functional.binary_cross_entropy_with_logits(odds, target[batch]).backward()
        search.step()
        schedule.step()
    with torch.no_grad():
        weights = hidden.weight / spread
        arrays = weights.T, hidden.bias - weights @ mean, output.weight[0], output.bias
        return NetworkModel(
            tuple(names), *(np.array(each.detach().numpy(), order="C") for each in arrays)
        )
