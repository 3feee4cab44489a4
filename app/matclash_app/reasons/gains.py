"""What a seat can gain in each game, read from the states, and the words for it. No card is known by name."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.games.grapple import Grapple
from matclash_env.games.grapple.rules.state import Pool, Stage
from matclash_env.games.mat_clash.game import MatClash
from matclash_env.games.scraplords import ScrapLords
from matclash_env.games.scraplords.rules.board import NOWHERE
from matclash_env.games.scraplords.rules.state import Way
from matclash_env.games.scuffle import Scuffle
from matclash_env.games.scuffle.rules.actions import Verb

AT_ONCE, EVER = 0, 1000
"""Two spans of turns: the move alone, and the rest of the game."""
NO_CARD = -1
_SEATS = np.arange(2)
_EXCHANGES = {
    AT_ONCE: "at once",
    2: "in this exchange",
    4: "within two exchanges",
    8: "within four exchanges",
}

Change = Callable[[Array, Array], Array]
"""From the states before and after a step: what it gave each seat, as (rows, 2). A loss is negative."""


class Gain(NamedTuple):
    change: Change
    words: str
    """`{we}` is the side that gains, `{foe}` the other, and `{foes}` its possessive."""
    counting: str = ""
    """The words for a known `{amount}`, where `{s}` makes a plural."""
    by_a_card: bool = False
    """Whether the last card that the side used is its cause."""
    is_decisive: bool = False
    longest: int = 8
    """In turns. That the better move wins in the end is no reason."""
    least: int = 1
    """A smaller amount would only repeat the move."""
    interest: float = 1
    """Less for one that is only a means, and often just what the move says that it does."""


def _rise(level: Callable[[Array], Array]) -> Change:
    return lambda before, after: level(after).astype(np.int64) - level(before)


def _foes_fall(level: Callable[[Array], Array]) -> Change:
    return lambda before, after: _rise(level)(after, before)[:, ::-1]


def _is_each(seats: Array) -> Array:
    return np.asarray(seats[:, np.newaxis] == _SEATS)


class Gains:
    """Those of any game: its wins. A turn lasts until the move changes hands."""

    spans: Mapping[int, str] = _EXCHANGES
    """The words for each number of turns that a reason may look ahead."""

    def __init__(self, game: Any) -> None:
        self.game = game

    @cached_property
    def by_name(self) -> dict[str, Gain]:
        return {"win": self._win("{we} win the game", *self.game.endings, longest=2), **self._own()}

    def _own(self) -> dict[str, Gain]:
        return {}

    def _win(self, words: str, *endings: str, **more: Any) -> Gain:
        numbers = [self.game.endings.index(ending) for ending in endings]
        won = _rise(lambda s: _is_each(np.where(np.isin(s["how"], numbers), s["winner"], -1)))
        return Gain(won, words, is_decisive=True, **more)

    def clock(self, states: Array) -> Array:
        """It changes with each turn."""
        return np.asarray(states["to_move"])

    def cards_of(self, action: str) -> tuple[str, str] | None:
        """The card that an action takes from the hand, and the card that it is played as."""
        return (action, action) if action in self.game.card_names else None

    @cached_property
    def _cards_by_action(self) -> Array:
        names = list(self.game.card_names)
        pairs = (self.cards_of(action) or ("", "") for action in self.game.action_names)
        return np.array([[names.index(card) if card else NO_CARD for card in pair] for pair in pairs])

    def spent(self, actions: Array) -> Array:
        return np.asarray(self._cards_by_action[actions, 0])

    def used(self, before: Array, actions: Array) -> Array:
        """The card by which each row's mover acts, as an index of the game's `card_names`."""
        return np.asarray(self._cards_by_action[actions, 1])


class _Wrestling(Gains):
    def _own(self) -> dict[str, Gain]:
        score = self._in_a_bout(_rise(lambda s: s["score"]))
        return {"score": Gain(score, "{we} score", "{we} score {amount} point{s}", by_a_card=True)}

    def _in_a_bout(self, change: Change) -> Change:
        return change


class _MatClash(_Wrestling):
    def _own(self) -> dict[str, Gain]:
        def undone(before: Array, after: Array) -> Array:
            return self._in_a_bout(_foes_fall(lambda s: s["score"]))(before, after).clip(min=0)

        words = "{we} undo {foes} points", "{we} undo {amount} of {foes} points"
        top = self._in_a_bout(_rise(lambda s: _is_each(s["top"])))
        gains = super()._own() | {
            "undo": Gain(undone, *words, by_a_card=True, longest=2),
            "top": Gain(top, "{we} get on top", by_a_card=True, longest=4, interest=0.5),
        }
        if self.game.dual:
            bouts = _rise(lambda s: s["team_score"])
            words = "{we} win the bout", "{we} win the bout for {amount} team point{s}"
            return gains | {"bout": Gain(bouts, *words, is_decisive=True, longest=4)}
        return gains | {"fall": self._win("{we} win by fall", "fall", by_a_card=True, longest=EVER)}

    def _in_a_bout(self, change: Change) -> Change:
        """A dual's next bout starts from nothing."""
        return lambda before, after: (
            change(before, after) * (before["bouts_done"] == after["bouts_done"])[:, np.newaxis]
        )

    def cards_of(self, action: str) -> tuple[str, str] | None:
        cards: tuple[str, str] | None = self.game.played_as(action)
        return cards


