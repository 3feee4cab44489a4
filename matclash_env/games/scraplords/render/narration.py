"""A game in words. Tiles have player 0's names, unless player 1 is the only listener."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from matclash_env.cards.abilities import Abilities
from matclash_env.core.pile import spell_out
from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.scraplords.rules.abilities import spare_steps
from matclash_env.games.scraplords.rules.board import (
    NOWHERE,
    SQUARE_OF,
    holds,
    neighbour,
    square_at,
    tile_name,
)
from matclash_env.games.scraplords.rules.cards import (
    CHARACTERS,
    HELD,
    NO_CARD,
    TRAPS,
    Slot,
    Type,
    card_and_use,
    is_among,
)
from matclash_env.games.scraplords.rules.events import Event, listening
from matclash_env.games.scraplords.rules.fighting import (
    attack_total,
    defense_total,
    is_cancelled,
    is_under_way,
)
from matclash_env.games.scraplords.rules.state import Ending, Phase
from matclash_env.games.scraplords.rules.turns import foresee, has_free_draw
from matclash_env.render.words import counted, player, tally


def _count(before: list[int], after: list[int]) -> list[str]:
    return [f"Bounties: {after[0]}-{after[1]}"] if before != after else []


@dataclass(frozen=True)
class Narrator:
    r: Record
    names: Sequence[str]
    abilities: Sequence[Abilities]
    seats: Container[int]
    """Those whose secrets may be told."""

    def introduce(self, s: Record) -> str:
        sentences = []
        for seat in range(2):
            hand = tally(spell_out(s.hand[seat], self.names))
            held = hand if seat in self.seats else counted(s.hand_size[seat], "card")
            lot = spell_out(s.back_lot[seat], self.names)
            sentences.append(
                f"{player(seat)} holds {held}" + f", with {tally(lot)} in the Back-Lot" * bool(lot)
            )
            if on_board := ", ".join(self._on_board(s, seat)):
                sentences.append(f"{player(seat)} has {on_board}")
        return ". ".join([*sentences, f"{player(s.active)} starts."])

    def narrate(self, before: Record, slot: int, after: Record) -> str:
        with listening() as events:
            foresee(before, self.r, slot)
        seat, bounties, sentences = (
            int(before.active),
            before.bounties.tolist(),
            self._decision(before, slot, after),
        )
        who = player(seat) + " uses the free draw and" * (slot == Slot.DRAW and has_free_draw(before))
        for event, numbers in events:
            if event == Event.NEXT_TURN:
                sentences += _count(bounties, numbers)
                seat, bounties = other(seat), numbers
                who = f"Turn {after.turn}: {player(seat)}"
            elif event == Event.DRAW:
                sentences.append(f"{who} {self._draw(seat, *numbers)}")
            else:
                sentences.append(self._event(event, *numbers))
        sentences += _count(bounties, after.bounties.tolist())
        return ". ".join([*sentences, *([self._ending(after)] if is_over(after) else [])]) + "."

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

    def _decision(self, before: Record, slot: int, after: Record) -> list[str]:
        who = player(before.to_move)
        if slot == Slot.DRAW:
            return []
        if slot == Slot.STAND:
            return [self._outcome(before)]
        if Slot.DUEL <= slot < Slot.COMBINE:
            verb, target = (
                "duels" if after.attack.duel else "attacks",
                self._character(after, after.attack.target),
            )
            return [f"{who}'s {self._character(before, before.selected)} {verb} {target}"]
        words = self._card(before, slot) if slot >= Slot.CARD else self._choice(before, slot, after)
        if is_under_way(after):
            words += f": {attack_total(after, self.r)} against {defense_total(after, self.r)}"
        elif is_under_way(before):
            card, use = card_and_use(slot)
            leaves = self.r.cards[card].type == Type.TELE_PORTAL and use == 0
            target = self._character(before, before.attack.target)
            words += f", and {target} returns to the hand" if leaves else ", and the attack is off"
        return [f"{who} {words}"]

    def _card(self, before: Record, slot: int) -> str:
        card, _ = card_and_use(slot)
        if is_among(self.r, card, TRAPS):
            return f"readies {self._trap(card, int(before.active))}"
        verb = (
            "activates"
            if is_among(self.r, card, CHARACTERS)
            else "adds"
            if before.phase == Phase.ARM
            else "plays"
        )
        on = f" for {self._character(before, before.selected)}" if before.phase == Phase.ORDER else ""
        return f"{verb} {self.names[card]}{on}"

    def _choice(self, before: Record, slot: int, after: Record) -> str:
        seat, actor = int(before.active), self._character(before, before.selected)
        if slot < Slot.STEP:
            square = square_at(slot - Slot.TILE, seat)
            if before.phase == Phase.GATE:
                return f"places {self.names[before.placing]} on the gate {self._tile(square)}"
            verb = "picks" if before.phase == Phase.TURN else f"swaps {actor} with"
            return f"{verb} {self._character(before, square)}"
        if slot < Slot.DUEL:
            tile = self._tile(neighbour(before.selected, slot - Slot.STEP, seat))
            if before.phase == Phase.TRAP:
                return f"sets the trap on {tile}"
            is_free = before.phase == Phase.FREE_MOVE or spare_steps(before, self.r, before.selected)
            return f"moves {self.names[before.character[before.selected]]} to {tile}" + " for free" * bool(
                is_free
            )
        if slot < Slot.TEAM:
            return f"spends {counted(after.attack.actions, 'action')}"
        if slot < Slot.STRIKE:
            return f"strikes as a team with {self._character(after, after.attack.ally)}"
        return {
            Slot.STRIKE: "strikes",
            Slot.STOP: f"leaves {actor}",
            Slot.RECALL: f"recalls {actor} to the hand",
            Slot.END_TURN: "ends the turn",
            Slot.USE_ABILITY: f"uses the ability of {actor}",
        }[Slot(slot)]

    def _outcome(self, before: Record) -> str:
        a = before.attack
        target = f"{player(before.to_move)}'s {self._character(before, a.target)}"
        if is_cancelled(before, self.r, a.target, a.duel):
            return f"{target} strikes first and cancels the attack"
        if attack_total(before, self.r) < defense_total(before, self.r):
            return f"{target} holds"
        if not a.duel and a.ally == NOWHERE:
            return f"{target} is defeated and lies face down"
        winner = before.character[before.selected if a.ally == NOWHERE else a.ally]
        return f"{target} is defeated, and {self.names[winner]} moves in and claims it"

    def _draw(self, seat: int, card: int) -> str:
        if card == NO_CARD:
            return "has no card left to draw"
        if not is_among(self.r, card, HELD):
            return f"draws {self.names[card]}, which goes to the Back-Lot"
        return f"draws {self.names[card] if seat in self.seats else 'a card'}"

    def _event(self, event: Event, card: int, *numbers: int) -> str:
        name = self.names[card]
        if event == Event.ABILITY:
            return f"The ability of {name} acts ({self.abilities[card][numbers[0]].text})"
        if event == Event.MOVE:
            return f"It moves to {self._tile(numbers[0])}"
        if event == Event.RETURN:
            return f"From {self._tile(numbers[0])}, {name} returns to the hand"
        if event == Event.TRAP:
            stops = self.r.cards[card].type == Type.STOPPING_TRAP
            return f"It springs {name} and {'is stopped' if stops else 'lies face down'}"
        if event == Event.SCORE:
            fate = "joins the Back-Lot" if self.r.scorer_counts else "is discarded"
            return f"At the gate, {name} {self._theft(*numbers)}, and {fate}"
        return f"It captures {name}" if event == Event.CAPTURE else f"It claims the face-down {name}"

    def _theft(self, stolen: int, guard: int) -> str:
        if stolen == NO_CARD:
            return "finds nothing to steal"
        return (
            f"steals {self.names[stolen]}"
            if guard == NO_CARD
            else f"is kept from stealing by {self.names[guard]}"
        )

    def _ending(self, s: Record) -> str:
        if s.how == Ending.BOUNTIES:
            return f"{player(s.winner)} wins with {s.bounties[s.winner]} in the Back-Lot"
        outcome = "it is a draw" if s.winner == NOBODY else f"{player(s.winner)} wins the decision"
        cards, value = "-".join(map(str, s.bounties)), "-".join(map(str, s.bounty_value))
        return f"The turn limit is reached, and {outcome}: {cards} in cards, {value} in value"
