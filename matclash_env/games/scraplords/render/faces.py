"""What is printed on a card. The rules text, the terminal, the image and the browser all draw on it."""

from collections.abc import Iterator, Mapping
from typing import Any

from matclash_env.cards.abilities import Abilities, rules_text
from matclash_env.games.scraplords.card_abilities import (
    OWN_PHASES,
    has_the_cards_cost,
    has_word,
    source_of,
    steps_wait,
    uses_of,
)
from matclash_env.games.scraplords.config import Config
from matclash_env.games.scraplords.rules.cards import Type
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.vocabulary import CALLED, Cost, Effect, Limit, Trigger
from matclash_env.render.words import counted, sentences, titled

Face = dict[str, Any]

_ON_DRAWING = "It goes to your Back-Lot when drawn"
_LOOKS = {  # The kind, the mark, and a note of a few words.
    "character": ("character", "{attack}/{defense}", "value {value}"),
    "bounty_item": ("bounty", "{value}", "bounty"),
    "back_lot_defense": ("perk", "", "stops a theft"),
    "free_draw": ("perk", "", "free draw"),
    "attack_upgrade": ("attack", "+{bonus}", "attack"),
    "condition": ("attack", "-{bonus}", "their defense"),
    "defense_upgrade": ("defense", "+{bonus}", "defense"),
    "tele_portal": ("defense", "", "back to hand"),
    "bargaining_chip": ("defense", "", "calls off an attack"),
    "stopping_trap": ("trap", "", "a trap that stops"),
    "defeating_trap": ("trap", "", "a trap that defeats"),
    "perk": ("perk", "", ""),
    "usable_item": ("item", "", ""),
    "held_bounty": ("item", "{value}", "bounty"),
    "trap": ("trap", "", "a trap"),
}
_TEXTS = {
    "character": "Attack {attack}, defense {defense}, value {value}.",
    "bounty_item": _ON_DRAWING + ", and counts as a bounty of value {value}.",
    "back_lot_defense": _ON_DRAWING + ", and stops one theft.",
    "free_draw": _ON_DRAWING + ". The first draw that you choose in a turn then costs no action.",
    "attack_upgrade": "Add it to your attack: +{bonus} for each action spent.",
    "condition": "Add it to your attack: the target has {bonus} less defense until the turn ends.",
    "defense_upgrade": "When attacked: +{bonus} defense against that attack.",
    "tele_portal": "When attacked: take the target back into your hand.",
    "bargaining_chip": "When attacked: call the attack off. The attacker draws a card.",
    "stopping_trap": "Set it beside your character. An enemy who enters cannot move again that turn.",
    "defeating_trap": "Set it beside your character. An enemy who enters is defeated.",
    "perk": _ON_DRAWING + ".",
    "usable_item": "",
    "held_bounty": "It counts as a bounty of value {value} only once it lies in a Back-Lot.",
    "trap": "Set it beside your character. An enemy who enters springs it.",
}
_TRAITS = {
    Trait.CANNOT_MOVE: "cannot move",
    Trait.CANNOT_ATTACK: "cannot attack",
    Trait.CANNOT_BE_ATTACKED: "cannot be attacked",
    Trait.CANNOT_BE_CAPTURED: "cannot be captured",
    Trait.ONLY_DUELS: "only duels hit it",
    Trait.IGNORES_TRAPS: "ignores traps",
    Trait.FIRST_STRIKE: "first strike",
    Trait.IGNORES_FIRST_STRIKE: "ignores first strike",
    Trait.KEEPS_STEPS: "keeps unused steps",
}


