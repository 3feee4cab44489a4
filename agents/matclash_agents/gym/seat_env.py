"""One seat of a game as a Gymnasium environment, with a bot in the other."""

from typing import Any

import gymnasium

from matclash_agents.bots.loading import load_for
from matclash_agents.gym.array_conversion import pass_names_through
from matclash_env.aec import AGENTS, RENDER_MODES, GameEnv, observation_box, warn_of_unknown_options
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.registry import load_game

MAX_DEALS = 1000


class _Winner(int):
    """Gymnasium's vector envs gather plain ints in an array of integers, which cannot hold a draw's None."""


def never_moved(seat: int) -> InputError:
    return InputError(f"the opponent ended {MAX_DEALS} games in a row before seat {seat} could move")


class SeatSettings:
    """What `set_attr` may reach. `opponent`, `seat` and `render_mode` can change; the others refuse to."""

    FIXED = frozenset(
        {"game", "config", "on_illegal", "threads", "num_envs", "autoreset_mode", "max_episode_steps"}
    )
    SETTINGS = FIXED | {"opponent", "seat", "render_mode"}
    opponent: Any
    seat: int | None
    """The learner's in games that are dealt from now on, or None to draw one for each."""
    _rules: Game

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.SETTINGS:
            value = self._checked_setting(name, value)
        super().__setattr__(name, value)

    def _checked_setting(self, name: str, value: Any) -> Any:
        if name in self.FIXED and name in vars(self):
            raise InputError(f"{name} cannot change once the env is made; make a new one with that {name}")
        if name == "opponent":
            return load_for(self._rules, value, 0)
        if name == "seat" and value is not None:
            return whole_argument("seat", value, 0, 1)
        return Names(name, RENDER_MODES).match(value) if name == "render_mode" and value else value

    def _configure(self, game: str, config: Settings, **settings: Any) -> Game:
        pass_names_through()
        self._rules = load_game(game, config)
        self.game, self.config = game, self._rules.full_config()
        self.action_names = self._rules.action_names
        self.observation_fields = dict(self._rules.layout.slices)
        for name, value in settings.items():
            setattr(self, name, value)
        return self._rules


class SeatEnv(SeatSettings, gymnasium.Env[Array, Any]):
    """The mask is in `action_masks()` and in `info["action_mask"]`."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}

    def __init__(
        self,
        game: str,
        opponent: Any = "heuristic",
        seat: int | None = None,
        config: Settings = None,
        render_mode: str | None = None,
        on_illegal: str = "raise",
    ) -> None:
        loaded = self._configure(
            game, config, render_mode=render_mode, seat=seat, on_illegal=on_illegal, opponent=opponent
        )
        self.observation_space = observation_box(loaded)
        self.action_space = gymnasium.spaces.Discrete(len(loaded.action_names))
        self._seat = self.seat or 0
        self.aec_env = GameEnv(loaded, on_illegal=on_illegal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal until the learner has a decision: Gymnasium has no way to end a game in `reset`."""
        seed = None if seed is None else read_seed(seed)
        super().reset(seed=seed)
        if options:
            warn_of_unknown_options(options)
            options = {"setup": options.get("setup")}
        self._seat = int(self.np_random.integers(2)) if self.seat is None else self.seat
        for _ in range(MAX_DEALS):
            self.aec_env.reset(int(self.np_random.integers(2**63)) if seed is None else seed, options)
            self._let_opponent_move()
            if not self._is_over():
                return self._observe()
            seed = None
        raise never_moved(self._seat)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        # It is the opponent's turn only if the opponent failed.
        if not self.aec_env.agents or self._is_over() or self.aec_env.agent_selection != AGENTS[self._seat]:
            raise InputError("no game is in progress: call reset() first")
        self.aec_env.step(action)
        self._let_opponent_move()
        observation, info = self._observe()
        env, agent = self.aec_env, AGENTS[self._seat]
        return observation, env.rewards[agent], env.terminations[agent], env.truncations[agent], info

    def action_masks(self) -> Array:
        return self.aec_env.observe(AGENTS[self._seat])["action_mask"].astype(bool)

    def render(self) -> Any:
        return self.aec_env.render_for(AGENTS[self._seat], self.render_mode)

    def _is_over(self) -> bool:
        return self.aec_env.terminations[AGENTS[0]] or self.aec_env.truncations[AGENTS[0]]

    def _let_opponent_move(self) -> None:
        while self.aec_env.agent_selection != AGENTS[self._seat] and not self._is_over():
            self.aec_env.step(self.opponent.act(self.aec_env, self.np_random))

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        agent = AGENTS[self._seat]
        seen = self.aec_env.observe(agent)
        info: dict[str, Any] = {"action_mask": seen["action_mask"], "seat": self._seat}
        if result := self.aec_env.infos[agent].get("result"):
            winner = result["winner"]
            info["result"] = result | {"winner": None if winner is None else _Winner(winner)}
        return seen["observation"], info
