"""What a recipe asks of the machine: a device, threads and memory."""

import contextlib
import math
from collections.abc import Iterator

import numpy as np
import torch

from matclash_agents.bots.checkpoint import MAX_BYTES
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.bots.network import Network, layer_shapes
from matclash_agents.bots.torch_calls import memory_size
from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.jit.threads import available_cores
from matclash_env.memory import room_for
from matclash_training.recipe import AUTO, Recipe

# Of each weight, with its gradient, moments, target network, and the copies that a save makes.
_BYTES_A_WEIGHT = {"adam": 4 * 24, "soap": 4 * 40}
_BYTES_A_DECISION = 64


def find_device(name: str) -> torch.device:
    if name in (AUTO, "cpu"):
        return torch.device("cpu")
    present = ["cpu", *(["mps"] if torch.backends.mps.is_available() else [])]
    if torch.cuda.is_available():
        present += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name not in present:
        raise InputError(f"device: torch finds no {name} here; it finds {', '.join(present)}")
    return torch.device(name)


def thread_count(recipe: Recipe, is_torch_on_cpu: bool) -> int:
    if recipe.threads != AUTO:
        return int(recipe.threads)
    # torch's threads spin at every operation until the last has come, which on a busy machine takes long.
    # Ours do not, but the matrices are small: past eight threads, they only wait for each other.
    return 1 if is_torch_on_cpu else min(available_cores(), 8)


@contextlib.contextmanager
def memory_guard(
    game: Game, recipe: Recipe, start: Network | ModuleNetwork | None, is_compiled: bool
) -> Iterator[None]:
    """Refuse a run that cannot fit in memory, or whose bot could not be read back."""
    if isinstance(start, ModuleNetwork):
        weights = sum(tensor.nbytes for tensor in start.tensors().values()) / 4
        signals = game.layout.size + len(game.action_names) + memory_size(start.module)
    else:
        parts = layer_shapes(game, recipe.trunk, recipe.policy_head, recipe.value_head).values()
        weights = sum(math.prod(shape) for shapes in parts for shape in shapes)
        signals = 0 if is_compiled else sum(sum(shape) for shapes in parts for shape in shapes)
    if 4 * weights > 0.99 * MAX_BYTES:
        raise InputError(f"the network is larger than a checkpoint's limit of {MAX_BYTES // 2**20} MB")
    decisions = recipe.games * recipe.rollout
    row = game.layout.size * np.dtype(game.core.entry_type).itemsize + len(game.action_names)
    size = (
        decisions * (row + _BYTES_A_DECISION)
        + weights * _BYTES_A_WEIGHT[recipe.optimizer]
        + 8 * signals * min(recipe.minibatch, decisions)
    )
    with room_for("with these games, rollout, minibatch and layers, the recipe", size), out_of_memory():
        yield


@contextlib.contextmanager
def out_of_memory() -> Iterator[None]:
    """For what the estimate misses, such as a limit on the process, or a GPU's own memory."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # On a CPU, torch's error has no type of its own.
        if not isinstance(error, MemoryError | torch.OutOfMemoryError) and "allocate memory" not in str(
            error
        ):
            raise
        raise InputError(
            "the recipe needs more memory than there is; use fewer games, or a smaller rollout, minibatch "
            "or network"
        ) from None
