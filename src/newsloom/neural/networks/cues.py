"""How each source token stands to what has been written, for attention to weigh."""

import torch
from torch import Tensor, nn

from newsloom.neural.networks.base import Tensors
from newsloom.neural.networks.copying import LONGEST_MATCH, match_lengths

_SKIPS = (1, 2, 3, 5, 9, 17, 33)
CUES = LONGEST_MATCH + len(_SKIPS) + 1


def find_cues(tokens: Tensor, source: Tensor, state: Tensors) -> tuple[Tensor, Tensors]:
    """(sources, steps, source tokens, cues), and the new state.

    The cues say how long a phrase just written the token would continue, how far it stands after
    such a place, and whether it has been written already.
    """
    lengths = match_lengths(tokens, source, state)
    in_phrase = lengths > 1
    places = torch.arange(source.shape[1], device=source.device)
    since = (places - places.where(in_phrase, -_SKIPS[-1] - 1).cummax(-1).values)[..., None]
    continues = lengths[..., None] == torch.arange(1, LONGEST_MATCH + 1, device=source.device)
    follows = (since > 0) & (since <= torch.tensor(_SKIPS, device=source.device))
    written = nn.functional.pad(in_phrase, (-1, 1)) | nn.functional.pad(in_phrase, (-2, 2))
    written = written.cumsum(1) > 0
    if "written" in state:
        written = written | state["written"][:, None]
    cues = torch.cat([continues, follows, written[..., None]], -1)
    return cues, state | {"matched": lengths[:, -1], "written": written[:, -1]}


def cue_weights() -> Tensor:
    """Where training starts: go on with the phrase, or skip a little, and say nothing twice."""
    continuing = 2.5 + 1.5 * torch.arange(LONGEST_MATCH)
    return torch.cat([continuing, torch.full([len(_SKIPS)], 0.4), torch.tensor([-2.0])])
