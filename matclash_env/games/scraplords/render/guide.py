"""ScrapLords for a newcomer, with any cards. A view's tiles are named from its own seat's end."""

from functools import cached_property
from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.scraplords.config import second_use
from matclash_env.games.scraplords.render.faces import standing_notes
from matclash_env.games.scraplords.rules.board import ROWS
from matclash_env.games.scraplords.rules.cards import ACTIONS_A_TURN, Slot
from matclash_env.games.scraplords.rules.legality import Obstacle
from matclash_env.games.scraplords.rules.state import NO_ABILITY
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, credit, listed, sentences, titled

_STRIDES = {"forward": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}
_ABOUT_ABILITIES = (
    "Some cards have abilities, and the board shows each character's numbers as abilities make them. Friends "
    "are one player's characters on the board. A face-down card has no ability, and each copy in a Back-Lot "
    "works for whoever holds it there."
)
_REASONS = {
    Obstacle.BUSY: "Finish this action first.",
    Obstacle.UNDER_ATTACK: "Finish answering this attack first.",
    Obstacle.GATES_TAKEN: "All four of your gates are taken.",
    Obstacle.NO_CHARACTER: "It needs a character on the board: choose one on your turn, then this card.",
    Obstacle.NO_BARE_TILE: "No bare field tile lies beside {selected}.",
    Obstacle.NO_ATTACK: "It is added to an attack of yours, once you have chosen the target and the actions.",
    Obstacle.NOT_ATTACKED: "It is played when one of your characters is attacked.",
    Obstacle.CARD_MISSING: "It cannot be activated without {needs}.",
    Obstacle.CONDITION: "Its condition does not hold just now.",
    Obstacle.STOPPED: "A trap holds the character on {selected} for this turn.",
    Obstacle.NO_PARTNER: "The character on {selected} has no friend that it could swap with.",
}


def _beside(tile: str, direction: str) -> str:
    across, along = _STRIDES[direction]
    return f"{chr(ord(tile[0]) + across)}{int(tile[1:]) + along}"


def _odds(attack: dict[str, Any]) -> str:
    verdict = "enough" if attack["total"] >= attack["defense"] else "not enough"
    outcome = "but first strike cancels it" if attack["first_strike"] else verdict
    return f"{attack['total']} against {attack['defense']}, {outcome}"


def _holds(attack: dict[str, Any]) -> bool:
    return bool(attack["first_strike"] or attack["total"] < attack["defense"])


