"""Exact scores in a game that is small enough to walk whole.

The tree is walked once, and kept in sequence form: a seat's *sequence* is an information state with one of
its actions, and a *plan* is the chance that the seat's own moves follow each sequence. Scoring is then
arithmetic on arrays.
"""

import functools
from array import array
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot, normalised
from matclash_agents.bots.loading import check_network_is_used, load_for
from matclash_agents.bots.mixture import MixtureBot
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, Array
from matclash_env.errors import BrokenRule, InputError
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed
from matclash_env.registry import load_game
from matclash_env.tree.nodes import MAX_NODES, Chance, Decision, Node, Tree, tree_of

_ROWS_AT_ONCE = 4096
_NO_MOVES_YET = 0
"""The empty sequence, which both seats share."""


def exploitability(
    game: str, bot: Any, config: Settings = None, *, seed: int | None = 0, network: Any = None
) -> float:
    """NashConv / 2: what a best response gains a game, as the mean over both seats, in the game's payoffs."""
    value: float = exact_report(game, bot, config, seed=seed, network=network)["exploitability"]
    return value


def exact_report(
    game: str, bot: Any, config: Settings = None, *, seed: int | None = 0, network: Any = None
) -> dict[str, Any]:
    loaded = load_game(game, config)
    check_size(tree_of(loaded))
    check_network_is_used([bot], network)
    player = load_for(loaded, bot, None if seed is None else read_seed(seed), network)
    form = sequence_form(loaded)
    returns = form.best_responses(form.plan(player))
    return {
        "game": loaded.versioned_name(),
        "bot": player.name,
        "exploitability": max(sum(returns) / 2, 0.0),
        "best_response_by_seat": returns,
        "nodes": form.nodes,
        "information_states": len(form.examples),
    }


def check_size(tree: Tree) -> None:
    if not tree.is_small:
        raise _too_large(tree.game)


def _too_large(game: Game) -> InputError:
    return InputError(
        f"{game.name} is too large for an exact answer under this config: its tree has more than the limit "
        f"of {MAX_NODES:,} nodes. Try a config with fewer cards, or 'matclash exploit' without --exact"
    )


def sequence_form(game: Game) -> "SequenceForm":
    return _of_tree(tree_of(game))


