"""One game that shows what a deck does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from matclash_agents.evaluation.matches import Step, play_games
from matclash_audit.building.pilot import Referee, players_of
from matclash_audit.findings import Witness
from matclash_audit.metagame.lab import Lab
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_GAMES, _GAMES_FOR_A_WAY = 24, 256


class Shown(NamedTuple):
    table: Game
    """The deck is player 0's."""
    witness: Witness
    moment: int


def show(lab: Lab, deck: Array, rival: Array, cards: Sequence[int], bit: int | None = None) -> Shown | None:
    """The deck's shortest win, of those in which its moves name the most of these cards.

    With the `bit` of a hollow way, it must be won so. None if it won no such game.
    """
    table, names = lab.pool.table(deck, rival), [lab.pool.names[card] for card in cards]
    job = table, lab.pilot.bot, names, bit, lab.chance(f"replay {deck.tolist()} {bit}")
    [found] = lab.pilot.workers.map(_best_game, [job])
    return found and Shown(table, *found)


def _best_game(
    table: Game, bot: Any, cards: Sequence[str], bit: int | None, chance: np.random.SeedSequence
) -> tuple[Witness, int] | None:
    rng, size = np.random.default_rng(chance), _GAMES if bit is None else _GAMES_FOR_A_WAY
    seeds, referee = rng.integers(2**63, size=size, dtype=np.uint64), Referee(table, size)
    moves: list[list[int]] = [[] for _ in seeds]
    first_named = np.zeros((size, len(cards)), int)
    names = np.array([[card in action for card in cards] for action in table.action_names], bool)

    def on_step(step: Step) -> None:
        referee.on_step(step)
        games, actions = step.games[step.live], step.actions[step.live]
        for game, action in zip(games, actions.tolist(), strict=True):
            moves[game].append(action)
        is_new = names[actions] & (step.out.player[step.live, np.newaxis] == 0) & (first_named[games] == 0)
        first_named[games] += is_new * len(moves[games[0]])

    players = players_of(table, bot, seeds)
    points = play_games(table, players, seeds, rng, on_step=on_step, on_end=referee.on_end).points
    is_won = points == np.where(np.arange(size) % len(players), 0, 1)
    wins = np.flatnonzero(is_won if bit is None else is_won & (referee.hollow >> bit & 1 == 1))
    if not len(wins):
        return None
    best = min(wins, key=lambda game: (-np.count_nonzero(first_named[game]), len(moves[game])))
    moment = int(first_named[best].max(initial=0)) if bit is None else 0
    return Witness(int(seeds[best]), tuple(moves[best])), moment or len(moves[best])
