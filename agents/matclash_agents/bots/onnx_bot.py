"""An ONNX model as a bot: inputs `observation` and `action_mask`, outputs `probabilities` and `value`."""

import json
import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.checkpoint import MAX_BYTES, layout_of, naming
from matclash_agents.bots.user_bot import UserBot, blaming
from matclash_agents.extras import import_extra
from matclash_env.core.config import is_same_config
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable, quoted, warn
from matclash_env.files.schema import FORMAT, without_format

SUFFIX = ".onnx"
_INPUT_TYPES = {
    f"tensor({name})": np.dtype({"float": "float32"}.get(name, name))
    for name in ("float", "double", "float16", "bool", "int8", "uint8", "int16", "int32", "int64")
}


def import_onnx() -> Any:
    return import_extra("onnx", "onnx", "an ONNX model")


def metadata_of(game: Game) -> dict[str, str]:
    """What a model is for, as a checkpoint says it."""
    entries = layout_of(game) | {"config": game.full_config()}
    as_json = {name: json.dumps(value) for name, value in entries.items()}
    return {"format": str(FORMAT), "game": game.versioned_name(), **as_json}


class OnnxBot(UserBot):
    travels = True

    def __init__(self, name: str, game: Game, seed: int | None, model: bytes) -> None:
        super().__init__(name, game, seed, None)
        self.model = model

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "session"}

    @cached_property
    def session(self) -> Any:
        # Unless this is set before it loads, ONNX Runtime reports its use to its makers.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        runtime = import_extra("onnxruntime", "onnx", "an ONNX model")
        runtime.disable_telemetry_events()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # So that no result depends on the number of cores.
        options.log_severity_level = 4  # Its errors are raised too.
        try:
            return runtime.InferenceSession(self.model, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no base.
            raise InputError(f"is no model that ONNX Runtime can run: {_short(error)}") from None

    def weights(self, observations: Array, masks: Array) -> Array:
        return self._checked_weights(self._run(["probabilities"], observations, masks)[0], masks)

    def values(self, observations: Array) -> Array | None:
        if "value" not in (output.name for output in self.session.get_outputs()):
            return None
        masks = np.ones((len(observations), len(self.game.action_names)), np.int8)
        return self._checked_values(self._run(["value"], observations, masks)[0], len(masks))

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        weights, values = self._run(["probabilities", "value"], observations, masks)
        return self._checked_weights(weights, masks), self._checked_values(values, len(masks))

    def _run(self, outputs: list[str], observations: Array, masks: Array) -> list[Array]:
        given, inputs = {"observation": observations, "action_mask": masks}, self.session.get_inputs()
        # An exporter that was not told otherwise fixes the number of rows at its example's one.
        at_once = 1 if any(each.shape[:1] == [1] for each in inputs) else max(len(masks), 1)
        typed = {each.name: given[each.name].astype(_INPUT_TYPES[each.type], copy=False) for each in inputs}
        with blaming(self.name):
            parts = [
                self.session.run(
                    outputs, {name: rows[start : start + at_once] for name, rows in typed.items()}
                )
                for start in range(0, max(len(masks), 1), at_once)
            ]
            return [
                np.concatenate([np.atleast_1d(part) for part in each]) for each in zip(*parts, strict=True)
            ]


def load_onnx(path: Path, game: Game, seed: int | None) -> OnnxBot:
    """The bot, or an error that says why the file cannot play this game."""
    name = printable(str(path))
    import_onnx()
    with naming(path):
        model = read_model(path)
        bot = OnnxBot(name, game, seed, model.SerializeToString())
        _check_metadata(name, {entry.key: entry.value for entry in model.metadata_props}, game)
        _check_signature(bot.session, game)
    return bot


def read_model(path: Path) -> Any:
    """With the weights that some exporters keep in a file beside it. The caller names it in errors."""
    onnx = import_onnx()
    try:
        if not path.is_file():
            raise InputError("is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MB")
        model = onnx.load(path, format="protobuf")
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
    except Exception as error:  # Protobuf's, or ONNX's about a file of weights.
        raise InputError(f"is damaged, or is no ONNX model: {_short(error)}") from None
    if not model.graph.output:
        raise InputError("is damaged, or is no ONNX model: it holds no graph")
    return model


def _check_metadata(name: str, metadata: dict[str, str], game: Game) -> None:
    """Another trainer's model has none, and only its shapes can be checked."""
    ours = metadata_of(game)
    if "game" in metadata:
        without_format(metadata, "metadata")
        if metadata["game"] not in (ours["game"], game.name):
            raise InputError(f"was made for {quoted(metadata['game'])}, not for {ours['game']}")
    for key in ("actions", "observation", "config"):
        try:
            theirs = json.loads(metadata.get(key, ours[key]))
        except (ValueError, RecursionError):
            raise InputError(f"is damaged: its metadata has no valid '{key}'") from None
        if theirs == json.loads(ours[key]):
            continue
        if key != "config":
            raise InputError(
                f"does not fit this game's {key}. A bot plays only with the kinds of card it was made for"
            )
        if not (isinstance(theirs, dict) and is_same_config(game, theirs)):
            warn(f"{name} was made for another config, so it may play worse")


def _check_signature(session: Any, game: Game) -> None:
    inputs = {each.name: each for each in session.get_inputs()}
    outputs = {each.name: each for each in session.get_outputs()}
    if inputs.keys() != {"observation", "action_mask"} or "probabilities" not in outputs:
        raise InputError(
            f"has the inputs {quoted(list(inputs))} and the outputs {quoted(list(outputs))}, but a bot has "
            "the inputs 'observation' and 'action_mask', and the outputs 'probabilities' and 'value'"
        )
    actions = len(game.action_names)
    for name, width in (
        ("observation", game.layout.size),
        ("action_mask", actions),
        ("probabilities", actions),
    ):
        port = (outputs | inputs)[name]
        if port.type not in _INPUT_TYPES or (name == "observation" and _INPUT_TYPES[port.type].kind != "f"):
            raise InputError(f"its {name} is a {port.type}, which cannot hold a bot's {name}")
        # A size that is no number is left open, and so is an empty shape.
        fixed = [size if isinstance(size, int) else None for size in port.shape] or [None, None]
        if len(fixed) != 2 or fixed[0] not in (None, 1) or fixed[1] not in (None, width):
            raise InputError(
                f"its {name} has the shape {quoted(port.shape)}, but {game.name} with these cards needs "
                f"(n, {width}), for any n"
            )


def _short(error: Exception) -> str:
    return " ".join(str(error).split())[:300]
