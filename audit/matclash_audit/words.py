"""Figures and settings as a designer would say them, and not by their keys."""

from matclash_audit.findings import EXCESS, label_of
from matclash_env.core.game import Game
from matclash_env.editing.values import card_groups
from matclash_env.files.schema import Key
from matclash_env.render.words import listed, titled

_FIGURES = {
    "starter": "Wins of whoever decides first",
    "draws": "Games with no winner",
    "length": "Steps a game",
    "worth": "The worth of any card",
}


def figure_name(game: Game, name: str) -> str:
    """Of a goal, or of a reading."""
    kind, _, part = name.removeprefix(EXCESS).partition(".")
    if name.startswith(EXCESS):
        return titled(kind) + (f": {label_of(game, part)}" if part else "")
    if kind == "use":
        return f"Games in which {label_of(game, part)} is played, of those where it may be"
    if kind == "ending":
        return f"Games that end by {part.replace('_', ' ')}"
    return f"The worth of {label_of(game, part)}" if part else _FIGURES[name]


def setting_name(game: Game, key: Key) -> tuple[str, str]:
    """The card or the option, and for a card which part of it: `Haymaker` and `points`."""
    if key[0] == "cards" and key[1:] and game.card_list:
        return label_of(game, str(key[1])), " ".join(map(str, key[2:])).replace("_", " ")
    if key[-1] in game.deck() or (key[0] == "deck" and key[-1] in card_groups(game)):
        seat = f" in deck {key[1] + 1}" if key[1:] and isinstance(key[1], int) else ""
        return label_of(game, str(key[-1])), f"copies{seat}"
    steps = key[1:] if key[0] == "rules" and key[1:] else key
    return titled(" ".join(str(step + 1) if isinstance(step, int) else step for step in steps)), ""


def value_text(game: Game, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value in ("", [], {}):
        return "none"
    if isinstance(value, dict):
        shown = {"copies" if key == "count" else key: part for key, part in value.items()}
        return "; ".join(f"{key.replace('_', ' ')} {value_text(game, part)}" for key, part in shown.items())
    if isinstance(value, list):
        return listed([value_text(game, part) for part in value])
    if isinstance(value, str):
        return f'"{value}"' if " " in value and value not in game.deck() else _word(game, value)
    return str(value)


def _word(game: Game, word: str) -> str:
    return label_of(game, word) if word in game.deck() else word.replace("_", " ")


def change_text(game: Game, key: Key, was: object, now: object) -> str:
    subject, part = setting_name(game, key)
    return (
        f"{subject}: {part} from ".replace("  ", " ") + f"{value_text(game, was)} to {value_text(game, now)}"
    )
