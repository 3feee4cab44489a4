"""A recipe: every setting of a training run but the game, its config and the seed."""

import functools
import math
import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr

from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import Settings, overlay, read_changes
from matclash_env.files.names import spelling
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import Flag, Listed, Section, one_of, read_real, real, whole
from matclash_env.files.shipped import shipped_configs
from matclash_env.jit.threads import MAX_THREADS

MAX_STEPS = 10**12
_MAX_ROLLOUT_STEPS = 2**21
AUTO = "auto"
CURVE_POINTS = 10
SHAPE_SETTINGS = ("trunk", "policy_head", "value_head")
MACHINE_SETTINGS = ("device", "threads", "save_seconds")
"""These say how a run uses a machine, not what it learns, so a resumed run may change them."""


def suited_to(steps: int) -> dict[str, Any]:
    """What `auto` means in a run of this length. A shorter run needs smaller, more frequent updates."""
    minibatch = 2 ** round(math.log2(min(max(steps**0.75 / 50, 128), 8192)))
    return {
        "games": minibatch // 4,
        "minibatch": minibatch,
        "evaluate_every": max(steps // CURVE_POINTS, 2_000_000),
    }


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


def _or_auto(reader: BeforeValidator) -> Any:
    read: Any = reader.func
    return PlainValidator(lambda value: AUTO if spelling(value) == AUTO else read(value))


Schedule = tuple[float, float]
"""A value at the first step and at the last, with a straight line between."""
Widths = Annotated[Listed[Annotated[int, whole(1, 2048)]], Field(max_length=8)]


class Recipe(Section):
    """`configs/recipes/default.yaml` says what each setting means.

    A default here is the value of a setting in the stored runs that are older than it.
    """

    usual_names: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("lr", "step_size"), "learning_rate"),
        **dict.fromkeys(("ent_coef", "entropy_coef", "entropy_coeff", "entropy_bonus"), "entropy"),
        **dict.fromkeys(("n_envs", "num_envs"), "games"),
        **dict.fromkeys(("n_steps", "num_steps", "rollout_fragment_length", "horizon"), "rollout"),
        **dict.fromkeys(("batch_size", "minibatch_size", "sgd_minibatch_size"), "minibatch"),
        **dict.fromkeys(("n_epochs", "num_epochs", "update_epochs", "num_sgd_iter"), "epochs"),
        **dict.fromkeys(("total_timesteps", "timesteps", "n_timesteps", "total_steps"), "steps"),
        **dict.fromkeys(("clip_range", "clip_coef", "clip_param", "clip_epsilon"), "clip"),
        **dict.fromkeys(("vf_coef", "vf_loss_coeff", "value_coef"), "value_weight"),
        **dict.fromkeys(("lambda", "lam"), "gae_lambda"),
        **dict.fromkeys(("discount", "discount_factor"), "gamma"),
        **dict.fromkeys(("net_arch", "hidden_sizes", "fcnet_hiddens", "layers"), "trunk"),
        **dict.fromkeys(("kl_coef", "kl_coeff"), "anchor"),
        "tau": "anchor_rate",
        "grad_clip": "max_grad_norm",
        "eval_freq": "evaluate_every",
        "n_eval_episodes": "evaluation_games",
        "save_freq": "snapshot_every",
    }

    steps: Annotated[int, whole(1, MAX_STEPS)]
    games: Annotated[int, _or_auto(whole(1, 2**16))]
    rollout: Annotated[int, whole(2, 2**12)]
    minibatch: Annotated[int, _or_auto(whole(2, _MAX_ROLLOUT_STEPS))]
    epochs: Annotated[int, whole(1, 100)]
    optimizer: Annotated[str, one_of("optimizer", "adam", "soap")] = "adam"
    learning_rate: Annotated[Schedule, _schedule(0, 1)]
    entropy: Annotated[Schedule, _schedule(0, 10)]
    anchor: Annotated[Schedule, _schedule(0, 10)] = (0, 0)
    anchor_rate: Annotated[float, real(0, 1)] = 0.05
    lead_reward: Annotated[Schedule, _schedule(0, 10)]
    gamma: Annotated[float, real(0, 1)]
    gae_lambda: Annotated[float, real(0, 1)]
    bootstrap: Annotated[str, one_of("bootstrap", "own", "both")] = "both"
    clip: Annotated[float, real(0.001, 10)]
    value_weight: Annotated[float, real(0, 100)]
    max_grad_norm: Annotated[float, real(0.001, 1000)]
    trunk: Widths
    policy_head: Widths
    value_head: Widths
    symmetric: Flag = False
    pool_share: Annotated[float, real(0, 1)]
    pool_size: Annotated[int, whole(1, 64)]
    snapshot_every: Annotated[int, whole(0, MAX_STEPS)]
    device: Annotated[str, BeforeValidator(_read_device)]
    threads: Annotated[int | str, _or_auto(whole(1, MAX_THREADS))]
    evaluate_every: Annotated[int, _or_auto(whole(1, MAX_STEPS))]
    evaluation_games: Annotated[int, whole(2, 10**6)]
    save_seconds: Annotated[float, real(0, 10**6)]

    _automatic: tuple[str, ...] = PrivateAttr(())

    @classmethod
    def read(cls, data: object, source: str, *more: Any, **named: Any) -> Self:
        """With each `auto` that follows from `steps` made a value."""
        typed = super().read(data, source, *more, **named)
        suited = {key: value for key, value in suited_to(typed.steps).items() if getattr(typed, key) == AUTO}
        recipe = typed.model_copy(update=suited)
        recipe._automatic = tuple(suited)
        if recipe.games * recipe.rollout > _MAX_ROLLOUT_STEPS:
            problem = f"games x rollout is more than the limit of {_MAX_ROLLOUT_STEPS:,} steps"
        elif recipe.pool_share and not recipe.snapshot_every:
            problem = "pool_share needs snapshots to fill the pool: set snapshot_every above 0"
        else:
            return recipe
        raise InputError(printable(f"{source}: {problem}"))

    @property
    def automatic(self) -> tuple[str, ...]:
        """The settings whose value `auto` chose."""
        return self._automatic

    def as_typed(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | dict.fromkeys(self._automatic, AUTO)

    def with_changes(self, changes: Mapping[str, Any], source: str) -> "Recipe":
        return Recipe.read(overlay(self.as_typed(), changes), source)


@functools.cache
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
