"""One game at a time: going back to a logged position, and making the way there shorter."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from matclash_audit.findings import Witness
from matclash_audit.play.log import CUT_OFF, Log
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.core.game import Game, View
from matclash_env.core.state import UNFINISHED, Array, Record, as_record, header_of
from matclash_env.kernels.drivers import REFUSED

# Shrinking one replay stops after so many moves, where starting a game counts as a few.
_SHRINKING_MOVES = 60_000
_MOVES_A_START = 40


class Replayer:
    """The env's own state and kernels, without its bookkeeping."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._env = GameEnv(game)
        self._rows = np.zeros((1, game.core.state.itemsize), np.uint8)
        self.state = self._env._state = self._rows[0]
        self.record: Record = as_record(self.state, game.core.state)
        self._kernels, self._tables = self._env._kernels, self._env._tables

    def deal(self, seed: int) -> None:
        self._kernels.start(self._rows, self._tables, np.array([seed], np.uint64), False)

    def is_over(self) -> bool:
        return header_of(self.state)[3] != UNFINISHED

    def move(self, action: int) -> bool:
        """Play the action if it is legal."""
        return not self.is_over() and self._kernels.move(self.state, self._tables, action) != REFUSED

    def go_to(self, witness: Witness) -> Witness:
        """Play those of the moves that are legal when their turn comes, and return them."""
        self.deal(witness.seed)
        return Witness(witness.seed, tuple(action for action in witness.moves if self.move(action)))

    def walk(self, witness: Witness) -> Iterator[int]:
        """Stop at every position, with the number of moves made."""
        self.deal(witness.seed)
        yield 0
        for made, action in enumerate(witness.moves, 1):
            self.move(action)
            yield made

    def visit(self, log: Log, games: Array, depths: Array) -> Iterator[tuple[int, int]]:
        """Stop in each of the logged games after the given number of moves."""
        current = made = -1
        for game, depth in sorted(zip(games.tolist(), depths.tolist(), strict=True)):
            if game != current:
                self.deal(int(log.seeds[game]))
                current, made = game, 0
            for action in log.action[log.starts[game] :][made:depth].tolist():
                self.move(action)
            made = depth
            yield game, depth

    def look(self, seat: int) -> dict[str, Array]:
        return self._env.observe(AGENTS[seat])

    def view(self, seat: int) -> View:
        return self._env.view(AGENTS[seat])

    def redeal_from(self, original: "Replayer", seat: int, seed: int) -> None:
        self.state[:] = original.state
        self._kernels.redeal(self._rows, self._tables, np.array([seat]), np.array([seed], np.uint64))

    def log_of(self, witness: Witness) -> Log:
        """A log of this one game, with no masks."""
        size = len(witness.moves)
        seats, free, leads = np.zeros(size, np.int8), np.zeros(size, bool), np.zeros(size, np.float32)
        for made in self.walk(witness):
            if made < size:
                seats[made] = seat = header_of(self.state)[1]
                free[made] = np.count_nonzero(self.look(seat)["action_mask"]) > 1
                self._kernels.leads(self._rows, self._tables, leads[made : made + 1])
        _, _, winner, how = header_of(self.state)
        result = self.game.result(winner, how)
        ending = self.game.all_endings.index(result["how"]) if result else CUT_OFF
        by_game = (np.array([value]) for value in (np.uint64(witness.seed), size, winner, ending, False))
        return Log(*by_game, np.array(witness.moves, np.int16), seats, free, leads, np.empty((size, 0)))  # type: ignore[call-arg]

    def shrink(self, candidates: Iterable[Witness], shows: Callable[[Witness], bool]) -> Witness | None:
        """The shortest game that still `shows` the thing, once runs of moves are cut from the candidates.

        `shows` is called with the replayer at the game's last position.
        """
        showing = [witness for witness in candidates if shows(self.go_to(witness))]
        shrunk = [self._shrunk(witness, shows, _SHRINKING_MOVES // len(showing)) for witness in showing]
        return min(shrunk, key=lambda witness: len(witness.moves), default=None)

    def _shrunk(self, best: Witness, shows: Callable[[Witness], bool], allowance: int) -> Witness:
        cut, length_at_last_sweep = max(len(best.moves) // 2, 1), len(best.moves)
        while allowance > 0:
            at = 0
            while at < len(best.moves) and allowance > 0:
                allowance -= len(best.moves) + _MOVES_A_START
                trial = self.go_to(Witness(best.seed, best.moves[:at] + best.moves[at + cut :]))
                if shows(trial):
                    best = trial
                else:
                    at += cut if cut > 4 else 1
            if cut > 1:
                cut = cut // 2 if cut > 8 else cut - 1
            elif len(best.moves) < length_at_last_sweep:
                cut, length_at_last_sweep = 4, len(best.moves)
            else:
                break
        return best
