"""Games that need never end, and games that players can drag out."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from matclash_audit.estimates import mean, share
from matclash_audit.findings import Finding, Kind, Witness, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import CUT_OFF, Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import LONGEST_GAME
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.shared import EXPLORING
from matclash_env.core.game import Game
from matclash_env.core.state import TRUNCATED, Array

_Cycle = tuple[int, ...]
_LONGEST_UNMARKED_CYCLE = 12
# A cycle is a loop once it has been played until the guard stops the game, or for this many steps.
_PROOF_STEPS = 200_000
_TEST_STEPS = 300
_LAPS_SHOWN = 2
_STRETCH = 3
_LOOP = Kind("loop", "error", "Make one move of the cycle use something up, or limit the number of turns.")
_ENDLESS_GAME = Kind("endless_game", "warning", "Limit the number of turns, or make waiting cost something.")
_STALL = Kind(
    "stall", "info", "If players may stall, lower the limit on turns or make waiting cost something."
)


class Loops(Measure):
    doing, time = "looking for loops", 3

    def take(self, study: Study) -> Result:
        game, logs, steps = study.game, study.games.logs, study.plan.amount(EXPLORING) // 4
        found = study.jobs.run([partial(find_loops, game, log, steps) for log in logs.values()])
        endless = endless_games(game, logs, [loop for part in found for loop in part])
        return Result([*endless, *stalling(game, study.games.self_play.log, logs["long games"])])


def find_loops(game: Game, log: Log, steps: int) -> list[Witness]:
    """Games that end on two laps of a cycle that can go on for ever. The longest are searched first."""
    replayer, found, unended = Replayer(game), list[Witness](), _never_ended(game, log)
    for index in np.argsort(-log.lengths, kind="stable"):
        witness = log.witness(index, min(log.lengths[index], LONGEST_GAME // 5))
        steps -= len(witness.moves) + 1
        if steps < 0 or len(found) == 8:
            break
        suspects = list(_returns(replayer, witness))
        if unended[index]:
            suspects += _repeats(witness)
        for start, cycle in suspects[:3]:
            steps -= _TEST_STEPS
            lapped = Witness(witness.seed, witness.moves[:start] + cycle * _LAPS_SHOWN)
            if replayer.go_to(lapped) == lapped and _goes_on(replayer, cycle, _TEST_STEPS):
                found.append(lapped)
                break
    return found


def endless_games(game: Game, logs: Mapping[str, Log], loops: list[Witness]) -> Iterator[Finding]:
    replayer, families, log = Replayer(game), MoveFamilies(game), Log.joined(list(logs.values()))
    unended = np.flatnonzero(_never_ended(game, log))
    figures = [
        figure(f"Games with no end, played by {name}", share(count, len(part)))
        for name, part in logs.items()
        if (count := int(_never_ended(game, part).sum()))
    ]
    for candidate in sorted(loops, key=lambda witness: len(witness.moves))[:4]:
        witness = replayer.shrink(
            [candidate], lambda shorter: _endless_cycle(replayer, shorter, _TEST_STEPS) is not None
        )
        if witness is not None and (cycle := _endless_cycle(replayer, witness, _PROOF_STEPS)):
            names = [game.action_names[action] for action in cycle]
            cycle_text = ", ".join(names if len(names) <= 12 else [*names[:12], "..."])
            yield Finding(
                _LOOP,
                f"The game can loop: the players can repeat {cycle_text} for ever.",
                1,
                sorted({card for name in names for card in families.named_in(name)}),
                figures,
                [
                    f"The replay ends on {_LAPS_SHOWN} laps. Played on to step {replayer.record['steps']:,}, "
                    "no rule had ended the game."
                ],
                witness,
            )
            return
    if len(unended):
        truncated = unended[log.how[unended] != CUT_OFF]
        witness = log.shortest(truncated if len(truncated) else unended)[0]
        late = np.bincount(witness.moves[len(witness.moves) // 2 :])
        usual = [game.action_names[action] for action in np.argsort(-late, kind="stable")[:3] if late[action]]
        yield Finding(
            _LOOP if len(truncated) else _ENDLESS_GAME,
            f"No rule had ended {len(unended):,} of {len(log):,} games after {len(witness.moves):,} steps. "
            f"The replay's second half is mostly {', '.join(usual)}.",
            1,
            sorted({card for name in usual for card in families.named_in(name)}),
            figures,
            witness=witness,
        )


def stalling(game: Game, usual: Log, stalled: Log) -> Iterator[Finding]:
    """How far the explorer of long games could stretch one."""
    normal, long = mean(usual.lengths, "steps"), mean(stalled.lengths, "steps")
    if long.above(_STRETCH * normal.value, 1) and not _never_ended(game, stalled).any():
        longest = int(stalled.lengths.argmax())
        ending = game.all_endings[stalled.how[longest]] if stalled.how[longest] >= 0 else "no ending"
        yield Finding(
            _STALL,
            f"Two players who both drag the game out make it last {long.value:,.0f} steps, not "
            f"{normal.value:,.0f}. The longest took {stalled.lengths[longest]:,}, and ended by {ending}.",
            0.02,
            figures=[
                figure("Steps a game, when dragged out", long, _STRETCH * normal.value),
                figure("Steps a game, when played to win", normal),
            ],
            witness=stalled.witness(longest),
        )


def _never_ended(game: Game, log: Log) -> Array:
    unended: Array = (log.how == CUT_OFF) | (log.how == game.all_endings.index("truncated"))
    return unended


def _returns(replayer: Replayer, witness: Witness) -> Iterator[tuple[int, _Cycle]]:
    """The first time that a position comes back, but for the header's generator and count of steps."""
    first_byte, seen = replayer.game.core.state.fields["to_move"][1], dict[bytes, int]()  # type: ignore[index]
    for made in replayer.walk(witness):
        if (start := seen.setdefault(replayer.record.tobytes()[first_byte:], made)) != made:
            yield start, witness.moves[start:made]
            return


def _repeats(witness: Witness) -> Iterator[tuple[int, _Cycle]]:
    """Where the moves settle into a cycle. This finds the loops in which some counter keeps ticking."""
    moves = witness.moves
    for period in range(1, _LONGEST_UNMARKED_CYCLE + 1):
        start = len(moves) - period
        while start > 0 and moves[start - 1] == moves[start - 1 + period]:
            start -= 1
        if len(moves) - start >= 4 * _LONGEST_UNMARKED_CYCLE:
            yield start, moves[start : start + period]
            return


def _goes_on(replayer: Replayer, cycle: _Cycle, steps: int) -> bool:
    """Whether the cycle can be played again and again from where the replayer is."""
    lasted = all(replayer.move(cycle[step % len(cycle)]) for step in range(steps))
    return bool(replayer.record["how"] == TRUNCATED) or (lasted and not replayer.is_over())


def _endless_cycle(replayer: Replayer, witness: Witness, steps: int) -> _Cycle | None:
    """The cycle that the witness ends on, if it can go on. The replayer is left where the test ended."""
    moves = witness.moves
    for period in range(1, len(moves) // _LAPS_SHOWN + 1):
        if moves[-period * _LAPS_SHOWN :] == moves[-period:] * _LAPS_SHOWN:
            replayer.go_to(witness)
            if _goes_on(replayer, moves[-period:], steps):
                return moves[-period:]
    return None
