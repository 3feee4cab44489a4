"""ScrapLords for a newcomer, with any cards. A view's tiles are named from its own seat's end."""

from functools import cached_property
from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.scraplords.config import Card
from matclash_env.games.scraplords.rules.board import ROWS
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN
from matclash_env.games.scraplords.rules.legality import Obstacle
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, listed, sentences, titled

_STRIDES = {"forward": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}
_REASONS = {
    Obstacle.BUSY: "Finish this action first.",
    Obstacle.UNDER_ATTACK: "Finish answering this attack first.",
    Obstacle.GATES_TAKEN: "All four of your gates are taken.",
    Obstacle.NO_CHARACTER: "It needs a character on the board: choose one on your turn, then this card.",
    Obstacle.NO_BARE_TILE: "No bare field tile lies beside {selected}.",
    Obstacle.NO_ATTACK: "It is added to an attack of yours, once you have chosen the target and the actions.",
    Obstacle.NOT_ATTACKED: "It is played when one of your characters is attacked.",
}


def _beside(tile: str, direction: str) -> str:
    across, along = _STRIDES[direction]
    return f"{chr(ord(tile[0]) + across)}{int(tile[1:]) + along}"


def _odds(total: int, defense: int, first_strike: bool) -> str:
    verdict = "enough" if total >= defense else "not enough"
    return f"{total} against {defense}, {'but first strike cancels it' if first_strike else verdict}"