class _Scuffle(_Wrestling):
    def _own(self) -> dict[str, Gain]:
        return super()._own() | {
            "fall": self._win("{we} win by fall", "fall", longest=EVER),
            "disqualification": self._win("{foe} are disqualified", "disqualification", longest=EVER),
        }

    def cards_of(self, action: str) -> tuple[str, str] | None:
        verb, card, _ = self.game.moves[action]
        if verb == Verb.DISCARD or card >= len(self.game.card_names):
            return None
        return self.game.card_names[card], self.game.card_names[card]


class _Grapple(Gains):
    spans = {1: "this round", 2: "by the end of the next round", 4: "within four rounds"}

    def _own(self) -> dict[str, Gain]:
        def showdowns(before: Array, after: Array) -> Array:
            return _rise(lambda s: _is_each(s["versus"]["winner"]))(before, after).clip(min=0)

        def stages(s: Array) -> Array:
            return np.asarray(s["progression"][:, np.newaxis] * (1 - 2 * _SEATS))

        def reach(s: Array) -> Array:
            held = self.game.rules.reach[s["in_hand"]].astype(np.int64)
            return np.asarray(np.sign(held - held[:, ::-1]))

        return {
            **{pool.label: self._damage(pool) for pool in Pool},
            "showdown": Gain(showdowns, "{we} win a showdown", "{we} win {amount} showdown{s}"),
            "advantage": Gain(_rise(lambda s: stages(s) > 0), "{we} take the advantage"),
            "pinned": Gain(_rise(lambda s: stages(s) == Stage.PINNED), "{foe} end up Pinned"),
            "reach": Gain(_rise(lambda s: reach(s) > 0), "{we} gain the longer reach", longest=1),
            "level_reach": Gain(_rise(lambda s: reach(s) >= 0), "{foe} lose {foes} longer reach", longest=1),
            "pass_out": self._win("{foe} pass out", "pass_out"),
            "restrained": self._win("{foe} are tied up", "restrained"),
            "fall": self._win("{we} win by fall", "fall"),
        }

    def _damage(self, pool: Pool) -> Gain:
        name = pool.label.title()
        lost = _foes_fall(lambda s: s["pools"][:, :, pool])
        return Gain(lost, f"{{foe}} lose {name}", f"{{foe}} lose {{amount}} {name}", longest=2)

    def clock(self, states: Array) -> Array:
        return np.asarray(states["round_number"])


class _ScrapLords(Gains):
    spans = {1: "this turn", 2: "by the end of the next turn", 4: "within four turns"}

    def _own(self) -> dict[str, Gain]:
        def by_way(way: Way, words: str) -> Gain:
            return Gain(_rise(lambda s: s["won"][:, :, way]), words, by_a_card=True)

        def defeats(s: Array) -> Array:
            taken = s["won"][:, :, Way.DUEL] + s["won"][:, :, Way.CLAIM]
            return np.asarray(taken + np.bitwise_count(s["fallen"])[:, ::-1])

        def spent(before: Array, after: Array) -> Array:
            lost = _foes_fall(lambda s: s["hand_size"])(before, after).clip(min=0)
            return np.asarray(lost * before["attack"]["is_open"][:, np.newaxis])

        spending = "{foe} spend {amount} cards on fighting"
        counting = "{we} defeat {amount} of {foes} characters"
        return {
            "bounty": Gain(
                _rise(lambda s: s["bounties"]), "{we} gain a bounty", "{we} gain {amount} bounties"
            ),
            "defeat": Gain(_rise(defeats), "{we} defeat one of {foes} characters", counting, by_a_card=True),
            "duel": by_way(Way.DUEL, "{we} win a bounty in a fight"),
            "claim": by_way(Way.CLAIM, "{we} claim a face-down card"),
            "gate": by_way(Way.GATE, "{we} score at {foes} gate"),
            "theft": by_way(Way.THEFT, "{we} steal a bounty at {foes} gate"),
            "spent": Gain(spent, spending, spending, longest=1, least=3, interest=0.6),
        }

    def clock(self, states: Array) -> Array:
        return np.asarray(states["turn"])

    def cards_of(self, action: str) -> tuple[str, str] | None:
        use = self.game.guide.uses.get(action)
        return use and (use[0], use[0])

    def used(self, before: Array, actions: Array) -> Array:
        """The character that has the order."""
        squares = before["selected"]
        characters = before["character"][np.arange(len(before)), squares].astype(np.int64)
        return np.where((squares != NOWHERE) & (before["to_move"] == before["active"]), characters, NO_CARD)


_BY_GAME = {MatClash: _MatClash, Scuffle: _Scuffle, Grapple: _Grapple, ScrapLords: _ScrapLords}


def gains_of(game: Game) -> Gains:
    return next((gains for kind, gains in _BY_GAME.items() if isinstance(game, kind)), Gains)(game)
