"""From a call's arguments to a plan, which is resolved here and then only handed down."""

import dataclasses
import functools
import os
import re
from dataclasses import dataclass, field
from typing import Any, TypeVar

import torch

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.by_card import reads_cards
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import is_path, load_for, load_weights, names_code, split_network
from matclash_agents.bots.mixture import is_mixture
from matclash_agents.bots.module import KEEP_AS_BUFFER, ModuleNetwork
from matclash_agents.bots.network import Network
from matclash_agents.bots.torch_calls import network_class, tensors_of
from matclash_env.core.game import Game
from matclash_env.errors import InputError, quoted, warn
from matclash_env.files.layering import Settings
from matclash_env.registry import game_type, load_game
from matclash_training.decks import Decks, read_decks, same_decks
from matclash_training.ppo.learner import Start
from matclash_training.recipe import (
    AUTO,
    MACHINE_SETTINGS,
    SHAPE_SETTINGS,
    Recipe,
    default_recipe,
    read_recipe,
)

_Plan = TypeVar("_Plan", bound="Plan")


@dataclass
class Plan:
    """What is to be trained, as a folder stores it. The three names are never trusted to name code."""

    game: Game
    recipe: Recipe
    opponent: str | None = None
    start_from: str | None = None
    network: str | None = None
    decks: Decks | None = field(default=None, kw_only=True)
    """With these, a network for any deck is trained, and `game` is only what it is evaluated on."""

    def check(self) -> None:
        """Refuse settings that do not go together."""
        if self.opponent is not None and self.recipe.pool_share:
            raise InputError("a run has either a fixed opponent or a pool (pool_share), not both")
        if self.recipe.symmetric and not self.game.symmetries():
            raise InputError(f"symmetric: {self.game.name} names no symmetries")
        if self.recipe.symmetric and self.network:
            raise InputError(f"symmetric ties the weights of the built-in network, and not of {self.network}")
        if self.decks and (unfit := self._unfit_for_decks()):
            raise InputError(f"a run on many decks takes no {unfit[0]}")

    def _unfit_for_decks(self) -> list[str]:
        recipe = self.recipe
        unfit = {"opponent": self.opponent, "pool_share": recipe.pool_share, "symmetric": recipe.symmetric}
        if not self.network:
            unfit |= {
                "policy_head": bool(recipe.policy_head),
                "value_head": bool(recipe.value_head),
                "empty trunk": not recipe.trunk,
                "device but the CPU": recipe.device not in (AUTO, "cpu"),
            }
        return [what for what, is_set in unfit.items() if is_set]

    def changes_from(self, earlier: "Plan") -> list[str]:
        """Those that a resumed run may not make."""
        settings = (key for key, value in self.recipe if value != getattr(earlier.recipe, key))
        changed = [f"recipe's {key}" for key in settings if key not in ("steps", *MACHINE_SETTINGS)]
        if self.game.full_config() != earlier.game.full_config():
            changed.append("config")
        return changed + [
            name
            for name in ("opponent", "start_from", "network")
            if getattr(self, name) != getattr(earlier, name)
        ]


@dataclass
class Run(Plan):
    seed: int = 0
    steps: int = 0
    seconds: float = 0
    """Spent so far, from the first rollout of each stretch to its last save."""
    curve: list[dict[str, Any]] = field(default_factory=list)
    """`steps`, and the win rate against each bot, at each evaluation."""


