"""Any game as a PettingZoo AEC environment."""

import copy
import operator
import secrets
import warnings
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env import AECIterable

from matclash_env.batch_state import BatchState, bytes_of
from matclash_env.core.game import Game, View
from matclash_env.core.state import (
    FORFEIT,
    NOBODY,
    TRUNCATED,
    UNFINISHED,
    Array,
    Record,
    as_record,
    finish,
    header_of,
    other,
)
from matclash_env.errors import BrokenRule, IllegalAction, InputError, InputWarning, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed
from matclash_env.history import Event, History, Position
from matclash_env.kernels.drivers import BROKEN, REFUSED, kernels_of
from matclash_env.kernels.faults import broken_rule, in_game
from matclash_env.kernels.packing import pack_tables
from matclash_env.registry import load_game
from matclash_env.render.words import status

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human", "rgb_array")
_SEATS = {agent: seat for seat, agent in enumerate(AGENTS)}
_NOTHING_EACH, _NEITHER = dict.fromkeys(AGENTS, 0.0), dict.fromkeys(AGENTS, False)
_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_NO_GAME = "no game is in progress: call reset() first"


def make(
    game: str, config: Settings = None, render_mode: str | None = None, on_illegal: str = "raise"
) -> "GameEnv":
    """A PettingZoo AEC environment for `game`, which may pin a version: `folkstyle-v0`."""
    return GameEnv(load_game(game, config), render_mode, on_illegal)


def forfeits(on_illegal: str) -> bool:
    return Names("on_illegal", ("raise", "forfeit")).match(on_illegal) == "forfeit"


def action_index(action: Any) -> int | None:
    """An integer of any type, or an array or tensor of just one, as an int. Anything else is no action."""
    try:
        return operator.index(action)
    except TypeError:
        if hasattr(action, "reshape") and np.prod(action.shape) == 1 and type(only := action.item()) is int:
            return only
        return None


def warn_of_unknown_options(options: Mapping[str, Any], known: Collection[str] = ("setup",)) -> None:
    """Only a warning, because the API checkers pass options that no env knows."""
    if not isinstance(options, Mapping):
        raise InputError(
            f"options: expected a mapping, such as {{'setup': ...}}, but found {quoted(options)}"
        )
    for key in options:
        if key in ("config", "deck", "cards", "rules"):
            advice = "a config is given when the env is made, as config=..."
        elif key == "seed":
            advice = "use reset(seed=...)"
        else:
            advice = f"reset takes {' and '.join(map(repr, known))}"
        if key not in known:
            warnings.warn(f"reset ignores the option {quoted(key)}: {advice}", InputWarning, stacklevel=3)


def illegal_action_message(game: Game, action: object, seat: int, mask: Array) -> str:
    names = game.action_names
    if (index := action_index(action)) is not None and 0 <= index < len(names):
        problem = f"{names[index]} ({index}) is not legal for {AGENTS[seat]} now"
    else:
        shown = action.item() if isinstance(action, np.generic) else action
        problem = f"{quoted(shown)} is not an action: an action is an integer from 0 to {len(names) - 1}"
    return f"{problem}; legal: {', '.join(f'{names[index]} ({index})' for index in np.flatnonzero(mask))}"


def observation_box(game: Game) -> spaces.Box:
    return spaces.Box(game.layout.low, game.layout.high, dtype=np.float32)


class _Turns(AECIterable):  # type: ignore[misc]
    def __iter__(self) -> Iterator[str]:
        env, left = self.env, self.max_iter
        while env.agents and left > 0:
            left -= 1
            yield env.agent_selection


