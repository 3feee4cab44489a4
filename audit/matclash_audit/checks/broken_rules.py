"""A rule that the env itself refuses to go on with: it uses outside chance, or sets a seat that is none."""

import contextlib

import numpy as np

from matclash_audit.budget import Plan
from matclash_audit.findings import MEND_THE_CODE, Finding, Kind, Witness
from matclash_audit.play.playing import LONGEST_GAME
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.shared import EXPLORING
from matclash_env.errors import BrokenRule

_BROKEN_RULE = Kind("broken_rule", "error", MEND_THE_CODE)


def broken_rule(plan: Plan, error: BrokenRule) -> Finding:
    replayer, witness, message = Replayer(plan.game), None, str(error)
    with contextlib.suppress(BrokenRule):  # Rules that cannot be compiled have no game to show.
        if error.seed is not None and (witness := _way_there(plan, replayer, error.seed)):
            replayer.go_to(witness := replayer.shrink([witness], lambda _: bool(replayer.fault)) or witness)
            message = replayer.fault
    summary, *details = message.splitlines()
    details.append("The audit stopped here, and measured nothing else.")
    return Finding(_BROKEN_RULE, f"A rule is broken: {summary}.", 1, details=details, witness=witness)


def _way_there(plan: Plan, replayer: Replayer, seed: int) -> Witness | None:
    """The error names its deal but not its moves, so random games on that deal look for them."""
    rng, steps = plan.chance("broken rule"), plan.amount(EXPLORING)
    while steps > 0:
        replayer.deal(seed)
        moves: list[int] = []
        while len(moves) < LONGEST_GAME and not replayer.is_over() and (legal := replayer.legal()).any():
            moves.append(int(rng.choice(np.flatnonzero(legal))))
            replayer.move(moves[-1])
        if replayer.fault:
            return Witness(seed, tuple(moves))
        steps -= len(moves) + 1
    return None
