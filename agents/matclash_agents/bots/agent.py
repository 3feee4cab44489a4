"""A user's class with `choose(seat)`, made anew for each game, and what it is shown."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from matclash_agents.bots.bot import NotesByEnv, Player, StatefulBot
from matclash_agents.bots.user_bot import blaming, fault
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import quoted
from matclash_env.files.walking import options_of
from matclash_env.history import Event

_RECENT_EVENTS = 30


class Seat:
    """One decision. It is made from the seat's history alone, so it can hold nothing hidden."""

    def __init__(self, game: Game, history: tuple[Event, ...]) -> None:
        self.history = history
        self.view: dict[str, Any] = json.loads(history[-1].view)
        self.legal: list[str] = list(self.view["legal"])
        self.observation: Array = np.frombuffer(bytearray(history[-1].observation), np.float32)
        self._game, self._seat = game, self.view["seat"]

    @cached_property
    def text(self) -> str:
        """What has lately happened, the position, and what each legal move would do."""
        guide, view = self._game.guide, json.loads(self.history[-1].view)
        recent = [event.text for event in self.history[-_RECENT_EVENTS:] if event.text]
        moves = [
            f"- {move}: {guide.action_label(move, view)}. {guide.action_text(move, view)}".strip()
            for move in view["legal"]
        ]
        return _paragraphs(
            [f"You are player {view['seat']} in {self._game.title}."],
            ["The latest events:", *recent] if recent else [],
            self._game.render_text(view),
            [guide.prompt(view), "Reply with the name of one legal move:", *moves],
        )

    @cached_property
    def rules(self) -> str:
        """How to play under this config, every card, whose deck is whose, and every option."""
        game, config = self._game, self._game.full_config()
        decks = config.pop("decks", None) or ()
        options = [
            f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in options_of(config).items()
        ]
        return _paragraphs(
            *([paragraph] for paragraph in game.guide.rules()),
            _listed("The cards, with their numbers in the whole game:", _card_lines(game)),
            _listed("Each player has a deck of their own:", self._deck_lines(decks)),
            _listed("The options of this game:", options),
        )

    def _deck_lines(self, decks: Sequence[Mapping[str, int]]) -> list[str]:
        lines = []
        for seat, deck in enumerate(decks):
            owner = "Your deck" if seat == self._seat else "Your opponent's deck"
            cards = ", ".join(f"{card} x{copies}" for card, copies in deck.items() if copies)
            lines.append(f"{owner} (player {seat}): {cards}")
        return lines


def _card_lines(game: Game) -> list[str]:
    by_text = defaultdict(list)
    for card, copies in (+game.deck()).items():
        by_text[game.guide.card_text(card)].append(f"{card} x{copies}")
    return [f"{', '.join(names)}: {text}".rstrip(": ") for text, names in by_text.items()]


def _listed(heading: str, items: list[str]) -> list[str]:
    return [heading, *(f"- {item}" for item in items)] if items else []


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


@dataclass
class _Seated:
    """An agent in one seat of one game, with the last question that it was asked and its reply."""

    agent: Any
    history: tuple[Event, ...] = ()
    reply: int = 0


class AgentBot(StatefulBot):
    travels = False
    deals_at_once = 16  # An agent may be large or slow, and gains nothing from a wide batch.

    def __init__(self, name: str, game: Game, seed: int | None, make: Callable[..., Any]) -> None:
        super().__init__(name, game, seed)
        self._make = make
        self._by_env = NotesByEnv[dict[str, _Seated]]()

    def player(self, games: int) -> Player:
        return _AgentPlayer(self)

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        weights = np.zeros(masks.shape, np.float32)
        weights[0, self.ask(self._by_env.setdefault(env, {}), env, rng)] = 1
        return weights

    def values_in(self, env: GameEnv, observations: Array, masks: Array) -> None:
        return None

    def ask(self, seats: dict[str, _Seated], env: GameEnv, rng: np.random.Generator) -> int:
        """An agent is kept while its game goes forward, and is asked once in each position."""
        history, seated = env.history(env.agent_selection), seats.get(env.agent_selection)
        if seated is None or not _continues(history, seated.history):
            with blaming(self.name, "could not be made:"):
                agent = self._make(self.game.name, self.game.full_config(), int(rng.integers(2**31)))
            seated = seats[env.agent_selection] = _Seated(agent)
        if len(history) > len(seated.history):
            seat = Seat(env.game, history)
            legal = seat.legal.copy()
            with blaming(self.name):
                reply = seated.agent.choose(seat)
            move = self.game.typed_actions.find(reply) if isinstance(reply, str) else None
            if move is None or move not in legal:
                told = f"replied {quoted(reply)}, which is no legal move; legal: {', '.join(legal)}"
                raise fault(self.name, told, "illegal_move")
            seated.history, seated.reply = history, self.game.action_names.index(move)
        return seated.reply


def _continues(history: tuple[Event, ...], earlier: tuple[Event, ...]) -> bool:
    if len(history) == len(earlier):
        return history[-1] is earlier[-1]  # An equal one is the same deal dealt again, and another game.
    return history[: len(earlier)] == earlier


@dataclass
class _FollowedGame:
    state: BatchState
    actions_since: list[int] = field(default_factory=list)
    seats: dict[str, _Seated] = field(default_factory=dict)


class _AgentPlayer(Player):
    """A batch keeps no history, so each game's moves are made again in an env, which does."""

    def __init__(self, bot: AgentBot) -> None:
        self._bot, self._env = bot, GameEnv(bot.game)
        self._games: dict[int, _FollowedGame] = {}

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        for row, number in enumerate(range(batch.size) if games is None else games.tolist()):
            if actions is None or out.how[row] >= 0:
                self._games[number] = _FollowedGame(batch.get_state([row]))
            else:
                self._games[number].actions_since.append(int(actions[row]))

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        weights = np.zeros((len(rows), len(batch.action_names)), np.float32)
        for index, number in enumerate(games.tolist()):
            game = self._games[number]
            self._env.set_state(game.state)
            for action in game.actions_since:
                self._env.step(action)
            weights[index, self._bot.ask(game.seats, self._env, rng)] = 1
            game.state, game.actions_since = self._env.get_state(), []
        return weights