class GameEnv(AECEnv):  # type: ignore[misc]
    """Two agents take decisions, often several in a row. Rewards come at the end.

    Most of a step's time is Python's, so PettingZoo's general loop helpers give way to shorter ones.
    """

    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]

    def __init__(self, game: Game, render_mode: str | None = None, on_illegal: str = "raise") -> None:
        super().__init__()
        self.metadata = {
            "name": game.versioned_name(),
            "render_modes": list(RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode and Names("render_mode", RENDER_MODES).match(render_mode)
        self.action_names = game.action_names
        self.observation_fields = dict(game.layout.slices)
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        actions = len(game.action_names)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in AGENTS
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(game), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in AGENTS
        }
        self.state_space = spaces.Box(
            np.tile(game.layout.low, 2), np.tile(game.layout.high, 2), dtype=np.float32
        )
        self.game = game
        self._sizes = game.layout.size, actions
        self._forfeits = forfeits(on_illegal)
        self._tables = pack_tables(game)
        self._kernels = kernels_of(game.core)
        self._state: Array | None = None
        self._history = History([])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_kernels"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = dict(state)
        self._kernels = kernels_of(self.game.core)

    @property
    def config(self) -> dict[str, Any]:
        """The full config, as a copy."""
        return self.game.full_config()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a game. With no seed, the deal follows from the last one's seed, if there was one."""
        following = seed is None and self._state is not None
        if seed is not None:
            seed = read_seed(seed)
        elif self._state is None:
            seed = secrets.randbits(64)
        else:
            seed = header_of(self._state)[0]
        state = np.empty(self.game.core.state.itemsize, np.uint8)
        start_one = self._kernels.start_one
        try:
            to_move = start_one(state, self._tables, seed, following)
        except BrokenRule as error:
            raise in_game(error, self.game, state) from None
        if to_move == BROKEN:
            raise broken_rule(self.game, state)
        if options:
            warn_of_unknown_options(options)
            if options.get("setup") is not None:
                self.game.set_up(as_record(state, self.game.core.state), options["setup"])
                to_move = header_of(state)[1]
        self._start(state, to_move, History([Position(state.tobytes())]))
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError(_NO_GAME)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalAction("the game is over: step(None) once for each agent, or reset()")
            self._retire(agent)
            return
        try:
            index: int | None = operator.index(action)
        except TypeError:
            index = action_index(action)
        in_range = index is not None and 0 <= index < self._sizes[1]
        move = self._kernels.move
        try:
            to_move = move(self._state, self._tables, index) if in_range else REFUSED
        except BrokenRule as error:
            self.agents = []
            raise in_game(error, self.game, self._dealt()) from None
        if to_move >= 0:
            self.agent_selection = AGENTS[to_move]
        elif to_move == BROKEN:
            self.agents = []
            raise broken_rule(self.game, self._dealt())
        else:
            if to_move == REFUSED:
                self._refuse(action)
                index = FORFEIT
            self._pay_out()
        self._history.log.append(index)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Array]:
        return self._look(_seat_of(agent), self._dealt())

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise InputError(_NO_GAME)
        agent = self.agent_selection
        return (
            self._look(_SEATS[agent], self._state) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> AECIterable:
        return _Turns(self, max_iter)

    def view(self, agent: str) -> View:
        """All that the agent can see, as a plain dict that is fit for JSON."""
        return self.game.full_view(self._record(), _seat_of(agent), self.observe(agent)["action_mask"])

    def history(self, agent: str) -> tuple[Event, ...]:
        """All that the agent has seen and done, in order: a key with perfect recall."""
        self._dealt()
        return self._history.events(self.game, self._tables, _seat_of(agent))

    def information_state(self, agent: str) -> int:
        """A short key with perfect recall: of all the agent's observations and actions, in order."""
        self._dealt()
        return self._history.information_state(self.game, self._tables, _seat_of(agent))

    def past_states(self, agent: str) -> BatchState:
        """The game at each step of the agent's history, hidden cards and all. The last row is the present."""
        self._dealt()
        return BatchState(self.game, self._history.states(self.game, self._tables, _seat_of(agent)))

    def state(self) -> Array:
        """Both seats' observations end to end, player 0's first: for a critic, never for a policy."""
        return np.concatenate([self.observe(agent)["observation"] for agent in AGENTS])

    def get_state(self) -> BatchState:
        """A copy of the game as one row, for `set_state` of an env or of a batch."""
        return BatchState(self.game, self._dealt()[np.newaxis].copy(), self._history.copy())

    def set_state(self, state: BatchState) -> None:
        """Go on from a state of one row. With a batch's state, the history starts there."""
        rows = bytes_of(state, self.game)
        if len(rows) != 1:
            raise InputError(f"an env takes a state of one row, such as state[0], but this has {len(rows):,}")
        history = state._history.copy() if state._history else History([Position(rows[0].tobytes())])
        _, to_move, _, how, _ = header_of(copied := rows[0].copy())
        self._start(copied, to_move & 1, history)
        if how != UNFINISHED:
            self._pay_out()

    def redeal(self, agent: str, seed: int | None = None) -> "GameEnv":
        """A copy that looks the same to the agent, with all that it cannot see drawn afresh."""
        seeds = np.array([secrets.randbits(64) if seed is None else read_seed(seed)], np.uint64)
        twin, seat = copy.deepcopy(self), _seat_of(agent)
        self._kernels.redeal(twin._dealt()[np.newaxis], self._tables, np.array([seat]), seeds)
        twin._history.log.append(Position(twin._dealt().tobytes(), redealt_for=seat))
        return twin

    def render(self) -> str | Array | None:
        """The table as the selected agent sees it: text for `ansi`, printed for `human`, or pixels."""
        self._dealt()
        return self.render_for(self.agent_selection, self.render_mode)

    def render_for(self, agent: str, mode: str | None = "ansi") -> str | Array | None:
        """As `render`, for any agent and mode."""
        if mode is None:
            return None
        view, mode = self.view(agent), Names("render mode", RENDER_MODES).match(mode)
        if mode == "rgb_array":
            return self.game.render_image(view)
        text = "\n".join([*self.game.render_text(view), status(view)])
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _start(self, state: Array, to_move: int, history: History) -> None:
        self._state, self._history = state, history
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[to_move]
        self.rewards, self._cumulative_rewards = _NOTHING_EACH.copy(), _NOTHING_EACH.copy()
        self.terminations, self.truncations = _NEITHER.copy(), _NEITHER.copy()
        self.infos: dict[str, dict[str, Any]] = {AGENTS[0]: {}, AGENTS[1]: {}}

    def _look(self, seat: int, state: Array | None) -> dict[str, Array]:
        entries, actions = self._sizes
        observation, mask = np.empty(entries, _FLOAT32), np.empty(actions, _INT8)
        look = self._kernels.look
        try:
            look(state, self._tables, seat, observation, mask)
        except BrokenRule as error:
            raise in_game(error, self.game, self._dealt()) from None
        return {"observation": observation, "action_mask": mask}

    def _retire(self, agent: str) -> None:
        """PettingZoo's `_was_dead_step`, for agents that always finish together."""
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self.rewards[agent], self._cumulative_rewards[agent]
        self.agents.remove(agent)
        for remaining in self.agents:
            self.agent_selection, self.rewards[remaining] = remaining, 0.0

    def _dealt(self) -> Array:
        if self._state is None:
            raise InputError(_NO_GAME)
        return self._state

    def _record(self) -> Record:
        return as_record(self._dealt(), self.game.core.state)

    def _refuse(self, action: object) -> None:
        agent = self.agent_selection
        if not self._forfeits or action_index(action) is None:
            mask = self.observe(agent)["action_mask"]
            raise IllegalAction(illegal_action_message(self.game, action, _SEATS[agent], mask))
        finish(self._record(), other(_SEATS[agent]), FORFEIT, self.game.max_payoff)

    def _pay_out(self) -> None:
        _, _, winner, how, payoff = header_of(self._dealt())
        ended = self.truncations if how == TRUNCATED else self.terminations
        result = self.game.result(winner, how, payoff) or {}
        for seat, agent in enumerate(AGENTS):
            ended[agent] = True
            self.infos[agent] = {"result": dict(result)}
            if winner != NOBODY:
                self.rewards[agent] = self._cumulative_rewards[agent] = payoff if seat == winner else -payoff


def _seat_of(agent: str) -> int:
    try:
        return _SEATS[agent]
    except (KeyError, TypeError):
        raise InputError(f"unknown agent {quoted(agent)}; choose from {', '.join(AGENTS)}") from None
