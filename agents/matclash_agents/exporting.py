"""A feed-forward bot as one ONNX file, with the mask inside."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, sample
from matclash_agents.bots.general import PartlyTrainedNetwork
from matclash_agents.bots.loading import check_network_is_used, load_for
from matclash_agents.bots.network import Layer, Network, NetworkBot
from matclash_agents.bots.onnx_bot import SUFFIX, OnnxBot, import_onnx, metadata_of
from matclash_env.batch import Batch
from matclash_env.errors import InputError, printable, warn
from matclash_env.files.layering import Settings
from matclash_env.files.writing import check_free, write_new
from matclash_env.registry import load_game

# The oldest that torch exports. The libraries' own defaults are often newer than any runtime.
_OPSET, _IR_VERSION = 18, 8
_CHECKED_GAMES, _CHECKED_STEPS = 37, 60
_FAITHFUL = 1e-3


def export(
    game: str,
    bot: Any,
    out: str | os.PathLike[str],
    config: Settings = None,
    *,
    network: Any = None,
    force: bool = False,
) -> dict[str, Any]:
    """Write the model, once ONNX Runtime has agreed with the bot on some thousands of positions."""
    path, onnx = Path(out), import_onnx()
    if path.suffix.lower() != SUFFIX:
        raise InputError(printable(f"{path}: an exported bot's name ends in {SUFFIX}"))
    check_free(path, force=force)
    check_network_is_used([bot], network)
    loaded = load_for(load_game(game, config), bot, 0, network)
    if isinstance(loaded, NetworkBot):
        if isinstance(loaded.network, PartlyTrainedNetwork):
            warn(
                f"{loaded.name} leaves some of this deck's decisions to the heuristic, but the export is its "
                "network alone, which never trained on them. Train on the deck first, with --start-from"
            )
            loaded = NetworkBot(loaded.name, loaded.game, 0, loaded.network)
        model = _with_mask(_plain_model(loaded.network, loaded.game.layout.size), loaded)
    elif isinstance(loaded, OnnxBot):
        model = onnx.load_from_string(loaded.model)
    elif hasattr(loaded, "to_onnx") and not loaded.stateful:
        model = _with_mask(onnx.load_from_string(loaded.to_onnx(_OPSET)), loaded)
    else:
        reason = "remembers each game" if loaded.stateful else "is not a network alone"
        raise InputError(
            f"bot {loaded.name} {reason}, so it cannot be exported. Give a feed-forward network: "
            "ppo, a checkpoint, or a run's folder"
        )
    _strip_notes(model)
    onnx.helper.set_model_props(model, metadata_of(loaded.game))
    written = OnnxBot(printable(str(path)), loaded.game, 0, model.SerializeToString())
    if not (difference := _largest_difference(loaded, written)) <= _FAITHFUL:
        raise InputError(
            f"bot {loaded.name} cannot be exported: as ONNX, its probabilities are off by up to "
            f"{difference:.2g}. Its forward must not branch on its input, or draw random numbers"
        )
    write_new(path, written.model, force=force)
    return {
        "path": str(path),
        "game": loaded.game.versioned_name(),
        "bot": loaded.name,
        "largest_difference": difference,
    }


def _strip_notes(message: Any) -> None:
    """Exporters note on each node the file and the source line that made it."""
    for field, value in message.ListFields():
        if field.name in ("doc_string", "metadata_props"):
            message.ClearField(field.name)
        elif field.message_type is not None:
            for inner in [value] if hasattr(value, "ListFields") else value:
                _strip_notes(inner)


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
    return onnx.helper.make_model(graph, opset_imports=opsets)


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
    model.producer_name, model.producer_version, model.ir_version = "matclash", "", _IR_VERSION
    return model


def _largest_difference(bot: Bot, written: Bot) -> float:
    batch, largest = Batch(bot.game, _CHECKED_GAMES), 0.0
    out, rng = batch.reset(), np.random.default_rng(0)
    for _ in range(_CHECKED_STEPS):
        ours, theirs = (each.probabilities(out.observation, out.action_mask) for each in (bot, written))
        largest = max(largest, float(np.abs(ours - theirs).max()))
        out = batch.step(sample(ours, rng))
    return largest
