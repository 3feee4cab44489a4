"""A small freestyle bout as an OpenSpiel game, so that OpenSpiel's own code can judge our bots.

The whole tree is walked with our rules and handed over in Gambit's format, which OpenSpiel runs
natively. Both hands, the start draw, the first player and each later card are chance moves, and a
seat's information state is its full history. Needs the `openspiel` extra.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pyspiel
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import exploitability as spiel_exploitability
from open_spiel.python.algorithms.policy_aggregator import PolicyAggregator

from matclash_agents.bots.loading import load_for
from matclash_agents.bots.mixture import MixtureBot
from matclash_env.aec import AGENTS, GameEnv
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.cards.wrestling import Effect
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.games.mat_clash import Freestyle
from matclash_env.games.mat_clash.rules.state import SPECIALTY_RANK

__all__ = ["SmallGame"]

MAX_CARDS = 16
MAX_NODES = 1_500_000
_EFFECTS_WITH_CHANCE = {
    Effect.DRAW,
    Effect.DRAW_LATER,
    Effect.OPPONENT_DRAWS,
    Effect.DISCARD_AT_RANDOM,
    Effect.OPPONENT_DISCARDS_AT_RANDOM,
    Effect.OPPONENT_SHOWS,
}

Cards = tuple[str, ...]


class _Node(NamedTuple):
    state: BatchState
    histories: list[str]
    setup: dict[str, Any]
    draws: tuple[str, ...]
    actions: tuple[int, ...]

    def replayed(self, game: Freestyle) -> GameEnv:
        """An env that got here from the deal, for a bot that remembers."""
        env = GameEnv(game)
        env.reset(0, {"setup": self.setup | {"draws": list(self.draws)}})
        for action in self.actions:
            env.step(action)
        return env


class SmallGame:
    """`game` is the `pyspiel.Game`. Building it takes some seconds."""

    def __init__(self, config: Settings = "small") -> None:
        self._rules = Freestyle(config)
        if self._rules.deck().total() > MAX_CARDS:
            raise InputError(f"an exact answer needs a deck of at most {MAX_CARDS} cards")
        table = self._rules.table
        if table.effects & _EFFECTS_WITH_CHANCE or any(card.draws > 1 for card in table.cards):
            raise InputError(
                "an exact answer allows no ability that draws, shows or discards at random, "
                "and one draw on a card"
            )
        tree = _Tree(self._rules)
        self.game = pyspiel.load_efg_game("\n".join(tree.lines))
        self.nodes = len(tree.lines) - 1
        self._examples = tree.examples

    def policy(self, bot: Any, seed: int = 0) -> spiel_policy.Policy:
        """Any bot as an OpenSpiel policy."""
        loaded, nodes = load_for(self._rules, bot, seed), list(self._examples.values())
        if isinstance(loaded, MixtureBot):
            members, shares = [self.policy(member) for member in loaded.members], loaded.shares.tolist()
            return PolicyAggregator(self.game).aggregate([0, 1], [members] * 2, [shares] * 2)
        if loaded.reads_the_past:
            policies = [loaded.policy(node.replayed(self._rules)) for node in nodes]
        else:
            batch, rows = Batch(self._rules, 1), np.arange(len(nodes))
            state = nodes[0].state[0 * rows]
            for row, node in enumerate(nodes):
                state[[row]] = node.state
            weights = loaded.weigh(batch, batch.set_state(state), rows, rows, loaded.rng)
            policies = [dict(zip(batch.action_names, row, strict=True)) for row in weights.tolist()]
        return _BotPolicy(self.game, dict(zip(self._examples, policies, strict=True)))

    def exploitability(self, bot: Any, seed: int = 0) -> float:
        """NashConv / 2, with returns of +1 and -1, as OpenSpiel computes it."""
        return float(spiel_exploitability.exploitability(self.game, self.policy(bot, seed)))


class _BotPolicy(spiel_policy.Policy):  # type: ignore[misc]
    def __init__(self, game: Any, by_history: dict[str, dict[str, float]]) -> None:
        super().__init__(game, [0, 1])
        self._by_history = by_history

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        # OpenSpiel puts three numbers, each with a dash, before an information state's name.
        weights = self._by_history[state.information_state_string().split("-", 3)[3]]
        total = sum(weights.values())
        return {action: weights[state.action_to_string(action)] / total for action in state.legal_actions()}


def _words(cards: Cards) -> str:
    return "+".join(cards) or "nothing"


def _hands(deck: Counter[str], size: int) -> dict[Cards, Fraction]:
    counts = Counter(itertools.combinations(deck.elements(), size))
    return {hand: Fraction(ways, math.comb(deck.total(), size)) for hand, ways in counts.items()}


def _start_draws(game: Freestyle, pile: Counter[str]) -> dict[tuple[Cards, Cards], Fraction]:
    """The card that each seat keeps."""
    pairs = [((one,), (two,)) for one, two in itertools.permutations(pile.elements(), 2)]
    outcomes: list[tuple[Cards, Cards]] = [
        pair for pair in pairs if _winner_of(game, pair) is not None
    ] or list(pairs)
    if not outcomes:
        left = tuple(pile.elements())
        outcomes = [(left, ()), ((), left)]
    return {kept: Fraction(ways, len(outcomes)) for kept, ways in Counter(outcomes).items()}


def _winner_of(game: Freestyle, kept: tuple[Cards, Cards]) -> int | None:
    ranks = [game.table[card].value for cards in kept for card in cards]
    if len(set(ranks)) < 2 or max(ranks) >= SPECIALTY_RANK:
        return None
    return ranks.index(max(ranks))


class _Tree:
    def __init__(self, game: Freestyle) -> None:
        self.lines = ['EFG 2 R "Mat Clash freestyle" { "player_0" "player_1" } ""']
        self.examples: dict[str, _Node] = {}
        """One node for each information state."""
        self._numbers: list[dict[str, int]] = [{}, {}]
        self._game, self._env = game, GameEnv(game)
        deck = game.deck()
        self._drawing = {"draw", *(play.name for play in game.table.plays if play.card.draws)}
        for hand_0 in self._chance(_hands(deck, game.config.rules.hand_size), _words):
            for hand_1 in self._chance(_hands(deck - Counter(hand_0), len(hand_0)), _words):
                self._start((hand_0, hand_1), deck - Counter(hand_0 + hand_1))

    def _add(self, line: str) -> None:
        if len(self.lines) > MAX_NODES:
            raise InputError(f"this config's game tree has more than the limit of {MAX_NODES:,} nodes")
        self.lines.append(line)

    def _chance(self, outcomes: dict[Any, Fraction], label: Any) -> Iterator[Any]:
        branches = " ".join(f'"{label(outcome)}" {chance}' for outcome, chance in outcomes.items())
        self._add(f'c "" {len(self.lines)} "" {{ {branches} }} 0')
        return iter(outcomes)

    def _start(self, hands: tuple[Cards, Cards], pile: Counter[str]) -> None:
        for kept in self._chance(_start_draws(self._game, pile), lambda kept: "/".join(map(_words, kept))):
            starters = [0, 1] if (winner := _winner_of(self._game, kept)) is None else [winner]
            for first in self._chance(dict.fromkeys(starters, Fraction(1, len(starters))), "first_{}".format):
                setup = {
                    "first": first,
                    "hands": [list(hands[seat] + kept[seat]) for seat in range(2)],
                    "shown": [list(cards) for cards in kept],
                }
                self._env.reset(seed=0, options={"setup": setup})
                public = f"kept:{_words(kept[0])}/{_words(kept[1])} first:{first}"
                told = [f"player_{seat} dealt:{_words(hands[seat])} {public}" for seat in range(2)]
                self._decide(_Node(self._env.get_state(), told, setup, (), ()))

    def _decide(self, node: _Node) -> None:
        self._standing_at: BatchState | None = node.state
        seat = AGENTS.index(agent := self._env.agent_selection)
        legal = self._env.observe(agent)["action_mask"].nonzero()[0].tolist()
        history, names = node.histories[seat], self._game.action_names
        self.examples.setdefault(history, node)
        number = self._numbers[seat].setdefault(history, len(self._numbers[seat]) + 1)
        labels = " ".join(f'"{names[action]}"' for action in legal)
        self._add(f'p "" {seat + 1} {number} "{history}" {{ {labels} }} 0')
        for action in legal:
            told = [f"{history} {names[action]}" for history in node.histories]
            child = _Node(node.state, told, node.setup, node.draws, (*node.actions, action))
            if names[action] in self._drawing:
                self._draw(child, seat)
            else:
                self._play(child)

    def _draw(self, node: _Node, seat: int) -> None:
        pile = Counter(self._game.places(node.state.record())["pile"])
        if not pile:
            self._play(node)
            return
        chances = {card: Fraction(copies, pile.total()) for card, copies in sorted(pile.items())}
        for card in self._chance(chances, str):
            stacked, told = node.state[[0]], list(node.histories)
            self._game.stack_pile(stacked.record(), [card])
            told[seat] += f":{card}"
            self._play(_Node(stacked, told, node.setup, (*node.draws, card), node.actions))

    def _play(self, node: _Node) -> None:
        """The node's state is still the one before its last action."""
        if node.state is not self._standing_at:
            self._env.set_state(node.state)
        self._standing_at = None
        self._env.step(node.actions[-1])
        if not self._env.terminations[AGENTS[0]]:
            self._decide(_Node(self._env.get_state(), *node[1:]))
        else:
            self._add('t "" 1 "" { 1 -1 }' if self._env.rewards[AGENTS[0]] > 0 else 't "" 2 "" { -1 1 }')
