"""What the cards' faces show, before any play. It loads neither SciPy nor a bot, so it takes a moment."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from matclash_audit.findings import Finding, Kind, in_order_of_weight, label_of, listed
from matclash_audit.traits import card_traits, differences
from matclash_audit.variants import stand_ins
from matclash_audit.versions import is_number
from matclash_env.core.game import Game
from matclash_env.editing.values import card_rows

_STAND_IN = Kind(
    "stand_in", "info", "Type the real text when the game has the words for it.", is_sought_in_earlier=False
)
_TOO_STRONG = ("unanswerable", "unbeatable", "never_spent")
_OUTSIZED = 2
"""A number is out of scale if it is over so many times the largest on any other card."""


def face_findings(game: Game) -> list[dict[str, Any]]:
    """As `audit.json` has its findings."""
    findings = faults_on_faces(game)
    if stand_ins(game):
        findings.append(stand_in_note(game))
    return [finding.plain(game) for finding in in_order_of_weight(findings)]


def faults_on_faces(game: Game) -> list[Finding]:
    """The game finds them, from what its words declare. Cards that share a name share a finding."""
    left_out, rows, alike = stand_ins(game), card_rows(game), defaultdict(list)
    for fault in game.face_faults():
        if (card := fault.cards[0]) not in left_out:
            alike[fault.kind, rows[card]["name"] if card in rows else card, fault.row].append(fault)
    findings = []
    for first, *others in alike.values():
        cards = list(dict.fromkeys(card for fault in (first, *others) for card in fault.cards))
        kind = Kind(first.kind, "warning", first.advice, per_card=True, too_strong=first.kind in _TOO_STRONG)
        details, leans_on = [fault.sentence for fault in others], [card for card in cards if card in left_out]
        findings.append(Finding(kind, first.sentence, 5, cards, details=details, leans_on=leans_on))
    return [*findings, *_outsized_numbers(game)]


def _outsized_numbers(game: Game) -> Iterator[Finding]:
    """Such a card may sway few games, if it seldom lands. But it decides those, and is often a slip."""
    rows = {card: row for card, row in card_rows(game).items() if row["count"] and not row.get("stand_in")}
    told = set[str]()
    for key, better in game.card_list.better.items() if game.card_list else ():
        values = {card: row[key] for card, row in rows.items() if is_number([row.get(key)])}
        if not values:
            continue
        top = max(values, key=values.__getitem__)
        name = rows[top]["name"]
        most = max((value for card, value in values.items() if rows[card]["name"] != name), default=0)
        if name in told or not 0 < _OUTSIZED * most < values[top]:
            continue
        # Unless it differs from some card only in that direction, a drawback may pay for the number.
        traits = card_traits(game)
        pairs = ((traits[card], traits[top])[::better] for card in rows if rows[card]["name"] != name)
        if any(key in (signs := differences(*pair)) and set(signs.values()) == {1} for pair in pairs):
            told.add(name)
            label, what = label_of(game, name), key.replace("_", " ")
            offset = "a drawback" if better > 0 else "something in return"
            advice = f"Bring that number down to {_OUTSIZED * most} or less, or give the card {offset}."
            yield Finding(
                Kind("outsized_number", "warning", advice, per_card=True, too_strong=better > 0),
                f"{label} is out of scale in {what}: it has {values[top]}, and no other card over {most}.",
                5,
                [card for card in values if rows[card]["name"] == name and values[card] > _OUTSIZED * most],
            )


def stand_in_note(game: Game) -> Finding:
    cards, deck = stand_ins(game), game.deck()
    subject = "are stand-ins, and are" if cards[1:] else "is a stand-in, and is"
    return Finding(
        _STAND_IN,
        f"{listed(cards)} {subject} not judged. That is {sum(deck[card] for card in cards)} of the "
        f"{deck.total()} cards, and every figure for the whole deck leans on them a little.",
        3,
        cards,
    )
