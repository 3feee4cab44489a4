"""The built-in network with a trunk of [128, 64], written as a user's module."""

from torch import Tensor, nn


class Plain(nn.Module):
    def __init__(self, observation_size: int, action_count: int, fields: dict[str, slice]) -> None:
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(observation_size, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU())
        self.policy, self.value = nn.Linear(64, action_count), nn.Linear(64, 1)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(observation)
        return self.policy(features), self.value(features)[:, 0]
