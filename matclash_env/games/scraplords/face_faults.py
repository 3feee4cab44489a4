"""What the faces of a ScrapLords deck show to be wrong, before any play."""

from collections import Counter
from collections.abc import Iterator, Mapping

from matclash_env.cards.abilities import Ability, Clause, branches_of, tag_names
from matclash_env.cards.faults import FaceFault, clash, never_fires
from matclash_env.cards.slots import UNSET
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.card_abilities import has_word, is_one_of, source_of
from matclash_env.games.scraplords.config import Config
from matclash_env.games.scraplords.render.faces import lost_steps
from matclash_env.games.scraplords.rules.cards import MAX_COMBINED, TRAPS, Type
from matclash_env.games.scraplords.rules.state import Source
from matclash_env.games.scraplords.rules.terms import Group, Pile, Stat
from matclash_env.games.scraplords.rules.vocabulary import Condition, Cost, Effect, Trigger

_OTHERS = (Group.OTHER_FRIENDS, Group.OTHER_CHARACTERS, Group.ADJACENT_FRIENDS, Group.ADJACENT_CHARACTERS)
_BESIDE = (Condition.BESIDE_FRIEND, Condition.BESIDE_ENEMY, Condition.BESIDE_CARD)
_BARRED_BY = {
    Effect.CANNOT_ATTACK: (Trigger.ATTACKING, Trigger.DUEL_WON, Trigger.DEFEATING, Trigger.FAILING),
    Effect.CANNOT_MOVE: (Trigger.DUEL_WON, Trigger.SCORING),
    Effect.CANNOT_BE_ATTACKED: (Trigger.DEFENDING, Trigger.HOLDING),
    Effect.CANNOT_BE_CAPTURED: (Trigger.CAPTURED,),
}
"""The triggers that never befall a character which always has that effect."""
_STANDS_AT = {
    Trigger.ACTIVATION: {
        Condition.ON_OWN_GATE: True,
        Condition.IN_OWN_HALF: True,
        Condition.IN_ENEMY_HALF: False,
    },
    Trigger.SCORING: {
        Condition.ON_OWN_GATE: False,
        Condition.IN_OWN_HALF: False,
        Condition.IN_ENEMY_HALF: True,
    },
}


