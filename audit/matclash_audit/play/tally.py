"""How often each action, move, answer and ending was legal and taken in a log."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_env.core.game import Game
from matclash_env.core.state import Array


@dataclass(frozen=True)
class Tally:
    """Counts of games by action and by move, and of steps by pair of move and answer."""

    games: int
    action_legal: Array
    action_taken: Array
    move_legal: Array
    move_taken: Array
    move_chosen: Array
    """Taken while another move was legal."""
    answer_legal: Array
    answer_taken: Array
    endings: Array
    preference: Array
    """For each action, the choices in which it was legal, and those in which it was taken."""


def total(tallies: Sequence[Tally]) -> Tally:
    sums: list[Any] = [sum(parts) for parts in zip(*map(astuple, tallies), strict=True)]
    return Tally(*sums)


def tally(game: Game, log: Log) -> Tally:
    families, actions = MoveFamilies(game), len(game.action_names)
    in_move = np.equal.outer(families.move_of, np.arange(len(families.moves))).astype(np.float32)
    legal = np.unpackbits(log.legal, axis=1, count=actions)
    ever_legal = np.unpackbits(
        np.bitwise_or.reduceat(log.legal, log.starts[log.lengths > 0]), axis=1, count=actions
    )
    ever_taken = np.zeros((len(log), actions), bool)
    ever_taken[log.game, log.action] = True
    moves, steps = families.move_of[log.action], np.arange(len(log.action))
    had_another = (log.legal & np.packbits(in_move.T == 0, axis=1)[moves]).any(axis=1)
    ever_chosen = np.zeros((len(log), len(families.moves)), bool)
    ever_chosen[log.game[had_another], moves[had_another]] = True

    # An answer is a seat's first decision. What it answers is the last card that the other played, if any.
    same_game = log.game == np.roll(log.game, 1)
    opens_run = ~same_game | (log.seat != np.roll(log.seat, 1)) | (steps == 0)
    latest = np.maximum.accumulate(np.where(opens_run | families.is_card[moves], steps, 0))
    answers = np.flatnonzero(opens_run & same_game & (steps > 0))
    asked = moves[np.where(families.is_card[moves[latest[answers - 1]]], latest[answers - 1], answers - 1)]
    answer_legal, answer_taken = np.zeros((2, len(families.moves), len(families.moves)), np.int64)
    np.add.at(answer_legal, asked, legal[answers] @ in_move > 0)
    np.add.at(answer_taken, (asked, moves[answers]), 1)
    offered = legal[log.free].sum(axis=0, dtype=np.int64)
    return Tally(
        len(log),
        ever_legal.sum(axis=0, dtype=np.int64),
        ever_taken.sum(axis=0),
        (ever_legal @ in_move > 0).sum(axis=0),
        (ever_taken @ in_move > 0).sum(axis=0),
        ever_chosen.sum(axis=0),
        answer_legal,
        answer_taken,
        np.bincount(log.how[log.how >= 0], minlength=len(game.all_endings)),
        np.stack([offered, np.bincount(log.action[log.free], minlength=actions)]),
    )
