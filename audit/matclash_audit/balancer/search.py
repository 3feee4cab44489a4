"""The search. Each round screens single changes on few games, measures the best on more, and tries the
cheapest sets of them on many. The next round starts from the best config so far."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from matclash_audit.balancer.combining import Candidate, best_sets
from matclash_audit.balancer.settings import Changes, Setting, changed, cost
from matclash_audit.balancer.space import Space
from matclash_audit.balancer.targets import Targets, shrunk
from matclash_audit.estimates import Readings
from matclash_audit.play.jobs import Jobs
from matclash_audit.trials import Trials
from matclash_env.core.state import Array

MOST_CHANGES = 6
_ROUNDS = 5
_SCREENED, _STUDIED, _VALUES_STUDIED, _SETS = 8, 4, 3, 4
"""How many go on at each stage of a round."""
_CHANGES_A_ROUND = 3
_FEWEST_GAMES = 250
_CLOSER = 3
"""Times as many games, for a near miss."""
_SCREENING, _MANY = "screening changes", 30
_SHARES = np.geomspace(0.03, 1, 16).tolist()
_Frozen = tuple[tuple[Setting, Any], ...]
_Change = tuple[Setting, Any]


class MendSearch:
    def __init__(
        self,
        space: Space,
        trials: Trials,
        targets: Targets,
        games: int,
        steps: float,
        jobs: Jobs,
    ) -> None:
        """`games` is the size of the finest trials. No round starts once `steps` steps are spent."""
        self._space, self._trials, self._targets, self._fine, self._steps = (
            space,
            trials,
            targets,
            games,
            steps,
        )
        self._jobs, self._shown, self._looked_at = jobs, 0.0, list[Changes]()
        self.played: dict[tuple[_Frozen, int], Readings] = {}
        """By the changes and the number of games."""

    @property
    def spent(self) -> float:
        return sum(games * readings["length"].value for (_, games), readings in self.played.items())

    def mend(
        self,
        start: Changes,
        settings: Sequence[Setting],
        suspects: Sequence[Setting],
        failed: Collection[Changes],
    ) -> Changes:
        """The best changes found, other than the `failed` ones. If nothing is better, `start`."""
        self._failed, self._suspects = [one for one in failed if one != start], suspects
        self._measure([start], self._fine, "measuring the start")
        if not self._targets.misses(self._values(start)).any():
            return start
        # One change to a suspect often mends all, and then the rest need no trial.
        self._try_sets(start, self._good_candidates(start, suspects), most=1, long_shots=0)
        centre, best = start, self._best(start)
        if self.will_do(best):
            return self._trimmed(best)
        for _ in range(_ROUNDS):
            self._try_sets(centre, self._good_candidates(centre, settings), _CHANGES_A_ROUND, long_shots=2)
            best = self._best(start)
            # Whether a warning that trials foresee really comes is for the proof to say.
            is_done = not self._targets.misses(self._values(best))[~self._targets.is_watched].any()
            if is_done or best == centre or self.spent > self._steps:
                break
            centre = best
        return self._trimmed(best) if best != start else best

    def will_do(self, changes: Changes, roughly: bool = False) -> bool:
        return self._targets.will_do(self.played[_frozen(changes), self._fine], roughly)

    def shortfall(self, changes: Changes) -> float:
        return cost(changes) + self._targets.penalty(self._values(changes))

    def mends(self) -> list[Changes]:
        """Every single change that was tried in earnest and will do, the best first."""
        tried = [dict(changes) for changes, games in self.played if games == self._fine and len(changes) == 1]
        return sorted(
            (one for one in tried if one not in self._failed and self.will_do(one)), key=self.shortfall
        )

    def _good_candidates(self, centre: Changes, settings: Sequence[Setting]) -> list[Candidate]:
        rough = self._rough_size(centre)
        middling = round(math.sqrt(rough * self._fine))
        here, probes = self._values(centre), [step for one in settings for step in self._probes(centre, one)]
        screened = self._candidates(centre, probes, rough, _SCREENING)
        steps = [candidate[:2] for candidate in self._promising(centre, here, screened, _SCREENED)]
        best = self._promising(
            centre, here, self._candidates(centre, steps, middling, "measuring the best"), _STUDIED
        )
        steps += [step for candidate in best for step in self._around(centre, here, candidate)]
        # A change that mends one thing and spoils another needs a second, which alone would do no good.
        for candidate in best[:2]:
            there = here + candidate.effect
            if (self._targets.misses(there) > 0)[self._targets.misses(here) == 0].any():
                others = [other for other in screened if other.setting != candidate.setting]
                for helper in self._promising(centre, there, others, 2):
                    steps += [helper[:2], *self._around(centre, there, helper)]
        candidates = self._candidates(centre, list(dict.fromkeys(steps)), middling, "tuning the best")
        return [candidate for candidate in candidates if candidate.effect.any()]

    def _try_sets(self, centre: Changes, candidates: Sequence[Candidate], most: int, long_shots: int) -> None:
        """The best sets of up to `most` changes. Only the first `long_shots` may look too weak."""
        here, untried = self._values(centre), list[Changes]()
        for one in (
            itertools.islice(best_sets(candidates, here, self._targets, most), 3 * _SETS)
            if candidates
            else ()
        ):
            changes = _after(centre, [candidate[:2] for candidate in one])
            falls_short = self._targets.misses(here + sum(candidate.effect for candidate in one)).any()
            if len(untried) >= (long_shots if falls_short else _SETS):
                break
            if (
                len(changes) <= MOST_CHANGES
                and changes not in self._failed
                and self._space.game_with(changes)
            ):
                untried.append(changes)
        for at in range(0, len(untried), 2):
            if not (at and self._is_met(self._best(centre))):
                self._measure(untried[at : at + 2], self._fine, "trying changes together")

    def _trimmed(self, changes: Changes) -> Changes:
        """Without any change that is not needed, and with each made smaller while that does no harm."""
        for _ in range(MOST_CHANGES):
            without = {setting: changed(changes, setting, setting.value) for setting in changes}
            self._measure(list(without.values()), self._fine, "making the changes smaller")
            smaller = [
                one for setting in changes for one in self._smaller(changes, setting, without[setting])
            ]
            self._measure(smaller, self._fine, "making the changes smaller")
            self._look_again(changes, smaller)
            if (best := self._best(changes)) == changes:
                break
            changes = best
        return changes

    def _look_again(self, changes: Changes, smaller: Sequence[Changes]) -> None:
        """The smallest change that does is near a bound. So a near miss gets more games, and those count."""
        if not self.will_do(self._best(changes)):
            return
        for one in smaller:
            is_in_doubt = (_frozen(one), self._fine) in self.played and self.will_do(one, roughly=True)
            if is_in_doubt and cost(one) < cost(self._best(changes)) and one not in self._looked_at:
                self._looked_at.append(one)
                [closer] = self._measure([one], _CLOSER * self._fine, "making the changes smaller")
                self.played[_frozen(one), self._fine] = closer or self.played[_frozen(one), self._fine]

    def _smaller(self, changes: Changes, setting: Setting, without: Changes) -> list[Changes]:
        """The two mildest values that have not clearly failed.

        Of numbers, those that should do by the trials with and without the change, or else the next one.
        """
        if (_frozen(without), self._fine) not in self.played:
            return []
        start, end, value = self._values(without), self._values(changes), changes[setting]

        def will_do(other: Any) -> bool:
            share = setting.distance(setting.value, other) / setting.distance(setting.value, value)
            expected = self._targets.penalty(start + share * (end - start))
            return expected + setting.cost(other) < self._targets.penalty(end) + setting.cost(value)

        others = sorted(self._space.values_near(changes, setting), key=setting.cost)
        if setting.choices:
            others = [other for other in others if 0 < setting.cost(other) < setting.cost(value)]
        else:
            low, high = sorted((setting.value, value))
            between = [other for other in others if low < other < high]
            others = [*filter(will_do, between)] or between[-1:]
        configs = (changed(changes, setting, other) for other in others)
        hopeful = (one for one in configs if self._space.game_with(one) and not self._has_failed(one))
        return list(itertools.islice(hopeful, 2))

    def _has_failed(self, changes: Changes) -> bool:
        """By more than noise, in the largest trial that it has had."""
        trials = {
            games: readings for (one, games), readings in self.played.items() if one == _frozen(changes)
        }
        return bool(trials) and not self._targets.will_do(trials[max(trials)], roughly=True)

    def _rough_size(self, centre: Changes) -> int:
        """Enough games to tell a change that mends a fault from one that does nothing."""
        fine = self.played[_frozen(centre), self._fine]
        misses = self._targets.misses(self._targets.values(fine))
        needed = self._fine * (3 * self._targets.errors(fine)[misses > 0] / misses[misses > 0]) ** 2
        most = max(self._fine // 8, min(_FEWEST_GAMES, self._fine))
        size = min(max(math.ceil(needed.max(initial=0)), _FEWEST_GAMES), most)
        # Some faults do not show at all in a few games, and then any change would seem to mend them.
        while size < most:
            [rough] = self._measure([centre], size, _SCREENING)
            if rough and (self._targets.misses(self._targets.values(rough)) >= misses / 2).all():
                break
            size = min(2 * size, most)
        return size

    def _probes(self, centre: Changes, setting: Setting) -> list[_Change]:
        """Bold changes, whose effect shows in a few games."""
        values, now = self._space.values_near(centre, setting), centre.get(setting, setting.value)
        if setting.choices:
            return [(setting, value) for value in values]
        found = [setting.standard] if setting.standard in values else []
        for doublings in (-1, 1, *([-2.5, 2] if setting in self._suspects else [])):
            side = [v for v in values if (v > now) == (doublings > 0)]
            side.sort(key=lambda v: abs(setting.distance(now, v) - doublings))
            found += itertools.islice(
                (v for v in side if self._space.game_with(changed(centre, setting, v))), 1
            )
        return [(setting, value) for value in dict.fromkeys(found)]

    def _around(self, centre: Changes, here: Array, candidate: Candidate) -> list[_Change]:
        """Other values on the candidate's side: those nearest to where it should do most."""
        shares = self._shares(centre, candidate, 2)
        aim = self._best_share(here, candidate, shares.values())[1]
        values = sorted(
            shares.keys() - {candidate.value}, key=lambda value: (abs(shares[value] - aim), value)
        )
        playable = (
            value for value in values if self._space.game_with(changed(centre, candidate.setting, value))
        )
        return [(candidate.setting, value) for value in itertools.islice(playable, _VALUES_STUDIED)]

    def _shares(self, centre: Changes, candidate: Candidate, most: float) -> dict[Any, float]:
        """For each value on the candidate's side, how much of its effect to expect."""
        setting, now = candidate.setting, centre.get(candidate.setting, candidate.setting.value)
        if setting.choices:
            return {candidate.value: 1}
        whole = setting.distance(now, candidate.value)
        shares = {v: setting.distance(now, v) / whole for v in self._space.values_near(centre, setting)}
        return {value: share for value, share in shares.items() if 0 < share <= most}

    def _candidates(
        self, centre: Changes, steps: Sequence[_Change], games: int, doing: str
    ) -> list[Candidate]:
        targets, fine = self._targets, self.played[_frozen(centre), self._fine]
        configs, here = [changed(centre, *step) for step in steps], targets.values(fine)
        base, *found = self._measure([centre, *configs], games, doing)
        values = [targets.values(readings) for readings in found if readings]
        # These trials share their deals, and so a part of their luck. Among many, most changes do nothing.
        is_screening = doing == _SCREENING and len(values) >= _MANY
        usual = np.median(values, axis=0) if is_screening else (here + targets.values(base or fine)) / 2
        # Most readings are only watched, and one of so many is always off by chance.
        caution, candidates = np.where(targets.misses(here) > 0, 1, 2.5), []
        for step, config, readings in zip(steps, configs, found, strict=True):
            if readings is not None:
                noise = caution * np.hypot(targets.errors(fine), targets.errors(readings))
                effect = shrunk(targets.values(readings) - usual, noise)
                candidates.append(Candidate(*step, cost(config) - cost(centre), effect))
        return candidates

    def _promising(
        self, centre: Changes, here: Array, candidates: Sequence[Candidate], count: int
    ) -> list[Candidate]:
        """The best candidate of each of the best settings. Every missed target has its turn to pick one."""
        targets, misses = self._targets, self._targets.misses(here)

        def gains(candidate: Candidate) -> Array:
            # An effect is seldom even, so any value short of the candidate's might be just right.
            is_divisible = len(self._shares(centre, candidate, 1)) > 1
            overall, share = self._best_share(here, candidate, _SHARES if is_divisible else [1])
            each = np.max(
                [misses - targets.misses(here + part * candidate.effect) for part in (share, 1)], axis=0
            )
            return np.append(overall, (each * targets.weights)[misses > 0])

        table = np.array([gains(candidate) for candidate in candidates]).reshape(
            len(candidates), 1 + np.count_nonzero(misses)
        )
        rankings = [
            [
                candidates[at]
                for at in np.argsort([candidate.cost for candidate in candidates] - column, kind="stable")
                if column[at] > 0
            ]
            for column in table.T
        ]
        best: dict[Setting, Candidate] = {}
        for candidate in itertools.chain.from_iterable(itertools.zip_longest(*rankings)):
            if candidate is not None and len(best) < count:
                best.setdefault(candidate.setting, candidate)
        return list(best.values())

    def _best_share(self, here: Array, candidate: Candidate, shares: Iterable[float]) -> tuple[float, float]:
        """The most that a part of a candidate's effect would gain, and the least such part."""
        gains = {
            share: self._targets.penalty(here) - self._targets.penalty(here + share * candidate.effect)
            for share in sorted(shares)
        }
        share = max(gains, key=gains.__getitem__)
        return gains[share], share

    def _values(self, changes: Changes) -> Array:
        return self._targets.values(self.played[_frozen(changes), self._fine])

    def _is_met(self, changes: Changes) -> bool:
        return not self._targets.misses(self._values(changes)).any()

    def _best(self, otherwise: Changes) -> Changes:
        tried = [dict(changes) for changes, games in self.played if games == self._fine]
        return min(
            (changes for changes in tried if changes not in self._failed),
            key=self.shortfall,
            default=otherwise,
        )

    def _measure(self, configs: Sequence[Changes], games: int, doing: str) -> list[Readings | None]:
        """None for a config that is refused, or that breaks a rule."""
        keys = [(_frozen(changes), games) for changes in configs]
        made = {key: game for key in keys if (game := self._space.game_with(dict(key[0])))}
        spent, lengths = self.spent, [readings["length"].value for readings in self.played.values()]

        def show(done: float, _: str) -> None:
            steps = spent + done * len(made) * games * (lengths[0] if lengths else 0)
            # Most searches end well within their budget.
            self._shown = max(self._shown, 1 - math.exp(-3 * steps / self._steps))
            self._jobs.on_progress(self._shown, doing)

        found = self._trials.play(list(made.values()), games, Jobs(self._jobs.workers, show))
        for key, readings in zip(made, found, strict=True):
            if readings is not None:
                self.played[key] = readings
        return [self.played.get(key) for key in keys]


def _frozen(changes: Changes) -> _Frozen:
    return tuple(changes.items())


def _after(changes: Changes, steps: Iterable[_Change]) -> Changes:
    for step in steps:
        changes = changed(changes, *step)
    return changes
