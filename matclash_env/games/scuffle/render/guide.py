"""SCUFFLE! for a newcomer, with any deck."""

from collections.abc import Sequence
from functools import cached_property

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.rules.cards import CHARGE, CHOOSE, DEFEND, DISCARD, MAX_KINDS, Colour
from matclash_env.games.scuffle.rules.state import HAND_SIZE, LAST_PERIOD, OVERTIME, ROW_SIZE, TECH_FALL_LEAD
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, sentences, titled

PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom"}


def worth(card: Card) -> str:
    return counted(card.points, "point") if isinstance(card.points, int) else "a fall"


def _sanction(step: int | str) -> str:
    return counted(step, "point") if isinstance(step, int) else {"warning": "a warning"}.get(step, step)


def _moving(card: Card, start: str | None, words: str) -> str:
    return "" if card.after in (None, start) else f"{words} {PLACES[str(card.after)]}"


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
            f"On your turn, play or discard one card, then refill your hand to {HAND_SIZE}. Blue, yellow and "
            f"green action cards go to your row, which holds {ROW_SIZE}. To attack, play a scoring card that "
            "fits your position (neutral, top or bottom) on a card of its attack colour in your row.",
            "An attack scores unless the other player stops it with an action card of its defend colour, "
            f"from the hand. Defending {cost}. So each action card is a choice: lay it to attack, or "
            "keep it to defend.",
            "An infraction goes on any card of your row, cannot be stopped, and counts against your "
            f"opponent. Each call earns you the next step of its chart ({'; '.join(calls)}).",
            "Whoever plays End of Period deals new hands and moves first; rows stay. In periods 2 and 3, the "
            f"other player chooses the position. By our own clock, a period also ends after "
            f"{counted(options.period_turns, 'turn')}, and an overtime that runs out is a draw.",
            credit("SCUFFLE!", "MATCLUB LLC") + " The default cards and charts are ours.",
        ]

    def card_label(self, card: str) -> str:
        printed = self.cards[card].name
        marks = card.removeprefix(printed).strip("_").replace("_", "/")
        return titled(printed) + f" ({marks})" * bool(marks)

    def card_text(self, card: str) -> str:
        c = self.cards[card]
        where = "" if c.position in (None, "any") else f"When {PLACES[str(c.position)]}: "
        if c.type == "action":
            text = f"lay it in your row to attack on {c.colour}, or keep it to defend with {c.colour}."
        elif c.type == "scoring":
            moving = _moving(c, c.position, ", and end up")
            text = f"attack on {c.attack} for {worth(c)}{moving}. A {c.defend} card stops it."
        elif c.type == "infraction":
            text = f"spend any card of your row on a {c.chart} call against them. It cannot be stopped."
        elif c.type == "conduct":
            text = f"swap it for a new card{_moving(c, c.position, ', end up')} and play again."
        else:
            text = "end the period. Both hands are thrown in, the rows stay, and you deal."
        return where + text if where else titled(text)

    def _card_of(self, action: str) -> str | None:
        slot = self.game.slots[action]
        return self.game.names[slot % MAX_KINDS] if slot < CHOOSE else None

    def _discards(self, action: str) -> bool:
        return bool(DISCARD <= self.game.slots[action] < CHARGE)

    def card_actions(self, card: str, view: View) -> list[str]:
        return [action for action in view["legal"] if self._card_of(action) == card]

    def _obstacle(self, card: str, view: View) -> str:
        c, row = self.cards[card], view["rows"][view["seat"]]
        if not all(map(self._discards, self.card_actions(card, view))):
            return ""
        if view["phase"] == "choice":
            return "The starting position is chosen first."
        if view["phase"] == "defence":
            return f"Only a {self._attacking(view).defend} action card stops this attack."
        if c.type == "action":
            return f"Your row is full: it holds {ROW_SIZE} cards."
        if view["phase"] == "lay":
            return "Only action cards are laid before the period starts."
        if c.type == "end_of_period":
            return "Overtime has no end of period: the first point wins."
        if c.position not in (None, "any", view["position"]):
            return f"You must be {PLACES[str(c.position)]}, and you are {PLACES[view['position']]}."
        if c.type == "scoring":
            return f"It attacks on {c.attack}, and your row has no {c.attack} card."
        if c.type == "infraction" and not row:
            return "It needs an action card in your row, which is empty."
        return "There may be nothing but conduct cards left to draw."

    def _attacking(self, view: View) -> Card:
        return self.cards[view["attack"]["card"]]

    def _question(self, view: View) -> str:
        if view["phase"] == "lay":
            return (
                f"Before the period starts, fill your row with up to {ROW_SIZE} action cards, or keep them."
            )
        if view["phase"] == "choice":
            return f"Choose the position in which you start period {view['period']}."
        if view["phase"] == "defence":
            attack = self._attacking(view)
            threat = f"{titled(attack.name)} for {worth(attack)}"
            return f"They attack with {threat}. A {attack.defend} card stops it."
        return f"You are {PLACES[view['position']]}: " + (
            "play or discard a card." if view["hand"] else "pass."
        )

    def action_label(self, action: str, view: View) -> str:
        slot, card = self.game.slots[action], self._card_of(action)
        if card is None:
            return "Let it score" if action == "let_score" else titled(action)
        label = self.card_label(card)
        if slot >= CHARGE:
            return f"{label} on {_colour_under(slot)}"
        if slot >= DEFEND:
            return f"{'Discard' if slot >= DISCARD else 'Defend with'} {label}"
        return f"Lay {label}" if self.cards[card].type == "action" else label

    def action_text(self, action: str, view: View) -> str:
        slot, card = self.game.slots[action], self._card_of(action)
        if card is None:
            return self._without_a_card(action, view)
        c = self.cards[card]
        if slot >= CHARGE:
            call = self._next_call(str(c.chart), view)
            return f"Spend your {_colour_under(slot)} row card on a {c.chart} call against them: {call}."
        if slot >= DISCARD:
            return sentences("Throw it away and draw.", self._obstacle(card, view))
        if slot >= DEFEND:
            turn = (
                "That is your turn." if self.game.config.rules.defending_ends_turn else "You keep your turn."
            )
            return f"Stop the attack. {turn}"
        if c.type == "action":
            return f"Put it in your row, to attack on {c.colour}. It cannot defend from there."
        if c.type == "scoring":
            moving = _moving(c, view["position"], ", and end up")
            return f"Attack for {worth(c)}{moving}, unless they have a {c.defend} card."
        if c.type == "conduct":
            return f"Swap it for a new card{_moving(c, view['position'], ', end up')} and play again."
        return _ending_the_period(view) or self.card_text(card)

    def _next_call(self, chart: str, view: View) -> str:
        steps: Sequence[int | str] = getattr(self.game.config.charts, chart)
        step = steps[min(view["infractions"][other(view["seat"])][chart], len(steps) - 1)]
        return "they are disqualified" if step == "disqualification" else _sanction(step)

    def _without_a_card(self, action: str, view: View) -> str:
        if action == "ready":
            return f"Lay no more, and refill your hand to {HAND_SIZE}."
        if action == "pass":
            return "You have no card to play."
        if action == "let_score":
            attack = self._attacking(view)
            if attack.points == "fall":
                return "You lose by fall."
            deficit = view["score"][other(view["seat"])] + attack.points - view["score"][view["seat"]]
            lost = deficit >= TECH_FALL_LEAD or (view["period"] == OVERTIME and bool(attack.points))
            moving = _moving(attack, attack.position, " and end up")
            return f"They score {attack.points}" + (" and win the match." if lost else f"{moving}.")
        place = action.removeprefix("choose_")
        fitting = sum(
            c.type == "scoring" and c.position == place for c in map(self.cards.__getitem__, view["hand"])
        )
        return f"Start {PLACES[place]}, for which you hold {counted(fitting, 'scoring card')}."

    def frame(self, view: View) -> Array:
        from matclash_env.games.scuffle.render.image import draw

        return draw(self, view)


def _colour_under(slot: int) -> str:
    return Colour((slot - CHARGE) // MAX_KINDS).label


def _ending_the_period(view: View) -> str:
    """What ending the last period does. Nothing, for an earlier one."""
    mine, theirs = view["score"][view["seat"]], view["score"][other(view["seat"])]
    if view["period"] < LAST_PERIOD:
        return ""
    if mine == theirs:
        return f"End the last period level at {mine}-{theirs}, and go to overtime."
    return f"End the match: you {'win' if mine > theirs else 'lose'} it, {mine}-{theirs}."
