"""What must hold in every position."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from matclash_audit.budget import Amount
from matclash_audit.findings import MEND_THE_CODE, Finding, Kind, Witness
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import STUCK, Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game
from matclash_env.core.state import Array

Breaches = dict[str, list[Witness]]
"""Games that end in a position that breaks an invariant, by the invariant with its particulars blanked."""
_PARTICULARS = re.compile(r"(?<!\w)'[^']*'|-?\d+")
_EXAMPLES = 12
INSPECTED = Amount(
    "positions checked for the game's own invariants", 20_000, 1_000_000, same_in_every_game=True
)
BROKEN_INVARIANT = Kind("broken_invariant", "error", MEND_THE_CODE)


class Invariants(Measure):
    doing, time = "checking the rules", 2
    spending = """Each of {{ budget.checked_steps|thousands }} steps was checked for a legal move and an
observation in range. The game's own invariants were checked in {{ budget.inspected_positions|thousands }}
of those positions."""

    def take(self, study: Study) -> Result:
        plan, logs = study.plan, study.games.logs
        positions = plan.amount(INSPECTED) // len(logs)
        found = study.jobs.run(
            [
                partial(inspect, plan.game, log, positions, plan.chance(f"inspecting {name}"))
                for name, log in logs.items()
            ]
        )
        findings = broken_invariants(plan.game, [breaches for breaches, _ in found])
        return Result(findings, spent={"inspected_positions": sum(count for _, count in found)})


def inspect(game: Game, log: Log, positions: int, rng: np.random.Generator) -> tuple[Breaches, int]:
    """Check that many positions, and every game that play itself marked. Returns how many there were.

    Up to half are the last of their games, where a card that was lost on the way is still missing.
    """
    replayer, breaches = Replayer(game), defaultdict[str, list[Witness]](list)
    last = np.arange(min(len(log), positions // 2))
    steps = telling_steps(log, positions - len(last), rng)
    games = np.concatenate([last, log.game[steps]])
    depths = np.concatenate([log.lengths[last], steps - log.starts[log.game[steps]] + 1])
    stuck = np.flatnonzero(log.how == STUCK)
    stuck = stuck[np.argsort(log.lengths[stuck], kind="stable")[:_EXAMPLES]]
    for index, depth in replayer.visit(log, np.append(games, stuck), np.append(depths, log.lengths[stuck])):
        for sort in _sorts(replayer):
            breaches[sort].append(log.witness(index, depth))
    for witness in log.shortest(np.flatnonzero(log.out_of_space)):
        for made in replayer.walk(witness):
            for sort in map(_sort_of, _beyond_the_space(replayer)):
                breaches[sort].append(Witness(witness.seed, witness.moves[:made]))
    return {sort: _shortest(found) for sort, found in breaches.items()}, len(games)


def telling_steps(log: Log, count: int, rng: np.random.Generator) -> Array:
    """A sample of the steps that leans toward the actions that seldom follow each other."""
    pairs = log.action.astype(np.int64) * (int(log.action.max(initial=0)) + 1) + np.roll(log.action, 1)
    weights = np.bincount(pairs)[pairs] ** -0.5
    return np.argsort(rng.exponential(size=len(pairs)) / weights)[:count]


def broken_invariants(game: Game, breaches: Sequence[Breaches]) -> list[Finding]:
    replayer, families, findings = Replayer(game), MoveFamilies(game), []
    for sort in sorted({sort for found in breaches for sort in found}):
        examples = _shortest([witness for found in breaches for witness in found.get(sort, ())])
        onsets = [_onset(replayer, witness, sort) for witness in examples]
        witness = replayer.shrink(_shortest(onsets)[:4], lambda _, sort=sort: sort in _sorts(replayer))  # type: ignore[misc]
        assert witness is not None
        told = []
        for example in (witness, *onsets):
            replayer.go_to(example)
            told += [text for text in violations(replayer) if _sort_of(text) == sort]
        cards = {card for card in families.cards if any(f"'{card}'" in text for text in told)}
        last_actions = {game.action_names[onset.moves[-1]] if onset.moves else "the deal" for onset in onsets}
        cause = ""
        if len(last_actions) == 1:
            cause = f" It first breaks after {min(last_actions)}."
            cards.update(families.named_in(min(last_actions)))
        summary = f"An invariant is broken: {told[0]}.{cause}"
        details = [f"Also seen: {text}." for text in dict.fromkeys(told) if text != told[0]]
        findings.append(Finding(BROKEN_INVARIANT, summary, 1, sorted(cards), (), details, witness))
    return findings


def violations(replayer: Replayer) -> list[str]:
    """The game's own invariants, and those of every game."""
    if replayer.fault:
        return []
    try:
        broken = replayer.game.violations(replayer.record)
    except Exception as error:
        broken = [f"checking the position raises {type(error).__name__}: {error}"]
    if not replayer.is_over() and not replayer.legal().any():
        broken.append("the game is not over, but the seat to move has no legal action")
    return broken + _beyond_the_space(replayer)


def _beyond_the_space(replayer: Replayer) -> list[str]:
    layout = replayer.game.layout
    seen = np.stack([replayer.observation(seat) for seat in range(2)])
    inside = (seen >= layout.low) & (seen <= layout.high)
    if inside.all():
        return []
    fields = [name for name, part in layout.slices.items() if not inside[:, part].all()]
    return [f"the observation's field '{name}' leaves its range" for name in fields]


def _sort_of(violation: str) -> str:
    return _PARTICULARS.sub("*", violation)


def _sorts(replayer: Replayer) -> list[str]:
    return sorted(set(map(_sort_of, violations(replayer))))


def _shortest(witnesses: list[Witness]) -> list[Witness]:
    return sorted(set(witnesses), key=lambda witness: (len(witness.moves), witness))[:_EXAMPLES]


def _onset(replayer: Replayer, witness: Witness, sort: str) -> Witness:
    made = next(made for made in replayer.walk(witness) if sort in _sorts(replayer))
    return Witness(witness.seed, witness.moves[:made])
