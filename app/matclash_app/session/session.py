"""A game in progress between people and bots, with no screen: the terminal and the browser share it."""

import copy
import secrets
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from matclash_agents.bots.bot import Bot, pick
from matclash_app.session.coach import Coach, Hint
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.core.game import Game, View
from matclash_env.errors import IllegalAction, InputError, quoted
from matclash_env.files.schema import read_seed
from matclash_env.replay import Replay

BOTH_SEATS = (0, 1)
_MOST_DEALS = 3_000


@dataclass(frozen=True)
class Step:
    seat: int
    move: str
    forced: bool
    """Whether it was the only legal move. That tells of the seat's hand, so it is the seat's secret."""
    partial: bool = False
    """Whether it is a person's, and only picks a part of a longer action."""


class Session:
    """`bots` holds a bot for each seat, or None where a person sits. With no seed, the deal is new.

    Position 0 is the deal, and position `n` follows `steps[n - 1]`. `dice` seeds each seat's bot: its nth
    move is sampled by the nth number from that seed, so a game that is opened again goes on the same way.
    """

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot | None],
        seed: int | None = None,
        setup: Any = None,
        dice: Sequence[int] = (),
    ) -> None:
        self.game = game
        self.bots = list(bots)
        self.seed = secrets.randbits(63) if seed is None else read_seed(seed)
        self.setup = setup
        self.dice = list(dice) or [self.seed ^ seat for seat in BOTH_SEATS]
        self.steps: list[Step] = []
        self.practice = False
        """Whether a person may have learnt of hidden cards: by an undo, or from a replay."""
        self._env, self._past = GameEnv(game), GameEnv(game)
        self._env.reset(seed=self.seed, options={"setup": setup})
        self._states = [self._env.get_state()[0]]

    @classmethod
    def from_replay(
        cls, replay: Replay, bots: Sequence[Bot | None], upto: int | None = None, dice: Sequence[int] = ()
    ) -> Self:
        """The game after the replay's first `upto` moves, or all of them, to be played on as practice."""
        try:
            session = cls(replay.game, bots, replay.seed, replay.setup, dice)
        except InputError as error:
            raise InputError(f"{replay.source}: {error}") from None
        for number, move in enumerate(replay.moves[:upto], 1):
            try:
                session.play(move)
            except IllegalAction as error:
                raise IllegalAction(f"{replay.source}: move {number}: {error}") from None
        session.practice = True
        return session

    def replay(self, upto: int | None = None) -> Replay:
        """The game so far. Its seed gives every card away, so before the end this marks it as practice."""
        self.practice |= not self.over
        return Replay(self.game, self.seed, [step.move for step in self.steps[:upto]], self.setup)

    def imagined(self, seat: int, seed: int) -> Self:
        """A copy to play on and look at, with what the seat cannot see redealt. No replay leads there."""
        twin = copy.copy(self)
        twin._part_from_the_original(seat, seed)
        return twin

    def _part_from_the_original(self, seat: int, seed: int) -> None:
        self._env, self._past = self._env.redeal(AGENTS[seat], seed), GameEnv(self.game)
        self.steps, self._states = list(self.steps), [*self._states[:-1], self._env.get_state()[0]]

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in BOTH_SEATS if self.bots[seat] is None)

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def to_move(self) -> int | None:
        agent = self._env.agent_selection
        return None if self._env.terminations[agent] or self._env.truncations[agent] else AGENTS.index(agent)

    @property
    def legal(self) -> list[str]:
        """The moves of the seat to move."""
        if self.to_move is None:
            return []
        mask = self.env_at().observe(AGENTS[self.to_move])["action_mask"]
        return [self.game.action_names[index] for index in np.flatnonzero(mask)]

    @property
    def needs_no_person(self) -> bool:
        """Whether `step` can make the next move: a bot's, or a person's only one.

        A person finishes an action themselves, since they may still cancel it. Between two people, a move
        that has just changed hands is always asked for, since skipping the hand-over would tell the other
        that there was no choice.
        """
        seat = self.to_move
        if seat is None or self.bots[seat] is not None:
            return seat is not None
        if self.can_cancel:
            return False
        changed_hands = not self.steps or self.steps[-1].seat != seat
        return len(self.legal) == 1 and not (len(self.people) == 2 and changed_hands)

    def play(self, move: object) -> Step:
        """Make a move for the seat to move, by its name as people type it. A refusal changes nothing."""
        seat, legal, names = self.to_move, self.legal, self.game.typed_actions
        if seat is None:
            raise IllegalAction(f"{quoted(move)} comes after the end of the game")
        name = names.find(move)
        if name is None or name not in legal:
            problem = "is not legal now" if name else f"is no move{names.hint(move)}"
            raise IllegalAction(f"{quoted(move)} {problem}; legal: {', '.join(legal)}")
        partial = seat in self.people and self.game.guide.is_partial(name, self.view(seat))
        self._env.step(self.game.action_names.index(name))
        self._states.append(self._env.get_state()[0])
        self.steps.append(Step(seat, name, forced=len(legal) == 1, partial=partial))
        return self.steps[-1]

    def step(self) -> Step | None:
        """Make the next move if it needs no person."""
        seat = self.to_move
        if seat is None or not self.needs_no_person:
            return None
        bot = self.bots[seat]
        if bot is None:
            return self.play(self.legal[0])
        policy, moves_made = bot.policy(self._env), sum(step.seat == seat for step in self.steps)
        roll = np.random.Generator(np.random.PCG64(self.dice[seat]).advance(moves_made)).random(1)
        return self.play(list(policy)[pick(np.array([list(policy.values())]), roll)[0]])

    @property
    def can_cancel(self) -> bool:
        """Whether a person is in the middle of an action."""
        return bool(self.steps) and self.steps[-1].partial

    def cancel(self) -> None:
        """Take back the unfinished action. It has shown nothing, so the game does not become practice."""
        if not self.can_cancel:
            raise InputError("there is no unfinished action to cancel")
        position = len(self.steps)
        while position and self.steps[position - 1].partial:
            position -= 1
        self._go_back(position)

    @property
    def can_undo(self) -> bool:
        return self.last_choice() is not None

    def last_choice(self, seat: int | None = None) -> int | None:
        """The position in which a person last chose a move: this seat's, or either's."""
        seats = self.people if seat is None else (seat,)
        for position in reversed(range(len(self.steps))):
            if self.steps[position].seat in seats and not self.steps[position].forced:
                return position
        return None

    def undo(self, seat: int | None = None) -> None:
        """Go back to the `last_choice`."""
        position = self.last_choice(seat)
        if position is None:
            raise InputError("there is no move of yours to undo")
        self.practice |= not all(step.partial for step in self.steps[position:])
        self._go_back(position)

    def _go_back(self, position: int) -> None:
        del self.steps[position:], self._states[position + 1 :]
        # Played again from the deal, since a bot that remembers reads the env's history.
        self._env = GameEnv(self.game)
        self._env.reset(seed=self.seed, options={"setup": self.setup})
        for step in self.steps:
            self._env.step(self.game.action_names.index(step.move))

    def view(self, seat: int, position: int = -1) -> View:
        return self.env_at(position).view(AGENTS[seat])

    def listeners(self, viewer: int) -> Sequence[int]:
        """The seats to narrate for, once nothing is secret."""
        # For both seats, ScrapLords would name the tiles from player 0's end.
        return (1,) if viewer == 1 and self.game.core.name == "scraplords" else BOTH_SEATS

    def narrate(self, seats: Container[int], position: int = -1) -> str:
        """The deal or the move that led to a position, in words, with the secrets of `seats` alone."""
        position %= len(self._states)
        if position == 0:
            return self.game.introduce(self._states[0].record(0), seats)
        slot = self.game.slots[self.steps[position - 1].move]
        before, after = (state.record(0) for state in self._states[position - 1 : position + 1])
        return self.game.narrate(before, slot, after, seats)

    @cached_property
    def coach(self) -> Coach:
        """Loaded when it is first asked. Sessions of one game may be given the same one."""
        return Coach(self.game)

    def hint(self) -> Hint:
        """Advice for the seat to move, from what that seat can see."""
        if self.over:
            raise InputError("the game is over, so there is no move to hint at")
        return self.coach.hint(self.env_at())

    def env_at(self, position: int = -1) -> GameEnv:
        """An env for looking at a position, good until the next call. It must not be stepped."""
        if position in (-1, len(self.steps)):
            return self._env
        self._past.set_state(self._states[position])
        return self._past


def seed_that_deals(game: Game, card: str, seat: int, first: int | None) -> int:
    """A seed whose deal has this card in the seat's hand. The deal is otherwise as fair as any."""
    if not game.deck()[card]:
        raise InputError(f"this deck has no card {quoted(card)}")
    env = GameEnv(game)
    for seed in np.random.default_rng(first).integers(2**63, size=_MOST_DEALS).tolist():
        env.reset(seed=seed)
        if card in env.view(AGENTS[seat])["hand"]:
            return int(seed)
    raise InputError(f"{game.guide.card_label(card)} was not in this seat's hand in {_MOST_DEALS:,} deals")
