"""Files of wordings: a meaning, and under it, indented, texts that should have it.

`python tests/cards/wordings.py FILE ...` prints those that do not, and counts them.
"""

import sys
from pathlib import Path

from matclash_env import InputError
from matclash_env.registry import load_game

FOLDER = Path(__file__).with_suffix("")
_CHARACTER = {"type": "character", "attack": 2, "defense": 4, "value": 2}
_OTHERS = {
    "Scrap King": {**_CHARACTER, "count": 2, "tags": ["pack", "robot"]},
    "Gold Cog": {"type": "bounty_item", "value": 1, "count": 0},
}


def cases(path):
    """Each text with its meaning, and the type of card that the last `[type]` line gave."""
    kind, meaning = "character" if "scraplords" in path.name else "scoring", None
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line.startswith(" "):
            yield kind, meaning, line.strip()
        elif line and not line.startswith("#"):
            meaning = line


def understood(kind, text):
    """As the face of such a card prints it. A scoring card is of SCUFFLE!, and an answer of folkstyle."""
    if kind == "scoring":
        card = {"like": "takedown_blue_yellow", "count": 2, "ability": text}
        game = load_game("scuffle", {"cards": {"Ankle Pick": card}})
    elif kind == "answer":
        game = load_game("folkstyle", {"cards": {"Ankle Pick": {"like": "defense", "ability": text}}})
    else:
        numbers = {"character": _CHARACTER, "held_bounty": {"value": 1}, "attack_upgrade": {"bonus": 1}}.get(
            kind, {}
        )
        card = {**numbers, "type": kind, "count": 2, "ability": text}
        game = load_game("scraplords", {"cards": {**_OTHERS, "Rust Hound": card}})
    return "; ".join(ability.text for ability in game.abilities[-1])


def misses(path, step=1):
    """Each text that is refused or misread, with which of the two it is and what became of it."""
    meanings = {}
    for kind, meaning, text in list(cases(path))[::step]:
        if (kind, meaning) not in meanings:
            meanings[kind, meaning] = understood(kind, meaning)
        try:
            if (found := understood(kind, text)) != meanings[kind, meaning]:
                yield text, "misread", found
        except InputError as error:
            yield text, "refused", str(error)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        missed, total = list(misses(Path(name))), len(list(cases(Path(name))))
        for text, how, what in missed:
            print(f"{how}: {text}\n    {what}")
        misread = sum(how == "misread" for _, how, _ in missed)
        print(f"{name}: {total - len(missed)} of {total} read as meant, {misread} misread")
