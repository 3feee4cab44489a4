"""Two networks for `matclash train GAME --network networks:Gru`, run from this folder."""

import torch
from torch import Tensor, nn


class Attention(nn.Module):
    """Each kind of card is a token, and a summary of the whole position chooses which to attend to."""

    def __init__(self, observation_size: int, action_count: int, fields: dict[str, slice]) -> None:
        super().__init__()
        # A field as long as the hand has an entry for each kind of card.
        kinds = fields["hand"].stop - fields["hand"].start
        self.by_card = [part for part in fields.values() if part.stop - part.start == kinds]
        self.counts = nn.Linear(len(self.by_card), 32)
        self.identities = nn.Parameter(torch.randn(kinds, 32))
        self.summary = nn.Sequential(nn.Linear(observation_size, 128), nn.ReLU())
        self.queries = nn.Linear(128, 4 * 32)
        self.mix = nn.Sequential(nn.Linear(128 + 4 * 32, 64), nn.ReLU())
        self.policy, self.value = nn.Linear(64, action_count), nn.Linear(64, 1)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        counts = torch.stack([observation[:, part] for part in self.by_card], dim=2)
        cards, summary = (self.counts(counts) + self.identities).relu(), self.summary(observation)
        attention = (self.queries(summary).unflatten(1, (4, 32)) @ cards.mT / 32**0.5).softmax(dim=2)
        features = self.mix(torch.cat([summary, (attention @ cards).flatten(1)], dim=1))
        return self.policy(features), self.value(features)[:, 0]


class Gru(nn.Module):
    """Remembers the game so far. The heads also see the present position directly."""

    memory_size = 64

    def __init__(self, observation_size: int, action_count: int, fields: dict[str, slice]) -> None:
        super().__init__()
        self.encode = nn.Sequential(
            nn.Linear(observation_size, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU()
        )
        self.cell = nn.GRUCell(64, self.memory_size)
        self.policy = nn.Linear(64 + self.memory_size, action_count)
        self.value = nn.Linear(64 + self.memory_size, 1)

    def forward(self, observation: Tensor, memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        present = self.encode(observation)
        memory = self.cell(present, memory)
        features = torch.cat([present, memory], dim=1)
        return self.policy(features), self.value(features)[:, 0], memory