class ScrapLordsGuide(Guide):
    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.name: card for card in self.game.config.cards}

    def rules(self) -> list[str]:
        options = self.game.config.rules
        scorer = "joins your Back-Lot as a bounty too" if options.scorer_counts else "is discarded"
        claimant = "either side" if options.owner_may_claim else "the other side"
        return [
            f"Gather {counted(options.bounties_to_win, 'bounty card')} in your Back-Lot to win. After "
            f"{counted(options.turn_limit, 'turn')}, more of them wins, then more value.",
            f"A turn is a free draw and up to {ACTIONS_A_TURN} actions. For one action, draw, or put a "
            "character on one of your gates, from where it may walk as many free steps as its value. Or "
            "choose a character on the board and move it one tile, set a trap beside it, or recall it.",
            "A character attacks in a straight line, with as many of your actions as you like: each deals "
            "its attack plus the upgrades that you add. The defender may answer with cards, and loses if "
            "the total is at least their defense. Damage does not carry over.",
            f"A duel, against the next tile, adds {options.duel_bonus}: if it wins, the attacker moves in "
            "and claims the loser as a bounty. After any other attack the loser lies face down until "
            f"{claimant} claims it by stepping there. For one more action, once a turn, an ally beside the "
            "target adds its attack; if that wins, the ally moves in and claims it, and your turn ends.",
            "A character that reaches one of the far gates steals the best bounty from their Back-Lot, "
            f"unless a card there guards it, and {scorer}.",
            credit("ScrapLords: Bounty Bash", "its publisher (ScrapleagueTv on YouTube)")
            + " The default cards are ours.",
        ]

    def card_text(self, card: str) -> str:
        return str(self.game.card_face(card)["text"]) if card in self.cards else "A trap, face down."

    def _obstacle(self, card: str, view: View) -> str:
        obstacle = view["obstacles"].get(card)
        return _REASONS[Obstacle[obstacle.upper()]].format(**view) if obstacle else ""

    def _character(self, tile: str, view: View) -> Card:
        return self.cards[view["board"][tile]["card"]]

    def _who(self, tile: str, view: View) -> str:
        return f"{self.card_label(self._character(tile, view).name)} on {tile}"

    def _question(self, view: View) -> str:
        phase, attack = view["phase"], view["attack"]
        if phase == "turn":
            choices = {
                "bring in a character": any(action in self.cards for action in view["legal"]),
                "give one an order": any(action in view["board"] for action in view["legal"]),
                "draw": "draw" in view["legal"],
                "end the turn": True,
            }
            offered = listed([choice for choice, open_now in choices.items() if open_now], "or")
            return f"You have {counted(view['actions_left'], 'action')} left: {offered}."
        if phase == "gate":
            return f"Choose a gate for {self.card_label(view['placing'])}."
        actor = self._who(view["selected"], view)
        if phase == "free_move":
            return f"{actor} has {counted(view['free_steps'], 'free step')} left."
        if phase == "order":
            return f"Give {actor} an order."
        if phase == "trap":
            return f"Choose a tile beside {actor} for {self.card_label(view['placing'])}."
        target = self._who(attack["target"], view)
        if phase == "combine":
            return f"How many actions go into the attack on {target}, of defense {attack['defense']}?"
        odds = _odds(attack["total"], attack["defense"], attack["first_strike"])
        if phase == "arm":
            return f"Your attack on {target} is {odds}. Add cards, or strike."
        return f"Their attack on your {target} is {odds}. Answer with a card, or stand."

    def _target(self, direction: str, view: View) -> str:
        tile = _beside(view["selected"], direction)
        while not (view["board"][tile] and view["board"][tile]["card"]):
            tile = _beside(tile, direction)
        return tile

    def action_label(self, action: str, view: View) -> str:
        verb, _, detail = action.partition("_")
        if action in self.cards:
            return self.card_label(action)
        if action in view["board"]:
            return f"Gate {action}" if view["phase"] == "gate" else f"Order {self._who(action, view)}"
        if action in _STRIDES and view["selected"]:
            tile = _beside(view["selected"], action)
            return f"Trap on {tile}" if view["phase"] == "trap" else f"{titled(action)} to {tile}"
        if verb in ("duel", "attack") and action in view["legal"]:
            return f"{titled(verb)} {self._who(self._target(detail, view), view)}"
        if verb == "team" and action in view["legal"]:
            return f"Team up with {self._who(_beside(view['attack']['target'], detail), view)}"
        return f"Spend {counted(int(detail), 'action')}" if verb == "spend" else titled(action)

    def action_text(self, action: str, view: View) -> str:
        phase = view["phase"]
        if phase == "turn":
            return self._choosing(action, view)
        if phase == "gate":
            return sentences(f"It enters on {action}.", self._arriving(action, view))
        if phase == "trap":
            return "It lies there face down, until an enemy enters."
        if phase in ("free_move", "order"):
            return self._ordering(action, view)
        return self._defending(action, view) if phase == "defend" else self._attacking(action, view)

    def _choosing(self, action: str, view: View) -> str:
        if action == "draw":
            return f"Draw a card, {'at no cost' if view['free_draw'] else 'for one action'}."
        if action == "end_turn":
            return f"Leave {counted(view['actions_left'], 'action')} unspent."
        if action in self.cards:
            return f"Bring it in at a gate, for one action. {self.card_text(action)}"
        stopped = "A trap holds it for this turn." * view["board"][action]["stopped"]
        return sentences(self.card_text(view["board"][action]["card"]), stopped)

    def _ordering(self, action: str, view: View) -> str:
        if action == "stop":
            return "Give up its free steps."
        if action == "recall":
            return "Take it back into your hand, for one action."
        if action in self.cards:
            return f"For one action. {self.card_text(action)}"
        if action in _STRIDES:
            cost = "A free step." if view["phase"] == "free_move" else "Move for one action."
            return sentences(cost, self._arriving(_beside(view["selected"], action), view))
        verb, _, direction = action.partition("_")
        options, tile = self.game.config.rules, self._target(direction, view)
        attacker, target = self._character(view["selected"], view), self._character(tile, view)
        most = view["actions_left"] * attacker.attack + options.duel_bonus * (verb == "duel")
        cancelled = (
            target.first_strike
            and tile == _beside(view["selected"], direction)
            and target.attack + options.first_strike_bonus >= attacker.defense
        )
        prize = "A win moves in and claims it." if verb == "duel" else "A win leaves it face down."
        return f"Before cards, at most {_odds(most, view['board'][tile]['defense'], cancelled)}. {prize}"

    def _arriving(self, tile: str, view: View) -> str:
        on: dict[str, Any] = view["board"][tile] or {}
        options, rival = self.game.config.rules, other(view["seat"])
        claims = on.get("face_down") and (on["face_down_seat"] == rival or options.owner_may_claim)
        return sentences(
            f"It claims the face-down {self.card_label(on['face_down'])}." if claims else "",
            "It springs their trap." * (on.get("trap_seat") == rival),
            self._scoring(view) * (int(tile[1:]) == ROWS),
        )

    def _scoring(self, view: View) -> str:
        rival = other(view["seat"])
        if not view["bounties"][rival]:
            theft = "finds nothing to steal"
        elif any(self.cards[card].type == "back_lot_defense" for card in view["back_lots"][rival]):
            theft = "uses up the guard of their Back-Lot"
        else:
            theft = "steals their best bounty"
        fate = "counts as a bounty for you" if self.game.config.rules.scorer_counts else "is discarded"
        return f"At their gate it {theft}, and {fate}."

    def _attacking(self, action: str, view: View) -> str:
        attack, (verb, _, detail) = view["attack"], action.partition("_")
        total, defense, card, note = attack["total"], attack["defense"], self.cards.get(action), ""
        if card and card.type == "condition":
            defense -= card.bonus
        elif card:
            total += attack["actions"] * card.bonus
        elif verb == "spend":
            total += int(detail) * self._character(view["selected"], view).attack
            note = "Cards can be added next."
        elif verb == "team":
            total += self._character(_beside(attack["target"], detail), view).attack
            note = "It takes one more action, and a win ends your turn."
        else:
            note = "They may answer with cards."
        return sentences(f"The attack is {_odds(total, defense, attack['first_strike'])}.", note)

    def _defending(self, action: str, view: View) -> str:
        attack, card = view["attack"], self.cards.get(action)
        if card and card.type != "defense_upgrade":
            return titled(self.card_text(action).partition(": ")[2])
        defense = attack["defense"] + (card.bonus if card else 0)
        holds = attack["first_strike"] or attack["total"] < defense
        if card:
            return f"Its defense becomes {defense}, {'which holds' if holds else 'still not enough'}."
        return f"Add nothing: {self._who(attack['target'], view)} {'holds' if holds else 'is defeated'}."

    def frame(self, view: View) -> Array:
        from matclash_env.games.scraplords.render.image import draw  # Pillow is slow to load.

        return draw(self, view)