def face(config: Config, number: int, abilities: Abilities) -> Face:
    card = config.cards[number]
    numbers = card.numbers()
    kind, mark, note, text = (
        part.format(**numbers) for part in (*_LOOKS[card.kind.label], _TEXTS[card.kind.label])
    )
    ways = uses_of(card.kind, abilities)
    uses = [text if use.row == NO_ABILITY else rules_text(abilities[use.row : use.row + 1]) for use in ways]
    skills, lines = [], [text]
    from_hand = sum(use.source == Source.HAND for use in ways)
    if from_hand > 1 and card.kind != Type.CHARACTER:
        lines.insert(0, f"It has {'two' if from_hand == 2 else 'three'} uses, of which you choose one.")
    usual = 0 if OWN_PHASES.get(card.kind) == Phase.ARM else 1
    if card.action_cost not in (None, usual) and any(has_the_cards_cost(use, abilities) for use in ways):
        skills.append(counted(card.action_cost or 0, "action"))
        lines.append(f"Playing it takes {skills[-1]}.")
    if card.range > 1:
        skills.append(f"range {card.range}")
        lines.append(f"Range {card.range}.")
    if card.first_strike:
        skills.append("first strike")
        reach = card.attack + config.rules.first_strike_bonus
        lines.append(f"First strike: it cancels attacks by neighbours of defense {reach} or less.")
    if card.tags:
        lines.append(f"Tags: {', '.join(card.tags)}.")
    small_print = sentences(*dict.fromkeys(fine_print(card.kind, abilities)))
    in_back_lot = (each for each in abilities if source_of(card.kind, each) == Source.BACK_LOT)
    return {
        "title": titled(card.name),
        "kind": kind,
        "type": card.type,
        "number": number,
        "mark": mark,
        "note": ", ".join(filter(None, [note, *skills, *card.tags])),
        "skills": ", ".join(skills),
        "tags": list(card.tags),
        "ability": rules_text(abilities),
        "fine_print": small_print,
        "from_back_lot": rules_text(tuple(in_back_lot)),
        "uses": uses,
        "text": sentences(*lines, rules_text(abilities), small_print),
        **numbers,
    }


def fine_print(kind: Type, abilities: Abilities) -> Iterator[str]:
    """What a reader of the abilities alone might get wrong."""
    for row, ability in enumerate(abilities):
        source = source_of(kind, ability)
        if reason := lost_steps(abilities, row):
            yield reason
        if kind == Type.CHARACTER and source == Source.HAND and not ability.costs:
            yield "Using it from your hand discards it."
        if source == Source.BOARD and has_word(ability.clauses, Cost.DISCARD_ITSELF, Effect.DISCARD_ITSELF):
            yield "It is discarded from the board."
        if (
            source == Source.BACK_LOT
            and kind == Type.CHARACTER
            and not (ability.when.code.word.lasting or ability.when.code is Trigger.BANKED)
        ):
            yield "In a Back-Lot it works for whoever has it there."
        if ability.limit and ability.limit.code is Limit.GAME:
            yield "A player's copies share the game's limit."
        if has_word(ability.effects, Effect.DEFEND_GATE):
            yield "It goes onto that gate, and the thief goes back."
        if ability.when.code is Trigger.BANKED:
            yield "That is for whoever gets it, and not before the first move."


def lost_steps(abilities: Abilities, row: int) -> str:
    """What comes between an ability and its free steps, where those wait for other effects."""
    ability, later = abilities[row], abilities[row + 1 :]
    if not any(steps_wait(ability, effect) for effect in ability.effects):
        return ""
    if len(ability.branches) == 1 and any(
        e.code is Effect.RETURN and e.values["own"] for e in ability.effects
    ):
        return "It is back in the hand before its free steps, so it never takes them."
    if ability.when.code not in CALLED and any(each.when == ability.when for each in later):
        return "Its free steps come after its other abilities of that moment, if it is still on the board."
    return ""


def standing_notes(on: Mapping[str, Any]) -> list[str]:
    """What holds for the character on a view's tile just now, besides its attack and defense."""
    duel = on["duel_attack"], on["duel_defense"]
    notes = {
        "stopped": on["stopped"],
        "{}/{} in a duel".format(*duel): duel != (on["attack"], on["defense"]),
        f"cap {on['cap']}": on["cap"],
        "captures": on["captures"],
        counted(on["free_steps"], "free step"): on["free_steps"],
        f"range now {on.get('range')}": "range" in on,
        f"can suffer {counted(on.get('attacks_left', 0), 'more attack')}": on.get("attacks_left"),
        "ability used up": on.get("used_up"),
    }
    traits = [_TRAITS[Trait[trait.upper()]] for trait in on.get("traits", ())]
    return [note for note, holds in notes.items() if holds] + traits


def ground_note(effect: Mapping[str, int]) -> str:
    """A tile's field effect."""
    notes = [f"{stat} {effect[stat]:+}" for stat in ("attack", "defense") if effect[stat]]
    if effect["cost"] > 1:
        notes.append(f"{effect['cost']} actions to enter")
    return ", ".join(notes)
