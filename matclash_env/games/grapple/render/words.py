"""The wording that the text, the image, the narration and the guide share."""

from typing import Any

from matclash_env.games.grapple.rules.cards import RANK_LETTERS
from matclash_env.games.grapple.rules.state import Stage
from matclash_env.render.words import listed, player

POSTURE_WORDS = {"standing": "standing", "kneeling": "kneeling", "ground": "on the ground"}


def high_first(cards: list[str]) -> list[str]:
    return sorted(cards, key=lambda card: -RANK_LETTERS.index(card[0]))


def printed_rank(card: str) -> str:
    return card[0].replace("T", "10")


def item_words(view: dict[str, Any], place: str, seat: int) -> str:
    """`place` is `in_hand` or `kept`."""
    reach, name = view[place][seat], view[f"weapon_{place}"][seat] or "item"
    return "nothing" if reach is None else f"a reach-{reach} {name.replace('_', ' ')}"


def losses_in_words(losses: dict[str, int]) -> str:
    return listed([f"{loss} {pool.title()}" for pool, loss in losses.items() if loss]) or "nothing"


def stage_name(stage: int) -> str:
    return Stage(abs(stage)).label.replace("_", " ").title()


def stage_words(progression: int) -> str:
    stage = stage_name(progression)
    return f"{stage} for {player(int(progression < 0))}" if progression else stage


def stakes(versus: dict[str, Any]) -> str:
    matched = f"wager {versus['wager']} ({versus['tier']})" if versus["wager"] else "no wager matched"
    return f"{matched}, {versus['to_match']} to match" if versus["to_match"] else matched


def hand_notes(view: dict[str, Any], seat: int) -> str:
    """What the viewer knows that fighter's cards to make, and how the Versus went for them."""
    versus = view["versus"]
    notes = []
    if versus["showdown"]:
        notes.append(versus["showdown"][seat])
    elif seat == view["seat"]:
        notes.append(view["best_hand"])
    if versus["winner"] == seat:
        notes.append(f"wins: {versus['decided_by']}" if versus["decided_by"] else "wins")
    if versus["withdrawn"] == seat:
        notes.append("withdrew")
    return ", ".join(filter(None, notes))
