"""A user's own torch module as a network, and as a bot.

Nothing here loads torch: the code that defines the module has done so already.
"""

import contextlib
import logging
import random
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.network import masked_weights
from matclash_agents.bots.recurrent import RecurrentBot
from matclash_agents.bots.user_bot import import_attribute
from matclash_agents.extras import import_extra
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable, quoted

MAX_MEMORY_SIZE = 2**16
_PROBE_ROWS = 3


def _torch() -> Any:
    return sys.modules.get("torch")


def network_class(network: Any) -> type:
    """The class itself, from it or from `module:attribute`."""
    found = network
    if isinstance(network, str):
        if ":" not in network:
            raise InputError(f"network: expected module:Class, such as mine:Net, but found {quoted(network)}")
        found = import_attribute(network)
    if _torch() and isinstance(found, _torch().nn.Module):
        raise InputError(f"network: give the class {type(found).__name__} itself, not an instance of it")
    if not (_torch() and isinstance(found, type) and issubclass(found, _torch().nn.Module)):
        raise InputError(f"network: expected a subclass of torch.nn.Module, but found {quoted(found)}")
    return found


def memory_size(module: Any) -> int:
    """0 for a module with no memory."""
    size = getattr(module, "memory_size", None) or 0
    if not isinstance(size, int | np.integer) or not 0 <= size <= MAX_MEMORY_SIZE:
        raise InputError(
            f"memory_size: expected a whole number up to {MAX_MEMORY_SIZE:,}, not {quoted(size)}"
        )
    return int(size)


@contextlib.contextmanager
def running(kind: type) -> Iterator[None]:
    """Run a user's module with float32 as torch's default, and name it in any error."""
    torch, default = _torch(), _torch().get_default_dtype()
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
    torch, kept = _torch(), (random.getstate(), np.random.get_state())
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


@dataclass(frozen=True)
class ModuleNetwork:
    """A module on the CPU, in evaluation mode."""

    module: Any

    @classmethod
    def fresh(cls, kind: type, game: Game, seed: int) -> "ModuleNetwork":
        with running(kind), seeded(seed):
            module = kind(game.layout.size, len(game.action_names), dict(game.layout.slices))
            network = cls(module.float().cpu().eval())
            try:
                network._check_outputs(game)
            except InputError as error:
                raise InputError(f"network {kind.__name__}: {error}") from error.__cause__
        return network

    def _check_outputs(self, game: Game) -> None:
        torch, memory = _torch(), memory_size(self.module)
        wanted = {"logits": (_PROBE_ROWS, len(game.action_names)), "value": (_PROBE_ROWS,)}
        inputs = [torch.zeros(_PROBE_ROWS, game.layout.size)]
        if memory:
            wanted["memory"] = _PROBE_ROWS, memory
            inputs.append(torch.zeros(wanted["memory"]))
        with torch.no_grad():
            outputs = self.module(*inputs)
        if not isinstance(outputs, tuple | list) or len(outputs) != len(wanted):
            advice = "" if memory else "; one with memory sets memory_size"
            raise InputError(f"forward must return {', '.join(wanted)}{advice}")
        for (name, shape), output in zip(wanted.items(), outputs, strict=True):
            is_tensor = isinstance(output, torch.Tensor)
            if not is_tensor or output.shape != shape or output.dtype != torch.float32:
                found = (
                    f"{output.dtype} of shape {tuple(output.shape)}" if is_tensor else type(output).__name__
                )
                raise InputError(
                    f"for {_PROBE_ROWS} observations, its {name} must be a float32 tensor of shape {shape}, "
                    f"but it returned {found}"
                )
        for name, entry in self.module.state_dict().items():
            if not isinstance(entry, torch.Tensor) or entry.is_complex() or entry.is_sparse:
                raise InputError(f"{name} cannot be stored: a state_dict may hold only dense, real tensors")

    def tensors(self) -> dict[str, Array]:
        return {name: tensor.numpy() for name, tensor in self.module.state_dict().items()}

    def take(self, tensors: Mapping[str, Array]) -> None:
        """Load stored weights, or say how they differ from the module's own."""
        own, kind = self.tensors(), type(self.module).__name__
        problems = [f"{kind} has {name}, which is not stored" for name in own if name not in tensors]
        problems += [f"{quoted(name)} is stored, but {kind} has none" for name in tensors if name not in own]
        problems += [
            f"{name} is stored with shape {tensors[name].shape}, but {kind}'s is {tensor.shape}"
            for name, tensor in own.items()
            if name in tensors and tensors[name].shape != tensor.shape
        ]
        if problems:
            more = f"; and {len(problems) - 3:,} more" if len(problems) > 3 else ""
            raise InputError("; ".join(problems[:3]) + more)
        self.module.load_state_dict({name: _torch().from_numpy(t.copy()) for name, t in tensors.items()})

    def description(self) -> dict[str, Any]:
        """What a checkpoint says of it. The name is for messages, and is never imported."""
        return {"name": type(self.module).__name__, "memory_size": memory_size(self.module)}

    def outputs(self, *inputs: Array) -> list[Array]:
        """The logits, the values, and any memory."""
        torch, kind = _torch(), type(self.module)
        with running(kind), torch.no_grad():
            found = self.module(*(torch.from_numpy(np.array(rows, np.float32)) for rows in inputs))
            outputs = [output.detach().numpy() for output in found]
        if not outputs[0].max(initial=0) < np.inf:
            raise InputError(f"network {kind.__name__} returned logits that are not finite")
        return outputs

    def bot(self, name: str, game: Game, seed: int | None) -> Bot:
        return (_RecurrentModuleBot if memory_size(self.module) else _ModuleBot)(name, game, seed, self)


class _ModuleBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None, network: ModuleNetwork) -> None:
        super().__init__(name, game, seed)
        self._network = network

    def weights(self, observations: Array, masks: Array) -> Array:
        return self.weights_and_values(observations, masks)[0]

    def values(self, observations: Array) -> Array:
        return self._network.outputs(observations)[1]

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        logits, values = self._network.outputs(observations)
        return masked_weights(logits, masks), values

    def to_onnx(self) -> bytes:
        """A model from `observation` to `logits` and `value`, for any number of rows."""
        import_extra("onnxscript", "onnx", "exporting a torch module")
        torch, module = _torch(), self._network.module
        # It would list the libraries of operators, such as torchvision, that are not installed.
        logging.getLogger("torch.onnx._internal.exporter._registration").setLevel(logging.ERROR)
        with running(type(module)), warnings.catch_warnings(action="ignore"):
            program = torch.onnx.export(
                module,
                (torch.zeros(_PROBE_ROWS, self.game.layout.size),),
                input_names=["observation"],
                output_names=["logits", "value"],
                dynamic_shapes=({0: torch.export.Dim.DYNAMIC},),
                dynamo=True,
                verbose=False,
            )
        return bytes(program.model_proto.SerializeToString())


class _RecurrentModuleBot(RecurrentBot):
    def __init__(self, name: str, game: Game, seed: int | None, network: ModuleNetwork) -> None:
        super().__init__(name, game, seed, memory_size(network.module))
        self._network = network

    def step(self, observations: Array, masks: Array, memory: Array) -> tuple[Array, Array, Array]:
        logits, values, memory = self._network.outputs(observations, memory)
        return masked_weights(logits, masks), values, memory
