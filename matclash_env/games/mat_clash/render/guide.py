"""Mat Clash for a newcomer."""

from functools import cached_property

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.mat_clash.rules.cards import FREESTYLE, Card, Style, is_threat
from matclash_env.games.mat_clash.rules.state import DUAL_BOUTS, TEAM_POINTS, Ending
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, listed, sentences

_WILD_AS = "wild_as_"
_LABELS = {"feet_to_back": "Feet to Back", "cut_em": "Cut 'Em"}
_NEAR_FALLS = (Card.NEAR_FALL_2, Card.NEAR_FALL_3, Card.NEAR_FALL_4)
_ROLLS = (Card.LEG_LACE, Card.GUT_WRENCH)
_NEUTRAL, _TOP, _BOTTOM = "in neutral", "on top", "on the bottom"
NEEDS = {
    **dict.fromkeys((Card.TAKEDOWN, Card.FEET_TO_BACK, Card.PUSH_OUT, Card.CHEST_WRAP, Card.THROW), _NEUTRAL),
    **dict.fromkeys(_NEAR_FALLS + _ROLLS, _TOP),
    **dict.fromkeys((Card.ESCAPE, Card.REVERSAL), _BOTTOM),
}
_SURE = "It cannot be defended."
_FALL = "You win by fall unless they stop it."
_TEXTS = {
    Card.TAKEDOWN: "From neutral: score {points} and take top. A Defense undoes it.",
    Card.ESCAPE: "From the bottom: score {points} and return to neutral. " + _SURE,
    Card.REVERSAL: "From the bottom: score {points} and take top. A Defense undoes it{reversal_stopped}.",
    **dict.fromkeys(_NEAR_FALLS, "From the top: score {points} and stay there. " + _SURE),
    **dict.fromkeys(_ROLLS, "From the top: score {points} and return to neutral. " + _SURE),
    Card.PUSH_OUT: "From neutral: score {points}. " + _SURE,
    Card.FEET_TO_BACK: "From neutral: score {points} and take top. " + _FALL,
    **dict.fromkeys((Card.CHEST_WRAP, Card.THROW), "From neutral: score {points}. " + _FALL),
    Card.PIN: "From {pin_from}{after_transitions}: you win by fall unless they stop it.",
    Card.MAT_BEAST: "From any position{after_transitions}: you win by fall unless they have a Wild.",
    Card.DEFENSE: "Undo their Takedown or Reversal, or fight off a fall other than the Mat Beast.",
    Card.MOMENTUM: "After another card of yours: skip their turn and play again.",
    Card.STALLING: "Give them 1 point, draw a card, skip their turn and play again, but not a pin.",
    Card.WILD: "Play it as {wild_as}. Nothing else stops the Mat Beast.",
    Card.COMEBACK: "From any position: your score becomes theirs, and you take top. " + _SURE,
    Card.CUT_EM: "After your Takedown: give them 1 point, return to neutral and play again.",
    Card.SCRAMBLE: "Against their Takedown: undo it, score {points} and take top. " + _SURE,
    Card.CLONE: "Against their Takedown or Feet to Back: {clone} its points and take top. " + _SURE,
}
_OCCASIONS = {
    Card.DEFENSE: "There is no attack to defend against.",
    Card.MOMENTUM: "It follows another card of yours: play that first.",
    Card.CUT_EM: "It is played straight after your own Takedown.",
    Card.SCRAMBLE: "It is played straight after their Takedown.",
    Card.CLONE: "It is played straight after their Takedown or Feet to Back.",
}


def position(view: View) -> str:
    return _NEUTRAL if view["top"] is None else _TOP if view["top"] == view["seat"] else _BOTTOM


