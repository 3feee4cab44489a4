"""A checkpoint: one safetensors file, whose metadata says what the weights are for."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.bots.network import PARTS, Network, layer_shapes, take_layers
from matclash_agents.bots.torch_calls import network_classes
from matclash_env.core.config import is_same_config
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable, quoted, warn
from matclash_env.files.schema import FORMAT, without_format
from matclash_env.files.writing import write_whole
from matclash_env.memory import room_for

MAX_BYTES = 512 * 2**20
_DTYPES = {"F32", "F64", "F16", "BOOL", "U8", "I8", "I16", "I32", "I64", "U16", "U32", "U64"}
_JSON_ENTRIES = {
    "actions": list,
    "observation": dict,
    "config": dict,
    "recipe": dict,
    "steps": int,
    "seed": int,
}


Weights = Network | ModuleNetwork | GeneralNetwork


class NoFittingBot(InputError):
    """There is no trained bot for this game and these cards. Unlike damage, another bot may stand in."""


@dataclass(frozen=True)
class Checkpoint:
    network: Weights
    config: dict[str, Any]
    recipe: dict[str, Any]
    steps: int
    seed: int


def write_tensors(path: Path, tensors: Mapping[str, Array], metadata: Mapping[str, str]) -> None:
    # safetensors writes an array's memory as it lies, which scrambles a transposed one.
    contiguous = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    write_whole(path, safetensors.numpy.save(contiguous, {"format": str(FORMAT), **metadata}))


def read_tensors(path: Path, limit: float = MAX_BYTES) -> tuple[dict[str, Array], dict[str, str]]:
    """The tensors and the metadata of a file that we wrote. The caller names it in errors."""
    with _opened(path) as (file, metadata):
        size = path.stat().st_size
        if size > limit:
            raise InputError(f"is larger than the limit of {limit // 2**20} MB")
        if any(file.get_slice(name).get_dtype() not in _DTYPES for name in file.keys()):
            raise InputError("is damaged: it holds tensors of a type that matclash never writes")
        with room_for("reading it", size):
            return {name: file.get_tensor(name) for name in file.keys()}, metadata


def read_metadata(path: Path) -> dict[str, str]:
    with _opened(path) as (_, metadata):
        return metadata


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[tuple[Any, dict[str, str]]]:
    try:
        if not path.is_file():
            raise InputError("is not a file")
        with safetensors.safe_open(path, framework="numpy") as file:
            metadata = file.metadata() or {}
            if "format" not in metadata or "game" not in metadata:
                raise InputError(
                    "is a safetensors file, but not one of matclash: it names no format and game"
                )
            yield file, without_format(metadata, "metadata")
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


def write_checkpoint(path: Path, game: Game, checkpoint: Checkpoint) -> None:
    entries = layout_of(game) | vars(checkpoint)
    network = entries.pop("network")
    if isinstance(network, ModuleNetwork):
        entries["network"] = network.description()
    elif isinstance(network, GeneralNetwork):
        entries["general"] = network.description()
    metadata = {name: json.dumps(value) for name, value in entries.items()}
    write_tensors(path, network.tensors(), {"game": game.versioned_name(), **metadata})


def needs_network(path: str | os.PathLike[str]) -> bool:
    """Whether this is a checkpoint of a user's own network, whose class must be named to load it."""
    with naming(path):
        return "network" in read_metadata(Path(path))


def was_trained_on(path: Path, game: Game) -> bool:
    with naming(path):
        return is_same_config(game, _json_entry(read_metadata(path), "config", dict))


@contextlib.contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name before what is wrong with it."""
    try:
        yield
    except InputError as error:
        raise type(error)(printable(f"{path}: {error}")) from error.__cause__


def read_checkpoint(path: str | os.PathLike[str], game: Game, network: Any = None) -> Checkpoint:
    """The checkpoint, or an error that says why it cannot play this game.

    `network` is the class of a user's own network, or `module:attribute`, or several to choose from.
    """
    kinds = [] if network is None else network_classes(network)
    with naming(path):
        tensors, metadata = read_tensors(Path(path))
        stored = _json_entry(metadata, "network", dict) if "network" in metadata else None
        is_general = "general" in metadata
        plays_any_deck = is_general or "columns" in (stored or ())
        if metadata["game"] not in (game.versioned_name(), plays_any_deck and game.shares_general_with):
            raise InputError(f"was trained for {quoted(metadata['game'])}, not for {game.versioned_name()}")
        entries = {name: _json_entry(metadata, name, wanted) for name, wanted in _JSON_ENTRIES.items()}
        for what, ours in layout_of(game).items():
            theirs = entries.pop(what)
            if not plays_any_deck:
                _check_layout(what, theirs, ours)
        if not plays_any_deck and is_same_config(game, entries["config"]):
            entries["config"] = game.full_config()  # With any options that are newer than the file.
        if stored is not None:
            return Checkpoint(module_from(tensors, stored, kinds, game), **entries)
        if kinds:
            raise InputError(f"holds the built-in network, not {kinds[0].__name__}; name no network for it")
        if is_general:
            _check_numbers(tensors)
            return Checkpoint(
                GeneralNetwork.checked(_json_entry(metadata, "general", dict), tensors), **entries
            )
        return Checkpoint(network_from(tensors, game), **entries)


def layout_of(game: Game) -> dict[str, Any]:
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
            raise NoFittingBot(
                f"does not fit this game's {what}: it has {quoted(its)} where the game has {quoted(wanted)}. "
                "A bot plays only with the kinds of card that it was trained on, "
                "unless it was trained with --decks"
            )


def _check_numbers(tensors: Mapping[str, Array]) -> None:
    if any(tensor.dtype != np.float32 for tensor in tensors.values()):
        raise InputError("is damaged: it holds tensors that are not float32")
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise InputError("is damaged: some of its weights are not finite")


def network_from(tensors: dict[str, Array], game: Game) -> Network:
    _check_numbers(tensors)
    network = Network(**{part: take_layers(part, tensors) for part in PARTS})
    if tensors:
        raise InputError(f"is damaged: tensor {quoted(min(tensors))} belongs to no layer")
    for part, shapes in layer_shapes(game, **network.widths()).items():
        if [(w.shape, b.shape) for w, b in getattr(network, part)] != [(s, s[:1]) for s in shapes]:
            raise InputError(f"is damaged: its {part} layers do not lead from the observation to the outputs")
    return network


def module_from(
    tensors: dict[str, Array], stored: Mapping[str, Any], kinds: Sequence[type], game: Game
) -> ModuleNetwork:
    """`stored` is the `description` of the module that had these tensors. The first class that fits wins."""
    name = quoted(stored.get("name"))
    if not kinds:
        raise InputError(
            f"holds the weights of a network of your own, {name}. No file is trusted to name code, so name "
            "its class again: --network module:Class, or PATH@module:Class as the bot"
        )
    misfits = []
    for kind in [kind for kind in kinds if kind.__name__ == stored.get("name")] or kinds:
        try:
            network = ModuleNetwork.restored(kind, game, tensors, stored)
        except InputError as error:
            misfits.append(f"does not fit {kind.__name__}: {error}")
            continue
        if stored.get("name") != kind.__name__:
            warn(
                f"weights that were trained as {name} are loaded into {kind.__name__}, "
                "which has the same shape"
            )
        return network
    raise InputError(f"was trained as {name}, and {'; it '.join(misfits)}")
