"""The nodes of a game's tree. None of them changes once it is made, so a copy is the node itself."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matclash_env.aec import AGENTS, GameEnv
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, UNFINISHED, Array, header_of
from matclash_env.errors import BrokenRule, IllegalAction
from matclash_env.history import History, Played, Position
from matclash_env.kernels.drivers import kernels_of
from matclash_env.kernels.faults import in_game
from matclash_env.kernels.packing import pack_tables
from matclash_env.kernels.recall import FRESH, NO_MOVE, remember_kernel
from matclash_env.tree import scripted
from matclash_env.tree.outcomes import Answers, Listing, Outcome, TooManyWays
from matclash_env.tree.scripted import DEAL, Draw, Run
from matclash_env.tree.size import estimated_positions

MAX_NODES = 1_500_000
"""Of a tree that is walked whole."""
MAX_OUTCOMES = 1024
"""Of one chance node. More are split over several."""
RECENT_MOVES = 16
_ESTIMATES_SLACK = 1.5
_NODES_KEPT = 100_000


class Tree:
    """Each draw is a chance node. But in a small tree, a move whose draws loop or meet again has just one."""

    def __init__(self, game: Game) -> None:
        self.game, self.tables, self.kernels = game, pack_tables(game), kernels_of(game.core)
        estimate = estimated_positions(game, _ESTIMATES_SLACK * MAX_NODES)
        self.is_small = estimate <= _ESTIMATES_SLACK * MAX_NODES
        self.keeps_children = estimate <= _NODES_KEPT

    @cached_property
    def root(self) -> "Node":
        return self.after(None, DEAL)

    def move(self, before: "Decision | None", action: int) -> Callable[[Answers], Run]:
        state = None if before is None else before.state
        return functools.partial(scripted.run, self.game, self.tables, state, action)

    def after(self, before: "Decision | None", action: int, answers: Answers = ()) -> "Node":
        run = (play := self.move(before, action))(answers)
        if run.draw is None:
            return Decision(self, run.state, before, action)
        node = Chance(self, before, action, answers, run.draw, range(run.draw.options))
        if not self.is_small or answers:
            return node
        try:
            listing = Listing(play)
        except TooManyWays:
            return replace(node, has_too_many_ways=True)
        if not listing.is_shorter:
            return node
        return replace(node, options=range(len(listing.outcomes)), listed=listing.outcomes)

    def present(self, env: GameEnv) -> "Decision":
        """The env's position, with the past of its seat to move."""
        history = env.get_state()._history
        assert history is not None
        node = None
        for action, state in history.steps(self.game, self.tables, AGENTS.index(env.agent_selection)):
            node = Decision(self, state.copy(), node, action)
        assert node is not None
        return node


def tree_of(game: Game) -> Tree:
    """The same one for the same config, while it is among the last few."""
    return _tree_of(_SameGame((type(game), game.identity), game))


@dataclass(frozen=True)
class _SameGame:
    key: object
    game: Game = field(compare=False)


@functools.lru_cache(8)
def _tree_of(same: _SameGame) -> Tree:
    return Tree(same.game)


class Memory(NamedTuple):
    """One seat's."""

    key: int = FRESH
    """As `env.information_state`."""
    recent: tuple[tuple[bool, int], ...] = ()
    """The last moves, latest first: whether each was its own, and the action, or NO_MOVE for a secret."""


