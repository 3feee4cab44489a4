"""A recipe: every setting of a training run but the game, its config and the seed."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PrivateAttr, WrapValidator

from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import Settings, overlay, read_changes
from matclash_env.files.names import spelling
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import Flag, Listed, Section, one_of, read_real, real, whole
from matclash_env.files.shipped import shipped_configs
from matclash_env.jit.threads import MAX_THREADS
from matclash_training.auto import USUAL_ROLLOUT, Occasion, game_size, suited_to

MAX_STEPS = 10**12
_MAX_ROLLOUT_STEPS = 2**21
AUTO = "auto"
SHAPE_SETTINGS = ("trunk", "policy_head", "value_head")
MACHINE_SETTINGS = ("device", "threads", "save_seconds")
"""These say how a run uses a machine, not what it learns, so a resumed run may change them."""


def _schedule(low: float, high: float) -> BeforeValidator:
    def read(value: object) -> tuple[float, ...]:
        points = value if isinstance(value, list | tuple) else [value, value]
        if len(points) not in (2, 3):
            forms = "a number or [first, last] or [first, middle, last]"
            raise InputError(f"expected {forms}, but found {quoted(value)}")
        return tuple(read_real(point, low, high) for point in points)

    return BeforeValidator(read)


def _read_device(value: object) -> str:
    device = str(value).strip().lower()
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d{1,2})?", device):
        raise InputError(f"expected auto, cpu, cuda, cuda:N or mps, but found {quoted(value)}")
    return device


def _keep_auto(value: object, read: Callable[[object], object]) -> object:
    return AUTO if isinstance(value, str) and spelling(value) == AUTO else read(value)


_OR_AUTO = WrapValidator(_keep_auto)
_ONE_NUMBER_IF_STILL = PlainSerializer(lambda points: points[0] if len(set(points)) == 1 else list(points))
Schedule = tuple[float, ...]
"""A value at the first step, perhaps one halfway, and one at the last, with straight lines between."""
Widths = Annotated[Listed[Annotated[int, whole(1, 2048)]], Field(max_length=8)]


class Recipe(Section):
    """`configs/recipes/default.yaml` says what each setting means.

    Some settings have a default here, for the stored runs that are older than they are.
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
    games: Annotated[int, whole(1, 2**16), _OR_AUTO]
    rollout: Annotated[int, whole(2, 2**12), _OR_AUTO]
    minibatch: Annotated[int, whole(2, _MAX_ROLLOUT_STEPS), _OR_AUTO]
    epochs: Annotated[int, whole(1, 100), _OR_AUTO]
    focus: Annotated[float, real(0.01, 1), _OR_AUTO] = 1
    optimizer: Annotated[str, one_of("optimizer", "adam", "soap")]
    soap_block: Annotated[int, whole(8, 4096), _OR_AUTO] = 4096
    learning_rate: Annotated[Schedule, _schedule(0, 1), _OR_AUTO]
    warm_up: Annotated[int, whole(0, 10**6), _OR_AUTO] = 0
    entropy: Annotated[Schedule, _schedule(0, 10), _OR_AUTO]
    barrier: Annotated[Schedule, _schedule(0, 10), _OR_AUTO] = (0, 0)
    start_entropy: Annotated[float, real(0, 10), _OR_AUTO] = 0
    anchor: Annotated[Schedule, _schedule(0, 10), _OR_AUTO]
    anchor_rate: Annotated[float, real(0, 1), _OR_AUTO]
    average: Annotated[float, real(0, 1), _OR_AUTO] = 0
    lead_reward: Annotated[Schedule, _schedule(0, 10), _OR_AUTO]
    gamma: Annotated[Schedule, _schedule(0, 1), _OR_AUTO, _ONE_NUMBER_IF_STILL]
    gae_lambda: Annotated[float, real(0, 1), _OR_AUTO]
    bootstrap: Annotated[str, one_of("bootstrap", "own", "both")] = "both"
    clip: Annotated[float, real(0.001, 10)]
    value_weight: Annotated[float, real(0, 100)]
    max_grad_norm: Annotated[float, real(0.001, 1000)]
    trunk: Annotated[Widths, _OR_AUTO]
    policy_head: Widths
    value_head: Widths
    symmetric: Flag
    pool_share: Annotated[float, real(0, 1)]
    pool_size: Annotated[int, whole(1, 64)]
    snapshot_every: Annotated[int, whole(0, MAX_STEPS)]
    device: Annotated[str, BeforeValidator(_read_device)]
    threads: Annotated[int | str, whole(1, MAX_THREADS), _OR_AUTO]
    evaluate_every: Annotated[int, whole(1, MAX_STEPS), _OR_AUTO]
    evaluation_games: Annotated[int, whole(2, 10**6)]
    save_seconds: Annotated[float, real(0, 10**6)]

    _automatic: tuple[str, ...] = PrivateAttr(())
    _read_for: Occasion = PrivateAttr(Occasion())

    @classmethod
    def read(cls, data: object, source: str, context: Any = None, *more: Any, **named: Any) -> Self:
        """With a value for each `auto` but the machine's. `context` is the run's `Occasion`."""
        typed = super().read(data, source, None, *more, **named)
        occasion: Occasion = context or Occasion()
        suited = {
            key: v for key, v in suited_to(typed.steps, occasion).items() if getattr(typed, key) == AUTO
        }
        if "rollout" in suited and "games" not in suited:  # A longer one suits only `auto`'s few games.
            suited["rollout"] = USUAL_ROLLOUT
        recipe = typed.model_copy(update=suited)
        recipe._automatic, recipe._read_for = tuple(suited), occasion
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

    def for_trained_weights(self) -> dict[str, Any]:
        """The values that `auto` has in a run that starts from a trained bot."""
        return self.from_trained_weights().model_dump(include=set(self._automatic))

    def from_trained_weights(self) -> "Recipe":
        return Recipe.read(self.as_typed(), "start_from", self._read_for._replace(is_trained=True))

    def as_typed(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | dict.fromkeys(self._automatic, AUTO)

    def with_changes(self, changes: Mapping[str, Any], source: str) -> "Recipe":
        return Recipe.read(overlay(self.as_typed(), changes), source, self._read_for)


def default_recipe(game: Game | None = None) -> Recipe:
    path = shipped_configs("recipes")["default"]
    return Recipe.read(read_mapping(path), str(path), None if game is None else Occasion(game_size(game)))


def read_recipe(recipe: Settings, base: Recipe) -> Recipe:
    return base.with_changes(*read_changes(recipe, "recipe", shipped_configs("recipes")))


def given(**arguments: Any) -> dict[str, Any]:
    """The arguments of a call that override its recipe."""
    return {name: value for name, value in arguments.items() if value is not None}


def scheduled(schedule: Schedule, progress: float) -> float:
    along = min(progress, 1) * (len(schedule) - 1)
    line = min(int(along), len(schedule) - 2)
    return schedule[line] + (schedule[line + 1] - schedule[line]) * (along - line)
