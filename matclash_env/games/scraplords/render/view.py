"""What a seat sees, as plain data. Tiles carry the names that this seat gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_env.cards.slots import UNSET
from matclash_env.core.game import View
from matclash_env.core.state import Record, is_over
from matclash_env.games.scraplords.actions import use_name
from matclash_env.games.scraplords.rules.abilities import Obstacle
from matclash_env.games.scraplords.rules.agenda import asking_task, top
from matclash_env.games.scraplords.rules.board import NOWHERE, TILE_NAMES, holds, square_at, tile_name
from matclash_env.games.scraplords.rules.cards import (
    ACTION_SLOTS,
    MAX_COMBINED,
    MAX_USES,
    NO_CARD,
    Slot,
    card_slot,
)
from matclash_env.games.scraplords.rules.conditions import unmet_need
from matclash_env.games.scraplords.rules.costs import is_used_up
from matclash_env.games.scraplords.rules.decisions import has_free_draw
from matclash_env.games.scraplords.rules.events import Event, listening
from matclash_env.games.scraplords.rules.fighting import is_under_way
from matclash_env.games.scraplords.rules.legality import legal, obstacle
from matclash_env.games.scraplords.rules.odds import attack_total, defense_total, is_cancelled
from matclash_env.games.scraplords.rules.pieces import (
    attacks_suffered,
    defense_at,
    having,
    numbers_at,
    owner_of,
    spare_steps,
)
from matclash_env.games.scraplords.rules.state import Source, Task, Way
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.turns import foresee
from matclash_env.games.scraplords.rules.vocabulary import Trigger

_NUMBERS = ("attack", "defense", "duel_attack", "duel_defense", "cap", "captures", "free_steps")
_REVEALING = (Event.DRAW, Event.FIND, Event.DISCARD, Event.TRAP, Event.TRAP_FIRST, Event.DISARM)
"""What follows one of these may depend on a hidden card, so no seat is shown it beforehand."""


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
            "selected": self._name(s.selected),
            "placing": self._hidden_trap() if s.phase == Phase.TRAP and s.active != seat else placing,
            "attack": self._attack() if is_under_way(s) else None,
            "obstacles": self._obstacles() if is_to_move else {},
            "needs": self._needs(),
            "odds": self._odds_by_action() if is_to_move else {},
            **self._extras(),
        }

    def _extras(self) -> View:
        """The keys that only some decks have."""
        extras: View = {}
        if self.r.has_questions:
            extras["question"] = self._question()
        if self.r.has_ground:
            grounds = {
                name: self.r.ground[square_at(tile, self.seat)] for tile, name in enumerate(TILE_NAMES)
            }
            extras["field_effects"] = {
                name: {
                    "attack": int(each.attack),
                    "defense": int(each.defense),
                    "cost": 1 + int(each.surcharge),
                }
                for name, each in grounds.items()
                if any(each.tolist())
            }
        return extras

    def _name(self, square: int) -> str | None:
        return None if square == NOWHERE else tile_name(square, self.seat)

    def _question(self) -> dict[str, Any] | None:
        """What has brought the decision about, unless that is the turn itself."""
        s, asker = self.s, asking_task(self.s)
        picks = int(top(s).count) if s.task_count and top(s).kind == Task.PICK else 0
        question = dict.fromkeys(("card", "row", "effect", "trigger", "subject")) | {"picks": picks}
        if asker < 0:
            return question if picks else None
        task = s.tasks[asker]
        question["subject"] = self._name(task.subject)
        if task.kind == Task.REACT:
            return question | {"trigger": Trigger(task.trigger).label}
        effect = int(task.index) if s.phase in (Phase.CHOOSE, Phase.SWAP) else None
        return question | {"card": self.names[task.card], "row": int(task.row), "effect": effect}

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
        return dict(zip(_NUMBERS, fighting + others, strict=True)) | self._changes(square)

    def _changes(self, square: int) -> dict[str, Any]:
        """The keys that a character has only while they say something."""
        s, r, card = self.s, self.r, int(self.s.character[square])
        numbers, rows, changes = numbers_at(s, r, square), range(r.abilities[card].count), dict[str, Any]()
        if traits := [trait.label for trait in Trait if holds(having(s, trait), square)]:
            changes["traits"] = traits
        if numbers.range != r.cards[card].numbers.range:
            changes["range"] = int(numbers.range)
        if numbers.attacks:
            changes["attacks_left"] = max(int(numbers.attacks - attacks_suffered(s, square)), 0)
        own = (row for row in rows if r.manners[card, row].source == Source.BOARD)
        if any(is_used_up(s, r, owner_of(s, square), square, card, row) for row in own):
            changes["used_up"] = True
        return changes

    def _attack(self) -> dict[str, Any]:
        a = self.s.attack
        attacker = {"attacker": self._name(a.attacker)} if self.r.has_questions else {}
        return attacker | {
            "target": tile_name(a.target, self.seat),
            "duel": bool(a.duel),
            "actions": int(a.actions),
            "ally": self._name(a.ally),
            **self._odds(self.s),
        }

    def _odds(self, s: Record) -> dict[str, Any]:
        return {
            "total": attack_total(s, self.r),
            "defense": defense_total(s, self.r),
            "first_strike": is_cancelled(s, self.r),
        }

    def _obstacles(self) -> dict[str, str]:
        """For each use of a card in the hand that is not legal, the rule in its way."""
        s, obstacles = self.s, {}
        for card in np.flatnonzero(s.hand[self.seat]).tolist():
            for use in range(MAX_USES):
                action, way = use_name(self.names[card], use), self.r.cards[card].uses[use]
                is_use = self.slots.get(action) == card_slot(card, use) and way.source == Source.HAND
                if is_use and (why := obstacle(s, self.r, card, use)):
                    obstacles[action] = Obstacle(why).label
        return obstacles

    def _needs(self) -> dict[str, str]:
        """For each card in the hand that lacks another to be activated, that other."""
        needs = {}
        for card in np.flatnonzero(self.s.hand[self.seat]).tolist():
            row, index = unmet_need(self.s, self.r, self.seat, card)
            if row != UNSET and (named := self.r.abilities[card].rows[row].effects[index].card) != UNSET:
                needs[self.names[card]] = self.names[named]
        return needs

    def _odds_by_action(self) -> dict[str, dict[str, Any]]:
        """The attack as each legal action would leave it. A new attack spends all the actions that it can."""
        if self.s.phase not in (Phase.ORDER, Phase.COMBINE, Phase.ARM, Phase.DEFEND):
            return {}
        is_legal, odds = np.zeros(ACTION_SLOTS, np.int8), {}
        legal(self.s, self.r, is_legal)
        for action, slot in self.slots.items():
            begins = Slot.DUEL <= slot < Slot.COMBINE
            if is_legal[slot] and (begins or is_under_way(self.s)) and slot != Slot.STAND:
                with listening() as events:
                    after = foresee(self.s, self.r, slot)
                if begins:
                    after.attack.actions = min(after.actions_left, MAX_COMBINED)
                if is_under_way(after) and not any(event in _REVEALING for event, _ in events):
                    odds[action] = self._odds(after)
        return odds
