"""How each source token stands to what has been written, for attention to weigh."""

import torch
from torch import Tensor, nn

from newsloom.neural.batching import Batch, padded
from newsloom.neural.networks.base import Tensors
from newsloom.neural.networks.copying import LONGEST_MATCH, match_lengths
from newsloom.neural.sources import Source
from newsloom.neural.vocabulary import Vocabulary
from newsloom.text.language import has_han
from newsloom.text.tagging import segment

_SKIPS = (1, 2, 3, 5, 9, 17, 33)
CUES = LONGEST_MATCH + len(_SKIPS) + 3


def inside_words(batch: Batch, vocabulary: Vocabulary) -> Tensor:
    """Which tokens go on with a word: Chinese characters after its first, and word pieces."""
    rows = [_inside_words(source, vocabulary) for source in batch.sources]
    return padded(rows, 0, batch.tokens.device).bool()


def _inside_words(source: Source, vocabulary: Vocabulary) -> list[bool]:
    words, lent = vocabulary.words, {index: token for token, index in source.unseen.items()}
    tokens = [lent.get(index) or words[index] for each in source.sentences for index in each.ids]
    han = "".join(token if len(token) == 1 and has_han(token) else "，" for token in tokens)
    later = [at > 0 for word in segment(han) for at in range(len(word))]
    return [goes_on or token.startswith("##") for token, goes_on in zip(tokens, later, strict=True)]


def find_cues(tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
    """(sources, steps, source tokens, cues), and the new state.

    The cues say how long a phrase just written the token would continue, how far it stands after
    such a place, whether it has been written already, and whether it would finish a word or break
    into one.
    """
    source, inside = memory["tokens"], memory["inside"][:, None]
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
    facts = torch.stack([written, inside & (lengths > 0), inside & (lengths == 0)], -1)
    cues = torch.cat([continues, follows, facts], -1)
    return cues, state | {"matched": lengths[:, -1], "written": written[:, -1]}


def cue_weights() -> Tensor:
    """Where training starts: go on or skip a little, say nothing twice, and keep words whole."""
    continuing = 2.5 + 1.5 * torch.arange(LONGEST_MATCH)
    facts = torch.tensor([-2.0, 1.5, -3.0])
    return torch.cat([continuing, torch.full([len(_SKIPS)], 0.4), facts])
