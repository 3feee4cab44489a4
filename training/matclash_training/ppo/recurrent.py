"""PPO's arithmetic for a module with memory: backpropagation through each game's part of a rollout."""

import numpy as np
import torch
from torch import Tensor, nn

from matclash_env.core.state import Array
from matclash_training.ppo.autograd import Autograd
from matclash_training.ppo.buffer import SelfPlayBuffer

Memories = tuple[Tensor, Tensor]
"""Of the seat to move, and of the other, with a row a game."""


class Recurrent(Autograd):
    """A seat's memory starts each game at zero, and takes in each of its decisions, forced or not."""

    def __init__(
        self,
        module: nn.Module,
        anchor: nn.Module,
        buffer: SelfPlayBuffer,
        scale: Array,
        spare: nn.Module | None,
    ) -> None:
        super().__init__(module, anchor, buffer, scale, spare)
        blank = self._scale.new_zeros(buffer.n_envs, module.memory_size)  # type: ignore[call-overload]
        self._at_first_step = self._memories = blank, blank

    def forget(self, games: slice) -> None:
        """These games were dealt anew between two rollouts."""
        movers, others = (memory.clone() for memory in self._memories)
        movers[games] = others[games] = 0
        self._memories = movers, others

    def _act(self, rows: Array) -> tuple[Tensor, Tensor]:
        step = self._buffer.pos
        if step == 0:
            self._at_first_step = self._memories
        else:
            self._memories = self._passed_on(self._memories, step - 1, slice(None))
        movers, others = self._memories
        logits, values, movers = self._module(self._input(self._buffer.observations[step]), movers.clone())
        self._memories = movers, others
        return logits[rows], values[rows]

    @torch.no_grad()
    def last_values(self, observations: Array) -> Tensor:
        self._memories = self._passed_on(self._memories, -1, slice(None))
        values: Tensor = self._module(self._input(observations), self._memories[0].clone())[1]
        return values

    def _replay(self, module: nn.Module, rows: Array, observations: Tensor) -> tuple[Tensor, Tensor]:
        steps, games = np.divmod(rows, self._buffer.n_envs)
        games, places = np.unique(games, return_inverse=True)
        movers, others = (memory[games] for memory in self._at_first_step)
        outputs = []
        for step, seen in enumerate(self._input(self._buffer.observations[:, games])):
            *output, movers = module(seen, movers)
            outputs.append(output)
            movers, others = self._passed_on((movers, others), step, games)
        picked = self._tensor(steps * len(games) + places)
        logits, values = (torch.cat(column).index_select(0, picked) for column in zip(*outputs, strict=True))
        return logits, values

    def _first_logits(self, module: nn.Module, seen: Tensor) -> Tensor:
        """Two steps, since the mode may reach the logits only through the memory."""
        memory = module(seen.clone(), seen.new_zeros(len(seen), self._memories[0].shape[1]))[2]
        logits: Tensor = module(seen.clone(), memory)[0]
        return logits

    def _passed_on(self, memories: Memories, step: int, games: Array | slice) -> Memories:
        """The memories after this step, in the order of the next."""
        changed = self._tensor(self._buffer.seat_changed[step, games, np.newaxis])
        goes_on = self._tensor(~self._buffer.over[step, games, np.newaxis])
        movers, others = memories
        return torch.where(changed, others, movers) * goes_on, torch.where(changed, movers, others) * goes_on
