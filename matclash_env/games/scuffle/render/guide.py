"""SCUFFLE! for a newcomer, with any deck."""

from collections.abc import Sequence
from functools import cached_property

from matclash_env.cards.wrestling import OVERTIME, Trigger
from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.render import faces
from matclash_env.games.scuffle.render.faces import PLACES, ability_text, moving, worth
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import NO_CARD, Colour, Position
from matclash_env.games.scuffle.rules.legality import Obstacle
from matclash_env.games.scuffle.rules.state import LAST_PERIOD, ROW_SIZE, TECH_FALL_LEAD
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, sentences, titled
from matclash_env.wrestling.marks import bonus_for, bonus_text, uses_left

_WRONG_COLOUR = "Only a {attack.defend} action card stops this attack."
_WRONG_PHASE = {
    "lay": "Only action cards are laid before the period starts.",
    "choice": "The starting position is chosen first.",
    "defence": _WRONG_COLOUR,
    "discard": "An ability asks for a discard first.",
    "row_discard": "An ability asks for a discard from a row first.",
}
_REASONS = {
    Obstacle.DEFENCE_COLOUR: _WRONG_COLOUR,
    Obstacle.ROW_FULL: f"Your row is full: it holds {ROW_SIZE} cards.",
    Obstacle.OVERTIME: "Overtime has no end of period: the first point wins.",
    Obstacle.POSITION: "You must be {needs}, and you are {place}.",
    Obstacle.COLOUR_NOT_IN_ROW: "It attacks on {card.attack}, and your row has no {card.attack} card.",
    Obstacle.ROW_EMPTY: "It needs an action card in your row, which is empty.",
    Obstacle.NOTHING_TO_REDRAW: "There may be nothing but conduct cards left to draw.",
}
_ABILITIES = (
    "Some cards have abilities, which are ours. They work from left to right, after what the card itself "
    "does, but not in the laying before a period. Then you refill as usual, draw any extra cards, and choose "
    "any discards. A hand that is left short stays so until its next refill. A cost is paid whenever it can "
    "be, and a limit counts all your copies of the card."
)
_LABELS = {
    Verb.LAY: "Lay {card}",
    Verb.CHARGE: "{card} on {colour}",
    Verb.DEFEND: "Defend with {card}",
    Verb.DISCARD: "Discard {card}",
    Verb.LET_SCORE: "Let it score",
    Verb.DISCARD_FROM_ROW: "Discard {colour} from {whose} row",
}


def _sanction(step: int | str) -> str:
    return counted(step, "point") if isinstance(step, int) else {"warning": "a warning"}.get(step, step)


