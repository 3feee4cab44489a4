"""Which runs a sweep is made of."""

import dataclasses
import hashlib
import itertools
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from matclash_agents.bots.loading import is_path, names_code
from matclash_env.core.game import Game
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import game_type
from matclash_training.runs.recipe import MACHINE_SETTINGS, Recipe, given, read_recipe
from matclash_training.runs.trainer import lasting_name

MAX_RUNS = 1000
_LONGEST_LABEL = 100


@dataclass(frozen=True)
class Trial:
    """One run of a sweep."""

    settings: dict[str, Any]
    recipe: Recipe
    seed: int

    @property
    def name(self) -> str:
        """Of its folder. It depends on no other run, so a sweep can grow."""
        label = "".join(f"{key}={_in_a_name(key, value)}," for key, value in self.settings.items())
        if len(label) > _LONGEST_LABEL:
            label = f"{label[: _LONGEST_LABEL - 10]}-{hashlib.sha256(label.encode()).hexdigest()[:8]},"
        return f"{label}seed={self.seed}"


def _in_a_name(key: str, value: Any) -> str:
    if not isinstance(value, list):
        return str(value).replace(":", "")
    if Recipe.model_fields[key].annotation == tuple[float, float]:
        return "-to-".join(map(str, dict.fromkeys(value)))
    return "x".join(map(str, value)) or "none"


@dataclass(frozen=True)
class Plan:
    game: Game
    recipe: Recipe
    seeds: list[int] = field(default_factory=list)
    vary: dict[str, list[Any]] = field(default_factory=dict)
    opponent: str | None = None
    start_from: str | None = None

    def changed(
        self,
        steps: int | str | None = None,
        seeds: int | Iterable[int] | None = None,
        vary: Mapping[str, Iterable[Any]] | None = None,
        recipe: Settings = None,
        device: str | None = None,
        opponent: Any = None,
        start_from: Any = None,
    ) -> "Plan":
        """This plan with what is given. Seeds and values are added to those that it has."""
        if not isinstance(opponent, str | os.PathLike | None):
            raise InputError("a sweep's opponent is made anew for each run, so give its name, not an object")
        overrides = given(steps=steps, device=device)
        base = read_recipe(recipe, self.recipe).with_changes(overrides, "train")
        varied = dict(self.vary)
        for typed, values in (vary or {}).items():
            key = Names("setting to vary", Recipe.model_fields).match(typed)
            if key in overrides:
                raise InputError(f"{key} is both given and varied; leave one out")
            varied[key] = _distinct([*varied.get(key, []), *_read_values(key, values, base)])
        return dataclasses.replace(
            self,
            recipe=base,
            seeds=_distinct([*self.seeds, *_read_seeds(seeds)]) or [0],
            vary=varied,
            opponent=lasting_name(opponent) or self.opponent,
            start_from=lasting_name(start_from) or self.start_from,
        )

    def trials(self) -> list[Trial]:
        count = len(self.seeds) * math.prod(map(len, self.vary.values()))
        if count > MAX_RUNS:
            raise InputError(f"that is {count:,} runs, more than the limit of {MAX_RUNS:,}")
        if self.start_from and self.vary.keys() & {"trunk", "policy_head", "value_head"}:
            raise InputError("start_from fixes the shape of the network, so that cannot be varied")
        trials = []
        for values in itertools.product(*self.vary.values()):
            settings = dict(zip(self.vary, values, strict=True))
            recipe = self.recipe.with_changes(settings, "vary")
            if recipe.threads == "auto":  # A result must not depend on the cores of the machine.
                recipe = recipe.with_changes({"threads": 1}, "sweep")
            recipe.check_opponent(self.opponent)
            trials += [Trial(settings, recipe, seed) for seed in self.seeds]
        return trials

    def check_continues(self, earlier: "Plan", game: str, config: Settings, opponent: Any) -> None:
        if game_type(game).name != earlier.game.name:
            raise InputError(f"the sweep trains {earlier.game.name}, not {game}")
        if self.recipe.steps < earlier.recipe.steps:
            raise InputError(f"the sweep's runs have {earlier.recipe.steps:,} steps; ask for no fewer")
        free = ("steps", *MACHINE_SETTINGS)
        kept = {
            **{f"recipe's {k}": v == getattr(earlier.recipe, k) for k, v in self.recipe if k not in free},
            "config": config is None or type(self.game)(config).full_config() == self.game.full_config(),
            "settings to vary": self.vary.keys() == earlier.vary.keys(),
            "opponent": self.opponent == earlier.opponent,
            "start_from": self.start_from == earlier.start_from,
        }
        if changed := [name for name, is_kept in kept.items() if not is_kept]:
            raise InputError(f"a resumed sweep cannot change its {', '.join(changed)}; start a new one")
        # The folder may come from someone else, so it is not trusted to name code to import.
        if opponent is None and self.opponent and names_code(self.opponent) and not is_path(self.opponent):
            raise InputError(f"the sweep's opponent is {quoted(self.opponent)}: give it again to resume")


def _read_seeds(seeds: Any) -> list[int]:
    if seeds is None:
        return []
    if isinstance(seeds, numbers.Number | str):
        return list(range(whole_argument("seeds", seeds, 1, MAX_RUNS)))
    return [read_seed(seed) for seed in _listed("seeds", seeds)]


def _read_values(key: str, values: Any, base: Recipe) -> list[Any]:
    # Whether a value suits the other settings is for the whole grid to say.
    lenient = base.model_dump() | {"games": 1, "rollout": 2, "pool_share": 0, "snapshot_every": 1}
    return [
        Recipe.read(lenient | {key: value}, "vary").model_dump(mode="json")[key]
        for value in _listed(key, values)
    ]


def _listed(name: str, values: Any) -> list[Any]:
    is_a_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    listed = list(itertools.islice(values, MAX_RUNS + 1)) if is_a_list else []
    if not 1 <= len(listed) <= MAX_RUNS:
        raise InputError(f"{name}: expected a list of 1 to {MAX_RUNS:,} values, but found {quoted(values)}")
    return listed


def _distinct(values: list[Any]) -> list[Any]:
    return [value for index, value in enumerate(values) if value not in values[:index]]
