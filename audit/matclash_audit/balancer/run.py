"""One run of the balancer: prove the original, search, prove the result, and again if that fails."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from matclash_audit.balancer.conflicts import conflicts
from matclash_audit.balancer.mended import mended_file
from matclash_audit.balancer.proof import Proof, Prover
from matclash_audit.balancer.search import MendSearch
from matclash_audit.balancer.settings import Changes, Setting, cost
from matclash_audit.balancer.space import Made, Space
from matclash_audit.balancer.targets import Targets
from matclash_audit.balancer.tiers import Tier, guilty_cards, tiers, too_strong_cards, warnings_to_go
from matclash_audit.estimates import Readings
from matclash_audit.play.jobs import Jobs
from matclash_audit.stages import MEASURES
from matclash_audit.trials import TrialBot, Trials
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.layering import FileContents
from matclash_env.files.schema import Key

MOST_MENDS = 3
_MOST_PROOFS = 3
_A_WARNING = 6
"""What one weighs when proofs are compared, in the units of `Setting.cost`."""
_Pairs = Mapping[Key, tuple[Readings, Readings | None]]


@dataclass(frozen=True)
class Mend:
    made: Made
    before: Readings
    after: Readings
    alone: _Pairs = field(default_factory=dict)
    """For each change: the readings of the original, and of that with this change alone."""
    without: _Pairs = field(default_factory=dict)
    """For each change: the readings of the mend, and of that without this change."""


@dataclass(frozen=True)
class Balanced:
    before: Proof
    after: Proof
    mends: Sequence[Mend]
    """The one that was proved, and then any others."""
    guilty: Sequence[str]
    goes_further: str
    """If the mend changes more than the guilty cards: why, as the end of "since no change ..."."""
    twins: Mapping[str, str]
    """Each new card that the mend leaves just like another, with that one."""
    conflicts: Sequence[dict[str, Any]]
    spent: Mapping[str, Any]


class Balancer:
    def __init__(
        self,
        file: FileContents,
        game: Game,
        settings: Sequence[Setting],
        prover: Prover,
        seed: int,
        jobs: Jobs,
    ) -> None:
        """It proves the original. `settings` are those that are not kept."""
        self._file, self._prover, self._seed, self._jobs, self._done = file, prover, seed, jobs, 0.0
        self._proofs: list[tuple[Changes, Proof]] = []
        self._searches: list[MendSearch] = []
        self._before = before = self._prove({}, game, 0.25, "measuring the config")
        if not before.readings:
            cause = before.findings[0]["summary"] if before.findings else "A rule broke in play."
            raise InputError(printable(f"the game's code must be mended first. {cause}"))
        self._space = Space(game, settings, too_strong_cards(before))
        self._guilty = guilty_cards(self._space, before)
        self._to_go = warnings_to_go(self._space, self._guilty, before)
        self._tiers = tiers(self._space, self._guilty, before, self._to_go)

    def run(self) -> Balanced:
        changes, after = ({}, self._before) if self._before.is_met else self._mend()
        others = list(self._other_mends(changes)) if changes and after.is_met else []
        trials = [readings for search in self._searches for readings in search.played.values()]
        unmet = [] if after.is_met else conflicts(after, self._targets, trials)
        mends = self._measured(changes, after, others)
        further, twins = self._why_further(changes), self._space.twins(changes)
        return Balanced(self._before, after, mends, self._guilty, further, twins, unmet, self._spent(after))

    def _mend(self) -> tuple[Changes, Proof]:
        """The proved config that does best, which may be the original."""
        for attempt in range(_MOST_PROOFS):
            start = self._sound_proofs()[-1][0]
            if (changes := self._search(start, 0.2 if attempt else 0.45)) == start:
                break
            made = self._made(changes)
            proof = self._prove(
                changes, mended_file(self._file, made.edits, made.game)[1], 0.5, "proving the mend"
            )
            if proof.is_met and proof.warnings.keys() <= self._before.warnings.keys():
                return changes, proof
        return min(self._sound_proofs(), key=self._shortfall)

    def _search(self, start: Changes, share: float) -> Changes:
        """The mend of the first tier that has one, or else the nearest of any."""
        proofs, jobs = [proof for _, proof in self._sound_proofs()], self._next(share, "searching")
        games = [self._space.game, self._made(start).game]
        found = self._trials("search").play(games, self._games(), jobs.part(0, 0, "measuring the start"))
        first, last = found[0] or proofs[0].readings, found[1] or proofs[-1].readings
        self._targets = Targets(self._prover.goals, proofs, first, last, self._guilty, self._to_go)
        nearest: dict[float, Changes] = {}
        near: dict[float, Changes] = {}
        # A mend that failed its proof is carried on with the settings that it came from, or with more.
        left = [tier for tier in self._tiers if set(start) <= set(tier.settings)]
        for at, tier in enumerate([] if None in found else left):
            if near and (tier.is_last_resort or not tier.is_of_the_guilty):
                # The search aims well inside its targets, so this deserves a proof before more is touched.
                return near[min(near)]
            search, changes = self._search_tier(tier, start, jobs.part(at / len(left), (at + 1) / len(left)))
            if search.will_do(changes):
                return changes
            nearest[search.shortfall(changes)] = changes
            if changes != start and search.will_do(changes, roughly=True):
                near[search.shortfall(changes)] = changes
        return nearest[min(nearest)] if nearest else start

    def _search_tier(self, tier: Tier, start: Changes, jobs: Jobs) -> tuple[MendSearch, Changes]:
        steps = self._prover.sizes.search_steps * self._prover.effort
        if tier.is_of_the_guilty or self._proofs[1:]:
            steps /= 2
        space = self._space if tier.is_last_resort else self._space.without_last_resorts()
        search = MendSearch(space, self._trials("search"), self._targets, self._games(), steps, jobs)
        self._searches.append(search)
        suspects = [one for one in tier.settings if tier.is_of_the_guilty or self._is_suspect(one, start)]
        return search, search.mend(start, tier.settings, suspects, [changes for changes, _ in self._proofs])

    def _is_suspect(self, setting: Setting, start: Changes) -> bool:
        """Options, what differs from the default config, and the cards of a warning or a missed goal."""
        proof = self._sound_proofs()[-1][1]
        named = {*self._guilty, *(card for finding in proof.warnings.values() for card in finding["cards"])}
        is_changed = setting in start or setting.value != setting.standard
        return is_changed or not setting.cards or bool(named & set(setting.cards))

    def _other_mends(self, first: Changes) -> Iterator[Changes]:
        """Of other keys: from the guilty cards' other tiers, and from the search's own trials."""
        jobs, own = self._next(0.5, "looking for other mends"), self._searches[-1]
        left = [tier for tier in self._tiers if tier.is_of_the_guilty and not tier.is_last_resort]
        left = [tier for tier in left if not set(first) & set(tier.settings)]
        searched = (
            self._search_tier(tier, {}, jobs.part(at / len(left), (at + 1) / len(left)))
            for at, tier in enumerate(left)
        )
        found = [changes for search, changes in searched if changes and search.will_do(changes)]
        taken = [set(first)]
        for changes in [*found, *own.mends()]:
            if len(taken) < MOST_MENDS and not any(
                set(changes) <= one or set(changes) >= one for one in taken
            ):
                taken.append(set(changes))
                yield changes

    def _measured(self, changes: Changes, after: Proof, others: Sequence[Changes]) -> list[Mend]:
        """On deals that the search never saw, since its own would flatter what it picked."""
        made, before = self._made(changes), self._before.readings
        keys = dict.fromkeys(setting.key for setting in changes)
        alone = {key: {one: value for one, value in changes.items() if one.key == key} for key in keys}
        without = {key: {one: value for one, value in changes.items() if one.key != key} for key in keys}
        wanted = [{}, changes, *alone.values(), *without.values(), *others] if changes else []
        games = {tuple(one.items()): game for one in wanted if (game := self._space.game_with(one))}
        found = self._trials("checking").play(
            list(games.values()), self._games(), self._next(0.9, "checking each change")
        )
        played = dict(zip(games, found, strict=True))

        def read(one: Changes) -> Readings | None:
            return played.get(tuple(one.items()))

        each_alone = {key: (read({}) or {}, read(one)) for key, one in alone.items()}
        each_left_out = {key: (read(changes) or {}, read(one)) for key, one in without.items()}
        mends = [Mend(made, before, after.readings, each_alone, each_left_out)]
        for other in others:
            if (readings := read(other)) and self._targets.will_do(readings, roughly=True):
                mends.append(Mend(self._made(other), read({}) or before, readings))
        return mends

    def _why_further(self, changes: Changes) -> str:
        if not self._guilty or all(set(setting.cards) & set(self._guilty) for setting in changes):
            return ""
        if not any(tier.is_of_the_guilty for tier in self._tiers):
            return "there is allowed"
        return "to the numbers, the copies or the ability there was enough"

    def _spent(self, after: Proof) -> dict[str, Any]:
        played = {key for search in self._searches for key in search.played}
        return {
            "settings": len(self._space.settings),
            "search_bot": self._trial_bot().kind,
            "configs_tried": len({changes for changes, _ in played if changes}),
            "trial_games": sum(games for _, games in played),
            "proofs": len(self._proofs) - 1,
            "best_bot": after.player.kind,
            "training_steps": after.bot and after.bot.steps,
        }

    def _made(self, changes: Changes) -> Made:
        made = self._space.made(changes)
        assert made is not None
        return made

    def _prove(self, changes: Changes, game: Game, share: float, doing: str) -> Proof:
        seed = self._seed_for(f"proof {len(self._proofs)}")
        proof = self._prover.prove(game, seed, self._next(share, doing).named(doing))
        self._proofs.append((changes, proof))
        return proof

    def _sound_proofs(self) -> list[tuple[Changes, Proof]]:
        """Without the configs under which a rule broke that held before."""
        errors = self._before.errors
        return [
            (changes, proof) for changes, proof in self._proofs if proof.readings and proof.errors <= errors
        ]

    def _shortfall(self, proved: tuple[Changes, Proof]) -> tuple[bool, bool, float]:
        """To make another card too strong is no mend, whatever goal it meets."""
        changes, proof = proved
        breaks = any(
            one.too_strong and one.excess not in self._before.warnings
            for one in proof.found
            if one.excess in proof.warnings
        )
        old = self._before.warnings.keys() if self._prover.goals else set()
        penalty = self._targets.penalty(self._targets.values(proof.readings, shifted=False))
        return (
            breaks,
            not proof.is_met,
            penalty + _A_WARNING * len(proof.warnings.keys() - old) + cost(changes),
        )

    def _trials(self, purpose: str) -> Trials:
        # With goals, the warnings that the config came with are not the balancer's business.
        old = self._before.retests if self._prover.goals else {}
        retests: dict[str, list[Any]] = {}
        for _, proof in self._proofs:
            for name in (name for name in proof.retests if name not in old):
                retests.setdefault(name, []).extend(proof.retests[name])
        return Trials(MEASURES, self._trial_bot(), self._seed_for(purpose), retests, self._prover.saved)

    def _trial_bot(self) -> TrialBot:
        """`general` knows what a change does to play. Without it, the bot trained on the original."""
        general = TrialBot.general(self._space.game)
        return general if general.weights else self._before.player

    def _games(self) -> int:
        lengths = [goal.low or 0 for goal in self._prover.goals if goal.name == "length"]
        longest = max([self._before.readings["length"].value, *lengths])
        return self._prover.sizes.trial.size(longest, self._prover.effort)

    def _seed_for(self, purpose: str) -> int:
        return int(np.random.default_rng([self._seed, *purpose.encode()]).integers(2**63))

    def _next(self, share: float, doing: str) -> Jobs:
        """For one stage, which takes a share of what is left of the bar, since more may follow."""
        start, self._done = self._done, self._done + share * (1 - self._done)
        return self._jobs.part(start, self._done, doing)