class FaceCheck:
    """Cards go by their index in the config."""

    def __init__(self, config: Config, deck: Counter[str], titles: Mapping[str, str]) -> None:
        self._config, self._cards, self._abilities = config, config.cards, config.abilities
        self._titles = [titles[card.name] for card in self._cards]
        self._copies = [deck[card.name] for card in self._cards]
        self._dealt = [index for index, copies in enumerate(self._copies) if copies]
        self._tags = tag_names(self._cards)
        self._effects = [e for index in self._dealt for each in self._abilities[index] for e in each.effects]
        self._stuck = self._never_activated()

    def faults(self) -> Iterator[FaceFault]:
        for card in self._dealt:
            name, title = self._cards[card].name, self._titles[card]
            if need := self._stuck.get(card):
                named = [self._cards[need.values["card"]].name] if need.values["card"] != UNSET else []
                sentence = f"{title} can never be played: it {need.text}, and that never comes about."
                yield FaceFault(
                    "unplayable", (name, *named), sentence, "Change what it needs, or add that card."
                )
                continue
            if fault := self._unbeatable(card):
                yield fault
            for row in range(len(self._abilities[card])):
                if fault := self._idle(card, row):
                    yield fault

    def _always(self, card: int, *words: Effect) -> list[Clause]:
        """The effects that a character has on itself, with no condition."""
        lasting = (a for a in self._abilities[card] if a.when.code is Trigger.ALWAYS and not a.conditions)
        effects = (effect for ability in lasting for effect in ability.effects)
        return [each for each in effects if has_word([each], *words) and each.values["group"] == UNSET]

    def _matching(self, card: int, clause: Clause) -> list[int] | None:
        """The dealt cards that have the name or tag that the clause asks for, or None if it asks for none."""
        values = clause.values
        if values["card"] == values["tag"] == UNSET:
            return None
        is_beside = has_word([clause], *_BESIDE)
        is_on_board = is_beside or values["group"] != UNSET or values["pile"] == Pile.BOARD
        tag = spelling(self._tags[values["tag"]]) if values["tag"] != UNSET else None
        is_another = is_beside or values["group"] in _OTHERS
        return [
            index
            for index in self._dealt
            if values["card"] in (UNSET, index)
            and (tag is None or tag in map(spelling, self._cards[index].tags))
            and (self._cards[index].kind == Type.CHARACTER or not is_on_board)
            and not (is_another and index == card and self._copies[card] == 1)
        ]

    def _never_activated(self) -> dict[int, Clause]:
        """Each card that needs what nobody has, or what is itself never played, with that need."""
        needs = [
            (card, need)
            for card in self._dealt
            for ability in self._abilities[card]
            if ability.when.code is Trigger.TO_ACTIVATE and not ability.conditions
            for need in ability.effects
            if self._matching(card, need) is not None
        ]
        stuck = dict(needs)
        while True:
            # A card can get to a Back-Lot, a hand or the discards without having been activated.
            unmet = {
                card: need
                for card, need in needs
                if all(
                    other in stuck and need.values["pile"] in (UNSET, Pile.BOARD)
                    for other in self._matching(card, need) or ()
                )
            }
            if unmet.keys() == stuck.keys():
                return unmet
            stuck = unmet

    def _unbeatable(self, card: int) -> FaceFault | None:
        own, rules = self._cards[card], self._config.rules
        if own.kind != Type.CHARACTER:
            return None
        boosts = (each for each in self._always(card, Effect.BOOST) if each.values["stat"] == Stat.DEFENSE)
        defense = own.defense + sum(each.values["amount"] for each in boosts if each.values["pile"] == UNSET)
        attacks = rules.actions_per_turn if rules.damage_lasts else 1
        cap = min((each.values["amount"] for each in self._always(card, Effect.CAP)), default=None)
        if self._always(card, Effect.CANNOT_BE_ATTACKED):
            why, advice = "it can never be attacked", "Give that a condition, or a time when it ends."
        elif cap is not None and cap * attacks < defense:
            why = f"attacks on it count at most {cap}, and its defense is {defense}"
            if lowering := [self._titles[index] for index in self._dealt if self._lowers_defense(index)]:
                why += f", unless {' or '.join(lowering[:3])} lowers that first"
            advice = f"Raise the cap to {defense}, or lower its defense to {cap}."
        elif defense > (most := self._strongest_attack()):
            why = f"its defense is {defense}, and all of the deck's cards together come to {most:.0f}"
            advice = "Lower its defense."
        else:
            return None
        return FaceFault(
            "unbeatable", (own.name,), f"No attack can beat {self._titles[card]}: {why}.", advice
        )

    def _lowers_defense(self, card: int) -> bool:
        for effect in (effect for ability in self._abilities[card] for effect in ability.effects):
            is_aimed_at_defense = effect.values["aimed"] and effect.values["stat"] == Stat.DEFENSE
            if effect.values["amount"] < 0 and (effect.code is Effect.WEAKEN or is_aimed_at_defense):
                return True
        return self._cards[card].kind == Type.CONDITION

    def _strongest_attack(self) -> float:
        """More than any turn can bring against one character. Abilities that change numbers have no bound."""
        changes = any(each.values["stat"] != UNSET for each in self._effects)
        if changes or has_word(self._effects, Effect.WEAKEN, Effect.ACTIONS, Effect.RETRIEVE):
            return float("inf")

        def bonuses(kind: Type) -> int:
            return sum(
                self._cards[i].bonus * self._copies[i] for i in self._dealt if self._cards[i].kind == kind
            )

        rules, tiles = self._config.rules, self._config.field_effects.values()
        from_tiles = max((abs(tile.attack) + abs(tile.defense) for tile in tiles), default=0)
        attack = max(self._cards[index].attack for index in self._dealt) + 2 * from_tiles
        actions = rules.actions_per_turn if rules.damage_lasts else min(rules.actions_per_turn, MAX_COMBINED)
        each_action = attack + bonuses(Type.ATTACK_UPGRADE) + rules.duel_bonus
        return actions * each_action + attack + bonuses(Type.CONDITION)

    def _idle(self, card: int, row: int) -> FaceFault | None:
        name, title, ability = self._cards[card].name, self._titles[card], self._abilities[card][row]
        for clause in ability.clauses:
            if self._matching(card, clause) == []:
                values = clause.values
                wanted = (
                    self._titles[values["card"]] if values["card"] != UNSET else self._tags[values["tag"]]
                )
                sentence = f"{title} says '{clause.text}', and no card in the deck that it could mean has"
                kind = "name" if values["card"] != UNSET else "tag"
                advice = "Put such a card into the deck, or name another."
                return FaceFault("unknown_name", (name,), f"{sentence} the {kind} {wanted}.", advice, row)
        if why := clash(ability) or self._why_it_never_comes(card, row, ability):
            return never_fires(name, title, row, ability, why)
        if "never" in lost_steps(self._abilities[card], row):
            sentence = (
                f"{title} never takes the free steps of '{ability.text}': it is back in the hand first."
            )
            return FaceFault("never_fires", (name,), sentence, "Write 'first take', or drop the steps.", row)
        reasons = [self._why_it_does_nothing(effect) for effect in ability.effects]
        if all(reasons):
            sentence = f"{title}'s '{ability.text}' does nothing: {reasons[0]}."
            return FaceFault("does_nothing", (name,), sentence, "Give it another effect, or remove it.", row)
        return None

    def _why_it_never_comes(self, card: int, row: int, ability: Ability) -> str:
        trigger, actions = ability.when.code, self._config.rules.actions_per_turn
        spent = sum(cost.values["amount"] for cost in ability.costs if cost.code is Cost.ACTIONS)
        spent += ability.when.values["amount"] if trigger is Trigger.ACTION else 0
        if spent > actions and not has_word(self._effects, Effect.ACTIONS):
            return f"it takes {spent} actions, and a turn has {actions}"
        if trigger in (Trigger.CAPTURED, Trigger.CAPTURING) and not self._has_captures():
            return "no card in the deck captures"
        if (
            source_of(self._cards[card].kind, ability) != Source.BOARD
            or ability.when.values["group"] != UNSET
        ):
            return ""
        for word, triggers in _BARRED_BY.items():
            if trigger in triggers and (always := self._always(card, word)):
                return f"the character {always[0].text}"
        # An earlier ability of the same moment may have moved it.
        is_first = all(other.when.code is not trigger for other in self._abilities[card][:row])
        known = _STANDS_AT.get(trigger, {}) if is_first else {}
        failing = [
            next((each for each in branch if known.get(each.code) == each.negated), None)
            for branch in branches_of(ability.conditions)
        ]
        return f"'{failing[0].text}' cannot hold then" if failing and failing[0] and all(failing) else ""

    def _has_captures(self) -> bool:
        return has_word(self._effects, Effect.CAPTURE, Effect.SEIZE)

    def _why_it_does_nothing(self, effect: Clause) -> str:
        dealt = [self._cards[index] for index in self._dealt]
        strikes_first = any(card.first_strike for card in dealt) or has_word(
            self._effects, Effect.FIRST_STRIKE
        )
        if effect.values["stat"] != UNSET and not effect.values["amount"]:
            return "it adds 0"
        if has_word([effect], Effect.IGNORE_TRAPS, Effect.DISARM):
            return "" if any(is_one_of(card.kind, TRAPS) for card in dealt) else "the deck has no traps"
        if effect.code is Effect.CANNOT_BE_CAPTURED and not self._has_captures():
            return "no card in the deck captures"
        if effect.code is Effect.IGNORE_FIRST_STRIKE and not strikes_first:
            return "no card in the deck has first strike"
        return ""
