"""A user's own torch module as a network, and as a bot."""

import functools
import logging
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.by_card import Reading, made_up_outputs, reading_as, reads_cards, set_reading
from matclash_agents.bots.network import masked_weights
from matclash_agents.bots.recurrent import RecurrentBot
from matclash_agents.bots.torch_calls import (
    loaded_torch,
    memory_size,
    running,
    same_outputs,
    sample_outputs,
    sample_positions,
    seeded,
    tensors_of,
)
from matclash_agents.extras import import_extra
from matclash_env.by_card.columns import Columns, columns_of
from matclash_env.by_card.encoding import EncodedDeck
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, quoted

KEEP_AS_BUFFER = "Keep each tensor that its outputs depend on with register_buffer, or as a parameter"
_PROBE_ROWS = 3
_encoded = functools.lru_cache(4)(EncodedDeck)


class _Description(BaseModel):
    """What a file says of a module. The name is for messages, and is never imported."""

    name: str
    memory_size: int | None = None
    seed: Annotated[int, Field(ge=0, lt=2**64)] = 0
    observations: list[list[float]] = []
    outputs: list[list[float]] = []
    """Its `sample_outputs` when it was saved. Files from release 0.2.0 have none, and no seed."""
    columns: Columns | None = None
    """Those of a module that reads cards. Its outputs are then `made_up_outputs`."""


