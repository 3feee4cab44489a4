"""One game at a time: going back to a logged position, and making the way there shorter."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from matclash_audit.findings import Witness
from matclash_audit.play.log import CUT_OFF, Log
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game, View
from matclash_env.core.state import NOBODY, Array, Record
from matclash_env.errors import BrokenRule

# Shrinking one replay stops after so many moves, where starting a game counts as a few.
_SHRINKING_MOVES = 60_000
_MOVES_A_START = 40


class Replayer:
    """An env, by seat numbers. A rule that breaks ends its game, and `fault` says how."""

    def __init__(self, game: Game) -> None:
        self.game, self.env = game, GameEnv(game)
        self._batch = Batch(game, 1, threads=1)
        self.fault = ""

    @property
    def record(self) -> Record:
        """A copy of the whole state."""
        return self.env.get_state().record()

    @property
    def result(self) -> View | None:
        result: View | None = None if self.fault else self.env.infos[AGENTS[0]].get("result")
        return result

    def is_over(self) -> bool:
        return bool(self.fault or self.result)

    def legal(self) -> Array:
        """The mask of the seat to move."""
        return self.env.observe(self.env.agent_selection)["action_mask"]

    def observation(self, seat: int) -> Array:
        return self.env.observe(AGENTS[seat])["observation"]

    def view(self, seat: int) -> View:
        return self.env.view(AGENTS[seat])

    def deal(self, seed: int) -> None:
        self.fault = ""
        try:
            self.env.reset(seed)
        except BrokenRule as error:
            self.fault = str(error)

    def move(self, action: int) -> bool:
        """Play the action if it is legal."""
        if self.is_over() or not self.legal()[action]:
            return False
        try:
            self.env.step(action)
        except BrokenRule as error:
            self.fault = str(error)
        return True

    def go_to(self, witness: Witness) -> Witness:
        """Play those of the moves that are legal when their turn comes, and return them."""
        self.deal(witness.seed)
        return Witness(witness.seed, tuple(action for action in witness.moves if self.move(action)))

    def walk(self, witness: Witness) -> Iterator[int]:
        """Stop at every position of a game that was played, with the number of moves made."""
        self.deal(witness.seed)
        yield 0
        for made, action in enumerate(witness.moves, 1):
            self.env.step(action)
            yield made

    def visit(self, log: Log, games: Array, depths: Array) -> Iterator[tuple[int, int]]:
        """Stop in each of the logged games after the given number of moves."""
        current = made = -1
        for game, depth in sorted(zip(games.tolist(), depths.tolist(), strict=True)):
            if game != current:
                self.deal(int(log.seeds[game]))
                current, made = game, 0
            for action in log.action[log.starts[game] :][made:depth].tolist():
                self.env.step(action)
            made = depth
            yield game, depth

    def redeal_from(self, original: "Replayer", seat: int, seed: int) -> None:
        """As `env.redeal`, without the cost of a new env."""
        self._batch.set_state(original.env.get_state())
        self._batch.redeal(seat, [seed])
        self.set_state(self._batch.get_state())

    def set_state(self, state: BatchState) -> None:
        self.fault = ""
        self.env.set_state(state)

    def log_of(self, witness: Witness) -> Log:
        """A log of this one game, with no masks."""
        size = len(witness.moves)
        states = [self.env.get_state() for _ in self.walk(witness)]
        positions = states[0][np.zeros(size, int)]
        for made in range(size):
            positions[made] = states[made]
        batch, result = self._batch, self.result
        out = batch.set_state(positions)
        winner = NOBODY if not result or result["winner"] is None else result["winner"]
        ending = self.game.all_endings.index(result["how"]) if result else CUT_OFF
        paid = 0 if not result or winner == NOBODY else result.get("payoff", 1) * (1 - 2 * winner)
        by_game = (np.array([one]) for one in (np.uint64(witness.seed), size, winner, paid, ending, False))
        by_step = np.array(witness.moves, np.int16), out.player, out.action_mask.sum(axis=1) > 1, batch.lead()
        return Log(*by_game, *by_step, np.empty((size, 0)))  # type: ignore[call-arg]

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
