"""Any game as an OpenSpiel game, and any bot as an OpenSpiel policy. Needs the `openspiel` extra."""

from typing import Any

from open_spiel.python.policy import Policy

from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.exact import SequenceForm, exploitability, sequence_form
from matclash_agents.openspiel_game import OpenSpielGame, State
from matclash_env import registry
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings

__all__ = ["SmallGame", "exploitability", "load_game"]


def load_game(game: str, config: Settings = None) -> OpenSpielGame:
    """One of our games, or a user's, as a `pyspiel.Game`."""
    loaded = registry.load_game(game, config)
    is_named = isinstance(config, str) and config in loaded.shipped_configs()
    return OpenSpielGame.of(loaded, "" if config is None else str(config) if is_named else None)


class SmallGame:
    """A game whose whole tree can be walked. `game` is the `pyspiel.Game`."""

    def __init__(self, config: Settings = "small", *, game: str = "freestyle") -> None:
        self.game = load_game(game, config)
        self._form = sequence_form(self.game.tree.game)
        self.nodes = self._form.nodes

    def policy(self, bot: Any, seed: int = 0) -> Policy:
        """Any bot as an OpenSpiel policy."""
        return _BotPolicy(self.game, self._form, self._form.plan(load_for(self._form.game, bot, seed)))

    def exploitability(self, bot: Any, seed: int = 0) -> float:
        """NashConv / 2."""
        return self._form.exploitability(load_for(self._form.game, bot, seed))


class _BotPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: OpenSpielGame, form: SequenceForm, plan: Array) -> None:
        super().__init__(game, [0, 1])
        self._form, self._plan = form, plan

    def action_probabilities(self, state: State, player_id: int | None = None) -> dict[int, float]:
        seat, position = state.current_player(), state.position
        if position is None or (seat, key := position.memories[seat].key) not in self._form.numbers:
            raise InputError("this policy knows only the decisions that play from the deal can reach")
        return self._form.policy_at(self._plan, seat, key)