@dataclass(frozen=True)
class ModuleNetwork:
    """A module on the CPU, in evaluation mode."""

    module: Any
    game: Game
    seed: int
    """It is always built from this one, so that what it draws and does not store is the same again."""
    columns: Columns | None = None
    """What it was built for, if it reads cards. It then plays any deck."""

    @classmethod
    def fresh(cls, kind: type, game: Game, seed: int, columns: Columns | None = None) -> "ModuleNetwork":
        columns = (columns or columns_of(type(game))) if reads_cards(kind) else None
        with running(kind), seeded(seed), loaded_torch().inference_mode(False):
            if columns is None:
                module = kind(game.layout.size, len(game.action_names), dict(game.layout.slices))
            else:
                module = kind(columns)
                set_reading(module, Reading.alone(_encoded(game, columns), columns))
            network = cls(module.float().cpu().eval(), game, seed, columns)
            try:
                network._check_outputs(_PROBE_ROWS)
            except InputError as error:
                raise InputError(f"network {kind.__name__}: {error}") from error.__cause__
        return network

    @classmethod
    def holding(
        cls, kind: type, game: Game, seed: int, tensors: Mapping[str, Array], columns: Columns | None = None
    ) -> "ModuleNetwork":
        network = cls.fresh(kind, game, seed, columns)
        network._take(tensors)
        return network

    @classmethod
    def restored(
        cls, kind: type, game: Game, tensors: Mapping[str, Array], description: Mapping[str, Any]
    ) -> "ModuleNetwork":
        """The module that was stored, or an error that says how this one differs from it."""
        try:
            stored = _Description.model_validate(description)
            observations = np.reshape(stored.observations, (-1, game.layout.size))
            outputs = np.array(stored.outputs)
            if stored.columns is None:
                outputs = outputs.reshape(len(observations), len(game.action_names) + 1)
            elif not stored.columns.is_whole:
                raise ValueError
        except ValueError:
            raise InputError("the file is damaged: its metadata has no valid 'network'") from None
        if reads_cards(kind) != (stored.columns is not None):
            raise InputError(f"its by_card was {not reads_cards(kind)}, and is now {reads_cards(kind)}")
        network = cls.fresh(kind, game, stored.seed, stored.columns)
        if stored.memory_size not in (None, size := memory_size(network.module)):
            raise InputError(f"its memory_size was {stored.memory_size}, and is now {size}")
        network._take(tensors)
        if not len(outputs):
            if network.depends_on_seed():
                raise InputError(f"what it drew at random when it was made was not stored. {KEEP_AS_BUFFER}")
        elif not same_outputs(network._outputs_to_store(observations), outputs):
            raise InputError(
                "with the same weights, it no longer gives the outputs that it gave when it was saved. "
                "Its code has changed, or it keeps something outside its state_dict"
            )
        return network

    def __reduce__(self) -> tuple[Any, ...]:
        return self.holding, (type(self.module), self.game, self.seed, self.tensors(), self.columns)

    def with_weights_of(self, module: Any) -> "ModuleNetwork":
        """Built anew, as a load builds it: many modules, such as those with weight_norm, allow no copy."""
        return self.holding(type(self.module), self.game, self.seed, tensors_of(module), self.columns)

    def plays_as(self, module: Any) -> bool:
        positions = sample_positions(self.game)
        return same_outputs(self._outputs_to_store(positions), self._outputs_to_store(positions, module))

    def _outputs_to_store(self, positions: Array, module: Any = None) -> Array:
        module = self.module if module is None else module
        return made_up_outputs(module, self.columns) if self.columns else sample_outputs(module, positions)

    def depends_on_seed(self) -> bool:
        """Whether it keeps something random outside its state_dict."""
        other = self.holding(type(self.module), self.game, self.seed ^ 1, self.tensors(), self.columns)
        return not self.plays_as(other.module)

    def check_as_a_bot(self) -> None:
        """A bot is asked about any number of rows, and each answer must follow from its row alone."""
        with running(type(self.module)):
            self._check_outputs(1)
        positions = sample_positions(self.game)
        together = sample_outputs(self.module, positions)
        if not same_outputs(sample_outputs(self.module, positions, seed=1), together):
            raise InputError(
                "in eval() mode it gives other outputs each time. Draw noise only if self.training is set"
            )
        alone = np.vstack([sample_outputs(self.module, row[np.newaxis]) for row in positions])
        if not same_outputs(alone, together):
            raise InputError("in eval() mode its outputs for one row depend on the other rows of the batch")
        if self.columns is not None:
            with reading_as(
                self.module, Reading.among_others(_encoded(self.game, self.columns), self.columns)
            ):
                if not same_outputs(sample_outputs(self.module, positions), together):
                    raise InputError(
                        "its outputs depend on the padding, or on the other decks of the batch. Take each "
                        "row's deck by `deck`, and leave out the cards where `is_card` is False"
                    )

    def _check_outputs(self, rows: int) -> None:
        torch, game, memory = loaded_torch(), self.game, memory_size(self.module)
        wanted = {"logits": (rows, len(game.action_names)), "value": (rows,)}
        inputs = [torch.zeros(rows, game.layout.size)]
        if memory:
            wanted["memory"] = rows, memory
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
                    f"for a batch of {rows}, its {name} must be a float32 tensor of shape {shape}, "
                    f"but it returned {found}"
                )
        for name, entry in self.module.state_dict().items():
            if not isinstance(entry, torch.Tensor) or entry.is_complex() or entry.is_sparse:
                raise InputError(f"{name} cannot be stored: a state_dict may hold only dense, real tensors")

    def tensors(self) -> dict[str, Array]:
        return tensors_of(self.module)

    def _take(self, tensors: Mapping[str, Array]) -> None:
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
        self.module.load_state_dict(
            {name: loaded_torch().from_numpy(t.copy()) for name, t in tensors.items()}
        )

    def description(self) -> dict[str, Any]:
        positions = sample_positions(self.game)
        return _Description(
            name=type(self.module).__name__,
            memory_size=memory_size(self.module),
            seed=self.seed,
            observations=[] if self.columns else positions.tolist(),
            outputs=self._outputs_to_store(positions).tolist(),
            columns=self.columns,
        ).model_dump(exclude_none=True)

    def outputs(self, *inputs: Array) -> list[Array]:
        """The logits, the values, and any memory."""
        torch, kind = loaded_torch(), type(self.module)
        with running(kind), torch.no_grad():
            found = self.module(*(torch.from_numpy(np.array(rows, np.float32)) for rows in inputs))
            outputs = [output.detach().numpy() for output in found]
        if not outputs[0].max(initial=0) < np.inf:
            raise InputError(f"network {kind.__name__} returned logits that are not finite")
        return outputs

    def bot(self, name: str, game: Game, seed: int | None) -> Bot:
        network = self
        if self.columns is not None and game is not self.game:
            network = self.holding(type(self.module), game, self.seed, self.tensors(), self.columns)
        return (_RecurrentModuleBot if memory_size(self.module) else _ModuleBot)(name, game, seed, network)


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

    def to_onnx(self, opset: int) -> bytes:
        """A model from `observation` to `logits` and `value`, for any number of rows."""
        import_extra("onnxscript", "onnx", "exporting a torch module")
        torch, module = loaded_torch(), self._network.module
        # It would list the libraries of operators, such as torchvision, that are not installed.
        logging.getLogger("torch.onnx._internal.exporter._registration").setLevel(logging.ERROR)
        with running(type(module)), warnings.catch_warnings(action="ignore"):
            program = torch.onnx.export(
                module,
                (torch.zeros(_PROBE_ROWS, self.game.layout.size),),
                input_names=["observation"],
                output_names=["logits", "value"],
                dynamic_shapes=({0: torch.export.Dim.DYNAMIC},),
                opset_version=opset,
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
