"""One run of the balancer: prove the original, search, prove the result, and again if that fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from matclash_audit.balancer.conflicts import conflicts
from matclash_audit.balancer.mended import mended_file
from matclash_audit.balancer.proof import Proof, Prover
from matclash_audit.balancer.search import MendSearch
from matclash_audit.balancer.settings import Changes, Setting, Space, cost
from matclash_audit.balancer.targets import Targets
from matclash_audit.estimates import Readings
from matclash_audit.play.jobs import Jobs
from matclash_audit.stages import MEASURES
from matclash_audit.trials import TrialBot, Trials
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.layering import FileContents

_MOST_PROOFS = 3
_A_WARNING = 6
"""What one weighs when proofs are compared, in the units of `Setting.cost`."""


@dataclass
class Balancer:
    file: FileContents
    space: Space
    settings: Sequence[Setting]
    """Those that may change."""
    prover: Prover
    seed: int
    jobs: Jobs
    proofs: list[tuple[Changes, Proof]] = field(default_factory=list)
    """The original's comes first."""
    searches: list[MendSearch] = field(default_factory=list)
    _done: float = 0

    def mend(self) -> tuple[Changes, Proof]:
        """The proved config that does best, which may be the original."""
        before = self._prove({}, 0.25, "measuring the config")
        if not before.readings:
            cause = before.findings[0]["summary"] if before.findings else "A rule broke in play."
            raise InputError(printable(f"the game's code must be mended first. {cause}"))
        if before.is_met:
            return {}, before
        for attempt in range(_MOST_PROOFS):
            start = self._sound_proofs()[-1][0]
            if (changes := self._search(start, 0.2 if attempt else 0.5)) == start:
                break
            proof = self._prove(changes, 0.6, "proving the mend")
            if proof.is_met and proof.warnings.keys() <= before.warnings.keys():
                return changes, proof
        return min(self._sound_proofs(), key=self._shortfall)

    def written(self, changes: Changes) -> tuple[bytes, Game]:
        """The file with these changes, and the game that it reads back as."""
        game = self.space.game_with(changes)
        assert game is not None
        return mended_file(self.file, dict.fromkeys(setting.key for setting in changes), game)

    def each_alone(self, changes: Changes, after: Proof) -> list[tuple[Readings, Readings | None]]:
        """For each key that changed, readings without and with that change alone."""
        keys = dict.fromkeys(setting.key for setting in changes)
        if len(keys) <= 1:
            return [(self.proofs[0][1].readings, after.readings)] * len(keys)
        games = [self.space.game_with({s: v for s, v in changes.items() if s.key == key}) for key in keys]
        # The search's own deals would flatter what it picked.
        trials, jobs = self._trials("each change alone"), self._next(0.9, "each change alone")
        base, *found = trials.play([self.space.game, *filter(None, games)], self._games(), jobs)
        return [(base or {}, found.pop(0) if game else None) for game in games]

    def conflicts(self, nearest: Proof) -> list[dict[str, Any]]:
        trials = [readings for search in self.searches for readings in search.played.values()]
        return [] if nearest.is_met else conflicts(nearest, self._targets, trials)

    def spent(self, after: Proof) -> dict[str, Any]:
        played = {key for search in self.searches for key in search.played}
        return {
            "settings": len(self.settings),
            "search_bot": self._player().kind,
            "configs_tried": len({changes for changes, _ in played if changes}),
            "trial_games": sum(games for _, games in played),
            "proofs": len(self.proofs) - 1,
            "best_bot": after.player.kind,
            "training_steps": after.bot and after.bot.steps,
        }

    def _search(self, start: Changes, share: float) -> Changes:
        proofs = [proof for _, proof in self._sound_proofs()]
        trials, jobs = self._trials("search"), self._next(share, "searching")
        ends, games = [proofs[0], proofs[-1]], [self.space.game, *filter(None, [self.space.game_with(start)])]
        found = trials.play(games, self._games(), jobs.part(0, 0, "measuring the start"))
        self._targets = Targets(
            self.prover.goals,
            proofs,
            *(readings or proof.readings for readings, proof in zip(found, ends, strict=True)),
        )
        steps = self.prover.sizes.search_steps * self.prover.effort / (2 if self.searches else 1)
        self.searches.append(
            search := MendSearch(self.space, trials, self._targets, self._games(), steps, jobs)
        )
        if None in found:
            return start
        return search.mend(
            start, self.settings, self._suspects(start), [changes for changes, _ in self.proofs]
        )

    def _suspects(self, start: Changes) -> list[Setting]:
        """Options, what differs from the default config, and the cards of a warning or a missed goal."""
        proof = self._sound_proofs()[-1][1]
        named = {card for finding in proof.findings for card in finding["cards"]}
        named |= {
            (one.figure or "").removeprefix("worth.") for one in proof.judgements if one.verdict != "met"
        }
        return [
            setting
            for setting in self.settings
            if setting in start
            or setting.value != setting.standard
            or not setting.cards
            or named & {*setting.cards}
        ]

    def _prove(self, changes: Changes, share: float, doing: str) -> Proof:
        game, seed, jobs = (
            self.written(changes)[1],
            self._seed(f"proof {len(self.proofs)}"),
            self._next(share, doing),
        )
        proof = self.prover.prove(game, seed, jobs.named(doing))
        self.proofs.append((changes, proof))
        return proof

    def _sound_proofs(self) -> list[tuple[Changes, Proof]]:
        """Without the configs under which a rule broke that held before."""
        errors = self.proofs[0][1].errors
        return [
            (changes, proof) for changes, proof in self.proofs if proof.readings and proof.errors <= errors
        ]

    def _shortfall(self, proved: tuple[Changes, Proof]) -> tuple[bool, float]:
        changes, proof = proved
        old = self.proofs[0][1].warnings.keys() if self.prover.goals else set()
        penalty = self._targets.penalty(self._targets.values(proof.readings, shifted=False))
        return not proof.is_met, penalty + _A_WARNING * len(proof.warnings.keys() - old) + cost(changes)

    def _trials(self, purpose: str) -> Trials:
        # With goals, the warnings that the config came with are not the balancer's business.
        old = self.proofs[0][1].retests if self.prover.goals else {}
        retests: dict[str, list[Any]] = {}
        for _, proof in self.proofs:
            for name in (name for name in proof.retests if name not in old):
                retests.setdefault(name, []).extend(proof.retests[name])
        return Trials(MEASURES, self._player(), self._seed(purpose), retests, self.prover.progress)

    def _player(self) -> TrialBot:
        """`general` knows what a change does to play. Without it, the bot trained on the original."""
        general = TrialBot.general(self.space.game)
        return general if general.weights else self.proofs[0][1].player

    def _games(self) -> int:
        before = self.proofs[0][1].readings["length"].value
        lengths = [goal.low or 0 for goal in self.prover.goals if goal.name == "length"]
        return self.prover.sizes.trial.size(max([before, *lengths]), self.prover.effort)

    def _seed(self, purpose: str) -> int:
        return int(np.random.default_rng([self.seed, *purpose.encode()]).integers(2**63))

    def _next(self, share: float, doing: str) -> Jobs:
        """For one stage, which takes a share of what is left of the bar, since more may follow."""
        start, self._done = self._done, self._done + share * (1 - self._done)
        return self.jobs.part(start, self._done, doing)
