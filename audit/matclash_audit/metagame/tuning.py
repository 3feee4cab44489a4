"""The pilot, trained further on the leading decks and on decks like them."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np

from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.network import Network
from matclash_agents.evaluation.matches import play_games
from matclash_audit.balancer.folder import SavedWork
from matclash_audit.budget import QUICK, Plan
from matclash_audit.building.pilot import players_of
from matclash_audit.building.pool import Field
from matclash_audit.estimates import mean
from matclash_audit.metagame.lab import Lab
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.own_decks import deal_from, deal_next_from

_PAIRS = 2048
_SPREADS = (0, 0.3, 0.8)
"""Of the noise on a leading deck, in blocks. A pilot that saw only those would fail their challengers."""
_FROM_NOTHING = 4


class Tuner:
    """Keeps the best pilot so far, and the story of each try."""

    def __init__(self, table: Game, saved: SavedWork, is_trainable: bool) -> None:
        self.table, self._saved, self.is_trainable = table, saved, is_trainable
        self.checkpoint: Checkpoint | None = None
        self.tries: list[dict[str, Any]] = []

    def tuned(self, lab: Lab, leading: Field) -> Lab:
        """The lab with a better pilot, or the same lab unless training gave a clear gain."""
        if not self.is_trainable:
            return lab
        purpose, pilot = f"tuning {len(self.tries)}", lab.pilot
        rng, blocks = lab.rng(purpose), lab.limits.blocks()
        wishes = leading.decks[rng.permutation(leading.draw(2 * _PAIRS, rng))]
        noise = rng.choice(_SPREADS, (len(wishes), 1)) * blocks * rng.standard_normal(wishes.shape)
        pairs = lab.limits.nearest(wishes + noise).reshape(_PAIRS, 2, -1)
        steps = lab.budget.tuning_steps * (1 if isinstance(pilot.bot, Network) else _FROM_NOTHING)
        job = self.table, pilot.bot, pairs, steps, lab.games.match, int(rng.integers(2**63))
        traits = self.table.identity, pilot.fingerprint(self.table), pairs.tobytes(), job[3:]
        key = hashlib.sha256(repr(traits).encode()).hexdigest()[:32]
        if key not in self._saved:
            [(trained, points)] = pilot.workers.map(_train, [job])
            self._saved.save_bot(key, self.table, trained)
            self._saved[key] = points.tolist()
        checkpoint = self._saved.bot(key, self.table)
        rate = mean(np.reshape(self._saved[key], (-1, 2)))
        is_better = rate.bounds()[0] > 0.5
        self.tries.append({"steps": checkpoint.steps, "against_the_last": rate.plain(), "kept": is_better})
        if not is_better:
            return lab
        self.checkpoint = checkpoint
        return replace(lab, pilot=replace(pilot, bot=checkpoint.network))


def _train(
    table: Game, bot: Any, pairs: Array, steps: int, games: int, seed: int
) -> tuple[Checkpoint, Array]:
    """With the new pilot's points against the old. Each plays both decks of a deal."""
    # They load torch, which no other job needs.
    from matclash_audit.play.learning import train_from
    from matclash_training.ppo.self_play import SelfPlayEnv

    class ManyDecks(SelfPlayEnv):
        def __init__(self, game: Game, size: int, seed: int, threads: int) -> None:
            super().__init__(game, size, seed, threads)
            seeds = self.rng.integers(2**63, size=size, dtype=np.uint64)
            self.out = self.batch.set_state(
                deal_from(game, np.resize(pairs, (size, *pairs.shape[1:])), seeds)
            )
            self.leads = self.batch.lead()

        def step_async(self, actions: Array) -> None:
            deal_next_from(self.batch, pairs[self.rng.integers(len(pairs))])
            super().step_async(actions)

    trained = train_from(
        Plan(table, QUICK, seed), steps, bot if isinstance(bot, Network) else None, ManyDecks
    )
    rng = np.random.default_rng(seed)
    seeds = np.repeat(rng.integers(2**63, size=games // 2, dtype=np.uint64), 2)
    start = deal_from(table, np.repeat(pairs[rng.integers(len(pairs), size=games // 2)], 2, axis=0), seeds)
    players = [players_of(table, each, seeds)[0] for each in (trained.network, bot)]
    return trained, play_games(table, players, seeds, rng, start=start).points