class SequenceForm:
    """Sequences are numbered by information state, in the order of `examples`, and then by action."""

    def __init__(self, tree: Tree) -> None:
        check_size(tree)
        self.game, self.nodes = tree.game, 0
        self.examples: list[Decision] = []
        """One node of each information state."""
        self.numbers: dict[tuple[int, int], int] = {}
        """Of each information state, by its seat and key."""
        self._first, self._parent, self._depth = [_NO_MOVES_YET + 1], list[int](), list[int]()
        ends, worth = self._walk(tree.root)
        self._ends, self._worth = np.array(ends).reshape(-1, 2).T, np.array(worth)
        self._counts = np.diff(self._first)
        self._states = np.arange(len(self.examples)).repeat(self._counts)
        """The information state of each sequence but the empty one."""
        self._actions = np.array([action for node in self.examples for action in node.legal], np.intp)
        self._parents = np.array(self._parent, np.intp)[self._states]
        self._seats = np.array([node.player for node in self.examples], np.intp)[self._states]
        depths = np.array(self._depth, np.intp)[self._states]
        self._levels = np.split(np.argsort(depths, kind="stable"), np.bincount(depths).cumsum()[:-1])

    def _walk(self, root: Node) -> "tuple[array[int], array[float]]":
        """For each end of the game: both seats' sequences, and player 0's payoff times chance's share."""
        ends, worth = array("q"), array("d")
        stack = [(root, 1.0, (_NO_MOVES_YET, _NO_MOVES_YET), (0, 0))]
        while stack:
            node, chance, sequences, depths = stack.pop()
            self.nodes += 1
            if self.nodes + len(stack) > MAX_NODES:
                raise _too_large(self.game)
            if isinstance(node, Chance):
                if node.has_too_many_ways:
                    raise InputError(
                        f"{self.game.name} is too large for an exact answer under this config: "
                        "the deal or a move has too many ways to go by chance"
                    )
                stack += [(node.child(o), chance * p, sequences, depths) for o, p in node.outcomes.items()]
            elif (seat := node.player) == NOBODY:
                ends.extend(sequences)
                worth.append(chance * node.payoff)
            else:
                first = self._first[self._number(node, sequences[seat], depths[seat])]
                deeper = _with(depths, seat, depths[seat] + 1)
                stack += [
                    (node.child(action), chance, _with(sequences, seat, first + place), deeper)
                    for place, action in enumerate(node.legal)
                ]
        return ends, worth

    def _number(self, node: Decision, parent: int, depth: int) -> int:
        number = self.numbers.setdefault((node.player, node.memories[node.player].key), len(self.examples))
        if not node.legal:
            raise BrokenRule(f"{self.game.name}: the rule 'legal' leaves the seat to move with no action")
        if number == len(self.examples):
            self.examples.append(node)
            self._first.append(self._first[-1] + len(node.legal))
            self._parent.append(parent)
            self._depth.append(depth)
        elif node.legal != self.examples[number].legal:
            raise BrokenRule(
                f"{self.game.name}: a seat has other legal actions in two positions that look the same. "
                "Its observation must show all that 'legal' reads"
            )
        return number

    def plan(self, bot: Bot) -> Array:
        """For each sequence, the chance that the bot's own moves follow it."""
        if isinstance(bot, MixtureBot):
            mean: Array = bot.shares @ np.array([self.plan(member) for member in bot.members])
            return mean
        choices = np.flatnonzero(self._counts > 1)
        odds = np.ones(len(self._actions))
        for start in range(0, len(choices), _ROWS_AT_ONCE):
            numbers = choices[start : start + _ROWS_AT_ONCE]
            policy = normalised(_weights(bot, [self.examples[n] for n in numbers]).astype(np.float64))
            places = np.flatnonzero(np.isin(self._states, numbers))
            odds[places] = policy[np.searchsorted(numbers, self._states[places]), self._actions[places]]
        plan = np.ones(len(odds) + 1)
        for level in self._levels:
            plan[level + 1] = plan[self._parents[level]] * odds[level]
        return plan

    def policy_at(self, plan: Array, seat: int, key: int) -> dict[int, float]:
        """By action. Where the bot's own moves never lead, all are as likely."""
        number = self.numbers[seat, key]
        weights = plan[self._first[number] : self._first[number + 1]]
        odds = normalised((weights if weights.any() else weights + 1)[np.newaxis])[0]
        return dict(zip(self.examples[number].legal, odds.tolist(), strict=True))

    def value(self, first: Array, second: Array) -> float:
        """Player 0's mean return, given each seat's plan."""
        return float((self._worth * first[self._ends[0]] * second[self._ends[1]]).sum())

    def best_responses(self, plan: Array) -> list[float]:
        """The most that each seat can gain a game from a bot with this plan."""
        returns = []
        for seat, sign in enumerate((1, -1)):
            values = np.bincount(self._ends[seat], sign * self._worth * plan[self._ends[1 - seat]], len(plan))
            for level in reversed(self._levels):
                if len(own := level[self._seats[level] == seat]):
                    starts = np.flatnonzero(np.diff(self._states[own], prepend=-1))
                    np.add.at(
                        values, self._parents[own[starts]], np.maximum.reduceat(values[own + 1], starts)
                    )
            returns.append(float(values[_NO_MOVES_YET]))
        return returns

    def exploitability(self, bot: Bot) -> float:
        return max(sum(self.best_responses(self.plan(bot))) / 2, 0.0)


_of_tree = functools.lru_cache(2)(SequenceForm)


def _with(pair: tuple[int, int], seat: int, value: int) -> tuple[int, int]:
    return (pair[0], value) if seat else (value, pair[1])


def _weights(bot: Bot, nodes: list[Decision]) -> Array:
    if bot.reads_the_past:
        policies = (bot.policy(node.env()) for node in nodes)
        return np.array([[policy.get(name, 0) for name in bot.game.action_names] for policy in policies])
    batch, rows = Batch(bot.game, 1), np.arange(len(nodes))
    out = batch.set_state(BatchState(bot.game, np.array([node.state for node in nodes])))
    return bot.weigh(batch, out, rows, rows, bot.rng)
