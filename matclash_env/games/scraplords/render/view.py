"""What a seat sees, as plain data. Tiles carry the names that this seat gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_env.cards.phrases import UNSET
from matclash_env.core.game import View
from matclash_env.core.pile import spell_out
from matclash_env.core.state import Array, Record, is_over
from matclash_env.games.scraplords.config import second_use
from matclash_env.games.scraplords.rules.abilities import missing_card, numbers_at, spare_steps
from matclash_env.games.scraplords.rules.board import NOWHERE, TILE_NAMES, holds, square_at, tile_name
from matclash_env.games.scraplords.rules.cards import ACTION_SLOTS, NO_CARD, Slot, card_slot
from matclash_env.games.scraplords.rules.fighting import (
    attack_total,
    defense_total,
    is_cancelled,
    is_under_way,
)
from matclash_env.games.scraplords.rules.legality import Obstacle, legal, obstacle
from matclash_env.games.scraplords.rules.moving import defense_at
from matclash_env.games.scraplords.rules.state import Phase, Way
from matclash_env.games.scraplords.rules.turns import foresee, has_free_draw

_NUMBERS = ("attack", "defense", "duel_attack", "duel_defense", "cap", "captures", "free_steps")


@dataclass(frozen=True)
class Viewer:
    s: Record
    r: Record
    names: Sequence[str]
    slots: Mapping[str, int]
    seat: int

    def view(self) -> View:
        s, seat = self.s, self.seat
        is_to_move = seat == s.to_move and not is_over(s)
        placing = None if s.placing == NO_CARD else self.names[s.placing]
        return {
            "hand": spell_out(s.hand[seat], self.names),
            "hand_sizes": s.hand_size.tolist(),
            "shown": self._by_seat(s.shown),
            "deck_sizes": s.decks["count"].tolist(),
            "discards": self._by_seat(s.discards),
            "back_lots": self._by_seat(s.back_lot),
            "bounties": s.bounties.tolist(),
            "bounty_values": s.bounty_value.tolist(),
            "won": [{way.label: int(won[way]) for way in Way} for won in s.won],
            "board": self._board(),
            "first": int(s.first),
            "turn": int(s.turn),
            "active": int(s.active),
            "actions_left": int(s.actions_left),
            "free_draw": has_free_draw(s),
            "has_teamed": bool(s.has_teamed),
            "free_steps": int(s.free_steps),
            "phase": "over" if is_over(s) else Phase(s.phase).label,
            "selected": None if s.selected == NOWHERE else tile_name(s.selected, seat),
            "placing": self._hidden_trap() if s.phase == Phase.TRAP and s.active != seat else placing,
            "attack": self._attack() if is_under_way(s) else None,
            "obstacles": self._obstacles() if is_to_move else {},
            "needs": self._needs(),
            "odds": self._odds_by_action() if is_to_move else {},
        }

    def _by_seat(self, counts: Array) -> list[list[str]]:
        return [spell_out(row, self.names) for row in counts[:, : len(self.names)]]

    def _hidden_trap(self) -> str:
        """No card can be named `?`."""
        return "?" if any(name.casefold() == "unknown" for name in self.names) else "unknown"

    def _board(self) -> dict[str, Any]:
        s = self.s
        taken = int(np.bitwise_or.reduce([*s.standing, *s.fallen, *s.trapped]))
        squares = {name: square_at(tile, self.seat) for tile, name in enumerate(TILE_NAMES)}
        return {name: self._tile(square) if taken >> square & 1 else None for name, square in squares.items()}

    def _tile(self, square: int) -> dict[str, Any]:
        s, names = self.s, self.names
        standing, fallen, trapper = (
            next((seat for seat in range(2) if holds(squares[seat], square)), None)
            for squares in (s.standing, s.fallen, s.trapped)
        )
        trap = names[s.trap[square]] if trapper == self.seat else self._hidden_trap()
        return {
            "card": None if standing is None else names[s.character[square]],
            "seat": standing,
            **(dict.fromkeys(_NUMBERS) if standing is None else self._numbers(square)),
            "stopped": holds(s.stopped, square),
            "face_down": None if fallen is None else names[s.face_down[square]],
            "face_down_seat": fallen,
            "trap": None if trapper is None else trap,
            "trap_seat": trapper,
        }

    def _numbers(self, square: int) -> dict[str, Any]:
        s, r = self.s, self.r
        numbers = numbers_at(s, r, square)
        attack, duel_attack = numbers.attack.tolist()
        fighting = attack, defense_at(s, r, square, 0), duel_attack, defense_at(s, r, square, 1)
        others = int(numbers.cap) or None, bool(numbers.capture), spare_steps(s, r, square)
        return dict(zip(_NUMBERS, fighting + others, strict=True))

    def _attack(self) -> dict[str, Any]:
        a = self.s.attack
        return {
            "target": tile_name(a.target, self.seat),
            "duel": bool(a.duel),
            "actions": int(a.actions),
            "ally": None if a.ally == NOWHERE else tile_name(a.ally, self.seat),
            **self._odds(self.s),
        }

    def _odds(self, s: Record) -> dict[str, Any]:
        return {
            "total": attack_total(s, self.r),
            "defense": defense_total(s, self.r),
            "first_strike": is_cancelled(s, self.r, s.attack.target, s.attack.duel),
        }

    def _obstacles(self) -> dict[str, str]:
        """For each use of a card in the hand that is not legal, the rule in its way."""
        return {
            action: Obstacle(why).label
            for card in np.flatnonzero(self.s.hand[self.seat]).tolist()
            for use, action in enumerate((self.names[card], second_use(self.names[card])))
            if self.slots.get(action) == card_slot(card, use) and (why := obstacle(self.s, self.r, card, use))
        }

    def _needs(self) -> dict[str, str]:
        """For each card in the hand that lacks another to be activated, that other."""
        held = np.flatnonzero(self.s.hand[self.seat]).tolist()
        missing = {card: missing_card(self.s, self.r, self.seat, card) for card in held}
        return {self.names[card]: self.names[other] for card, other in missing.items() if other != UNSET}

    def _odds_by_action(self) -> dict[str, dict[str, Any]]:
        """The attack as each legal action would leave it. A new attack spends all the actions."""
        if self.s.phase != Phase.ORDER and not is_under_way(self.s):
            return {}
        is_legal, odds = np.zeros(ACTION_SLOTS, np.int8), {}
        legal(self.s, self.r, is_legal)
        for action, slot in self.slots.items():
            begins = Slot.DUEL <= slot < Slot.COMBINE
            if is_legal[slot] and (begins or is_under_way(self.s)) and slot != Slot.STAND:
                after = foresee(self.s, self.r, slot)
                if begins:
                    after.attack.actions = after.actions_left
                if is_under_way(after):
                    odds[action] = self._odds(after)
        return odds
