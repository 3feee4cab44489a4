"""The faults that `matclash check` finds on the cards' faces."""

from dataclasses import replace

from matclash_audit.estimates import Estimate, Readings
from matclash_audit.faces import faults_on_faces
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.self_play import SelfPlay
from matclash_env.core.game import Game

_CERTAIN = Estimate(0.5, 0, 1, "points")
"""Such a fault is there or not, and the reading goes with it."""


class FaceFaults(Measure):
    def take(self, study: Study) -> Result:
        game, played = study.game, study.games.self_play
        return Result(
            [replace(one, **played.played_with(game, one.cards[:1])) for one in faults_on_faces(game)]
        )

    def read(self, game: Game, played: SelfPlay) -> Readings:
        return {finding.excess: _CERTAIN for finding in faults_on_faces(game)}