@dataclass
class Arguments:
    """What `train` and `sweep` share."""

    game: str
    config: Settings
    recipe: Settings
    overrides: dict[str, Any]
    opponent: Any
    start_from: Any
    network: Any
    decks: Any = None

    def new(self, kind: type[_Plan]) -> _Plan:
        game = load_game(self.game, self.config)
        plan = self._applied_to(kind(game, default := default_recipe(game)))
        plan.decks = None if self.decks is None else read_decks(type(game), self.decks)
        plan.recipe = fitted(plan.recipe, self.start(plan))
        unused = [key for key in SHAPE_SETTINGS if getattr(plan.recipe, key) != getattr(default, key)]
        if unused and plan.network:
            warn(f"{plan.network} has a shape of its own, so it makes no use of the recipe's {unused[0]}")
        return plan

    def continuing(self, earlier: _Plan, noun: str) -> _Plan:
        """Whatever is not given again stays as it was."""
        if game_type(self.game).name != earlier.game.name:
            raise InputError(f"the {noun} trains {earlier.game.name}, not {self.game}")
        plan = self._applied_to(earlier)
        if self.config is not None:
            plan.game = type(earlier.game)(self.config)
        kept = {*plan.recipe.automatic, *((*SHAPE_SETTINGS, "symmetric") if plan.start_from else ())}
        as_before = {key: value for key, value in earlier.recipe.as_typed().items() if key in kept}
        plan.recipe = plan.recipe.with_changes(as_before, "resume")
        changed, kind = plan.changes_from(earlier), type(plan.game)
        if self.decks is not None and not same_decks(kind, read_decks(kind, self.decks), plan.decks):
            changed.append("decks")
        if changed:
            raise InputError(f"a resumed {noun} cannot change its {', '.join(changed)}; start a new one")
        if self.opponent is None and plan.opponent and _may_be_code(plan.opponent):
            raise InputError(f"the {noun}'s opponent is {quoted(plan.opponent)}: give it again to resume")
        if self.network_class is None and plan.network:
            raise InputError(
                f"the {noun} trains a network of your own, {quoted(plan.network)}: "
                "name its class again with --network to resume"
            )
        return plan

    def _applied_to(self, plan: _Plan) -> _Plan:
        return dataclasses.replace(
            plan,
            recipe=read_recipe(self.recipe, plan.recipe).with_changes(self.overrides, "train"),
            opponent=lasting_name(self.opponent) or plan.opponent,
            start_from=lasting_name(self._weights) or plan.start_from,
            network=self.network_class.__name__ if self.network_class else plan.network,
        )

    @functools.cached_property
    def network_class(self) -> type | None:
        named = split_network(self.start_from)[1]
        kinds = {network_class(each) for each in (self.network, named) if each is not None}
        if len(kinds) > 1:
            raise InputError("network and start_from name two different classes")
        return kinds.pop() if kinds else None

    @property
    def _weights(self) -> Any:
        """`start_from`, less any class that it names."""
        return split_network(self.start_from)[0]

    def start(self, plan: Plan) -> Start | GeneralNetwork:
        kind, weights = self.network_class, plan.start_from if self.start_from is None else self._weights
        check_plays_decks(plan, kind)
        if weights is None:
            return kind
        if isinstance(weights, str | os.PathLike):
            loaded = load_weights(plan.game, weights, kind)
            return (
                loaded.folded(plan.game) if isinstance(loaded, GeneralNetwork) and not plan.decks else loaded
            )
        if kind is None or not isinstance(weights, kind) or not isinstance(weights, torch.nn.Module):
            raise InputError(
                "start_from: expected ppo, general, a checkpoint or a run's folder, but found a "
                f"{type(weights).__name__}. To start from a torch module, also give its class as network"
            )
        try:
            network = ModuleNetwork.holding(kind, plan.game, 0, tensors_of(weights))
        except InputError as error:
            raise InputError(f"start_from: the module was not made for {plan.game.name}: {error}") from None
        if not network.plays_as(weights):
            raise InputError(f"start_from: the module's state_dict does not hold all of it. {KEEP_AS_BUFFER}")
        return network

    def rival(self, plan: Plan, seed: int) -> Bot | None:
        bot = plan.opponent if self.opponent is None else self.opponent
        return None if bot is None else load_for(plan.game, bot, seed, self.network_class)


def check_plays_decks(plan: Plan, kind: type | None) -> None:
    if plan.decks and kind is not None and not reads_cards(kind):
        raise InputError(
            f"network {kind.__name__} has a weight for each entry of one deck's observation, so it cannot "
            "train on many decks. Give it by_card = True and the encoding by card: see docs/unseen_decks.md"
        )


def fitted(recipe: Recipe, start: Start | GeneralNetwork) -> Recipe:
    """Trained weights bring their own shape, and tying them would overwrite them."""
    if isinstance(start, ModuleNetwork) and recipe.start_entropy:
        raise InputError("start_entropy cannot change the temperature of your own network; leave it out")
    if not isinstance(start, Network | GeneralNetwork):
        return recipe
    return recipe.from_trained_weights().with_changes({**start.widths(), "symmetric": False}, "start_from")


def lasting_name(bot: Any) -> str | None:
    """What to call a bot so that a resumed run finds it from any working folder."""
    if not isinstance(bot, str | os.PathLike):
        return None if bot is None else f"<{type(bot).__name__} object>"
    return os.path.abspath(bot) if is_path(split_network(bot)[0]) else str(bot)  # noqa: PTH100


def _may_be_code(name: str) -> bool:
    """Whether loading this bot could import a module. It errs toward yes."""
    if name.startswith("<") or len(name) > 1000:
        return True
    parts = re.split("[=,]", name.removeprefix("mix:") if is_mixture(name) else name)
    ends = [part[mark.end() :] for part in parts for mark in re.finditer("^|[:@]", part)]
    return any(names_code(end.strip()) for end in ends)
