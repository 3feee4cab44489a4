"""Games of the best bot against itself, with all that the measures read from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_audit.play.draws import Draws, read_draws
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.tally import Tally, tally, total
from matclash_env.core.game import Game
from matclash_env.core.state import Array


@dataclass(frozen=True)
class SelfPlay:
    log: Log
    tally: Tally
    draws: Draws

    @staticmethod
    def of(game: Game, log: Log, rng: np.random.Generator) -> "SelfPlay":
        return SelfPlay(log, tally(game, log), read_draws(game, log, rng))

    @staticmethod
    def joined(parts: Sequence["SelfPlay"]) -> "SelfPlay":
        return SelfPlay(
            Log.joined([part.log for part in parts]),
            total([part.tally for part in parts]),
            Draws.joined([part.draws for part in parts]),
        )

    def played_with(
        self, game: Game, cards: Sequence[str], won: bool = True, among: Array | None = None
    ) -> dict[str, Any]:
        """A finding's `witness`, `moment` and `seat`: a short game whose winner, or loser, played each card.

        A card that is never played by an action has to be in that seat's opening hand instead. `among`
        marks the games to choose from.
        """
        log, families, kinds = self.log, MoveFamilies(game), list(game.deck())
        seats, moments = np.where(won, log.winner == 1, log.winner != 1).astype(int), np.zeros(len(log), int)
        showing = log.winner >= 0 if among is None else among.copy()
        for card in cards:
            plays = np.array([families.named_in(action)[:1] == [card] for action in game.action_names])
            if card in families.moves:
                plays = families.move_of == families.moves.index(card)
            if (steps := np.flatnonzero(plays[log.action] & (log.seat == seats[log.game]))).size:
                games, firsts = np.unique(log.game[steps], return_index=True)
                moments[games] = np.maximum(moments[games], steps[firsts] - log.starts[games] + 1)
                showing &= np.isin(np.arange(len(log)), games)
            elif card not in kinds:
                return {}
            else:
                showing &= self.draws.dealt[np.arange(len(log)), seats, kinds.index(card)] > 0
        if not showing.any():
            return {}
        # A short game that some other card ends would prove little, so it ends as these cards' games tend to.
        endings, counts = np.unique(log.how[showing], return_counts=True)
        usual = np.array([np.mean(log.how == ending) for ending in endings])
        showing &= log.how == endings[(counts / counts.sum() - usual).argmax()]
        shortest = int(np.flatnonzero(showing)[log.lengths[showing].argmin()])
        return {
            "witness": log.witness(shortest),
            "moment": int(moments[shortest]),
            "seat": int(seats[shortest]),
        }
