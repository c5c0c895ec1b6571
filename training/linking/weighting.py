"""Learn how much a term counts, from its kind, count, position and rarity, for each level.

It has about sixty numbers a level. They are fitted so that one cosine, with the gap in time,
tells an article's true companions from its other neighbours.
"""

import numpy as np
import torch
from scipy import sparse

from linking.exports import UNKNOWN
from linking.streams import Stream
from newsloom.grouping.profiles import USAGE_BITS, USAGES, Profiles
from newsloom.grouping.retrieval.neighbours import Index, make_records
from newsloom.grouping.vectors.rarity import LEVELS, Rarity
from newsloom.grouping.vectors.views import fixed_weighting

MOST_PAIRS = 6000
PULL = 2e-4
USAGE, RARITY = np.arange(USAGES), np.arange(LEVELS**2)
USAGE_PARTS = (USAGE >> 7 << 1 | USAGE & 1, USAGE >> 4 & 7, USAGE >> 1 & 7)
RARITY_PARTS = np.divmod(RARITY, LEVELS)


class Task:
    """Pairs of neighbours in one stream, with the entries of the terms that each pair shares."""

    def __init__(self, stream: Stream, level: str, weight: float) -> None:
        profiles = Profiles.of(stream.profiles["full"])
        rarity = Rarity()
        rarity.add(profiles)
        days = stream.seconds / 86_400
        rows = np.arange(len(days))
        index = Index(make_records(rows, days, profiles, rarity, fixed_weighting()))
        others, scores, _ = index.neighbours(rows)
        one, other = np.nonzero(scores > 0)[0], others[scores > 0]
        labels = stream.labels(level)
        usable = (labels[one] != UNKNOWN) & (stream.original[one] != stream.original[other])
        usable &= (np.abs(days[one] - days[other]) < 4) | (level == "storylines")
        chosen = np.random.default_rng(0).permutation(np.flatnonzero(usable))[:MOST_PAIRS]
        one, other = one[chosen], other[chosen]

        terms = profiles.entries >> USAGE_BITS
        places = sparse.csr_array((np.arange(1, len(terms) + 1), terms, profiles.bounds))
        in_one, in_other = places[one] * (places[other] > 0), places[other] * (places[one] > 0)
        tensor = torch.as_tensor
        self.weight = weight
        self.codes = tensor(
            (profiles.entries % USAGES).astype(int) * LEVELS**2 + rarity.levels(terms)
        )
        self.owners = tensor(rows.repeat(np.diff(profiles.bounds)))
        self.shared = self.codes[in_one.data - 1], self.codes[in_other.data - 1]
        self.pair_of_shared = tensor(np.arange(len(one)).repeat(np.diff(in_one.indptr)))
        self.ends = tensor(one), tensor(other)
        self.gap = tensor(np.log1p(np.abs(days[one] - days[other]))).float()
        self.same = tensor(labels[one] == labels[other]).float()
        self.line = torch.tensor([0.0, 2.0, -0.5], requires_grad=True)

    def loss(self, table: torch.Tensor) -> torch.Tensor:
        lengths = torch.full((int(self.owners[-1]) + 2,), 1e-9)
        lengths = lengths.index_add(0, self.owners, table.index_select(0, self.codes) ** 2).sqrt()
        products = table.index_select(0, self.shared[0]) * table.index_select(0, self.shared[1])
        dots = torch.zeros(len(self.same)).index_add(0, self.pair_of_shared, products)
        cosine = dots / (lengths[self.ends[0]] * lengths[self.ends[1]])
        odds = self.line[0] + self.line[1] * (torch.log(cosine + 0.05) + 1.2) * 2
        odds = odds + self.line[2] * self.gap
        return self.weight * torch.nn.functional.binary_cross_entropy_with_logits(odds, self.same)


def fit_weighting(tasks: list[Task]) -> tuple[np.ndarray, np.ndarray]:
    """The weights by usage and by rarity."""
    usage_logs = [torch.zeros(part.max() + 1, requires_grad=True) for part in USAGE_PARTS]
    rarity_logs = [torch.zeros(LEVELS, requires_grad=True) for _ in RARITY_PARTS]
    start = [torch.as_tensor(table[:, 0]) for table in fixed_weighting()]

    def tables() -> tuple[torch.Tensor, torch.Tensor]:
        by_usage = sum(log[part] for log, part in zip(usage_logs, USAGE_PARTS, strict=True))
        by_rarity = sum(log[part] for log, part in zip(rarity_logs, RARITY_PARTS, strict=True))
        return start[0] * by_usage.exp(), start[1] * by_rarity.exp()

    def total_loss() -> torch.Tensor:
        search.zero_grad()
        table = torch.outer(*tables()).ravel()
        loss = sum(task.loss(table) for task in tasks) / sum(task.weight for task in tasks)
        loss += PULL * sum((log**2).sum() for log in usage_logs + rarity_logs)
        loss += 20 * PULL * sum((log.diff() ** 2).sum() for log in rarity_logs)
        loss.backward()
        return loss

    parameters = usage_logs + rarity_logs + [task.line for task in tasks]
    search = torch.optim.LBFGS(parameters, max_iter=80, line_search_fn="strong_wolfe")
    search.step(total_loss)
    by_usage, by_rarity = tables()
    return by_usage.detach().numpy(), by_rarity.detach().numpy()
