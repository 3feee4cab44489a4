"""One of OpenSpiel's policies or bots as a bot of ours. It is shown a redeal, so it sees no hidden card."""

from typing import Any

import numpy as np

from matclash_agents.bots.bot import Player, StatefulBot
from matclash_agents.bots.user_bot import UserBot, blaming, fault
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.batch_state import bytes_of
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, quoted
from matclash_env.tree.nodes import Decision


def is_from_openspiel(thing: Any) -> bool:
    """A policy, a bot, or a pair of those with one for each seat."""
    if isinstance(thing, tuple | list):
        return len(thing) == 2 and all(map(is_from_openspiel, thing))
    if isinstance(thing, type) or hasattr(thing, "probabilities") or hasattr(thing, "choose"):
        return False
    is_a_bot = hasattr(thing, "step") and hasattr(thing, "restart_at")
    return is_a_bot or hasattr(thing, "action_probabilities")


class OpenSpielBot(StatefulBot, UserBot):
    deals_at_once = 64

    def __init__(self, name: str, game: Game, seed: int | None, theirs: Any) -> None:
        # Here, because OpenSpiel is an extra.
        from matclash_agents.openspiel_game import OpenSpielGame

        super().__init__(name, game, seed, None)
        self._by_seat = tuple(theirs) if isinstance(theirs, tuple | list) else (theirs, theirs)
        self._game = OpenSpielGame.of(game)
        self.tree = self._game.tree
        for its_game in (getattr(each, "game", None) for each in self._by_seat):
            is_this_one = isinstance(its_game, OpenSpielGame) and its_game.tree.game.identity == game.identity
            if hasattr(its_game, "new_initial_state") and not is_this_one:
                raise InputError(
                    f"bot {name} was made for another game or config. "
                    "Make it for matclash_agents.openspiel.load_game(game, config)"
                )

    def player(self, games: int) -> Player:
        return _OpenSpielPlayer(self)

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        return self.weights_at([self.tree.present(env)], masks, rng)

    def weights_at(self, nodes: list[Decision], masks: Array, rng: np.random.Generator) -> Array:
        weights = np.zeros(masks.shape)
        for row, node in enumerate(nodes):
            state = self._game.state_at(node.redealt(node.player, int(rng.integers(2**63))))
            theirs = self._by_seat[node.player]
            with blaming(self.name):
                is_a_policy = hasattr(theirs, "action_probabilities")
                odds = dict(theirs.action_probabilities(state)) if is_a_policy else {theirs.step(state): 1}
            for action, probability in odds.items():
                if action not in range(masks.shape[1]):
                    raise fault(self.name, f"chose {quoted(action)}, which is no action", "illegal_move")
                weights[row, int(action)] = probability
        return self._checked_weights(weights, masks)


class _OpenSpielPlayer(Player):
    def __init__(self, bot: OpenSpielBot) -> None:
        self._bot = bot
        self._nodes: dict[int, Decision] = {}

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        tree, states = self._bot.tree, bytes_of(batch.get_state(), batch.game)
        for row, number in enumerate(range(batch.size) if games is None else games.tolist()):
            if actions is None or out.how[row] >= 0:
                self._nodes[number] = Decision(tree, states[row])
            else:
                last = self._nodes[number]
                last = Decision(tree, last.state, memories=last.memories)  # So that its past is freed.
                self._nodes[number] = Decision(tree, states[row], last, int(actions[row]))

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        nodes = [self._nodes[number] for number in games.tolist()]
        return self._bot.weights_at(nodes, out.action_mask[rows], rng)
