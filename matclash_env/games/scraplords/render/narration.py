"""A game in words. Tiles have player 0's names, unless player 1 is the only listener."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass

from matclash_env.cards.abilities import Abilities
from matclash_env.core.pile import spell_out
from matclash_env.core.state import NOBODY, Record, is_over
from matclash_env.games.scraplords.rules.agenda import top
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
    MAX_CHAIN,
    NO_CARD,
    TRAPS,
    Slot,
    Type,
    card_and_use,
    is_among,
)
from matclash_env.games.scraplords.rules.decisions import has_free_draw
from matclash_env.games.scraplords.rules.events import Event, listening
from matclash_env.games.scraplords.rules.fighting import is_under_way
from matclash_env.games.scraplords.rules.legality import decision_scope
from matclash_env.games.scraplords.rules.odds import attack_total, defense_total, is_cancelled
from matclash_env.games.scraplords.rules.pieces import spare_steps
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Ending, Source, Task
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.turns import foresee
from matclash_env.games.scraplords.rules.vocabulary import Trigger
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
            in_lot = f", with {tally(lot)} in the Back-Lot" if lot else ""
            sentences.append(f"{player(seat)} holds {held}{in_lot}")
            if on_board := ", ".join(self._on_board(s, seat)):
                sentences.append(f"{player(seat)} has {on_board}")
        return ". ".join([*sentences, f"{player(s.active)} starts."])

    def narrate(self, before: Record, slot: int, after: Record) -> str:
        with listening() as events:
            foresee(before, self.r, slot)
        bounties, sentences = before.bounties.tolist(), self._decision(before, slot, after)
        opening = " uses the free draw and" if slot == Slot.DRAW and has_free_draw(before) else ""
        turn, last = "", None
        it = NO_CARD  # The character that the last sentence was about.
        if Slot.STEP <= slot < Slot.DUEL:
            it = int(before.character[before.selected])
        for event, numbers in events:
            if event == Event.NEXT_TURN:
                sentences += _count(bounties, numbers[1:])
                turn, bounties = f"Turn {numbers[0]}: ", numbers[1:]
            elif event == Event.DRAW:
                sentences.append(f"{turn}{player(numbers[0])}{opening} {self._draw(*numbers)}")
                turn = opening = ""
            elif event == Event.SCORE and last in (Event.THEFT, Event.THEFT_STOPPED):
                sentences[-1] += f", and {self._fate}"
            elif event in (Event.CLAIM_LOSER, Event.LIE_DOWN):
                if self.r.triggers >> Trigger.DEFEATED & 1:
                    sentences.append(self._events[event](*numbers))
            elif event == Event.MOVE and numbers[0] == it:
                sentences.append(f"It moves to {self._tile(numbers[1])}")
            elif event == Event.CAPTURE and numbers[2] == it != NO_CARD:
                sentences.append(f"It captures {self.names[numbers[1]]}")
            elif not (event == last == Event.CHAIN_ENDS):
                sentences.append(self._events[event](*numbers))
            last, it = event, numbers[0] if event in (Event.ABILITY, Event.MOVE) else NO_CARD
        if is_under_way(after) and after.attack.actions and len(sentences) > 1:
            sentences.append(f"The attack is now {self._odds(after)}")
        elif is_under_way(after) and after.attack.actions:
            sentences[0] += f": {self._odds(after)}"
        sentences += _count(bounties, after.bounties.tolist())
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

    def _odds(self, s: Record) -> str:
        return f"{attack_total(s, self.r)} against {defense_total(s, self.r)}"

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
        if slot < Slot.CARD:
            return [f"{who} {self._choice(before, slot)}"]
        is_picked = before.task_count and top(before).kind == Task.PICK  # The event tells it.
        return [] if is_picked else [f"{who} {self._card(before, slot)}"]

    def _card(self, before: Record, slot: int) -> str:
        card, use = card_and_use(slot)
        name, way = self.names[card], self.r.cards[card].uses[use]
        if is_among(self.r, card, TRAPS):
            return f"readies {self._trap(card, int(before.active))}"
        if way.ability == NO_ABILITY and is_among(self.r, card, CHARACTERS):
            return f"activates {name}"
        if way.ability == NO_ABILITY and self.r.cards[card].type == Type.TELE_PORTAL:
            return f"plays {name}, and {self._character(before, before.attack.target)} returns to the hand"
        on = f" for {self._character(before, before.selected)}" if before.phase == Phase.ORDER else ""
        if way.source == Source.BACK_LOT:
            return f"uses {name} in the Back-Lot{on}"
        return f"{'adds' if before.phase == Phase.ARM else 'plays'} {name}{on}"

    def _choice(self, before: Record, slot: int) -> str:
        seat, actor = int(before.to_move), self._character(before, before.selected)
        if slot < Slot.STEP:
            square = square_at(slot - Slot.TILE, seat)
            if before.phase == Phase.GATE:
                return f"places {self.names[before.placing]} on the gate {self._tile(square)}"
            if before.phase == Phase.JUMP:
                return f"moves {actor} to {self._tile(square)}"
            return f"{'picks' if before.phase == Phase.TURN else 'chooses'} {self._character(before, square)}"
        if slot < Slot.DUEL:
            tile = self._tile(neighbour(before.selected, slot - Slot.STEP, seat))
            if before.phase == Phase.TRAP:
                return f"sets the trap on {tile}"
            is_free = before.phase == Phase.FREE_MOVE or spare_steps(before, self.r, before.selected)
            moves = f"moves {self.names[before.character[before.selected]]} to {tile}"
            return f"{moves} for free" if is_free else moves
        if slot < Slot.TEAM:
            return f"spends {counted(slot - Slot.COMBINE + 1, 'action')}"
        if slot < Slot.STRIKE:
            ally = neighbour(before.attack.target, slot - Slot.TEAM, seat)
            return f"strikes as a team with {self._character(before, ally)}"
        owner = self._character(before, decision_scope(before).square)
        if before.phase == Phase.OFFER:
            owner = self.names[top(before).card]
        return {
            Slot.STRIKE: "strikes",
            Slot.STOP: f"leaves {actor}",
            Slot.RECALL: f"recalls {actor} to the hand",
            Slot.END_TURN: "ends the turn",
            Slot.USE_ABILITY: f"uses the ability of {owner}",
            Slot.USE_SECOND_ABILITY: f"uses the second ability of {owner}",
            Slot.DECLINE: f"passes up the ability of {owner}"
            if before.phase == Phase.OFFER
            else "lets it happen",
            Slot.FIRST_OPTION: "takes the first option",
            Slot.SECOND_OPTION: "takes the second option",
        }[Slot(slot)]

    def _outcome(self, before: Record) -> str:
        a = before.attack
        target = f"{player(before.to_move)}'s {self._character(before, a.target)}"
        if is_cancelled(before, self.r):
            return f"{target} strikes first and cancels the attack"
        if attack_total(before, self.r) < defense_total(before, self.r):
            return f"{target} holds"
        if self.r.triggers >> Trigger.DEFEATED & 1:  # An ability may yet change what becomes of it.
            return f"{target} is defeated"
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

    @property
    def _fate(self) -> str:
        return "joins the Back-Lot" if self.r.scorer_counts else "is discarded"

    @property
    def _events(self) -> dict[Event, Callable[..., str]]:
        """Each takes the numbers that come with its event."""
        name, tile = self.names.__getitem__, self._tile
        return {
            Event.ABILITY: self._acts,
            Event.CHAIN_ENDS: lambda: f"The move has set off {MAX_CHAIN} abilities, so it sets off no more",
            Event.MOVE: lambda card, square: f"That moves {name(card)} to {tile(square)}",
            Event.SWAP: lambda one, two: f"That swaps {name(one)} with {name(two)}",
            Event.RETURN: lambda card, square: f"From {tile(square)}, {name(card)} returns to the hand",
            Event.TAKE_BACK: lambda seat, card: f"{player(seat)} takes {name(card)} into the hand",
            Event.CAPTURE: lambda seat, card, _captor: f"{player(seat)} captures {name(card)}",
            Event.CLAIM: lambda card: f"It claims the face-down {name(card)}",
            Event.TRAP: lambda trap: f"It springs {name(trap)}{self._sprung(trap)}",
            Event.TRAP_IGNORED: lambda card: f"The trap there does not catch {name(card)}",
            Event.TRAP_FIRST: lambda trap, card: (
                f"First, {name(card)} springs {name(trap)}{self._sprung(trap)}"
            ),
            Event.DISARM: lambda trap, square: f"On {tile(square)}, {name(trap)} is discarded",
            Event.ATTACK_OFF: lambda: "The attack is off",
            Event.DAMAGE: lambda card, damage: f"{damage} damage stays on {name(card)} for this turn",
            Event.CLAIM_LOSER: lambda seat, card: f"{player(seat)} claims {name(card)}",
            Event.LIE_DOWN: lambda card, square: f"On {tile(square)}, {name(card)} lies face down",
            Event.FALL: lambda card: f"That defeats {name(card)}",
            Event.THEFT: lambda card, *theft: f"At the gate, {name(card)} {self._theft(*theft)}",
            Event.THEFT_STOPPED: lambda card: f"At the gate, {name(card)} is kept from stealing",
            Event.SCORE: lambda card: f"Having scored, {name(card)} {self._fate}",
            Event.STEAL: lambda seat, card: f"{player(seat)} steals {name(card)}",
            Event.BANK: lambda seat, card: f"{player(seat)} puts {name(card)} into the Back-Lot",
            Event.DISCARD: lambda seat, card: f"{player(seat)} discards {name(card)}",
            Event.FIND: lambda seat, card: (
                f"{player(seat)} finds {'none' if card == NO_CARD else name(card)} in the deck"
            ),
            Event.DEFEND_GATE: lambda card, gate, thief: (
                f"On {tile(gate)}, {name(card)} comes in and drives {name(thief)} back"
            ),
        }

    def _acts(self, card: int, row: int) -> str:
        return f"The ability of {self.names[card]} acts ({self.abilities[card][row].text})"

    def _sprung(self, trap: int) -> str:
        fall = " and is defeated" if self.r.triggers >> Trigger.DEFEATED & 1 else " and lies face down"
        fates = {Type.STOPPING_TRAP: " and is stopped", Type.DEFEATING_TRAP: fall}
        return fates.get(self.r.cards[trap].type, "")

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
