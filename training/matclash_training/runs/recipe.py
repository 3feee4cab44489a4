"""A recipe: every setting of a training run but the game, its config and the seed."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from matclash_env.jit.threads import MAX_THREADS
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import Settings, overlay, read_changes
from matclash_env.files.names import spelling
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import Flag, Listed, Section, one_of, read_real, read_whole, real, whole
from matclash_env.files.shipped import shipped_configs

MAX_STEPS = 10**12
_MAX_ROLLOUT_STEPS = 2**21


def _schedule(low: float, high: float) -> BeforeValidator:
    def read(value: object) -> tuple[float, float]:
        ends = value if isinstance(value, list | tuple) else [value, value]
        if len(ends) != 2:
            raise InputError(f"expected a number or [first, last], but found {quoted(value)}")
        return read_real(ends[0], low, high), read_real(ends[1], low, high)

    return BeforeValidator(read)


def _read_device(value: object) -> str:
    device = str(value).strip().lower()
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d{1,2})?", device):
        raise InputError(f"expected auto, cpu, cuda, cuda:N or mps, but found {quoted(value)}")
    return device


def _read_threads(value: object) -> int | str:
    return "auto" if spelling(value) == "auto" else read_whole(value, 1, MAX_THREADS)


Schedule = tuple[float, float]
"""A value at the first step and at the last, with a straight line between."""
Widths = Annotated[Listed[Annotated[int, whole(1, 2048)]], Field(max_length=8)]


class Recipe(Section):
    """`configs/recipes/default.yaml` says what each setting means."""

    steps: Annotated[int, whole(1, MAX_STEPS)]
    games: Annotated[int, whole(1, 2**16)]
    rollout: Annotated[int, whole(2, 2**12)]
    minibatch: Annotated[int, whole(2, _MAX_ROLLOUT_STEPS)]
    epochs: Annotated[int, whole(1, 100)]
    optimizer: Annotated[str, one_of("optimizer", "adam", "soap")]
    learning_rate: Annotated[Schedule, _schedule(0, 1)]
    entropy: Annotated[Schedule, _schedule(0, 10)]
    anchor: Annotated[Schedule, _schedule(0, 10)]
    anchor_rate: Annotated[float, real(0, 1)]
    lead_reward: Annotated[Schedule, _schedule(0, 10)]
    gamma: Annotated[float, real(0, 1)]
    gae_lambda: Annotated[float, real(0, 1)]
    clip: Annotated[float, real(0.001, 10)]
    value_weight: Annotated[float, real(0, 100)]
    max_grad_norm: Annotated[float, real(0.001, 1000)]
    trunk: Widths
    policy_head: Widths
    value_head: Widths
    symmetric: Flag
    pool_share: Annotated[float, real(0, 1)]
    pool_size: Annotated[int, whole(1, 64)]
    snapshot_every: Annotated[int, whole(0, MAX_STEPS)]
    device: Annotated[str, BeforeValidator(_read_device)]
    threads: Annotated[int | str, BeforeValidator(_read_threads)]
    evaluate_every: Annotated[int, whole(1, MAX_STEPS)]
    evaluation_games: Annotated[int, whole(2, 10**6)]
    save_seconds: Annotated[float, real(0, 10**6)]

    @model_validator(mode="after")
    def _is_workable(self) -> Self:
        if self.games * self.rollout > _MAX_ROLLOUT_STEPS:
            raise InputError(f"games x rollout is more than the limit of {_MAX_ROLLOUT_STEPS:,} steps")
        if self.pool_share and not self.snapshot_every:
            raise InputError("pool_share needs snapshots to fill the pool: set snapshot_every above 0")
        return self

    def with_changes(self, changes: Mapping[str, Any], source: str) -> "Recipe":
        return Recipe.read(overlay(self.model_dump(), changes), source)

    def check_opponent(self, opponent: str | None) -> None:
        if opponent is not None and self.pool_share:
            raise InputError("a run has either a fixed opponent or a pool (pool_share), not both")


MACHINE_SETTINGS = ("device", "threads", "save_seconds")
"""These say how a run uses a machine, not what it learns, so a resumed run may change them."""


def default_recipe() -> Recipe:
    path = shipped_configs("recipes")["default"]
    return Recipe.read(read_mapping(path), str(path))


def read_recipe(recipe: Settings, base: Recipe) -> Recipe:
    return base.with_changes(*read_changes(recipe, "recipe", shipped_configs("recipes")))


def given(**arguments: Any) -> dict[str, Any]:
    """The arguments of a call that override its recipe."""
    return {name: value for name, value in arguments.items() if value is not None}


def scheduled(schedule: Schedule, progress: float) -> float:
    first, last = schedule
    return first + (last - first) * min(progress, 1)
