"""The loop of a training run: learn, evaluate, log, take snapshots and save."""

import math
import time
from collections.abc import Callable
from typing import Any

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import load_for
from matclash_agents.bots.module import ModuleNetwork
from matclash_agents.evaluation.matches import report
from matclash_env.errors import InputError
from matclash_training.decks import RANDOM
from matclash_training.ppo.by_card import ByCardLearner
from matclash_training.ppo.dry_run import dry_run
from matclash_training.ppo.general import GeneralLearner, surveyed_inputs
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.loop import training_rng
from matclash_training.ppo.state import export_state
from matclash_training.runs.events import event_log
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.plan import Run
from matclash_training.runs.signals import graceful_stop
from matclash_training.runs.validation import VALIDATION, Validation

OnProgress = Callable[[int, int, dict[str, float]], None]
_BASELINES = ("random", "heuristic")
_MAX_CURVE_POINTS = 1000


def carry_out(
    run: Run,
    folder: RunFolder,
    start: Any,
    opponent: Bot | None,
    resume: bool = False,
    on_progress: OnProgress | None = None,
    should_stop: Callable[[], bool] = lambda: False,
) -> dict[str, Any]:
    """Train to the recipe's last step. A stop saves the run, and raises KeyboardInterrupt."""
    folder.check(resume)
    if resume:
        start = folder.resumed_start(run, _class_of(start))
    elif isinstance(start, ModuleNetwork | type):
        dry_run(run.game, run.recipe, start)
    elif run.decks and isinstance(start, GeneralNetwork):
        start = start.widened(surveyed_inputs(run.game, run.decks, training_rng(run.seed, 0)))
    learner: Any
    if run.decks:
        kind = ByCardLearner if run.network else GeneralLearner
        learner = kind(run.game, run.decks, run.recipe, run.seed, run.steps, start)
    else:
        learner = Learner(run.game, run.recipe, run.seed, run.steps, start)
    # Only now, with every setting checked, is a new folder made.
    with folder.claimed(resume), graceful_stop() as stop:
        if resume:
            folder.restore(run, learner)
        loop = _Loop(run, learner, folder, opponent)
        loop.train(lambda: stop.is_set() or should_stop(), on_progress)
    if run.steps < run.recipe.steps:
        raise KeyboardInterrupt(f"Saved at step {run.steps:,}; add --resume to carry on.")
    return {
        "game": run.game.versioned_name(),
        "checkpoint": str(folder.checkpoint),
        "steps": run.steps,
        "seconds": run.seconds,
        "steps_per_second": run.steps / run.seconds,
        "device": str(learner.device),
        "evaluation": loop.evaluation or loop.evaluate(),
        "curve": run.curve,
    }


def _class_of(start: Any) -> type | None:
    if isinstance(start, ModuleNetwork):
        return type(start.module)
    return start if isinstance(start, type) else None


class _Loop:
    def __init__(self, run: Run, learner: Learner, folder: RunFolder, opponent: Bot | None) -> None:
        self._run, self._learner, self._folder = run, learner, folder
        self._baselines = {name: load_for(run.game, name, run.seed) for name in _BASELINES}
        self._validation = Validation(run) if run.decks == RANDOM else None
        self.evaluation: dict[str, Any] = {}
        if opponent is not None:
            self._baselines["opponent"] = opponent
            learner.games.set_rivals([opponent], run.recipe.games)

    def train(self, should_stop: Callable[[], bool], on_progress: OnProgress | None) -> None:
        run = self._run
        self._save()
        self._folder.withdraw_unsaved_snapshots(run)
        if run.recipe.pool_share and run.steps == 0:
            self._folder.add_snapshot(run, self._learner.network())
        self._fill_pool()
        # After a kill, what was logged since the last save is withdrawn: those steps are taken again.
        log = event_log(self._folder.logs, run.steps + 1)
        saved_at = clock = time.monotonic()
        while run.steps < run.recipe.steps and not should_stop():
            figures = self._advance()
            run.seconds += time.monotonic() - clock
            clock = time.monotonic()
            try:
                log(run.steps, figures)
            except InputError as error:
                self._save()
                raise InputError(f"{error}. Saved at step {run.steps:,}; add --resume to carry on") from None
            if clock - saved_at >= run.recipe.save_seconds:
                self._save()
                saved_at = clock
            if on_progress is not None:
                on_progress(min(run.steps, run.recipe.steps), run.recipe.steps, self._win_rates())
        self._save()

    def _advance(self) -> dict[str, float]:
        run, before, started = self._run, self._run.steps, time.perf_counter()
        figures = self._learner.improve()
        run.steps = self._learner.num_timesteps
        figures["time/steps_per_second"] = (run.steps - before) / (time.perf_counter() - started)

        def due(every: int) -> bool:
            return every > 0 and run.steps // every > before // every

        if due(run.recipe.snapshot_every):
            self._folder.add_snapshot(run, self._learner.network())
            self._fill_pool()
        if due(run.recipe.evaluate_every) or before == 0 or run.steps >= run.recipe.steps:
            self.evaluate()
            figures |= {f"win_rate/{name}": rate for name, rate in self._win_rates().items()}
            if len(run.curve) >= _MAX_CURVE_POINTS:
                del run.curve[1::2]
            run.curve.append({"steps": run.steps, **self._win_rates()})
        return figures

    def _fill_pool(self) -> None:
        run, kind = self._run, type(self._learner.module) if self._run.network else None
        if run.recipe.pool_share:
            latest = self._folder.snapshots()[-run.recipe.pool_size :]
            if not latest:
                raise InputError(f"{self._folder.path}: the snapshots that make up the pool are gone")
            pool = [
                read_checkpoint(p, run.game, kind).network.bot(p.stem, run.game, run.seed) for p in latest
            ]
            self._learner.games.set_rivals(pool, math.ceil(run.recipe.pool_share * run.recipe.games))

    def evaluate(self) -> dict[str, Any]:
        run, network = self._run, self._learner.network()
        bot = network.bot("ppo", run.game, run.seed)
        # Seeded apart from the small seeds that people give `eval`.
        seed = 2**63 + run.steps
        with self._learner.isolated():
            self.evaluation = {
                name: report(run.game, (bot, baseline), run.recipe.evaluation_games, seed)
                for name, baseline in self._baselines.items()
            }
            if self._validation is not None:
                self.evaluation[VALIDATION] = self._validation.match(network, seed)
        return self.evaluation

    def _win_rates(self) -> dict[str, float]:
        return {name: match["win_rate"] for name, match in self.evaluation.items()}

    def _save(self) -> None:
        self._folder.save(self._run, export_state(self._learner), self._learner.network())
