"""A feed-forward bot as one ONNX file, with the mask inside."""

import logging
import os
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, sample
from matclash_agents.bots.loading import check_network_is_used, load_for
from matclash_agents.bots.network import Layer, Network, NetworkBot
from matclash_agents.bots.onnx_bot import SUFFIX, OnnxBot, import_onnx, metadata_of, read_model
from matclash_env.batch import Batch
from matclash_env.errors import InputError, printable
from matclash_env.files.layering import Settings
from matclash_env.files.writing import write_whole
from matclash_env.registry import load_game

# Old enough for most runtimes; the library's own defaults are often newer than any of them.
_OPSET, _IR_VERSION = 17, 8
_CHECKED_GAMES, _CHECKED_STEPS = 37, 60
_FAITHFUL = 1e-3


def export(
    game: str, bot: Any, out: str | os.PathLike[str], config: Settings = None, *, network: Any = None
) -> dict[str, Any]:
    """Write the model, once ONNX Runtime has agreed with the bot on some thousands of positions."""
    path, onnx = Path(out), import_onnx()
    _check_target(path)
    check_network_is_used([bot], network)
    loaded = load_for(load_game(game, config), bot, 0, network)
    if isinstance(loaded, NetworkBot):
        model = _with_mask(_plain_model(loaded.network, loaded.game.layout.size), loaded)
    elif isinstance(loaded, OnnxBot):
        model = onnx.load_from_string(loaded.model)
    elif hasattr(loaded, "to_onnx") and not loaded.stateful:
        # Else torch lists the operators of libraries that are not installed.
        logging.getLogger("torch.onnx._internal.exporter._registration").setLevel(logging.ERROR)
        model = _with_mask(onnx.load_from_string(loaded.to_onnx()), loaded)
    else:
        reason = "remembers each game" if loaded.stateful else "is not a network alone"
        raise InputError(
            f"bot {loaded.name} {reason}, so it cannot be exported. Give a feed-forward network: "
            "ppo, a checkpoint, or a run's folder"
        )
    onnx.helper.set_model_props(model, metadata_of(loaded.game))
    written = OnnxBot(printable(str(path)), loaded.game, 0, model.SerializeToString())
    if not (difference := _largest_difference(loaded, written)) <= _FAITHFUL:
        raise InputError(
            f"bot {loaded.name} cannot be exported: as ONNX, its probabilities are off by up to "
            f"{difference:.2g}. Its forward must not branch on its input, or draw random numbers"
        )
    write_whole(path, written.model)
    return {
        "path": str(path),
        "game": loaded.game.versioned_name(),
        "bot": loaded.name,
        "largest_difference": difference,
    }


def _check_target(path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise InputError(printable(f"{path}: an exported bot's name ends in {SUFFIX}"))
    try:
        is_free = not os.path.lexists(path) or read_model(path).producer_name == "matclash"
    except InputError:
        is_free = False
    if not is_free:
        raise InputError(printable(f"{path}: already exists, and is no earlier export; choose a new name"))


def _port(name: str, dtype: type, *widths: int) -> Any:
    helper = import_onnx().helper
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), ["n", *widths]
    )


def _plain_model(network: Network, size: int) -> Any:
    """From `observation` to `logits` and `value`."""
    onnx = import_onnx()
    node, nodes, tensors = onnx.helper.make_node, [], {"flat": np.array([-1], np.int64)}

    def add(part: str, layers: list[Layer], signal: str) -> str:
        for depth, (weight, bias) in enumerate(layers):
            name = f"{part}.{depth}"
            tensors.update({f"{name}.weight": weight, f"{name}.bias": bias})
            nodes.append(node("Gemm", [signal, f"{name}.weight", f"{name}.bias"], [signal := name], transB=1))
            if part == "trunk" or depth < len(layers) - 1:
                nodes.append(node("Relu", [signal], [signal := f"{name}.relu"]))
        return signal

    features = add("trunk", network.trunk, "observation")
    nodes.append(node("Identity", [add("policy", network.policy, features)], ["logits"]))
    nodes.append(node("Reshape", [add("value", network.value, features), "flat"], ["value"]))
    initial = [onnx.numpy_helper.from_array(tensor, name) for name, tensor in tensors.items()]
    graph = onnx.helper.make_graph(nodes, "bot", [_port("observation", np.float32, size)], [], initial)
    opsets = [onnx.helper.make_opsetid("", _OPSET)]
    return onnx.helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)


def _with_mask(model: Any, bot: Bot) -> Any:
    """A softmax over the legal actions. A row with none is all zeros, as in `Bot.probabilities`."""
    onnx, graph, actions = import_onnx(), model.graph, len(bot.game.action_names)
    node, types = onnx.helper.make_node, onnx.TensorProto
    graph.initializer.append(onnx.numpy_helper.from_array(np.array(-1e30, np.float32), "mask.never"))
    graph.node.extend(
        [
            node("Cast", ["action_mask"], ["mask.legal"], to=types.BOOL),
            node("Where", ["mask.legal", "logits", "mask.never"], ["mask.logits"]),
            node("Softmax", ["mask.logits"], ["mask.softmax"], axis=1),
            node("Cast", ["mask.legal"], ["mask.ones"], to=types.FLOAT),
            node("Mul", ["mask.softmax", "mask.ones"], ["probabilities"]),
        ]
    )
    del graph.input[:], graph.output[:]
    graph.input.extend(
        [_port("observation", np.float32, bot.game.layout.size), _port("action_mask", np.int8, actions)]
    )
    graph.output.extend([_port("probabilities", np.float32, actions), _port("value", np.float32)])
    model.producer_name = "matclash"
    return model


def _largest_difference(bot: Bot, written: Bot) -> float:
    batch, largest = Batch(bot.game, _CHECKED_GAMES), 0.0
    out, rng = batch.reset(), np.random.default_rng(0)
    for _ in range(_CHECKED_STEPS):
        ours, theirs = (each.probabilities(out.observation, out.action_mask) for each in (bot, written))
        largest = max(largest, float(np.abs(ours - theirs).max()))
        out = batch.step(sample(ours, rng))
    return largest
