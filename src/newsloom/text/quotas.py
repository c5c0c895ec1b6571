"""How much of each source a model with a bounded input may read."""

from collections.abc import Sequence


def share_tokens(lengths: Sequence[int], total: int) -> list[int]:
    """Equal shares, with what short sources leave going to longer ones (Fabbri et al. 2019)."""
    quotas = [0] * len(lengths)
    while total and (wanting := [i for i, quota in enumerate(quotas) if quota < lengths[i]]):
        if total < len(wanting):
            wanting = wanting[:1]
        share = min(total // len(wanting), *(lengths[i] - quotas[i] for i in wanting))
        for index in wanting:
            quotas[index] += share
        total -= share * len(wanting)
    return quotas
