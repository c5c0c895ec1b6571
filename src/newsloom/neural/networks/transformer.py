"""Transformer stacks, normalised before each sublayer. The decoder keeps its keys between steps."""

from math import gcd

import torch
from torch import Tensor, nn

from newsloom.neural.networks.base import HIDDEN, Tensors
from newsloom.neural.settings import Settings


def positions(first: int, count: int, width: int, device: torch.device) -> Tensor:
    """Sinusoidal position encodings."""
    rates = 10_000 ** -(torch.arange(0, width, 2, device=device) / width)
    angles = torch.arange(first, first + count, device=device)[:, None] * rates
    return torch.cat([angles.sin(), angles.cos()], -1)


class Embedding(nn.Module):
    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.table = nn.Embedding(size, width)
        nn.init.normal_(self.table.weight, std=width**-0.5)

    def forward(self, tokens: Tensor, first: int = 0) -> Tensor:
        width = self.table.embedding_dim
        words: Tensor = self.table(tokens) * width**0.5
        return words + positions(first, tokens.shape[1], width, tokens.device)


class Encoder(nn.Module):
    def __init__(self, settings: Settings, width: int, layers: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)
        self.attentions = nn.ModuleList(_Attention(settings, width) for _ in range(layers))
        self.feeds = nn.ModuleList(_feed_forward(settings, width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = self.dropout(states)
        for attention, feed in zip(self.attentions, self.feeds, strict=True):
            states = states + attention(states, None, mask[:, None, None])[0]
            states = states + feed(states)
        normed: Tensor = self.norm(states)
        return normed


class Decoder(nn.Module):
    def __init__(self, settings: Settings, width: int, cues: int = 0) -> None:
        """`cues` counts the facts about each source token that attention weighs at each step."""
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)
        self.layers = nn.ModuleList(
            _DecoderLayer(settings, width, cues) for _ in range(settings.layers)
        )
        self.norm = nn.LayerNorm(width)

    @torch.no_grad()
    def start_from(self, cue_weights: Tensor) -> None:
        """Attend by these weights, and pass on what is attended to unchanged."""
        for layer in self.layers:
            assert isinstance(layer, _DecoderLayer) and layer.weigh_cues
            layer.weigh_cues.bias.copy_(cue_weights.repeat(layer.source.heads))
            nn.init.eye_(layer.source.key_value.weight.chunk(2)[1])
            nn.init.eye_(layer.source.get_parameter("output.0.weight"))

    def remember(self, states: Tensor, mask: Tensor) -> Tensors:
        """The keys and values of the source for every layer."""
        memory = {"mask": mask}
        for number, layer in enumerate(self.layers):
            assert isinstance(layer, _DecoderLayer)
            memory[f"source{number}"] = layer.source.keys_and_values(states)
        return memory

    def forward(
        self, states: Tensor, memory: Tensors, state: Tensors, cues: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensors]:
        """The outputs, the source's scores in the last layer's first head, and the new state."""
        states, steps, done = self.dropout(states), states.shape[1], steps_taken(state)
        causal = torch.ones(steps, done + steps, dtype=torch.bool, device=states.device).tril(done)
        mask, state = memory["mask"][:, None], dict(state)
        for number, layer in enumerate(self.layers):
            source, key = memory[f"source{number}"], f"own{number}"
            states, queries, state[key] = layer(
                states, state.get(key), causal, source, mask[:, None], cues
            )
        scores = queries[:, 0] @ source[:, 0, 0].mT * queries.shape[-1] ** -0.5
        return self.norm(states), scores + HIDDEN * ~mask, state


def steps_taken(state: Tensors) -> int:
    return state["own0"].shape[3] if "own0" in state else 0


class _Attention(nn.Module):
    def __init__(self, settings: Settings, width: int) -> None:
        super().__init__()
        self.heads = gcd(settings.heads, width)
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Sequential(nn.Linear(width, width), nn.Dropout(settings.dropout))

    def keys_and_values(self, states: Tensor) -> Tensor:
        """(rows, 2, heads, places, size)"""
        both: Tensor = self.key_value(states).unflatten(-1, (2, self.heads, -1))
        return both.permute(0, 2, 3, 1, 4)

    def forward(
        self, states: Tensor, earlier: Tensor | None, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Self-attention: the change to the states, and all keys and values so far."""
        normed = self.norm(states)
        own = self.keys_and_values(normed)
        own = own if earlier is None else torch.cat([earlier, own], 3)
        return self.attend(normed, own, mask)[0], own

    def attend(self, normed: Tensor, others: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The change to the states, and their queries."""
        queries = self.query(normed).unflatten(-1, (self.heads, -1)).transpose(1, 2)
        keys, values = others.unbind(1)
        mixed = nn.functional.scaled_dot_product_attention(queries, keys, values, mask)
        return self.output(mixed.transpose(1, 2).flatten(2)), queries


class _DecoderLayer(nn.Module):
    def __init__(self, settings: Settings, width: int, cues: int) -> None:
        super().__init__()
        self.own, self.source = _Attention(settings, width), _Attention(settings, width)
        self.weigh_cues = nn.Linear(width, self.source.heads * cues) if cues else None
        self.feed = _feed_forward(settings, width)

    def forward(
        self,
        states: Tensor,
        earlier: Tensor | None,
        causal: Tensor,
        source: Tensor,
        mask: Tensor,
        cues: Tensor | None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        change, own = self.own(states, earlier, causal)
        states = states + change
        normed = self.source.norm(states)
        if self.weigh_cues and cues is not None:
            weights = self.weigh_cues(normed).unflatten(-1, (self.source.heads, -1))
            mask = (weights @ cues.to(weights.dtype).mT).transpose(1, 2).masked_fill(~mask, HIDDEN)
        change, queries = self.source.attend(normed, source, mask)
        states = states + change
        return states + self.feed(states), queries, own


def _feed_forward(settings: Settings, width: int) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(width),
        nn.Linear(width, settings.feed_forward),
        nn.ReLU(),
        nn.Linear(settings.feed_forward, width),
        nn.Dropout(settings.dropout),
    )
