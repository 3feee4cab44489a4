"""A sweep on disk: a folder for each run, and `sweep.json` with the plan and the results so far."""

import json
import os
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from matclash_agents.bots.loading import RUN_CHECKPOINT
from matclash_env.errors import InputError, printable
from matclash_env.files.reading import read_mapping
from matclash_env.files.schema import FORMAT, Section, Seed, without_format
from matclash_env.files.writing import write_whole
from matclash_env.registry import load_game
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.recipe import default_recipe
from matclash_training.sweep.plan import Plan, Trial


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


class SweepFolder(RunFolder):
    """It is claimed as a run's folder is: one process at a time, and never over other files."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__(path)
        self.record = self._state = self.path / "sweep.json"

    def holds_a_sweep(self) -> bool:
        return os.path.exists(self.record)  # noqa: PTH110

    def bot_of(self, run: str) -> Path:
        return self.path / run / RUN_CHECKPOINT

    def is_finished(self, trial: Trial, results: Mapping[str, Result]) -> bool:
        result = results.get(trial.name)
        return result is not None and result.steps >= trial.recipe.steps and self.bot_of(trial.name).exists()

    def write(self, plan: Plan, results: Mapping[str, Any]) -> None:
        stored = vars(plan) | {"config": plan.game.full_config(), "recipe": plan.recipe.model_dump()}
        del stored["game"]
        write_whole(self.record, json.dumps({"format": FORMAT, **results, "plan": stored}, indent=1).encode())

    def read(self) -> tuple[Plan, dict[str, Result]]:
        if not self.holds_a_sweep():
            raise self._refusal("holds no sweep to resume")
        document = without_format(read_mapping(self.record), str(self.record))
        try:
            stored = _StoredPlan.read(document["plan"], "plan")
            game = load_game(document["game"], stored.config)
            plan = Plan(game, default_recipe(), opponent=stored.opponent, start_from=stored.start_from)
            results = {
                run["folder"]: Result.read({key: run[key] for key in Result.model_fields}, "runs")
                for run in document["runs"]
            }
            return plan.changed(seeds=stored.seeds, vary=stored.vary, recipe=stored.recipe), results
        except InputError as error:
            raise InputError(printable(f"{self.record}: {error}")) from None
        except (KeyError, TypeError):
            raise InputError(printable(f"{self.record}: is damaged: it does not describe a sweep")) from None


def summary(plan: Plan, results: Mapping[str, Result], failures: Mapping[str, str]) -> dict[str, Any]:
    """Runs in the plan's order, and settings by their mean against the opponent, or else the heuristic."""
    trials, yardstick = plan.trials(), "opponent" if plan.opponent else "heuristic"
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        if trial.name in results:
            groups.setdefault(str(trial.settings), []).append(trial)

    def rate(name: str, rival: str = yardstick) -> float:
        match = results[name].evaluation.get(rival)
        return match.win_rate if match else 0.0

    settings: list[dict[str, Any]] = [
        {
            "settings": group[0].settings,
            "runs": [trial.name for trial in group],
            "mean_win_rate": {
                rival: statistics.fmean(rate(trial.name, rival) for trial in group)
                for rival in results[group[0].name].evaluation
            },
        }
        for group in groups.values()
    ]
    settings.sort(key=lambda group: -statistics.fmean(map(rate, group["runs"])))
    return {
        "game": plan.game.versioned_name(),
        "best": max(settings[0]["runs"], key=rate) if settings else None,
        "settings": settings,
        "runs": [
            {"folder": trial.name, "seed": trial.seed, "settings": trial.settings}
            | results[trial.name].model_dump(mode="json")
            for trial in trials
            if trial.name in results
        ],
        "failures": [{"folder": t.name, "error": failures[t.name]} for t in trials if t.name in failures],
    }
