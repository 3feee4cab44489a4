"""Which runs a sweep is made of."""

import dataclasses
import hashlib
import itertools
import math
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from matclash_agents.bots.torch_calls import network_class
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import read_seed, whole_argument
from matclash_training.recipe import AUTO, SHAPE_SETTINGS, Recipe
from matclash_training.runs.plan import Plan, Run

MAX_RUNS = 1000
_LONGEST_LABEL = 100
NETWORK, BUILT_IN = "network", "builtin"
_LABEL = re.compile(r"\w[\w.-]*")


@dataclass(frozen=True)
class GridPoint:
    """One run of a sweep: a value for each varied setting, and a seed."""

    settings: dict[str, Any]
    run: Run

    @property
    def name(self) -> str:
        """Of its folder. It depends on no other run, so a sweep can grow."""
        label = "".join(f"{key}={value_text(key, value)}," for key, value in self.settings.items())
        if len(label) > _LONGEST_LABEL:
            label = f"{label[: _LONGEST_LABEL - 10]}-{hashlib.sha256(label.encode()).hexdigest()[:8]},"
        return f"{label}seed={self.run.seed}"


def value_text(key: str, value: Any) -> str:
    """As in a folder's name: `0.1`, `0.1-to-0.0` or `64x64`."""
    if not isinstance(value, list):
        return str(value).replace(":", "")
    if Recipe.model_fields[key].annotation == tuple[float, ...]:
        return "-to-".join(map(str, value if len(set(value)) > 1 else value[:1]))
    return "x".join(map(str, value)) or "none"


@dataclass
class SweepPlan(Plan):
    seeds: list[int] = field(default_factory=list)
    vary: dict[str, list[Any]] = field(default_factory=dict)

    def grown(
        self,
        seeds: int | Iterable[int] | None,
        vary: Mapping[str, Iterable[Any]] | None,
        fixed: Iterable[str],
    ) -> "SweepPlan":
        """With these seeds and values added. The settings in `fixed` were given, and cannot vary too."""
        varied = dict(self.vary)
        for typed, values in (vary or {}).items():
            key, read = _read_values(typed, values, self.recipe)
            if key in fixed or (key == NETWORK and self.network):
                raise InputError(f"{key} is both given and varied; leave one out")
            varied[key] = _distinct([*varied.get(key, []), *read])
        return dataclasses.replace(
            self, seeds=_distinct([*self.seeds, *_read_seeds(seeds)]) or [0], vary=varied
        )

    def grid(self) -> list[GridPoint]:
        count = len(self.seeds) * math.prod(map(len, self.vary.values()))
        if count > MAX_RUNS:
            raise InputError(f"that is {count:,} runs, more than the limit of {MAX_RUNS:,}")
        if self.start_from and NETWORK in self.vary:
            raise InputError("start_from fixes the network, so that cannot be varied")
        has_own = self.network or set(self.vary.get(NETWORK, ())) - {BUILT_IN}
        if (self.start_from or has_own) and self.vary.keys() & {*SHAPE_SETTINGS, "symmetric"}:
            cause = "network" if has_own else "start_from"
            raise InputError(f"{cause} fixes the shape of the network, so that cannot be varied")
        grid = []
        for values in itertools.product(*self.vary.values()):
            settings = dict(zip(self.vary, values, strict=True))
            changes = {key: value for key, value in settings.items() if key != NETWORK}
            recipe = self.recipe.with_changes(changes, "vary")
            if recipe.threads == AUTO:  # A result must not depend on the cores of the machine.
                recipe = recipe.with_changes({"threads": 1}, "sweep")
            label = settings.get(NETWORK, BUILT_IN)
            network = self.network if label == BUILT_IN else label.rpartition(".")[2]
            shared = self.game, recipe, self.opponent, self.start_from, network
            Plan(*shared, decks=self.decks).check()
            grid += [GridPoint(settings, Run(*shared, seed, decks=self.decks)) for seed in self.seeds]
        return grid


def with_labels(
    vary: Mapping[str, Iterable[Any]] | None,
) -> tuple[dict[str, Iterable[Any]], dict[str, type | None]]:
    """`vary` with a label in place of each network, since a plan never names code; and each label's class."""
    labelled, classes = dict(vary or {}), dict[str, type | None]({BUILT_IN: None})
    for key in (key for key in labelled if spelling(str(key)) == NETWORK):
        labels = []
        for network in _listed(NETWORK, labelled[key]):
            is_built_in = network is None or (isinstance(network, str) and _is_built_in(network))
            kind = None if is_built_in else network_class(network)
            labels.append(BUILT_IN if kind is None else f"{kind.__module__}.{kind.__name__}")
            if classes.setdefault(labels[-1], kind) is not kind:
                raise InputError(f"vary: two different networks are called {labels[-1]}; rename one")
        labelled[key] = labels
    return labelled, classes


def _is_built_in(name: str) -> bool:
    return spelling(name).replace("_", "") == BUILT_IN


def _read_seeds(seeds: Any) -> list[int]:
    if seeds is None:
        return []
    if isinstance(seeds, numbers.Number | str):
        return list(range(whole_argument("seeds", seeds, 1, MAX_RUNS)))
    return [read_seed(seed) for seed in _listed("seeds", seeds)]


def _read_values(typed: str, values: Any, base: Recipe) -> tuple[str, list[Any]]:
    key = Names("setting to vary", [*Recipe.model_fields, NETWORK], usual=Recipe.usual_names).match(typed)
    if key == NETWORK:
        labels = _listed(key, values)
        if not all(isinstance(label, str) and _LABEL.fullmatch(label) for label in labels):
            raise InputError(f"vary: expected networks, but found {quoted(labels)}")
        return key, labels
    # Whether a value suits the other settings is for the whole grid to say.
    lenient = base.model_dump() | {"games": 1, "rollout": 2, "pool_share": 0, "snapshot_every": 1}
    return key, [
        Recipe.read(lenient | {key: value}, "vary").as_typed()[key] for value in _listed(key, values)
    ]


def _listed(name: str, values: Any) -> list[Any]:
    is_a_list = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    listed = list(itertools.islice(values, MAX_RUNS + 1)) if is_a_list else []
    if not 1 <= len(listed) <= MAX_RUNS:
        raise InputError(f"{name}: expected a list of 1 to {MAX_RUNS:,} values, but found {quoted(values)}")
    return listed


def _distinct(values: list[Any]) -> list[Any]:
    return [value for index, value in enumerate(values) if value not in values[:index]]
