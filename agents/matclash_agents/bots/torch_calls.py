"""Calling a user's torch module: under known settings, with its errors named.

Nothing here loads torch: the code that defines the module has done so already.
"""

import contextlib
import functools
import random
import sys
import traceback
from collections.abc import Iterator
from typing import Any

import numpy as np

from matclash_agents.bots.bot import sample
from matclash_agents.bots.user_bot import import_attribute
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable, quoted

MAX_MEMORY_SIZE = 2**16
_SAMPLE_ROWS = 6
_ROUNDING = 1e-3


def loaded_torch() -> Any:
    return sys.modules.get("torch")


def network_class(network: Any) -> type:
    """The class itself, from it or from `module:attribute`."""
    found = network
    if isinstance(network, str):
        if ":" not in network:
            raise InputError(f"network: expected module:Class, such as mine:Net, but found {quoted(network)}")
        found = import_attribute(network)
    if loaded_torch() and isinstance(found, loaded_torch().nn.Module):
        raise InputError(f"network: give the class {type(found).__name__} itself, not an instance of it")
    if not (loaded_torch() and isinstance(found, type) and issubclass(found, loaded_torch().nn.Module)):
        raise InputError(f"network: expected a subclass of torch.nn.Module, but found {quoted(found)}")
    return found


def network_classes(networks: Any) -> list[type]:
    """Of one network, a list of them, or `module:A,module:B`."""
    listed = networks.split(",") if isinstance(networks, str) else networks
    if not isinstance(listed, list | tuple) or not listed:
        return [network_class(networks)]
    return [network_class(each.strip() if isinstance(each, str) else each) for each in listed]


def memory_size(module: Any) -> int:
    """0 for a module with no memory."""
    size = getattr(module, "memory_size", None) or 0
    if not isinstance(size, int | np.integer) or not 0 <= size <= MAX_MEMORY_SIZE:
        raise InputError(
            f"memory_size: expected a whole number up to {MAX_MEMORY_SIZE:,}, not {quoted(size)}"
        )
    return int(size)


def tensors_of(module: Any) -> dict[str, Array]:
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()}


@contextlib.contextmanager
def running(kind: type) -> Iterator[None]:
    """Run a user's module with float32 as torch's default, and name it in any error."""
    torch, default = loaded_torch(), loaded_torch().get_default_dtype()
    torch.set_default_dtype(torch.float32)
    try:
        yield
    except (InputError, MemoryError, FloatingPointError):
        raise
    except Exception as error:
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
        ]
        where = f" ({file}, line {lines[-1]})" if lines else ""
        raise InputError(
            printable(f"network {kind.__name__} raised {type(error).__name__}{where}: {error}")
        ) from error
    finally:
        torch.set_default_dtype(default)


@contextlib.contextmanager
def seeded(seed: int, device: Any = None) -> Iterator[None]:
    """Seed the global generators that a module may draw from, and put them back afterwards."""
    torch, kept = loaded_torch(), (random.getstate(), np.random.get_state())
    accelerator = None if device is None or device.type == "cpu" else getattr(torch, device.type)
    with torch.random.fork_rng(
        [device] if accelerator else [], device_type=device.type if accelerator else "cpu"
    ):
        torch.default_generator.manual_seed(seed)
        if accelerator:
            accelerator.set_rng_state(torch.Generator(device).manual_seed(seed).get_state(), device)
        random.seed(seed)
        np.random.seed(seed % 2**32)
        try:
            yield
        finally:
            random.setstate(kept[0])
            np.random.set_state(kept[1])


@functools.lru_cache(4)
def sample_positions(game: Game) -> Array:
    """A few observations from random play, each later in its game than the last."""
    batch, rng = Batch(game, _SAMPLE_ROWS, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out, rows = batch.reset(), []
    for row in range(_SAMPLE_ROWS):
        rows.append(out.observation[row])
        for _ in range(2**row):
            out = batch.step(sample(out.action_mask, rng))
    return np.array(rows)


def sample_outputs(module: Any, observations: Array, seed: int = 0) -> Array:
    """What it says of each row in `eval()` mode. With memory, it is shown each row twice."""
    torch, was_training = loaded_torch(), module.training
    device = next((tensor.device for tensor in module.state_dict().values()), None)
    with running(type(module)), seeded(seed, device), torch.no_grad():
        module.eval()
        rows = torch.tensor(observations, dtype=torch.float32, device=device)
        if size := memory_size(module):
            memory = module(rows.clone(), rows.new_zeros(len(rows), size))[2]
            logits, values, _ = module(rows, memory)
        else:
            logits, values = module(rows)
        module.train(was_training)
        return np.column_stack([logits.cpu().numpy(), values.cpu().numpy()])


def same_outputs(found: Array, expected: Array) -> bool:
    """But for the rounding of another processor, or of another number of rows."""
    largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    return found.shape == expected.shape and np.allclose(found, expected, 0, _ROUNDING * largest)
