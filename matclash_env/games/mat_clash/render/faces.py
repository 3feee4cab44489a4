"""What is printed on a card: its rules text and its face, from its row in the card table."""

from collections.abc import Iterable
from typing import Any

from matclash_env.cards.abilities import Abilities, rules_text
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.render.words import counted, listed, sentences

PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom", "any": "in any position"}
MOVES_TO = {"neutral": "return to neutral", "top": "take top", "bottom": "go to the bottom"}
_FROM = {"neutral": "neutral", "top": "the top", "bottom": "the bottom", "any": "any position"}
_LONGEST_LIST = 7


def titles(cards: Iterable[Card], last: str = "or") -> str:
    words = [card.title for card in cards]
    if len(words) > _LONGEST_LIST:
        words[_LONGEST_LIST - 2 :] = [f"{len(words) - _LONGEST_LIST + 2} others"]
    return listed(words, last)


def answered(card: Card, table: CardTable) -> list[Card]:
    """The attacks that name the card as an answer."""
    return [attack for attack in table.attacks if card.name in attack.answered_by]


def is_plain_stop(card: Card) -> bool:
    """Whether it does nothing but answer, as a Defense does."""
    has_effect = card.points or card.gives or card.draws or card.threat or card.goes_again
    return card.timing == "answer" and (card.scoring, card.after) == ("points", "same") and not has_effect


def effect_text(card: Card, table: CardTable, options: Any) -> str:
    """What the card does, without when, and without its abilities. It starts in lower case."""
    stealing = "steal" if getattr(options, "clone_negates", True) else "match"
    draws = "a card" if card.draws == 1 else counted(card.draws, "card")
    stays = card.after == card.position != "any"
    parts = [
        {"steal": f"{stealing} its points", "level": "set your score to theirs"}.get(card.scoring, ""),
        f"score {card.points}" if card.points else "",
        f"give them {counted(card.gives, 'point')}" if card.gives else "",
        "" if stays else MOVES_TO.get(card.after, ""),
        f"draw {draws}" if card.draws else "",
        "skip their turn" if card.turn == "skip" else "",
        "play again" if card.goes_again else "",
    ]
    if card.timing == "answer" and card.scoring != "steal":
        parts.insert(0, "stop it")
    effects = listed(list(filter(None, parts)))
    if card.stalls and card.goes_again:
        effects += ", but not a pin"
    stoppers = table.stoppers(card)
    named = [table[name] for name in card.answered_by]
    notes = []
    if card.threat:
        ordinary = any(not stopper.is_wild for stopper in stoppers)
        unless = " unless they stop it" if ordinary else f" unless they have a {titles(stoppers)}"
        notes.append(f"you win by fall{unless if stoppers else ''}.")
    elif stoppers:
        back = f", which leaves you {PLACES[card.if_stopped]}" if card.if_stopped in PLACES else ""
        notes.append(f"they can undo it with {titles(named)}{back}.")
    elif card.points or card.scoring != "points":
        notes.append("it cannot be defended.")
    if card.stalls and not card.goes_again:
        notes.append("your next card cannot be a pin.")
    first, *rest = ([f"{effects}."] if effects else []) + notes or [
        "play it for its ability." if card.ability else "it does nothing."
    ]
    return sentences(first, *map(capital, rest))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _occasion(card: Card, table: CardTable, options: Any) -> str:
    followed = titles(table[name] for name in card.follows)
    after = f"after your {followed}" if followed else "after another card of yours"
    place = "" if card.position == "any" else f", {PLACES[card.position]}"
    occasions = {
        "turn": f"from {_FROM[card.position]}",
        "answer": f"against their {titles(answered(card, table)) or 'attack, though none names it'}{place}",
        "follow_up": after + place,
        "turn_or_follow_up": f"on your turn or {after}{place}",
    }
    wait = f", after {counted(options.pin_after, 'transition')}" if card.waits and options.pin_after else ""
    return capital(occasions[card.timing or "turn"]) + wait


def reminder(abilities: Abilities) -> str:
    """What a turn that is saved up does, which its few words cannot say."""
    if "play again after your next card" not in rules_text(abilities):
        return ""
    return "They cannot answer the card after which you play again; a threat or a skip card does not count."


def card_text(card: Card, table: CardTable, options: Any) -> str:
    attacks, abilities = answered(card, table), table.abilities[card.name]
    ability = sentences(rules_text(abilities), reminder(abilities))
    if card.is_wild:
        only = [attack for attack in attacks if table.stoppers(attack) == [card]]
        stops = (
            f"Nothing else stops {titles(only)}." if only == attacks else f"It can stop {titles(attacks)}."
        )
        return sentences(
            f"Play it as {titles(map(table.__getitem__, card.plays_as))}.", stops if attacks else "", ability
        )
    if is_plain_stop(card) and attacks and card.position == "any" and not (card.waits or card.stalls):
        undone, fought = (
            titles(attack for attack in attacks if attack.threat == kind) for kind in (False, True)
        )
        uses = [undone and f"undo their {undone}", fought and f"fight off their {fought}"]
        return sentences(capital(", or ".join(filter(None, uses))) + ".", ability)
    also = f"It also stops their {titles(attacks)}." if attacks and card.timing != "answer" else ""
    return sentences(f"{_occasion(card, table, options)}: {effect_text(card, table, options)}", also, ability)


def _look(card: Card, table: CardTable) -> tuple[str, str, str, str]:
    """Its family, its art, its badge, and a few words on when it is played."""
    badge = f"+{card.points}" if card.points else f"-{card.gives}" if card.gives else ""
    if card.goes_again:
        badge = badge or ("SKIP" if card.turn == "skip" else "AGAIN")
    note = PLACES[card.position].replace("in any", "any")
    if card.is_wild:
        return "wild", "star", "?", "as another card"
    if card.scoring == "level":
        return "wild", "climb", "=", "level the score"
    if card.threat:
        beast = all(stopper.is_wild for stopper in table.stoppers(card))
        return (
            "fall",
            "claws" if beast else "throw" if card.points else "pin",
            badge or "FALL",
            f"{note}, fall threat" if badge else note,
        )
    if card.scoring == "steal":
        return "guard", "twins", "COPY", "counter"
    if card.timing == "answer":
        return (
            ("guard", "swap", badge, "counter")
            if card.points
            else ("guard", "shield", "STOP", "when attacked")
        )
    if card.can_follow_up or card.position == "any":
        art = "clock" if card.stalls else "split" if card.after == "neutral" else "bolt"
        return "tempo", art, badge, "after a card" if card.timing == "follow_up" else note
    arts = {("neutral", "top"): "takedown", ("bottom", "neutral"): "escape", ("bottom", "top"): "swap"}
    return (
        card.position,
        arts.get((card.position, card.after), "top" if card.position == "top" else "out"),
        badge,
        note,
    )


def card_face(card: Card, table: CardTable, options: Any) -> dict[str, Any]:
    return {
        "title": card.title,
        **dict(zip(("kind", "art", "badge", "note"), _look(card, table), strict=True)),
        "text": card_text(card, table, options),
        "ability": rules_text(table.abilities[card.name]),
        "points": card.points or None,
        "needs": None if card.position == "any" else card.position,
        "leaves": None if card.after == "same" else card.after,
        "threat": card.threat,
        "rank": card.value,
        "count": card.count,
        **({"stand_in": True} if card.stand_in else {}),
    }
