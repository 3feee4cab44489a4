"""A checkpoint: one safetensors file, whose metadata says what the weights are for."""

import itertools
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from matclash_agents.bots.network import PARTS, Layer, Network
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.schema import FORMAT, without_format
from matclash_env.files.writing import write_whole

MAX_BYTES = 512 * 2**20
_LAYER_TENSORS = ("weight", "bias")
_JSON_ENTRIES = {
    "actions": list,
    "observation": dict,
    "config": dict,
    "recipe": dict,
    "steps": int,
    "seed": int,
}


@dataclass(frozen=True)
class Checkpoint:
    network: Network
    config: dict[str, Any]
    recipe: dict[str, Any]
    steps: int
    seed: int


def write_tensors(path: Path, tensors: Mapping[str, Array], metadata: Mapping[str, str]) -> None:
    # safetensors writes an array's memory as it lies, which scrambles a transposed one.
    contiguous = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    write_whole(path, safetensors.numpy.save(contiguous, {"format": str(FORMAT), **metadata}))


def read_tensors(path: Path) -> tuple[dict[str, Array], dict[str, str]]:
    """The float32 tensors and the metadata of a file that we wrote. The caller names it in errors."""
    try:
        if not path.is_file():
            raise InputError("is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MB")
        with safetensors.safe_open(path, framework="numpy") as file:
            metadata = file.metadata() or {}
            if "format" not in metadata or "game" not in metadata:
                raise InputError(
                    "is a safetensors file, but not one of matclash: it names no format and game"
                )
            metadata = without_format(metadata, "metadata")
            if any(file.get_slice(name).get_dtype() != "F32" for name in file.keys()):
                raise InputError("is damaged: it holds tensors that are not float32")
            return {name: file.get_tensor(name) for name in file.keys()}, metadata
    except safetensors.SafetensorError as error:
        raise InputError(_why_unreadable(path, error)) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None


def _why_unreadable(path: Path, error: Exception) -> str:
    with path.open("rb") as file:
        start = file.read(9)
    if start[8:] == b"{" or len(start) < 9:
        return f"is truncated or damaged ({error})"
    if start.startswith((b"PK", b"\x80")):
        return "is a zip or pickle file, which matclash never loads; a checkpoint is a .safetensors file"
    return "is not a safetensors file"


def layer_tensors(part: str, layers: list[Layer]) -> dict[str, Array]:
    return {
        f"{part}.{depth}.{kind}": tensor
        for depth, layer in enumerate(layers)
        for kind, tensor in zip(_LAYER_TENSORS, layer, strict=True)
    }


def take_layers(part: str, tensors: dict[str, Array]) -> list[Layer]:
    layers: list[Layer] = []
    while all(f"{part}.{len(layers)}.{kind}" in tensors for kind in _LAYER_TENSORS):
        weight, bias = (tensors.pop(f"{part}.{len(layers)}.{kind}") for kind in _LAYER_TENSORS)
        layers.append((weight, bias))
    return layers


def write_checkpoint(path: Path, game: Game, checkpoint: Checkpoint) -> None:
    tensors: dict[str, Array] = {}
    for part in PARTS:
        tensors |= layer_tensors(part, getattr(checkpoint.network, part))
    entries = _layout_of(game) | {
        name: value for name, value in vars(checkpoint).items() if name != "network"
    }
    metadata = {name: json.dumps(value) for name, value in entries.items()}
    write_tensors(path, tensors, {"game": game.versioned_name(), **metadata})


def read_checkpoint(path: str | os.PathLike[str], game: Game) -> Checkpoint:
    """The checkpoint, or an error that says why it cannot play this game."""
    try:
        tensors, metadata = read_tensors(Path(path))
        if metadata["game"] != game.versioned_name():
            raise InputError(f"was trained for {quoted(metadata['game'])}, not for {game.versioned_name()}")
        entries = {name: _json_entry(metadata, name, kind) for name, kind in _JSON_ENTRIES.items()}
        for what, ours in _layout_of(game).items():
            _check_layout(what, entries.pop(what), ours)
        return Checkpoint(_network_from(tensors, game), **entries)
    except InputError as error:
        raise InputError(printable(f"{path}: {error}")) from None


def _layout_of(game: Game) -> dict[str, Any]:
    fields = {name: [part.start, part.stop] for name, part in game.layout.slices.items()}
    return {"actions": list(game.action_names), "observation": fields}


def _json_entry(metadata: Mapping[str, str], name: str, kind: type) -> Any:
    try:
        value = json.loads(metadata[name])
    except (KeyError, ValueError, RecursionError):
        value = None
    if not isinstance(value, kind):
        raise InputError(f"is not a bot's checkpoint, or is damaged: its metadata has no valid '{name}'")
    return value


def _check_layout(what: str, theirs: Any, ours: Any) -> None:
    in_order = [layout.items() if isinstance(layout, dict) else layout for layout in (theirs, ours)]
    for its, wanted in itertools.zip_longest(*in_order, fillvalue="nothing"):
        if its != wanted:
            raise InputError(
                f"does not fit this game's {what}: it has {quoted(its)} where the game has {quoted(wanted)}. "
                "A bot plays only with the kinds of card that it was trained on"
            )


def _network_from(tensors: dict[str, Array], game: Game) -> Network:
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise InputError("is damaged: some of its weights are not finite")
    parts = {part: take_layers(part, tensors) for part in PARTS}
    if tensors:
        raise InputError(f"is damaged: tensor {quoted(min(tensors))} belongs to no layer")
    for head, outputs in (("policy", len(game.action_names)), ("value", 1)):
        width = game.layout.size
        for weight, bias in parts["trunk"] + parts[head]:
            width = len(bias) if bias.ndim == 1 and weight.shape == (len(bias), width) else -1
        if not parts[head] or width != outputs:
            raise InputError(
                f"is damaged: its {head} layers do not lead from the observation to {outputs} outputs"
            )
    return Network(**parts)
