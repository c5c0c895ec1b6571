"""The parts of copy attention that the recurrent and the Transformer decoders share."""

import torch
from torch import Tensor, nn

from newsloom.neural.networks.base import Tensors

LONGEST_MATCH = 4


def match_lengths(tokens: Tensor, source: Tensor, state: Tensors) -> Tensor:
    """For each step and source token, how many of the tokens just written come before it."""
    follows = tokens[..., None] == nn.functional.pad(source, (1, -1), value=-1)[:, None]
    last = state.get("matched", torch.zeros_like(source, dtype=torch.uint8))
    lengths = follows.byte()
    for _ in range(min(LONGEST_MATCH, tokens.shape[1])):
        earlier = torch.cat([last[:, None], lengths[:, :-1]], 1)
        lengths = (nn.functional.pad(earlier, (1, -1)) + 1).clamp_(max=LONGEST_MATCH) * follows
    return lengths


class PhraseMatcher(nn.Module):
    """Raises the attention on source tokens that continue the phrase just written.

    A network takes thousands of steps to discover this rule, which a laptop cannot spare. The
    decoder's state sets how much a match of each length counts.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.bonus = nn.Linear(width, LONGEST_MATCH + 1)
        with torch.no_grad():
            self.bonus.bias.copy_(2.0 * torch.arange(LONGEST_MATCH + 1))

    def forward(
        self, queries: Tensor, tokens: Tensor, source: Tensor, state: Tensors
    ) -> tuple[Tensor, Tensor]:
        """For each step and source token, the bonus and the length of the match before it."""
        lengths = match_lengths(tokens, source, state)
        return self.bonus(queries).gather(2, lengths.long()), lengths


class CopyGate(nn.Module):
    """The probability of generating. With a matcher, it sees how long the attended match is."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, 1)
        self.match_weight = nn.Parameter(torch.tensor(-1.0))

    def forward(self, inputs: Tensor, attention: Tensor, matched: Tensor | None) -> Tensor:
        score: Tensor = self.linear(inputs)[..., 0]
        if matched is not None:
            score = score + self.match_weight * (attention * matched).sum(-1)
        return score.sigmoid()


def start_from_zipf(output: nn.Linear) -> None:
    """Ids are in order of frequency, so an output layer can begin near the words' true shares."""
    with torch.no_grad():
        output.bias.copy_(-torch.arange(2.0, output.out_features + 2).log())
