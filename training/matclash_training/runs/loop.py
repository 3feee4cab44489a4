"""The loop of a training run: learn, evaluate, log, take snapshots and save."""

import math
import time
from collections.abc import Callable
from typing import Any

from torch.utils.tensorboard import SummaryWriter

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.matches import report
from matclash_agents.bots.network import NetworkBot
from matclash_env.errors import InputError
from matclash_training.ppo.learner import Learner
from matclash_training.runs.process import polite_stop
from matclash_training.runs.folder import Run, RunFolder

OnProgress = Callable[[int, int, dict[str, float]], None]
_BASELINES = ("random", "heuristic")
_MAX_CURVE_POINTS = 1000


class TrainingLoop:
    def __init__(self, run: Run, learner: Learner, folder: RunFolder, opponent: Bot | None) -> None:
        self._run, self._learner, self._folder = run, learner, folder
        self._yardsticks = {name: load_for(run.game, name, run.seed) for name in _BASELINES}
        self._evaluation: dict[str, Any] = {}
        if opponent is not None:
            self._yardsticks["opponent"] = opponent
            learner.games.rivals, learner.games.rival_games = [opponent], run.recipe.games

    def finish(self, on_progress: OnProgress | None) -> dict[str, Any]:
        """Train to the recipe's last step, and return the last matches against the yardsticks."""
        run = self._run
        with polite_stop() as stop:
            self._save()
            self._folder.withdraw_unsaved_snapshots(run)
            if run.recipe.pool_share and run.steps == 0:
                self._folder.add_snapshot(run, self._learner.policy.to_network())
            self._fill_pool()
            saved_at = clock = time.monotonic()
            # After a kill, what was logged since the last save is withdrawn: those steps are taken again.
            with SummaryWriter(str(self._folder.logs), purge_step=run.steps + 1) as log:
                while run.steps < run.recipe.steps and not stop.is_set():
                    for name, value in self._advance().items():
                        log.add_scalar(name, value, run.steps)
                    log.flush()
                    run.seconds += time.monotonic() - clock
                    clock = time.monotonic()
                    if clock - saved_at >= run.recipe.save_seconds:
                        self._save()
                        saved_at = clock
                    if on_progress is not None:
                        on_progress(min(run.steps, run.recipe.steps), run.recipe.steps, self._win_rates())
            self._save()
        if run.steps < run.recipe.steps:
            raise KeyboardInterrupt(f"Saved at step {run.steps:,}; add --resume to carry on.")
        if not self._evaluation:
            self._evaluate()
        return self._evaluation

    def _advance(self) -> dict[str, float]:
        run, before, started = self._run, self._run.steps, time.perf_counter()
        figures = self._learner.improve()
        if not math.isfinite(figures["train/loss"]):
            raise InputError("training diverged; start again with a lower learning_rate")
        run.steps = self._learner.num_timesteps
        figures["time/steps_per_second"] = (run.steps - before) / (time.perf_counter() - started)

        def due(every: int) -> bool:
            return every > 0 and run.steps // every > before // every

        if due(run.recipe.snapshot_every):
            self._folder.add_snapshot(run, self._learner.policy.to_network())
            self._fill_pool()
        if due(run.recipe.evaluate_every) or before == 0 or run.steps >= run.recipe.steps:
            self._evaluate()
            figures |= {f"win_rate/{name}": rate for name, rate in self._win_rates().items()}
            if len(run.curve) >= _MAX_CURVE_POINTS:
                del run.curve[1::2]
            run.curve.append({"steps": run.steps, **self._win_rates()})
        return figures

    def _fill_pool(self) -> None:
        run, games = self._run, self._learner.games
        if run.recipe.pool_share:
            latest = self._folder.snapshots()[-run.recipe.pool_size :]
            if not latest:
                raise InputError(f"{self._folder.path}: the snapshots that make up the pool are gone")
            games.rivals = [load_for(run.game, path, run.seed) for path in latest]
            games.rival_games = math.ceil(run.recipe.pool_share * run.recipe.games)

    def _evaluate(self) -> None:
        run = self._run
        bot = NetworkBot("ppo", run.game, run.seed, self._learner.policy.to_network())
        # Seeded apart from the small seeds that people give `eval`.
        seed = 2**63 + run.steps
        with self._learner.library_threads():
            self._evaluation = {
                name: report(run.game, (bot, yardstick), run.recipe.evaluation_games, seed)
                for name, yardstick in self._yardsticks.items()
            }

    def _win_rates(self) -> dict[str, float]:
        return {name: match["win_rate"] for name, match in self._evaluation.items()}

    def _save(self) -> None:
        self._folder.save(self._run, self._learner.export_state(), self._learner.policy.to_network())
