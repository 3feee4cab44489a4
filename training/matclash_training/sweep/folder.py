"""A sweep on disk: a folder for each run, and `sweep.json` with the plan and the results so far."""

import json
import os
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from matclash_env.files.schema import FORMAT, Section, Seed, without_format
from matclash_env.files.writing import write_whole
from matclash_env.registry import load_game
from matclash_training.auto import Occasion, game_size
from matclash_training.recipe import Recipe
from matclash_training.runs.folder import ResumableFolder, RunFolder
from matclash_training.sweep.plan import GridPoint, SweepPlan


class Match(Section):
    win_rate: float
    interval: tuple[float, float]
    games: int


class Result(Section):
    steps: int
    steps_per_second: float
    evaluation: dict[str, Match] = Field(min_length=1)


class _StoredPlan(Section):
    config: dict[str, Any]
    recipe: dict[str, Any]
    seeds: list[Seed]
    vary: dict[str, list[Any]]
    opponent: str | None
    start_from: str | None
    network: str | None = None
    decks: Literal["random"] | list[dict[str, Any]] | None = None


class SweepFolder(ResumableFolder):
    noun, state_name = "sweep", "sweep.json"

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        super().__init__(path)
        self.table, self.curves = self.path / "results.csv", self.path / "curves.png"
        self.stop_flag = self.path / ".stop"
        """While this file exists, the runs in other processes save and stop."""

    def run(self, name: str) -> RunFolder:
        return RunFolder(self.path / name)

    def is_finished(self, point: GridPoint, results: Mapping[str, Result]) -> bool:
        steps = results[point.name].steps if point.name in results else 0
        return steps >= point.run.recipe.steps and self.run(point.name).checkpoint.exists()

    def write(self, plan: SweepPlan, results: Mapping[str, Any]) -> None:
        # `auto` is settled now, so that the seeds of a longer, resumed sweep match the first ones.
        recipe = plan.recipe.as_typed() if "steps" in plan.vary else plan.recipe.model_dump()
        stored = vars(plan) | {"config": plan.game.full_config(), "recipe": recipe}
        del stored["game"]
        write_whole(self.state, json.dumps({"format": FORMAT, **results, "plan": stored}, indent=1).encode())

    def _read(self) -> tuple[SweepPlan, dict[str, Result]]:
        document = without_format(dict(json.loads(self.state.read_bytes())), "metadata")
        stored = _StoredPlan.read(document["plan"], "plan")
        game = load_game(document["game"], stored.config)
        recipe = Recipe.read(stored.recipe, "recipe", Occasion(game_size(game)))
        plan = SweepPlan(game, recipe, stored.opponent, stored.start_from, stored.network, decks=stored.decks)
        results = {
            run["folder"]: Result.read({key: run[key] for key in Result.model_fields}, "runs")
            for run in document["runs"]
        }
        return plan.grown(stored.seeds, stored.vary, ()), results

    def _salvage(self) -> str:
        return (
            "Each folder beside it still holds a run: arena rates them all, and train with that folder as "
            "--out and --resume carries one on"
        )
