"""What a card says, all of it from the card's row."""

from typing import Any

from matclash_env.cards.abilities import rules_text
from matclash_env.cards.wrestling import Trigger
from matclash_env.games.scuffle.config import Card
from matclash_env.render.words import counted, sentences, titled

PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom"}


def worth(card: Card) -> str:
    return counted(card.points, "point") if isinstance(card.points, int) else "a fall"


def moving(card: Card, start: str | None, words: str) -> str:
    return "" if card.after in (None, start) else f"{words} {PLACES[str(card.after)]}"


def label(key: str, card: Card) -> str:
    """The printed name, and what tells the card from others of that name."""
    marks = key.removeprefix(card.name).strip("_").replace("_", "/")
    return f"{titled(card.name)} ({marks})" if marks else titled(card.name)


def card_text(card: Card) -> str:
    if card.type == "action":
        text = f"lay it in your row to attack on {card.colour}, or keep it to defend with {card.colour}."
    elif card.type == "scoring":
        after = moving(card, card.position, ", and end up")
        text = f"attack on {card.attack} for {worth(card)}{after}. A {card.defend} card stops it."
    elif card.type == "infraction":
        text = f"spend any card of your row on a {card.chart} call against them. It cannot be stopped."
    elif card.type == "conduct":
        text = f"swap it for a new card{moving(card, card.position, ', end up')} and play again."
    else:
        text = "end the period. Both hands are thrown in, the rows stay, and you deal."
    own = f"When {PLACES[card.needs]}: {text}" if card.needs else titled(text)
    sleeps = card.type == "action" and ability_text(card, Trigger.PLAY)
    return sentences(own, ability_text(card), "Laid before a period, it has no ability." if sleeps else "")


def ability_text(card: Card, *triggers: Trigger) -> str:
    """All of its abilities, or those with one of these triggers."""
    return rules_text(tuple(a for a in card.abilities if not triggers or a.when.code in triggers))


def face(card: Card) -> dict[str, Any]:
    words = {"title": titled(card.name), "text": card_text(card), "ability": ability_text(card)}
    return card.model_dump(mode="json") | words | {"kind": card.type}


def summary(card: Card) -> str:
    """The same in a few words."""
    what = {
        "action": f"{card.colour} action card",
        "scoring": f"{worth(card)} on {card.attack}, stopped by {card.defend}",
        "infraction": f"infraction on the {card.chart} chart",
        "conduct": "redraw and play again",
        "end_of_period": "ends the period",
    }[card.type]
    places = [f"from {card.needs}"] if card.needs else []
    if card.after not in (None, card.needs):
        places.append(f"to {card.after}")
    return "; ".join(filter(None, [what, " ".join(places), *(ability.text for ability in card.abilities)]))
