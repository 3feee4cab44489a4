"""Small pieces of wording that every game's narration and text share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any


def player(seat: int) -> str:
    return f"Player {seat}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def titled(name: str) -> str:
    """A name as a label. A user's own capitals stay."""
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def listed(words: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def credit(game: str, publisher: str) -> str:
    return f"{game} belongs to {publisher}. This version is unofficial, and they have not endorsed it."


def tally(names: Iterable[str]) -> str:
    """Cards as `defense x2, pin`."""
    counts = Counter(names)
    return (
        ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items()) or "nothing"
    )


def status(view: dict[str, Any]) -> str:
    """The last line of every text rendering: the result, the legal moves, or whom the seat waits for."""
    result = view["result"]
    if result is not None:
        outcome = "No winner" if result["winner"] is None else f"{player(result['winner'])} wins"
        if result.get("payoff"):
            outcome += f" {result['payoff']:g}"
        return f"{outcome}: {result['how'].replace('_', ' ')}"
    if view["legal"]:
        return f"{player(view['to_move'])} to move: {', '.join(view['legal'])}"
    return f"Waiting for {player(view['to_move'])}"
