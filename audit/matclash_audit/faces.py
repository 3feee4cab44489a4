"""What the cards' faces show, before any play. It loads neither SciPy nor a bot, so it takes a moment."""

from collections import defaultdict
from typing import Any

from matclash_audit.findings import Finding, Kind, in_order_of_weight, listed
from matclash_audit.variants import stand_ins
from matclash_env.core.game import Game
from matclash_env.editing.values import card_rows

_STAND_IN = Kind(
    "stand_in", "info", "Type the real text when the game has the words for it.", is_sought_in_earlier=False
)
_TOO_STRONG = ("unanswerable", "unbeatable")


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
    return findings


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
