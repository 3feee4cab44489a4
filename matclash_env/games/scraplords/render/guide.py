"""ScrapLords for a newcomer, with any cards. A view's tiles are named from its own seat's end."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from matclash_env.cards.abilities import Ability, Clause, rules_text
from matclash_env.core.game import View
from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.actions import use_name
from matclash_env.games.scraplords.card_abilities import WITHOUT_A_SUBJECT, source_of
from matclash_env.games.scraplords.render.faces import ground_note, standing_notes
from matclash_env.games.scraplords.render.rules_text import rules_in_words
from matclash_env.games.scraplords.rules.abilities import Obstacle
from matclash_env.games.scraplords.rules.board import ROWS
from matclash_env.games.scraplords.rules.cards import Slot
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source
from matclash_env.games.scraplords.rules.terms import Group, Phase, Trait
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Effect, Trigger
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, listed, sentences, titled

_STRIDES = {"forward": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}
_NTH = ("first", "second", "third")
_ORDERS = (Slot.USE_ABILITY.label, Slot.USE_SECOND_ABILITY.label)
_OPTIONS = (Slot.FIRST_OPTION.label, Slot.SECOND_OPTION.label)
_PICKS = {  # What is asked, the action's label, and what it does.
    "discard": ("Discard {cards} from your hand.", "Discard", "It goes to your discards."),
    "scrap": ("Discard {cards} from your Back-Lot.", "Discard", "It goes to your discards."),
    "steal": ("Steal {cards} from their Back-Lot.", "Steal", "It goes to your Back-Lot."),
    "retrieve": ("Take {cards} from your discards.", "Take", "It goes to your hand."),
}
_TILE_VERBS = {"swap": "Swap with", "choose": "Choose"}
_QUESTIONS = (*_PICKS, "offer", "react", "option", "choose")
_REASONS = {
    Obstacle.BUSY: "Finish this action first.",
    Obstacle.UNDER_ATTACK: "Finish answering this attack first.",
    Obstacle.GATES_TAKEN: "All four of your gates are taken.",
    Obstacle.NO_CHARACTER: "It needs a character on the board: choose one on your turn, then this card.",
    Obstacle.NO_BARE_TILE: "No bare field tile lies beside {selected}.",
    Obstacle.NO_ATTACK: "It is added to an attack of yours, once you have chosen the target and the actions.",
    Obstacle.NOT_ATTACKED: "It is played when one of your characters is attacked.",
    Obstacle.CARD_MISSING: "It cannot be activated without {needs}.",
    Obstacle.NOT_ITS_MOMENT: "It is played at the moment that its text names, and you are asked then.",
    Obstacle.NEED_UNMET: "You lack what it needs to be activated.",
    Obstacle.TOO_FEW_ACTIONS: "It takes more actions than you have left.",
    Obstacle.USED_UP: "It has been used as often as it can be.",
    Obstacle.COST: "You cannot pay its cost.",
    Obstacle.CANNOT_MOVE: "The character cannot move just now.",
    Obstacle.NO_ROOM: "No tile that the character could go to is vacant.",
    Obstacle.NO_TARGET: "There is no character that you could choose for it.",
    Obstacle.CONDITION: "Its condition does not hold just now.",
    Obstacle.STOPPED: "A trap holds the character on {selected} for this turn.",
    Obstacle.NO_PARTNER: "The character has nobody that it could swap with.",
}


def _beside(tile: str, direction: str) -> str:
    across, along = _STRIDES[direction]
    return f"{chr(ord(tile[0]) + across)}{int(tile[1:]) + along}"


def _actions(count: int) -> str:
    return ("no action", "one action", "two actions", "three actions")[count]


def _odds(attack: dict[str, Any]) -> str:
    verdict = "enough" if attack["total"] >= attack["defense"] else "not enough"
    outcome = "but first strike cancels it" if attack["first_strike"] else verdict
    return f"{attack['total']} against {attack['defense']}, {outcome}"


def _only_prepares(effect: Clause) -> bool:
    return effect.code in (Effect.BOOST, Effect.WEAKEN) or bool(
        effect.code is Effect.SWAP and effect.values["chosen"]
    )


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
            use_name(card, use): (card, use)
            for card, face in self.cards.items()
            for use in range(len(face["uses"]))
        }

    def rules(self) -> list[str]:
        return rules_in_words(self.game.config, self.game.rules)

    def card_text(self, card: str) -> str:
        return str(self.cards[card]["text"]) if card in self.cards else "A trap, face down."

    def card_actions(self, card: str, view: View) -> list[str]:
        if view["phase"] in _PICKS:
            return [card] if view["phase"] == "discard" and card in view["legal"] else []
        return [action for action in view["legal"] if self._plays(action, card)]

    def _plays(self, action: str, card: str) -> bool:
        """From the hand."""
        return (
            action in self.uses and self.uses[action][0] == card and self._way(action).source == Source.HAND
        )

    def _way(self, action: str) -> Record:
        card, use = self.uses[action]
        return self.game.rules.cards[self.cards[card]["number"]].uses[use]

    def _ability(self, action: str, view: View) -> Ability | None:
        """The one that a legal action begins, if any."""
        if action in self.uses:
            card, row = self.uses[action][0], self._way(action).ability
        elif view["phase"] == "offer":
            card, row = view["question"]["card"], view["question"]["row"]
        else:
            tile = view["attack"]["target"] if view["phase"] == "defend" else view["selected"]
            card, phase = view["board"][tile]["card"], Phase[view["phase"].upper()]
            row = self.game.rules.orders[self.cards[card]["number"], phase, _ORDERS.index(action)]
        return None if row == NO_ABILITY else self.game.abilities[self.cards[card]["number"]][row]

    def is_partial(self, action: str, view: View) -> bool:
        phase = view["phase"]
        if phase not in ("turn", "order", "combine", "arm"):
            return False
        if action in self.uses or (action in _ORDERS and action not in self.cards):
            ability = self._ability(action, view)
            return ability is None or (not ability.costs and all(map(_only_prepares, ability.effects)))
        if phase == "combine":
            return not self._answers_attackers
        return action in view["board"] or action.partition("_")[0] in ("duel", "attack")

    @cached_property
    def _answers_attackers(self) -> bool:
        """Whether an ability can act as soon as an attack's actions are spent."""
        return any(
            ability.when.code is Trigger.ATTACKING and source_of(card.kind, ability) != Source.HAND
            for card, abilities in zip(self.game.config.cards, self.game.abilities, strict=True)
            for ability in abilities
        )

    def _obstacle(self, card: str, view: View) -> str:
        if self.card_actions(card, view):
            return ""
        if view["phase"] == "discard":
            return "The ability asks for another kind of card."
        details = {"selected": view["selected"], "needs": titled(view["needs"].get(card, ""))}
        rules = [rule for action, rule in view["obstacles"].items() if self.uses[action][0] == card]
        reasons = [_REASONS[Obstacle[rule.upper()]].format(**details) for rule in rules]
        if len(set(reasons)) < 2:
            return sentences(*reasons[:1])
        return sentences(
            *(f"{titled(nth)} use: {reason}" for nth, reason in zip(_NTH, reasons, strict=False))
        )

    def _who(self, tile: str, view: View) -> str:
        return f"{self.card_label(view['board'][tile]['card'])} on {tile}"

    def _use_text(self, action: str) -> str:
        card, use = self.uses[action]
        return str(self.cards[card]["uses"][use])

    def _question(self, view: View) -> str:
        phase, attack = view["phase"], view["attack"]
        if phase in _QUESTIONS:
            return self._interruption(view)
        if phase == "turn":
            uses = {
                self._ability(action, view) is not None for action in view["legal"] if action in self.uses
            }
            choices = {
                "bring in a character": False in uses,
                "give one an order": any(action in view["board"] for action in view["legal"]),
                "play a card": True in uses,
                "draw": "draw" in view["legal"],
                "end the turn": True,
            }
            offered = listed([choice for choice, open_now in choices.items() if open_now], "or")
            return f"You have {counted(view['actions_left'], 'action')} left: {offered}."
        if phase == "gate":
            return f"Choose a gate for {self.card_label(view['placing'])}."
        actor = self._who(view["selected"], view)
        if phase == "free_move":
            steps = (
                f"has {counted(view['free_steps'], 'free step')} left"
                if "stop" in view["legal"]
                else "steps aside"
            )
            return f"{actor} {steps}."
        if phase == "order":
            return f"Give {actor} an order."
        if phase == "swap":
            return f"Choose the character with which {actor} swaps places."
        if phase == "jump":
            return f"Choose the tile to which {actor} goes."
        if phase == "trap":
            return f"Choose a tile beside {actor} for {self.card_label(view['placing'])}."
        target = self._who(attack["target"], view)
        if phase == "combine":
            return f"How many actions go into the attack on {target}, of defense {attack['defense']}?"
        odds = _odds(attack)
        if phase == "arm":
            return f"Your attack on {target} is {odds}. Add cards, or strike."
        means = " with its ability or a card" if _ORDERS[0] in view["legal"] else " with a card"
        return f"Their attack on your {target} is {odds}. Answer{means}, or stand."

    def _asked(self, view: View) -> Ability:
        """The ability that the decision belongs to."""
        question = view["question"]
        ability: Ability = self.game.abilities[self.cards[question["card"]]["number"]][question["row"]]
        return ability

    def _interruption(self, view: View) -> str:
        phase, question = view["phase"], view["question"]
        if phase in _PICKS:
            cause = f"For {self.card_label(question['card'])}:" if question["card"] else ""
            asked = _PICKS[phase][0].format(cards=counted(question["picks"], "card"))
            return f"{cause} {asked[0].lower()}{asked[1:]}" if cause else asked
        if phase == "react":
            return f"{self._event(view)}. Answer with a card, or decline."
        card, ability = self.card_label(question["card"]), self._asked(view)
        if phase == "offer":
            threat = (
                f"Their attack is {_odds(view['attack'])}."
                if view["attack"] and view["active"] != view["seat"]
                else ""
            )
            return sentences(threat, f"Use the ability of {card}?", rules_text((ability,)))
        if phase == "option":
            return f"Choose what the ability of {card} does."
        return f"Choose a character for {card}: {ability.effects[question['effect']].text}."

    def _event(self, view: View) -> str:
        """In the words of the trigger's form for other characters, such as `when a friend scores`."""
        trigger, tile = Trigger[view["question"]["trigger"].upper()], view["question"]["subject"]
        if trigger in WITHOUT_A_SUBJECT:
            return f"Your turn {'starts' if trigger is Trigger.START_OF_TURN else 'ends'}"
        who = self._who(tile, view) if tile else "A character"
        if trigger is Trigger.THIEF:
            return f"{who} has entered your gate"
        wording = VOCABULARY.clause(trigger, {"group": Group.FRIENDS}, {}).text
        return f"{who} {wording.removeprefix('when a friend ')}"

    def _target(self, direction: str, view: View) -> str:
        tile = _beside(view["selected"], direction)
        while not (view["board"][tile] and view["board"][tile]["card"]):
            tile = _beside(tile, direction)
        return tile

    def action_label(self, action: str, view: View) -> str:
        verb, _, detail = action.partition("_")
        if view["phase"] in _PICKS and action in self.cards:
            return f"{_PICKS[view['phase']][1]} {self.card_label(action)}"
        if action in self.uses:
            card, use = self.uses[action]
            return (
                f"{self.card_label(card)}, use {use + 1}"
                if len(self.cards[card]["uses"]) > 1
                else self.card_label(card)
            )
        if action in _OPTIONS and view["phase"] == "option":
            return f"{_OPTIONS.index(action) + 1}: {self._option(action, view)}"
        if action in view["board"] and view["phase"] in ("gate", "jump"):
            return f"{'Gate' if view['phase'] == 'gate' else 'To'} {action}"
        if action in view["board"]:
            return f"{_TILE_VERBS.get(view['phase'], 'Order')} {self._who(action, view)}"
        if action in _STRIDES and view["selected"]:
            tile = _beside(view["selected"], action)
            return f"Trap on {tile}" if view["phase"] == "trap" else f"{titled(action)} to {tile}"
        if verb in ("duel", "attack") and action in view["legal"]:
            return f"{titled(verb)} {self._who(self._target(detail, view), view)}"
        if verb == "team" and action in view["legal"]:
            return f"Team up with {self._who(_beside(view['attack']['target'], detail), view)}"
        return f"Spend {counted(int(detail), 'action')}" if verb == "spend" else titled(action)

    def _option(self, action: str, view: View) -> str:
        return ", ".join(effect.text for effect in self._asked(view).branches[_OPTIONS.index(action)])

    def _answering(self, action: str, view: View) -> str:
        phase = view["phase"]
        if phase in _PICKS and action in self.cards:
            return sentences(_PICKS[phase][2], self.card_text(action))
        if phase == "option":
            return f"Do this: {self._option(action, view)}."
        if phase == "choose":
            return f"The effect falls on {self._who(action, view)}."
        return "Let the game go on." if action == Slot.DECLINE.label else self._ability_text(action, view)

    def _ability_text(self, action: str, view: View) -> str:
        ability = self._ability(action, view)
        return rules_text((ability,)) if ability else self._use_text(action)

    def action_text(self, action: str, view: View) -> str:
        phase = view["phase"]
        if phase in _QUESTIONS:
            return self._answering(action, view)
        if phase == "turn":
            return self._choosing(action, view)
        if phase == "gate":
            return sentences(f"It enters on {action}.", self._arriving(action, view, {}))
        if phase == "jump":
            actor = view["board"][view["selected"]]
            return sentences(
                f"It goes to {action}.",
                self._arriving(action, view, actor) if actor["seat"] == view["seat"] else "",
            )
        if phase == "swap":
            return f"It goes to {action}, and the other to {view['selected']}."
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
        if action in self.uses and self._ability(action, view) is None:
            return (
                f"Bring it in at a gate, for {_actions(self._way(action).actions)}. {self.card_text(action)}"
            )
        if action in self.uses:
            return self._use_text(action)
        on = view["board"][action]
        notes = ", ".join(standing_notes(on))
        return sentences(self.card_text(on["card"]), f"Now: {notes}." if notes else "")

    def _ordering(self, action: str, view: View) -> str:
        actor = view["board"][view["selected"]]
        if action == "stop":
            keeps = Trait.KEEPS_STEPS.label in actor.get("traits", ())
            return (
                "Take no more steps now. It keeps those of its activation."
                if keeps
                else "Give up its free steps."
            )
        if action == "recall":
            return "Take it back into your hand, for one action."
        if action in self.uses:
            return f"For {_actions(self._way(action).actions)}. {self._use_text(action)}"
        if action in _ORDERS:
            return self._ability_text(action, view)
        if action in _STRIDES:
            tile = _beside(view["selected"], action)
            actions = view.get("field_effects", {}).get(tile, {}).get("cost", 1)
            is_free = view["phase"] == "free_move" or actor["free_steps"]
            cost = "A free step." if is_free else f"Move for {_actions(actions)}."
            return sentences(cost, self._arriving(tile, view, actor) if actor["seat"] == view["seat"] else "")
        prize = "A win moves in and claims it." if action.startswith("duel") else "A win leaves it face down."
        return f"Before cards, at most {_odds(view['odds'][action])}. {prize}"

    def _arriving(self, tile: str, view: View, actor: Mapping[str, Any]) -> str:
        on: dict[str, Any] = view["board"][tile] or {}
        options, rival = self.game.config.rules, other(view["seat"])
        claims = on.get("face_down") and (on["face_down_seat"] == rival or options.owner_may_claim)
        springs = on.get("trap_seat") == rival and Trait.IGNORES_TRAPS.label not in actor.get("traits", ())
        ground = ground_note(view["field_effects"][tile]) if tile in view.get("field_effects", {}) else ""
        return sentences(
            f"Field effect: {ground}." if ground else "",
            f"It captures {self.card_label(on['card'])}." if on.get("card") else "",
            f"It claims the face-down {self.card_label(on['face_down'])}." if claims else "",
            "It springs their trap." if springs else "",
            self._scoring(view) if int(tile[1:]) == ROWS else "",
        )

    def _can_be_stolen(self, card: str) -> bool:
        kind = self.game.rules.cards[self.cards[card]["number"]]
        return bool(kind.value and not kind.is_secure)

    def _scoring(self, view: View) -> str:
        rival = other(view["seat"])
        if not any(self._can_be_stolen(card) for card in view["back_lots"][rival]):
            theft = "finds nothing to steal"
        elif any(self.cards[card]["type"] == "back_lot_defense" for card in view["back_lots"][rival]):
            theft = "uses up the guard of their Back-Lot"
        else:
            theft = (
                "steals a bounty of your choice"
                if self.game.config.rules.thief_chooses
                else "steals their best bounty"
            )
        fate = "counts as a bounty for you" if self.game.config.rules.scorer_counts else "is discarded"
        return f"At their gate it {theft}, and {fate}."

    def _attacking(self, action: str, view: View) -> str:
        notes = {
            "spend": "Cards can be added next.",
            "team": "It takes one more action, and a win ends your turn.",
            "strike": "They may answer with cards.",
        }
        odds = f"The attack is {_odds(view['odds'][action])}." if action in view["odds"] else ""
        if action not in self.uses and action not in _ORDERS:
            return sentences(odds, notes[action.partition("_")[0]])
        is_told = odds and self.is_partial(action, view)
        return odds if is_told else sentences(odds, self._ability_text(action, view))

    def _defending(self, action: str, view: View) -> str:
        attack = view["odds"].get(action, view["attack"])
        if action == Slot.STAND.label:
            fate = "holds" if _holds(attack) else "is defeated"
            if not _holds(attack) and self.game.rules.triggers >> Trigger.DEFEATED & 1:
                fate = "loses, and any ability that answers a defeat acts next"
            return f"Add nothing: {self._who(attack['target'], view)} {fate}."
        ability, verdict = (
            self._ability(action, view),
            "which holds" if _holds(attack) else "still not enough",
        )
        is_upgrade = attack["defense"] != view["attack"]["defense"]
        outcome = f"Its defense becomes {attack['defense']}, {verdict}." if is_upgrade else ""
        if ability:
            return sentences(outcome, rules_text((ability,)))
        return outcome or titled(self._use_text(action).partition(": ")[2])
