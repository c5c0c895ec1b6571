"""The Bi-LSTM punctuation tagger, as it is trained. `text.punctuation` runs it in NumPy."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from newsloom.neural.settings import Settings
from newsloom.neural.trainer import Trainable
from newsloom.text.punctuation.words import FEATURES_PER_WORD, MARKS

Window = NDArray[np.int32]
"""A row for each word: the ids of its features, then its label. All windows are equally long."""


class PunctuationTagger(Trainable[Window]):
    def __init__(self, settings: Settings, features: int) -> None:
        super().__init__(settings)
        self.embedding = nn.Embedding(features + 1, settings.embedding)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.lstm = nn.LSTM(
            settings.embedding,
            settings.width // 2,
            settings.layers,
            batch_first=True,
            bidirectional=True,
        )
        self.output = nn.Linear(settings.width, len(MARKS) + 1)

    def forward(self, features: Tensor) -> Tensor:
        """Each label's score after each word."""
        if self.training:
            # Hiding whole features teaches it to manage with words that it does not know.
            hidden = torch.rand(features.shape, device=self.device) < self.settings.dropout
            features = features.masked_fill(hidden, 0)
        scores: Tensor = self.output(self.lstm(self.embedding(features).sum(2))[0])
        return scores

    def loss(self, items: Sequence[Window]) -> Tensor:
        windows = torch.from_numpy(np.stack(items)).to(self.device, torch.long)
        features, labels = torch.split(windows, FEATURES_PER_WORD, 2)
        return nn.functional.cross_entropy(self(features).flatten(0, 1), labels.flatten())