class Decision:
    """A position between moves, or the end of a game, where `player` is NOBODY."""

    __slots__ = ("_children", "_legal", "_memories", "action", "parent", "player", "state", "tree")

    def __init__(
        self,
        tree: Tree,
        state: Array,
        parent: "Decision | None" = None,
        action: int = NO_MOVE,
        memories: Sequence[Memory] | None = None,
    ) -> None:
        self.state: Array = state
        self.tree, self.parent, self.action = tree, parent, action
        _, to_move, _, how, _ = header_of(state)
        self.player = to_move if how == UNFINISHED else NOBODY
        self._memories = memories
        self._legal: list[int] | None = None
        self._children: dict[int, Node] = {}

    @property
    def payoff(self) -> float:
        """Player 0's."""
        _, _, winner, _, payoff = header_of(self.state)
        return 0.0 if self.player != NOBODY or winner == NOBODY else (-payoff if winner else payoff)

    @property
    def legal(self) -> list[int]:
        if self._legal is None:
            self.look(max(self.player, 0))
        return self._legal or []

    def look(self, seat: int) -> tuple[Array, Array]:
        """The seat's observation and mask."""
        game, look = self.tree.game, self.tree.kernels.look
        observation, mask = np.empty(game.layout.size, np.float32), np.empty(len(game.slots), np.int8)
        try:
            look(self.state, self.tree.tables, seat, observation, mask)
        except BrokenRule as error:
            raise in_game(error, game, self.state) from None
        if seat == self.player and self._legal is None:
            self._legal = mask.nonzero()[0].tolist()
        return observation, mask

    def child(self, action: int) -> "Node":
        if (child := self._children.get(action)) is None:
            if action not in self.legal:
                raise IllegalAction(f"action {action} is not legal now; legal: {self.legal}")
            child = self.tree.after(self, action)
            if self.tree.keeps_children:
                self._children[action] = child
        return child

    @property
    def memories(self) -> Sequence[Memory]:
        """By seat. They are worked out when asked for, which a random playout never does."""
        if self._memories is None:
            line = [self]
            while (parent := line[-1].parent) is not None and parent._memories is None:
                line.append(parent)
            for node in reversed(line):
                node._memories = node._remembered(node.parent.memories if node.parent else (Memory(),) * 2)
        assert self._memories is not None
        return self._memories

    def redealt(self, seat: int, seed: int) -> "Decision":
        """As `env.redeal`. It has no past, and the other seat's memory starts here."""
        tree, twin = self.tree, Decision(self.tree, self.state.copy())
        tree.kernels.redeal(
            twin.state[np.newaxis], tree.tables, np.array([seat]), np.array([seed], np.uint64)
        )
        twin._memories = twin._remembered([self.memories[s] if s == seat else Memory() for s in range(2)])
        return twin

    def env(self) -> GameEnv:
        """An env that has played its way here, for a bot that remembers."""
        log: list[Played | Position] = []
        node = self
        while node.parent is not None:
            log.append(Played(node.action, node.state.tobytes()))
            node = node.parent
        log.append(Position(node.state.tobytes()))
        env = GameEnv(self.tree.game)
        env.set_state(BatchState(env.game, self.state[np.newaxis], History(log[::-1])))
        return env

    def _remembered(self, before: Sequence[Memory]) -> Sequence[Memory]:
        action, mover = (self.action, self.parent.player) if self.parent else (NO_MOVE, 0)
        is_public = self.tree.game.actions_are_public
        keys = np.array([[before[0].key, before[1].key]], np.uint64)
        seen = np.array([[self.look(0)[0]], [self.look(1)[0]]])
        moves = np.array([action], np.int64), np.array([mover], np.int8)
        remember_kernel()(keys, seen, self.state[np.newaxis], *moves, is_public)
        memories = []
        for seat, key in enumerate(keys[0].tolist()):
            recent = before[seat].recent
            if self.parent:
                move = seat == mover, action if is_public or seat == mover else NO_MOVE
                recent = (move, *recent[: RECENT_MOVES - 1])
            memories.append(Memory(key, recent))
        return memories


@dataclass(eq=False)
class Chance:
    """In the move `action`, or the deal: the draw that follows `answers`, or one of its `listed` ends."""

    tree: Tree
    before: Decision | None
    action: int
    answers: Answers
    draw: Draw
    options: range
    """Of the draw or the list: those that are still open."""
    listed: list[Outcome] | None = None
    has_too_many_ways: bool = False
    _children: dict[int, "Node"] = field(default_factory=dict, init=False)

    @cached_property
    def outcomes(self) -> dict[int, float]:
        weights: Sequence[float] = (
            [each.probability for each in self.listed] if self.listed else self.draw.copies or ()
        )
        if not len(weights) == len(self.options) <= MAX_OUTCOMES:
            parts = map(self._part, range(math.ceil(len(self.options) / self._width)))
            weights = [sum(weights[part.start : part.stop]) if weights else len(part) for part in parts]
        total = sum(weights)
        return {outcome: weight / total for outcome, weight in enumerate(weights) if weight}

    def child(self, outcome: int) -> "Node":
        if (child := self._children.get(outcome)) is not None:
            return child
        if outcome not in self.outcomes:
            raise IllegalAction(f"{outcome} is not an outcome of this chance node")
        if len(part := self._part(outcome)) > 1:
            child = replace(self, options=part)
        elif self.listed:
            state = np.frombuffer(bytearray(self.listed[part.start].state), np.uint8)
            child = Decision(self.tree, state, self.before, self.action)
        else:
            child = self.tree.after(self.before, self.action, (*self.answers, part.start))
        if self.tree.keeps_children:
            self._children[outcome] = child
        return child

    def name(self, outcome: int) -> str:
        if len(part := self._part(outcome)) != 1:
            return f"one of {part.start} to {part.stop - 1}"
        if not self.listed:
            return self._words(self.draw, part.start)
        answers, play = self.listed[part.start].answers, self.tree.move(self.before, self.action)
        return ", ".join(self._words(play(answers[:at]).draw, each) for at, each in enumerate(answers))

    @property
    def _width(self) -> int:
        return math.ceil(len(self.options) / MAX_OUTCOMES)

    def _part(self, outcome: int) -> range:
        return self.options[outcome * self._width :][: self._width]

    def _words(self, draw: Draw | None, answer: int) -> str:
        names = self.tree.game.card_names
        is_a_card = draw is not None and draw.copies is not None and answer < len(names)
        return names[answer] if is_a_card else str(answer)


Node = Decision | Chance
