"""A two-way recurrent layer that padding does not affect."""

import torch
from torch import Tensor, nn

from newsloom.neural.batching import take, within


class TwoWay(nn.Module):
    """Reverses each row itself, since packed sequences miss the CPU's fused LSTM kernel."""

    def __init__(self, kind: type[nn.LSTM] | type[nn.GRU], inputs: int, width: int) -> None:
        super().__init__()
        self.ahead = kind(inputs, width // 2, batch_first=True)
        self.back = kind(inputs, width // 2, batch_first=True)

    def forward(self, inputs: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The states at every place, and each direction's last state, both joined."""
        places = torch.arange(inputs.shape[1], device=inputs.device)
        last = lengths[:, None] - 1
        mirrored = torch.where(within(lengths, len(places)), last - places, places)
        ahead = self.ahead(inputs)[0]
        back = take(self.back(take(inputs, mirrored))[0], mirrored)
        return torch.cat([ahead, back], -1), torch.cat([take(ahead, last)[:, 0], back[:, 0]], -1)
