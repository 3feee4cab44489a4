"""What the faces of a Mat Clash deck show to be wrong, before any play."""

import math
from collections.abc import Iterator
from typing import Any

from matclash_env.cards.faults import FaceFault
from matclash_env.cards.wrestling import Effect, Trigger
from matclash_env.games.mat_clash.render.faces import PLACES, titles
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.state import POSITIONS, Position
from matclash_env.wrestling.faults import Occasion, gains_by_a_stop, idle_abilities
from matclash_env.wrestling.spelling import has_effect

_MIRRORED = {"top": "bottom", "bottom": "top"}
_NEXT_TURN = (Effect.PLAY_AGAIN, Effect.PLAY_AT_ONCE, Effect.SKIP)
_AS_GOOD_AS_ALWAYS = 5
"""Times a bout."""
_DRAWS = (Effect.DRAW, Effect.DRAW_LATER, Effect.OPPONENT_DRAWS, Effect.RETURN_TO_HAND)


class FaceCheck:
    def __init__(self, table: CardTable, options: Any) -> None:
        self._table = table
        self._plays = [play for play in table.plays if play.spent.count]
        self._cards = list({play.card.name: play.card for play in self._plays}.values())
        """Those that can come to the mat, if only as a Wild."""
        hands_grow = table.uses(*_DRAWS) or any(card.draws for card in self._cards)
        self._most_held = math.inf if hands_grow else options.hand_size + 1 + options.draws

    def faults(self) -> Iterator[FaceFault]:
        for card in self._table.cards:
            if not card.count:
                continue
            if not card.is_wild and (fault := self._unplayable(card) or self._blank(card)):
                yield fault
                continue
            if card.threat and not self._can_be_stopped(card):
                yield FaceFault(
                    "unanswerable",
                    (card.name, *card.answered_by),
                    f"{card.title} wins by fall whenever it is played: no card in the deck can stop it.",
                    "Put a card that answers it into the deck, or take away its threat.",
                )
            if card.answered_by and not card.threat and self._always_takes_the_turn(card):
                yield FaceFault(
                    "unanswerable",
                    (card.name,),
                    f"{card.title} can never be answered: its ability gives you the next turn, so it stands.",
                    "Have that ability fire on scoring, or give it a condition or a limit.",
                )
            if self._is_never_spent(card):
                yield FaceFault(
                    "never_spent",
                    (card.name,),
                    f"{card.title} can score {card.points} turn after turn: it always returns to the hand, "
                    "and leaves its player where it fits.",
                    "Have it return once a bout, or give that a condition or a cost.",
                )
            abilities = self._table.abilities[card.name]
            if not card.threat and self._can_be_stopped(card):
                moves_to = None if card.after in ("same", card.position) else Position[card.after.upper()]
                yield from gains_by_a_stop(card.name, card.title, abilities, card.points, moves_to)
            yield from idle_abilities(card.name, card.title, abilities, self._occasions(card))

    def _always_takes_the_turn(self, card: Card) -> bool:
        return any(
            ability.when.code == Trigger.PLAY
            and not (ability.conditions or ability.limit or ability.costs)
            and any(effect.code in _NEXT_TURN for effect in ability.effects)
            for ability in self._table.abilities[card.name]
        )

    def _is_never_spent(self, card: Card) -> bool:
        """Unless it pays for that: by an effect, or by scoring less than the cards that are spent."""
        abilities = self._table.abilities[card.name]
        effects = [effect for ability in abilities for effect in ability.effects]
        if card.after not in ("same", card.position) or card.timing != "turn":
            return False
        if any(effect.price < 0 or effect.code == Effect.POSITION for effect in effects):
            return False
        alike = [one.points for one in self._cards if one is not card and one.position == card.position]
        return card.points - card.gives >= min(filter(None, alike), default=1) and any(
            ability.when.code in (Trigger.PLAY, Trigger.SCORING, Trigger.KEEPING)
            and not (ability.conditions or ability.costs)
            and (ability.limit is None or ability.limit.values["amount"] >= _AS_GOOD_AS_ALWAYS)
            and has_effect([ability], Effect.RETURN_TO_HAND)
            for ability in abilities
        )

    def _stops(self, card: Card) -> bool:
        return any(play.stops(attack) for play in self._plays if play.card is card for attack in self._cards)

    def _can_be_stopped(self, attack: Card) -> bool:
        left = attack.position if attack.after == "same" else attack.after
        if left == "any" or self._table.abilities[attack.name]:
            return any(play.stops(attack) for play in self._plays)
        fitting = ("any", _MIRRORED.get(left, left))
        return any(play.stops(attack) and play.card.position in fitting for play in self._plays)

    def _unplayable(self, card: Card) -> FaceFault | None:
        if card.timing == "answer" and not self._stops(card):
            why, advice = (
                "it is an answer, and no card in the deck names it as one",
                "Say which cards it answers.",
            )
        elif (
            card.timing == "follow_up"
            and card.follows
            and not any(c.name in card.follows for c in self._cards)
        ):
            why = f"it follows {titles(self._table[name] for name in card.follows)}, which the deck lacks"
            advice = "Put that card into the deck, or change what this one follows."
        elif card.position in _MIRRORED and not self._leaves_neutral():
            why = f"it needs its player {PLACES[card.position]}, and no card ever leaves neutral"
            advice = "Give a card that fits in neutral 'after: top'."
        else:
            return None
        return FaceFault("unplayable", (card.name,), f"{card.title} can never be played: {why}.", advice)

    def _leaves_neutral(self) -> bool:
        from_neutral = (card for card in self._cards if card.position in ("any", "neutral"))
        moves = any(card.after in _MIRRORED or card.if_stopped in _MIRRORED for card in from_neutral)
        return moves or self._table.uses(Effect.POSITION)

    def _blank(self, card: Card) -> FaceFault | None:
        changes = (card.points, card.gives, card.draws, card.threat, card.goes_again, card.ability)
        moves = card.after not in ("same", card.position)
        is_followed = any(card.name in follower.follows for follower in self._cards)
        if any(changes) or moves or card.scoring != "points" or is_followed or self._stops(card):
            return None
        return FaceFault(
            "does_nothing",
            (card.name,),
            f"{card.title} does nothing: it has no points, no effect and no ability.",
            "Give it points or an ability, or say which card it is like.",
        )

    def _occasions(self, card: Card) -> dict[Trigger, Occasion | str]:
        before = POSITIONS if card.position == "any" else [Position[card.position.upper()]]
        after = before if card.after == "same" else [Position[card.after.upper()]]
        if card.is_wild or self._stops(card) or self._table.uses(Effect.POSITION):
            after = POSITIONS  # Other cards' effects may come between.
        played, later = (
            Occasion(before, after, self._most_held - 1),
            Occasion(before, POSITIONS, self._most_held),
        )
        can_score = card.has_points or card.scoring == "level" or self._table.uses(Effect.NEXT_CARD)
        scoring = later if can_score else "the card has no points"
        return {
            Trigger.PLAY: played,
            Trigger.SCORING: scoring,
            Trigger.KEEPING: scoring,
            Trigger.STOPPED: later if self._can_be_stopped(card) else "no card in the deck can stop it",
            Trigger.STOPPING: played if self._stops(card) else "it stops no card in the deck",
        }
