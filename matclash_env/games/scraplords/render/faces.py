"""What is printed on a card. The rules text, the terminal, the image and the browser all draw on it."""

from collections.abc import Mapping
from typing import Any

from matclash_env.cards.abilities import Abilities, rules_text
from matclash_env.games.scraplords.card_abilities import uses_of
from matclash_env.games.scraplords.config import Config
from matclash_env.games.scraplords.rules.state import NO_ABILITY
from matclash_env.games.scraplords.rules.vocabulary import Trigger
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
}


def face(config: Config, number: int, abilities: Abilities) -> Face:
    card = config.cards[number]
    numbers = card.numbers()
    kind, mark, note, text = (part.format(**numbers) for part in (*_LOOKS[card.type], _TEXTS[card.type]))
    skills = [f"range {card.range}"] * (card.range > 1) + ["first strike"] * card.first_strike
    reach = card.attack + config.rules.first_strike_bonus
    uses = [
        text if row == NO_ABILITY else rules_text(abilities[row : row + 1])
        for _, row in uses_of(card.kind, abilities)
    ]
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
        "from_back_lot": _text_of(abilities, Trigger.BACK_LOT),
        "action": _text_of(abilities, Trigger.ACTION),
        "uses": uses,
        "text": sentences(
            "It has two uses, of which you choose one." * (len(uses) > 1),
            text,
            f"Range {card.range}." * (card.range > 1),
            f"First strike: it cancels attacks by neighbours of defense {reach} or less." * card.first_strike,
            f"Tags: {', '.join(card.tags)}." * bool(card.tags),
            rules_text(abilities),
        ),
        **numbers,
    }


def _text_of(abilities: Abilities, trigger: Trigger) -> str:
    return rules_text(tuple(ability for ability in abilities if ability.when.code == trigger))


def standing_notes(on: Mapping[str, Any]) -> list[str]:
    """What holds for the character on a view's tile just now, besides its attack and defense."""
    duel = on["duel_attack"], on["duel_defense"]
    notes = {
        "stopped": on["stopped"],
        "{}/{} in a duel".format(*duel): duel != (on["attack"], on["defense"]),
        f"cap {on['cap']}": on["cap"],
        "captures": on["captures"],
        counted(on["free_steps"], "free step"): on["free_steps"],
    }
    return [note for note, holds in notes.items() if holds]
