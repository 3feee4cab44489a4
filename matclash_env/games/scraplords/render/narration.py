"""A game in words. Tiles have player 0's names, unless player 1 is the only listener."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from matclash_env.core.pile import spell_out
from matclash_env.core.state import NOBODY, Array, Record, is_over, other
from matclash_env.games.scraplords.rules.board import (
    GATES,
    NOWHERE,
    SQUARE_OF,
    holds,
    neighbour,
    square_at,
    tile_name,
)
from matclash_env.games.scraplords.rules.cards import HELD, NO_CARD, Slot, Type, is_among
from matclash_env.games.scraplords.rules.dealing import back_lot_defense, best_bounty
from matclash_env.games.scraplords.rules.fighting import attack_total, defense_total, meets_first_strike
from matclash_env.games.scraplords.rules.moving import claimable
from matclash_env.games.scraplords.rules.state import Ending, Phase, Way
from matclash_env.games.scraplords.rules.turns import has_free_draw
from matclash_env.render.words import counted, player, tally


def _count(before: Array, after: Array) -> list[str]:
    return [f"Bounties: {after[0]}-{after[1]}"] if (before != after).any() else []


@dataclass(frozen=True)
class Narrator:
    r: Record
    names: Sequence[str]
    seats: Container[int]
    """Those whose secrets may be told."""

    def introduce(self, s: Record) -> str:
        sentences = []
        for seat in range(2):
            hand = tally(spell_out(s.hand[:, seat], self.names))
            held = hand if seat in self.seats else counted(s.hand_size[seat], "card")
            lot = spell_out(s.back_lot[:, seat], self.names)
            sentences.append(
                f"{player(seat)} holds {held}" + f", with {tally(lot)} in the Back-Lot" * bool(lot)
            )
            if on_board := ", ".join(self._on_board(s, seat)):
                sentences.append(f"{player(seat)} has {on_board}")
        return ". ".join([*sentences, f"{player(s.active)} starts."])

    def narrate(self, before: Record, slot: int, after: Record) -> str:
        sentences = [*self._decision(before, slot, after)]
        bounties = after.bounties.copy()
        if after.turn != before.turn:  # The next turn's free draw is told after the count.
            bounties[after.active] -= after.won[after.active, Way.ITEM] - before.won[after.active, Way.ITEM]
        sentences += _count(before.bounties, bounties)
        if after.turn != before.turn:
            draws = self._draw(before, after, after.active)
            sentences += [
                f"Turn {after.turn}: {player(after.active)} {draws}",
                *_count(bounties, after.bounties),
            ]
        if is_over(after):
            sentences.append(self._ending(after))
        return ". ".join(sentences) + "."

    def _tile(self, square: int) -> str:
        return tile_name(square, 1 if 1 in self.seats and 0 not in self.seats else 0)

    def _character(self, s: Record, square: int) -> str:
        return f"{self.names[s.character[square]]} on {self._tile(square)}"

    def _on_board(self, s: Record, seat: int) -> Iterator[str]:
        for square in SQUARE_OF.tolist():
            if holds(s.standing[seat], square):
                yield self._character(s, square)
            if holds(s.fallen[seat], square):
                yield f"{self.names[s.face_down[square]]} face down on {self._tile(square)}"
            if holds(s.trapped[seat], square):
                yield f"{self._trap(s.trap[square], seat)} on {self._tile(square)}"

    def _trap(self, card: int, owner: int) -> str:
        return self.names[card] if owner in self.seats else "a trap"

    def _decision(self, before: Record, slot: int, after: Record) -> Iterator[str]:
        who, seat = player(before.to_move), int(before.active)
        if before.phase == Phase.TURN:
            yield f"{who} {self._choice(before, slot, after)}"
        elif before.phase == Phase.GATE:
            gate = square_at(slot - Slot.TILE, seat)
            yield f"{who} places {self.names[before.placing]} on the gate {self._tile(gate)}"
            yield from self._arrival(before, before.placing, gate)
        elif before.phase == Phase.TRAP:
            yield f"{who} sets the trap on {self._tile(neighbour(before.selected, slot - Slot.STEP, seat))}"
        elif before.phase in (Phase.FREE_MOVE, Phase.ORDER):
            yield from self._order(before, slot, after)
        elif before.phase == Phase.DEFEND:
            yield from self._defense(before, slot, after)
        else:
            totals = f"{attack_total(after, self.r)} against {defense_total(after, self.r)}"
            yield f"{who} {self._build_up(slot, after)}: {totals}"

    def _choice(self, before: Record, slot: int, after: Record) -> str:
        if slot == Slot.END_TURN:
            return "ends the turn"
        if slot == Slot.DRAW:
            return "uses the free draw and " * has_free_draw(before) + self._draw(
                before, after, before.active
            )
        if slot >= Slot.CARD:
            return f"activates {self.names[slot - Slot.CARD]}"
        return f"picks {self._character(after, after.selected)}"

    def _draw(self, before: Record, after: Record, seat: int) -> str:
        for card in np.flatnonzero(before.undrawn[:, seat] - after.undrawn[:, seat]).tolist():
            if not is_among(self.r, card, HELD):
                return f"draws {self.names[card]}, which goes to the Back-Lot"
            return f"draws {self.names[card] if seat in self.seats else 'a card'}"
        return "has no card left to draw"

    def _order(self, before: Record, slot: int, after: Record) -> Iterator[str]:
        seat, card = int(before.active), before.character[before.selected]
        who, actor = player(seat), self._character(before, before.selected)
        if slot == Slot.STOP:
            yield f"{who} leaves {actor}"
        elif slot == Slot.RECALL:
            yield f"{who} recalls {actor} to the hand"
        elif slot >= Slot.CARD:
            yield f"{who} readies {self._trap(slot - Slot.CARD, seat)}"
        elif slot >= Slot.DUEL:
            verb = "duels" if after.attack.duel else "attacks"
            yield f"{who}'s {actor} {verb} {self._character(after, after.attack.target)}"
        else:
            square = neighbour(before.selected, slot - Slot.STEP, seat)
            free = " for free" if before.phase == Phase.FREE_MOVE else ""
            yield f"{who} moves {self.names[card]} to {self._tile(square)}{free}"
            yield from self._arrival(before, card, square)

    def _build_up(self, slot: int, after: Record) -> str:
        if slot >= Slot.CARD:
            return f"adds {self.names[slot - Slot.CARD]}"
        if slot == Slot.STRIKE:
            return "strikes"
        if slot >= Slot.TEAM:
            return f"strikes as a team with {self._character(after, after.attack.ally)}"
        return f"spends {counted(after.attack.actions, 'action')}"

    def _defense(self, before: Record, slot: int, after: Record) -> Iterator[str]:
        if slot == Slot.STAND:
            yield from self._outcome(before)
            return
        card = slot - Slot.CARD
        plays = f"{player(before.to_move)} plays {self.names[card]}"
        if self.r.cards[card].type == Type.DEFENSE_UPGRADE:
            yield f"{plays}: {attack_total(after, self.r)} against {defense_total(after, self.r)}"
        elif self.r.cards[card].type == Type.TELE_PORTAL:
            yield f"{plays}, and {self._character(before, before.attack.target)} returns to the hand"
        else:
            yield f"{plays}, and the attack is off"
            yield f"{player(before.active)} {self._draw(before, after, before.active)}"

    def _outcome(self, before: Record) -> Iterator[str]:
        a = before.attack
        target = f"{player(before.to_move)}'s {self._character(before, a.target)}"
        if meets_first_strike(before, self.r):
            yield f"{target} strikes first and cancels the attack"
        elif attack_total(before, self.r) < defense_total(before, self.r):
            yield f"{target} holds"
        elif a.duel or a.ally != NOWHERE:
            winner = before.character[before.selected if a.ally == NOWHERE else a.ally]
            yield f"{target} is defeated, and {self.names[winner]} moves in and claims it"
            yield from self._arrival(before, winner, a.target)
        else:
            yield f"{target} is defeated and lies face down"

    def _arrival(self, before: Record, card: int, square: int) -> Iterator[str]:
        seat, rival = int(before.active), other(int(before.active))
        if holds(claimable(before, self.r, seat), square):
            yield f"It claims the face-down {self.names[before.face_down[square]]}"
        if holds(before.trapped[rival], square):
            trap = before.trap[square]
            stops = self.r.cards[trap].type == Type.STOPPING_TRAP
            yield f"It springs {self.names[trap]} and {'is stopped' if stops else 'lies face down'}"
        elif holds(GATES[rival], square):
            fate = "joins the Back-Lot" if self.r.scorer_counts else "is discarded"
            yield f"At the gate, {self.names[card]} {self._theft(before)}, and {fate}"

    def _theft(self, s: Record) -> str:
        rival = other(s.active)
        if s.bounties[rival] == 0:
            return "finds nothing to steal"
        guard = back_lot_defense(s, self.r, rival)
        if guard != NO_CARD:
            return f"is kept from stealing by {self.names[guard]}"
        return f"steals {self.names[best_bounty(s, self.r, rival)]}"

    def _ending(self, s: Record) -> str:
        if s.how == Ending.BOUNTIES:
            return f"{player(s.winner)} wins with {s.bounties[s.winner]} in the Back-Lot"
        outcome = "it is a draw" if s.winner == NOBODY else f"{player(s.winner)} wins the decision"
        cards, value = "-".join(map(str, s.bounties)), "-".join(map(str, s.bounty_value))
        return f"The turn limit is reached, and {outcome}: {cards} in cards, {value} in value"
