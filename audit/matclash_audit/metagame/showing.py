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
from matclash_env.replay import Replay, play_back

_GAMES, _GAMES_FOR_A_WAY, _GAMES_READ = 24, 256, 5


class Shown(NamedTuple):
    table: Game
    """The deck is player 0's."""
    witness: Witness
    moment: int


def show(lab: Lab, deck: Array, rival: Array, cards: Sequence[int], bit: int | None = None) -> Shown | None:
    """One of the deck's shortest wins: that in which the most of these cards turn up soonest.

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

    def on_step(step: Step) -> None:
        referee.on_step(step)
        for game, action in zip(step.games[step.live], step.actions[step.live].tolist(), strict=True):
            moves[game].append(action)

    players = players_of(table, bot, seeds)
    points = play_games(table, players, seeds, rng, on_step=on_step, on_end=referee.on_end).points
    is_won = points == np.where(np.arange(size) % len(players), 0, 1)
    wins = np.flatnonzero(is_won if bit is None else is_won & (referee.hollow >> bit & 1 == 1))
    shortest = sorted(wins, key=lambda game: len(moves[game]))[:_GAMES_READ]
    witnesses = [Witness(int(seeds[game]), tuple(moves[game])) for game in shortest]
    if not witnesses:
        return None
    if bit is not None:
        return witnesses[0], len(witnesses[0].moves)
    entrances = {witness: _entrances(table, witness, cards) for witness in witnesses}
    best = min(witnesses, key=lambda one: (-len(entrances[one]), max(entrances[one], default=0)))
    return best, max(entrances[best], default=len(best.moves))


def _entrances(table: Game, witness: Witness, cards: Sequence[str]) -> list[int]:
    """For each card that the narration names, the moves up to there. A perk is in no move's name."""
    told = play_back(Replay(table, witness.seed, [table.action_names[move] for move in witness.moves]))
    lines = [told.opening, *told.commentary]
    places = ([at for at, line in enumerate(lines) if card in line] for card in cards)
    return [own[0] for own in places if own]