class ScrapLordsGuide(Guide):
    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return dict(self.game.faces)

    @cached_property
    def uses(self) -> dict[str, tuple[str, int]]:
        """The card that each action plays, and which of its uses."""
        return {
            second_use(card) if use else card: (card, use)
            for card, face in self.cards.items()
            for use in range(len(face["uses"]))
        }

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
            *[_ABOUT_ABILITIES] * any(face["ability"] for face in self.cards.values()),
            credit("ScrapLords: Bounty Bash", "its publisher (ScrapleagueTv on YouTube)")
            + " The default cards are ours.",
        ]

    def card_text(self, card: str) -> str:
        return str(self.cards[card]["text"]) if card in self.cards else "A trap, face down."

    def card_actions(self, card: str, view: View) -> list[str]:
        return [action for action in view["legal"] if action in self.uses and self.uses[action][0] == card]

    def is_partial(self, action: str, view: View) -> bool:
        if action in self.uses and view["phase"] == "arm":
            return True
        if action in self.uses:
            card, use = self.uses[action]
            return self.cards[card]["kind"] in ("character", "trap") or self._only_swaps(card, use)
        if action == Slot.USE_ABILITY.label:
            return self._only_swaps(view["board"][view["selected"]]["card"])
        if action in view["board"]:
            return bool(view["phase"] == "turn")
        return action.partition("_")[0] in ("duel", "attack", "spend")

    def _only_swaps(self, card: str, use: int | None = None) -> bool:
        """Of a card's use, or else of a character's own action."""
        number = self.cards[card]["number"]
        kind = self.game.rules.cards[number]
        row = kind.action if use is None else kind.uses[use].ability
        return bool(
            row != NO_ABILITY
            and all(each.code == Effect.SWAP for each in self.game.abilities[number][row].effects)
        )

    def _obstacle(self, card: str, view: View) -> str:
        if self.card_actions(card, view):
            return ""
        details = {"selected": view["selected"], "needs": titled(view["needs"].get(card, ""))}
        rules = [rule for action, rule in view["obstacles"].items() if self.uses[action][0] == card]
        reasons = [_REASONS[Obstacle[rule.upper()]].format(**details) for rule in rules]
        if len(set(reasons)) < 2:
            return sentences(*reasons[:1])
        return f"First use: {reasons[0]} Second use: {reasons[1]}"

    def _who(self, tile: str, view: View) -> str:
        return f"{self.card_label(view['board'][tile]['card'])} on {tile}"

    def _use_text(self, action: str) -> str:
        card, use = self.uses[action]
        return str(self.cards[card]["uses"][use])

    def _question(self, view: View) -> str:
        phase, attack = view["phase"], view["attack"]
        if phase == "turn":
            kinds = {
                self.cards[self.uses[action][0]]["kind"] for action in view["legal"] if action in self.uses
            }
            choices = {
                "bring in a character": "character" in kinds,
                "give one an order": any(action in view["board"] for action in view["legal"]),
                "play a card": bool(kinds - {"character"}),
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
        if phase == "swap":
            return f"Choose the friend with which {actor} swaps places."
        if phase == "trap":
            return f"Choose a tile beside {actor} for {self.card_label(view['placing'])}."
        target = self._who(attack["target"], view)
        if phase == "combine":
            return f"How many actions go into the attack on {target}, of defense {attack['defense']}?"
        odds = _odds(attack)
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
        if action in self.uses:
            card, use = self.uses[action]
            return self.card_label(card) + f", use {use + 1}" * (len(self.cards[card]["uses"]) > 1)
        if action in view["board"] and view["phase"] == "gate":
            return f"Gate {action}"
        if action in view["board"]:
            return f"{'Swap with' if view['phase'] == 'swap' else 'Order'} {self._who(action, view)}"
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
        if phase == "swap":
            return f"It goes to {action}, and its friend to {view['selected']}."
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
        if action in self.cards and self.cards[action]["kind"] == "character":
            return f"Bring it in at a gate, for one action. {self.card_text(action)}"
        if action in self.uses:
            return self._use_text(action)
        on = view["board"][action]
        notes = ", ".join(standing_notes(on))
        return sentences(self.card_text(on["card"]), f"Now: {notes}." * bool(notes))

    def _ordering(self, action: str, view: View) -> str:
        actor = view["board"][view["selected"]]
        if action == "stop":
            return "Give up its free steps."
        if action == "recall":
            return "Take it back into your hand, for one action."
        if action in self.uses:
            return f"For one action. {self._use_text(action)}"
        if action == Slot.USE_ABILITY.label:
            return str(self.cards[actor["card"]]["action"])
        if action in _STRIDES:
            cost = (
                "A free step."
                if view["phase"] == "free_move" or actor["free_steps"]
                else "Move for one action."
            )
            return sentences(cost, self._arriving(_beside(view["selected"], action), view))
        prize = "A win moves in and claims it." if action.startswith("duel") else "A win leaves it face down."
        return f"Before cards, at most {_odds(view['odds'][action])}. {prize}"

    def _arriving(self, tile: str, view: View) -> str:
        on: dict[str, Any] = view["board"][tile] or {}
        options, rival = self.game.config.rules, other(view["seat"])
        claims = on.get("face_down") and (on["face_down_seat"] == rival or options.owner_may_claim)
        return sentences(
            f"It captures {self.card_label(on['card'])}." if on.get("card") else "",
            f"It claims the face-down {self.card_label(on['face_down'])}." if claims else "",
            "It springs their trap." * (on.get("trap_seat") == rival),
            self._scoring(view) * (int(tile[1:]) == ROWS),
        )

    def _scoring(self, view: View) -> str:
        rival = other(view["seat"])
        if not view["bounties"][rival]:
            theft = "finds nothing to steal"
        elif any(self.cards[card]["type"] == "back_lot_defense" for card in view["back_lots"][rival]):
            theft = "uses up the guard of their Back-Lot"
        else:
            theft = "steals their best bounty"
        fate = "counts as a bounty for you" if self.game.config.rules.scorer_counts else "is discarded"
        return f"At their gate it {theft}, and {fate}."

    def _attacking(self, action: str, view: View) -> str:
        notes = {
            "spend": "Cards can be added next.",
            "team": "It takes one more action, and a win ends your turn.",
            "strike": "They may answer with cards.",
        }
        note = "" if action in self.uses else notes[action.partition("_")[0]]
        return sentences(f"The attack is {_odds(view['odds'][action])}.", note)

    def _defending(self, action: str, view: View) -> str:
        attack = view["odds"].get(action, view["attack"])
        if action in view["odds"]:
            verdict = "which holds" if _holds(attack) else "still not enough"
            return f"Its defense becomes {attack['defense']}, {verdict}."
        if action in self.uses:
            return titled(self._use_text(action).partition(": ")[2])
        fate = "holds" if _holds(attack) else "is defeated"
        return f"Add nothing: {self._who(attack['target'], view)} {fate}."