class MatClashGuide(Guide):
    @cached_property
    def _style(self) -> Style:
        style: Style = self.game.style
        return style

    def rules(self) -> list[str]:
        options, style = self.game.config.rules, self._style
        skips = self._in_deck(Card.MOMENTUM, Card.STALLING, Card.CUT_EM)
        threats = self._in_deck(*filter(is_threat, Card))
        ending = "Two passes in a row" + (", made in neutral," if style is FREESTYLE else "")
        tie = "the biggest single move" if style is FREESTYLE else "a card drawn from the pile"
        paragraphs = [
            sentences(
                f"Win the bout by a fall, or on points. {ending} end it, and a tie goes to {tie}.",
                f"A lead of {style.tech_fall_margin} that stands ends it at once."
                * options.tech_fall_ends_bout,
            ),
            sentences(
                "You both start on your feet, in neutral; later one of you may be on top and the other on",
                "the bottom. On your turn, play one card that fits your position, or pass.",
                "You may not pass while you hold a card that fits, other than"
                f" {listed(self._labels(Card.WILD, Card.STALLING, Card.COMEBACK), 'or')}."
                * options.must_play,
                "A pass on top returns you both to neutral." * (style is FREESTYLE),
                "Played cards do not come back.",
                f"You may draw {counted(options.draws, 'card')} in a bout, at any of your decisions and"
                " without losing the turn." * bool(options.draws),
            ),
            sentences(
                "A Takedown or Reversal scores at once, but a Defense on the very next turn undoes it.",
                f"After most cards you may add {listed(skips, 'or')} to skip your opponent's turn, so that"
                " they cannot defend." * bool(skips),
            ),
            sentences(
                f"A fall is threatened by {listed(threats)}: the other player must stop it at once, or lose.",
                "Keep a Defense for that.",
                "Under this config, skipping their answer wins by fall." * options.skip_threats,
                self._pin_wait(),
            )
            * bool(threats),
            self._dual() * self.game.dual,
            credit("Mat Clash", "$Bmoney Beastin'") + " Where its rulebook is silent, the rules are ours.",
        ]
        return list(filter(None, paragraphs))

    def _labels(self, *cards: Card) -> list[str]:
        return [self.card_label(name) for name, card in self._style.cards.items() if card in cards]

    def _in_deck(self, *cards: Card) -> list[str]:
        deck = self.game.config.deck
        return self._labels(
            *(card for name, card in self._style.cards.items() if card in cards and deck[name])
        )

    def _pin_wait(self) -> str:
        wait, pins = self.game.config.rules.pin_after, self._in_deck(Card.PIN, Card.MAT_BEAST)
        if not (wait and pins):
            return ""
        meaning = (
            "an exchange that ends in neutral" if self._style is FREESTYLE else "a card and the turn after it"
        )
        return f"{listed(pins)} must wait for {counted(wait, 'transition')}; a transition is {meaning}."

    def _dual(self) -> str:
        style = self._style
        wins = {
            Ending.FALL: "a fall",
            Ending.TECH_FALL: f"a win by {style.tech_fall_margin} or more",
            Ending.MAJOR_DECISION: f"a win by {style.major_margin} or more" * bool(style.major_margin),
            Ending.DECISION: "any other win",
        }
        earnings = listed([f"{TEAM_POINTS[ending]} for {win}" for ending, win in wins.items() if win])
        return (
            f"A dual is {DUAL_BOUTS} bouts, each with a fresh deal. Team points are {earnings}. "
            "The higher team score wins, and one more bout breaks a tie."
        )

    def card_label(self, card: str) -> str:
        return _LABELS.get(card) or card.replace("_", " ").title()

    def card_text(self, card: str) -> str:
        kind, options = self._style.cards[card], self.game.config.rules
        return _TEXTS[kind].format(
            points=self._style.points.get(kind),
            reversal_stopped=", back to neutral" * self.game.rules.defended_reversal_to_neutral.item(),
            pin_from="the top" if options.pin_from_top_only else "any position",
            after_transitions=f", after {counted(options.pin_after, 'transition')}" * bool(options.pin_after),
            wild_as=listed(self._labels(*self._style.wild_as), "or"),
            clone="steal" if self.game.rules.clone_negates else "match",
        )

    def card_actions(self, card: str, view: View) -> list[str]:
        if self._style.cards[card] == Card.WILD:
            return [action for action in view["legal"] if action.startswith(_WILD_AS)]
        return super().card_actions(card, view)

    def _obstacle(self, card: str, view: View) -> str:
        kind, options = self._style.cards[card], self.game.config.rules
        if self.card_actions(card, view):
            return ""
        if view["phase"] == "answer":
            if self._attack(view) == Card.MAT_BEAST:
                return "Only a Wild stops the Mat Beast."
            return f"It does not stop their {self._attack_label(view)}, which you must answer now."
        if view["phase"] == "follow_up" and kind != Card.CUT_EM:
            return "You have played your card, and only one that skips their turn can follow it."
        if kind in _OCCASIONS:
            return _OCCASIONS[kind]
        if kind in NEEDS:
            return f"You must be {NEEDS[kind]}, and you are {position(view)}."
        if view["transitions"] < options.pin_after:
            wait = counted(options.pin_after - view["transitions"], "more transition")
            return f"It is too early: {wait} must be completed first."
        if view["pin_banned"][view["seat"]]:
            return f"It cannot come straight after your {self._labels(Card.STALLING)[0]}."
        return f"You must be {_TOP}, and you are {position(view)}."

    def _attack(self, view: View) -> Card | None:
        return None if view["attack"] is None else self._style.cards[view["attack"]["card"]]

    def _attack_label(self, view: View) -> str:
        return self.card_label(view["attack"]["card"])

    def _question(self, view: View) -> str:
        if view["phase"] == "answer":
            return f"Their {self._attack_label(view)} threatens a fall: stop it now, or lose the bout."
        if view["phase"] == "follow_up":
            return "Follow up with a card that skips their turn, or end yours."
        if view["attack"]:
            return (
                f"Their {self._attack_label(view)} stands unless you stop it now. You are {position(view)}."
            )
        passed = "They passed, so a pass ends the bout. " * view["passes"]
        return f"{passed}You are {position(view)}: play a card{' or pass' * ('pass' in view['legal'])}."

    def action_label(self, action: str, view: View) -> str:
        if action.startswith(_WILD_AS):
            return f"Wild as {self.card_label(action.removeprefix(_WILD_AS))}"
        if action == "pass" and view["phase"] == "answer":
            return "Give up the fall"
        return "End turn" if action == "end_turn" else self.card_label(action)

    def action_text(self, action: str, view: View) -> str:
        seat, attack = view["seat"], self._attack(view)
        if action == "draw":
            return f"Draw a card and decide again. You have {counted(view['draws_left'][seat], 'draw')} left."
        if action == "end_turn":
            return (
                f"They may answer your {self._attack_label(view)}." if view["attack"] else "Their turn comes."
            )
        if action == "pass":
            return self._passing(view)
        card = action.removeprefix(_WILD_AS)
        kind = self._style.cards[card]
        if kind == Card.DEFENSE:
            return self._defending(view)
        if kind == Card.COMEBACK:
            mine, theirs = view["score"][seat], view["score"][other(seat)]
            return f"Your score goes from {mine} to {theirs}, and you take top."
        if view["phase"] == "follow_up" and attack is not None and is_threat(attack):
            return f"Skip their answer to your {self._attack_label(view)}, and win by fall."
        text = self.card_text(card)
        effect = text.partition(": ")[2] or text
        return effect[0].upper() + effect[1:]

    def _defending(self, view: View) -> str:
        attack, label = self._attack(view), self._attack_label(view)
        points = 0 if attack is None else self._style.points.get(attack, 0)
        if attack == Card.TAKEDOWN:
            return f"Undo their {label}: they lose its {points} points, and you are back in neutral."
        if attack == Card.REVERSAL:
            place = _NEUTRAL if self.game.rules.defended_reversal_to_neutral else _TOP
            return f"Undo their {label}: they lose its {points} points, and you are {place}."
        return sentences(
            f"Fight off their {label}.",
            f"They keep its {points} points." * bool(points),
            "You are then in neutral." * (attack == Card.MAT_BEAST and self._style is FREESTYLE),
        )

    def _passing(self, view: View) -> str:
        if view["phase"] == "answer":
            return "You lose the bout by fall."
        mine, theirs = view["score"][view["seat"]], view["score"][other(view["seat"])]
        routed = (
            self.game.config.rules.tech_fall_ends_bout and abs(mine - theirs) >= self._style.tech_fall_margin
        )
        if view["passes"] or routed:
            if mine == theirs:
                return f"End the bout level at {mine}-{theirs}, and go to the tiebreak."
            return f"End the bout: you {'win' if mine > theirs else 'lose'} it, {mine}-{theirs}."
        stands = f"Their {self._attack_label(view)} stands." if view["attack"] else "Play nothing."
        if self._style is FREESTYLE and view["top"] is not None:
            return sentences(stands, "You both return to neutral." * (position(view) == _TOP))
        return f"{stands} If they pass too, the bout ends."

    def frame(self, view: View) -> Array:
        from matclash_env.games.mat_clash.render.image import draw

        return draw(self, view)
