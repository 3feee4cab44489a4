"""The classes of the stored checkpoints that hold a user's own network."""

from torch import nn


class Net(nn.Module):
    def __init__(self, observation_size, action_count, fields):
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(observation_size, 8), nn.Tanh())
        self.policy, self.value = nn.Linear(8, action_count), nn.Linear(8, 1)

    def forward(self, observation):
        features = self.trunk(observation)
        return self.policy(features), self.value(features)[:, 0]


class Gru(nn.Module):
    memory_size = 4

    def __init__(self, observation_size, action_count, fields):
        super().__init__()
        self.cell = nn.GRUCell(observation_size, self.memory_size)
        self.policy, self.value = nn.Linear(4, action_count), nn.Linear(4, 1)

    def forward(self, observation, memory):
        memory = self.cell(observation, memory)
        return self.policy(memory), self.value(memory)[:, 0], memory
