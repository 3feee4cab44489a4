"""The cards that chance brought each seat, over whole games.

Each step that uses chance is played again with other chance. The hands that came, less those that might
have come, are pure luck: nothing that the players did can foretell it. So luck is a randomised trial of
every draw, in any game, and with no knowledge of its piles.
"""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matclash_audit.estimates import Estimate
from matclash_audit.play.log import Log
from matclash_audit.play.playing import new_deals
from matclash_env.batch import Batch
from matclash_env.core.chance import reseed
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_TWINS = 2
"""How often a step is played again."""
_GAMES_AT_ONCE = 1024
_LATEST_DEAL = 30
_LEAST_SPREAD = 20
"""About the number of games in which chance must favour a seat with a card."""
_LEAST_KEPT = 0.5
_STEPS_READ_FROM_VIEWS = 20_000
"""A game whose held cards must come from its views is slow to read, so only its first games count."""


@dataclass(frozen=True)
class Draws:
    """Copies by game, seat and card of `Game.deck`."""

    dealt: Array
    """Before the first move."""
    opening: Array
    """Where cards are first dealt, which need not be the first position."""
    later: Array
    """The luck of all that came after the first move."""
    drawn: Array
    """All that chance brought. A copy is missed if it would have come with any other chance too."""
    followed: Array
    """By game: whether it was read beyond its opening hands."""

    @staticmethod
    def joined(parts: Sequence["Draws"]) -> "Draws":
        names = [field.name for field in dataclasses.fields(Draws)]
        return Draws(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def effects(self, results: Array, rival: int, unit: str = "points") -> list[Estimate | None]:
        """By card: what a copy adds to a game's result, in place of whatever else chance would bring.

        The copy is seat 0's, and one of seat 1's counts `rival` times as much.
        """
        dealt, later = (part[:, 0] + rival * part[:, 1].astype(float) for part in (self.dealt, self.later))
        dealt -= dealt.mean(axis=0)
        # The twins' own chance adds to the spread of the luck, and does nothing to the result.
        spread = np.square(dealt).sum(axis=0) + np.square(later).sum(axis=0) * _TWINS / (_TWINS + 1)
        # A copy that came now might have come later, so a lucky draw is less than one more in the game.
        luck, copies = dealt + later, self.drawn[:, 0] + rival * self.drawn[:, 1]
        extra = (luck * (copies - copies[self.followed].mean(axis=0)))[self.followed].sum(axis=0)
        extra += np.square(dealt[~self.followed]).sum(axis=0)
        gains = luck * (results - results.mean())[:, np.newaxis]
        return [
            Estimate(
                float(gain.sum() / size), float(gain.std() * math.sqrt(len(gain)) / size), len(gain), unit
            )
            if size >= _LEAST_SPREAD * _LEAST_KEPT
            else None
            for gain, size in zip(gains.T, extra.clip(_LEAST_KEPT * spread, spread), strict=True)
        ]


def read_draws(game: Game, log: Log, rng: np.random.Generator) -> Draws:
    followed = np.ones(len(log), bool)
    if not game.counts_held_cards:
        followed = log.starts < _STEPS_READ_FROM_VIEWS
    shape = len(log), 2, len(game.deck())
    dealt, opening, drawn = np.zeros((3, *shape), np.int16)
    draws = Draws(dealt, opening, np.zeros(shape, np.float32), drawn, followed)
    longest_first = np.argsort(-log.lengths, kind="stable")
    for at in range(0, len(log) if game.deck() else 0, _GAMES_AT_ONCE):
        _follow(game, log, longest_first[at : at + _GAMES_AT_ONCE], draws, rng)
    return draws


def _follow(game: Game, log: Log, games: Array, draws: Draws, rng: np.random.Generator) -> None:
    batch, twin = (Batch(game, len(games), threads=1, on_illegal="forfeit", dtype="int16") for _ in range(2))
    out, lengths = batch.reset(log.seeds[games]), log.lengths[games]
    before = batch.get_state()
    draws.dealt[games] = draws.opening[games] = draws.drawn[games] = game.held_cards(before.records())
    undealt: Array = draws.dealt[games].sum(axis=(1, 2)) == 0
    for made in range(lengths.max()):
        wanted = (made < lengths) & (draws.followed[games] | (undealt & (made < _LATEST_DEAL)))
        if not wanted.any():
            break
        if wanted.sum() <= 0.7 * len(games):
            before, games, lengths, undealt = before[wanted], games[wanted], lengths[wanted], undealt[wanted]
            out, wanted = batch.set_state(before), wanted[wanted]
        actions = log.action[log.starts[games] + np.minimum(made, lengths - 1)]
        out = batch.step(actions, out, restart=False)
        after = batch.get_state()
        rows = np.flatnonzero(wanted & (before.records()["rng"] != after.records()["rng"])[:, 0])
        if len(rows):
            came = game.held_cards(after[rows].records())
            first = undealt[rows] & came.any(axis=(1, 2))
            draws.opening[games[rows[first]]], undealt[rows[first]] = came[first], False
            came, rows = came[draws.followed[games[rows]]], rows[draws.followed[games[rows]]]
        if len(rows):
            again = np.tile(rows, _TWINS)
            twins = before[again]
            reseed(twins.records(), new_deals(rng, len(again)))
            twin.step(actions[again], twin.set_state(twins), restart=False)
            others = game.held_cards(twin.get_state().records()).reshape(_TWINS, *came.shape)
            draws.later[games[rows]] += came - others.sum(axis=0, dtype=np.float32) / _TWINS
            draws.drawn[games[rows]] += np.maximum(came - others.min(axis=0), 0).astype(np.int16)
        before = after