class ScuffleGuide(Guide):
    @cached_property
    def cards(self) -> dict[str, Card]:
        return dict(self.game.cards)

    def rules(self) -> list[str]:
        options, charts = self.game.config.rules, self.game.config.charts
        calls = [f"{chart}: {', '.join(map(_sanction, steps))}" for chart, steps in charts]
        cost = "uses up their turn" if options.defending_ends_turn else "does not cost them the turn"
        return [
            f"Lead after {LAST_PERIOD} periods, or win at once by a fall, a lead of {TECH_FALL_LEAD} or a "
            "disqualification. A tie goes to overtime, where the first point wins.",
            f"On your turn, play or discard one card, then refill your hand to {options.hand_size}. Blue, "
            f"yellow and green action cards go to your row, which holds {ROW_SIZE}. To attack, play a "
            "scoring card that fits your position (neutral, top or bottom) on a card of its attack colour in "
            "your row.",
            "An attack scores unless the other player stops it with an action card of its defend colour, "
            f"from the hand. Defending {cost}. So each action card is a choice: lay it to attack, or "
            "keep it to defend.",
            "An infraction goes on any card of your row, cannot be stopped, and counts against your "
            f"opponent. Each call earns you the next step of its chart ({'; '.join(calls)}).",
            "Whoever plays End of Period deals new hands and moves first; rows stay. In periods 2 and 3, the "
            f"other player chooses the position. By our own clock, a period also ends after "
            f"{counted(options.period_turns, 'turn')}, and an overtime that runs out is a draw.",
            *([_ABILITIES] if self.game.rules.has_abilities else []),
            credit("SCUFFLE!", "MATCLUB LLC") + " The default cards and charts are ours.",
        ]

    def card_label(self, card: str) -> str:
        return faces.label(card, self.cards[card])

    def card_text(self, card: str) -> str:
        return faces.card_text(self.cards[card])

    def _move(self, action: str) -> tuple[Verb, str, int]:
        """The verb, the card's name (empty for none) and the detail."""
        verb, card, detail = self.game.moves[action]
        return verb, "" if card == NO_CARD else self.game.card_names[card], detail

    def discards(self, action: str) -> bool:
        return self._move(action)[0] == Verb.DISCARD

    def card_actions(self, card: str, view: View) -> list[str]:
        return [action for action in view["legal"] if self._move(action)[1] == card]

    def _obstacle(self, card: str, view: View) -> str:
        if card not in view["obstacles"]:
            return ""
        c, attack = self.cards[card], view["attack"] and self._attacking(view)
        obstacle = Obstacle[view["obstacles"][card].upper()]
        reason = _WRONG_PHASE[view["phase"]] if obstacle == Obstacle.PHASE else _REASONS[obstacle]
        return reason.format(
            card=c, attack=attack, needs=PLACES.get(str(c.needs)), place=PLACES[view["position"]]
        )

    def _attacking(self, view: View) -> Card:
        return _with_bonus(self.cards[view["attack"]["card"]], view["attack"].get("bonus", 0))

    def _question(self, view: View) -> str:
        if view["phase"] == "lay":
            return (
                f"Before the period starts, fill your row with up to {ROW_SIZE} action cards, or keep them."
            )
        if view["phase"] == "choice":
            return f"Choose the position in which you start period {view['period']}."
        if view["phase"] == "discard":
            return f"By an ability, you must discard {counted(view['to_discard'][view['seat']], 'card')}."
        if view["phase"] == "row_discard":
            return f"By an ability, choose a colour to discard from {_whose_row(view)} row."
        if view["phase"] == "defence":
            attack = self._attacking(view)
            threat = f"{titled(attack.name)} for {worth(attack)}"
            return f"They attack with {threat}. A {attack.defend} card stops it."
        return f"You are {PLACES[view['position']]}: " + (
            "play or discard a card." if view["hand"] else "pass."
        )

    def action_label(self, action: str, view: View) -> str:
        verb, card, colour = self._move(action)
        label = self.card_label(card) if card else titled(action)
        return _LABELS.get(verb, "{card}").format(
            card=label, colour=Colour(colour).label, whose=_whose_row(view)
        )

    def action_text(self, action: str, view: View) -> str:
        verb, card, detail = self._move(action)
        return sentences(self._printed_effect(verb, card, detail, view), self._set_off(verb, card, view))

    def _set_off(self, verb: Verb, card: str, view: View) -> str:
        """The abilities that the action may set off."""
        own = ability_text(self.cards[card]) if card and verb != Verb.DISCARD else ""
        if view["phase"] == "lay":
            return own and "Its ability does not work before the period starts."
        if card and verb != Verb.DISCARD:
            own = sentences(
                self._bonus(verb, self.cards[card], view), own, uses_left(view, self.cards[card].name)
            )
        if view["phase"] != "defence":
            return own
        triggers = [Trigger.STOPPED] if card else [Trigger.SCORING, Trigger.KEEPING]
        theirs = ability_text(self._attacking(view), *triggers)
        return sentences(own, theirs and f'Their card says "{theirs[:-1]}".')

    def _bonus(self, verb: Verb, card: Card, view: View) -> str:
        if card.points == "fall":
            return ""
        has_points = verb == Verb.ATTACK or (
            verb == Verb.CHARGE and isinstance(self._next_step(card, view), int)
        )
        return bonus_text(bonus_for(view, verb == Verb.ATTACK), has_points)

    def _printed_effect(self, verb: Verb, card: str, detail: int, view: View) -> str:
        if not card:
            return self._without_a_card(verb, detail, view)
        c = self.cards[card]
        if verb == Verb.CHARGE:
            step = self._next_step(c, view)
            step = step + bonus_for(view, False) if isinstance(step, int) else step
            call = "they are disqualified" if step == "disqualification" else _sanction(step)
            return f"Spend your {Colour(detail).label} row card on a {c.chart} call against them: {call}."
        if verb == Verb.DISCARD:
            if view["phase"] == "discard":
                return "Throw it away, with no card in its place."
            draws = len(view["hand"]) <= self.game.config.rules.hand_size
            return sentences(f"Throw it away{' and draw' if draws else ''}.", self._obstacle(card, view))
        if verb == Verb.DEFEND:
            spent = self.game.config.rules.defending_ends_turn
            return f"Stop the attack. {'That is' if spent else 'You keep'} your turn."
        if verb == Verb.LAY:
            return f"Put it in your row, to attack on {c.colour}. It cannot defend from there."
        if verb == Verb.ATTACK:
            after = moving(c, view["position"], ", and end up")
            points = worth(_with_bonus(c, bonus_for(view, True)))
            return f"Attack for {points}{after}, unless they have a {c.defend} card."
        if verb == Verb.CONDUCT:
            return f"Swap it for a new card{moving(c, view['position'], ', end up')} and play again."
        if view["period"] < LAST_PERIOD:
            return "End the period. Both hands are thrown in, the rows stay, and you deal."
        return "End the last period." if c.abilities or bonus_for(view, False) else _ending_the_match(view)

    def _next_step(self, infraction: Card, view: View) -> int | str:
        chart = str(infraction.chart)
        steps: Sequence[int | str] = getattr(self.game.config.charts, chart)
        return steps[min(view["infractions"][other(view["seat"])][chart], len(steps) - 1)]

    def _without_a_card(self, verb: int, detail: int, view: View) -> str:
        if verb == Verb.LET_SCORE:
            attack = self._attacking(view)
            if attack.points == "fall":
                return "You lose by fall."
            deficit = view["score"][other(view["seat"])] + attack.points - view["score"][view["seat"]]
            lost = deficit >= TECH_FALL_LEAD or (view["period"] == OVERTIME and bool(attack.points))
            after = moving(attack, attack.position, " and end up")
            return f"They score {attack.points}" + (" and win the match." if lost else f"{after}.")
        if verb == Verb.DISCARD_FROM_ROW:
            return f"One {Colour(detail).label} card of {_whose_row(view)} row goes to the discards."
        if verb == Verb.CHOOSE:
            place, hand = Position(detail).label, (self.cards[card] for card in view["hand"])
            fitting = sum(card.type == "scoring" and card.position == place for card in hand)
            return f"Start {PLACES[place]}, for which you hold {counted(fitting, 'scoring card')}."
        return (
            f"Lay no more, and refill your hand to {self.game.config.rules.hand_size}."
            if verb == Verb.READY
            else "You have no card to play."
        )


def _with_bonus(card: Card, bonus: int) -> Card:
    if bonus and isinstance(card.points, int):
        return card.model_copy(update={"points": card.points + bonus})
    return card


def _whose_row(view: View) -> str:
    seat = view["seat"]
    return "their" if "row_discards" in view and view["row_discards"][seat][other(seat)] else "your"


def _ending_the_match(view: View) -> str:
    mine, theirs = view["score"][view["seat"]], view["score"][other(view["seat"])]
    if mine == theirs:
        return f"End the last period level at {mine}-{theirs}, and go to overtime."
    return f"End the match: you {'win' if mine > theirs else 'lose'} it, {mine}-{theirs}."
