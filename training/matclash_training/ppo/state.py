"""All that a learner needs to carry on, as flat arrays."""

import re
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from matclash_env.core.state import Array
from matclash_env.errors import InputError, quoted
from matclash_training.ppo.loop import PpoLoop


def _tensors(learner: PpoLoop) -> dict[str, Tensor]:
    tensors = {f"weights/{name}": tensor for name, tensor in learner.module.state_dict().items()}
    if any(learner.recipe.anchor):
        tensors |= {f"anchor/{name}": tensor for name, tensor in learner.anchor.state_dict().items()}
    if learner.recipe.average:
        tensors |= {f"average/{name}": tensor for name, tensor in learner.average.state_dict().items()}
    for name, state in learner.optimizer.state.items() if learner.num_timesteps else ():
        tensors |= {f"{key}/{name}": tensor for key, tensor in state.items()}
    return tensors


def export_state(learner: PpoLoop) -> dict[str, Array]:
    """On a CPU, these are views of the learner's own memory."""
    arrays = {name: tensor.cpu().numpy() for name, tensor in _tensors(learner).items()}
    return arrays | {"temperature": np.array([learner.temperature], np.float64)}


def import_state(learner: PpoLoop, arrays: Mapping[str, Array]) -> None:
    if "action_net.weight" in arrays:
        arrays = {_renamed(name, learner): array for name, array in arrays.items()}
    # Release 0.2.0 kept no average in a run on many decks.
    latest = {name.replace("weights/", "average/", 1): array for name, array in arrays.items()}
    tensors, arrays = _tensors(learner), {**latest, **arrays}
    for name in [*tensors, *(name for name in arrays if name.startswith("weights/"))]:
        stored, own = (tuple(some[name].shape) if name in some else "missing" for some in (arrays, tensors))
        if stored != own:
            raise InputError(f"{quoted(name)} is {stored} in the file, and {own} in the network")
    for name, tensor in tensors.items():
        tensor.copy_(torch.from_numpy(arrays[name].copy()))
    learner.temperature = float(np.max(arrays.get("temperature", 1), initial=1))


def _renamed(name: str, learner: PpoLoop) -> str:
    """Release 0.1.0 stored Stable-Baselines3's names, which count the ReLUs as layers."""
    found = re.fullmatch(r"(?:(anchor)\.)?([a-z_.]+?)(?:\.(\d+))?\.(weight|bias)(?:\.(\w+))?", name)
    if found is None:
        return name
    copy, module, index, kind, moment = found.groups()
    part, last = {
        "features_extractor.layers": ("trunk", 0),
        "mlp_extractor.policy_net": ("policy", 0),
        "mlp_extractor.value_net": ("value", 0),
        "action_net": ("policy", len(learner.recipe.policy_head)),
        "value_net": ("value", len(learner.recipe.value_head)),
    }.get(module, (module, 0))
    return f"{copy or moment or 'weights'}/{part}.{int(index[:3]) // 2 if index else last}.{kind}"
