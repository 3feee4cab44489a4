"""What the cards' faces show, before any play. It loads neither SciPy nor a bot, so it takes a moment."""

from typing import Any

from matclash_audit.findings import Finding, Kind, in_order_of_weight, listed
from matclash_audit.variants import stand_ins
from matclash_env.core.game import Game

_STAND_IN = Kind(
    "stand_in", "info", "Type the real text when the game has the words for it.", may_be_inherited=False
)


def face_findings(game: Game) -> list[dict[str, Any]]:
    """As `audit.json` has its findings."""
    findings = [stand_in_note(game)] if stand_ins(game) else []
    return [finding.plain(game) for finding in in_order_of_weight(findings)]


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
