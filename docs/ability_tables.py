"""Write the tables of words into `abilities.md`, from their declarations: `python docs/ability_tables.py`.

The page marks each place with `<!-- words: GAME -->` and `<!-- end of words -->`.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from matclash_env.cards.slots import Choice, Part
from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Words
from matclash_env.registry import game_type

PAGE = Path(__file__).with_name("abilities.md")
_PLACE = re.compile(r"(<!-- words: ([\w ]+) -->\n).*?(<!-- end of words -->)", re.DOTALL)
_TITLES = {"folkstyle": "Mat Clash", "scuffle": "SCUFFLE!"}


def _vocabulary(game: str) -> Vocabulary:
    cards = game_type(game).card_list
    assert cards is not None
    assert cards.vocabulary is not None
    return cards.vocabulary


def _code(phrases: Iterable[str]) -> str:
    return ", ".join(f"`{phrase}`" for phrase in dict.fromkeys(phrases))


def _after(vocabulary: Vocabulary, word: Words) -> str:
    """The triggers that it may follow, in the shortest way to say them."""

    def named(triggers: Iterable[Words]) -> str:
        return _code(vocabulary.patterns_of(trigger)[0] for trigger in triggers)

    fitting = [trigger for trigger in vocabulary.triggers if word.word.forms_after(trigger)]
    barred = [trigger for trigger in vocabulary.triggers if trigger not in fitting]
    if len(fitting) <= len(barred):
        return named(fitting)
    if all(not trigger.word.lasting for trigger in fitting):
        events = named(trigger for trigger in barred if not trigger.word.lasting)
        return f"any event but {events}" if events else "any event"
    return f"any but {named(barred)}" if barred else "any"


def _table(heading: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


def tables(games: list[str]) -> str:
    """Games that share their words share the tables."""
    own = {game: _vocabulary(game) for game in games}
    first, parts = next(iter(own.values())), []
    for kind in first.words:
        words = {word.label: word for each in own.values() for word in each.words[kind]}
        rows = []
        for word in words.values():
            having = [game for game, each in own.items() if any(word is other for other in each.words[kind])]
            vocabulary = own[having[0]]
            if len(games) > 1:
                where = ["both" if len(having) > 1 else _TITLES[having[0]]]
            else:
                where = [] if kind == "when" else [_after(vocabulary, word)]
            rows.append([_code(vocabulary.patterns_of(word)), *where, word.word.note])
        if rows:
            middle = ["in"] if len(games) > 1 else [] if kind == "when" else ["after"]
            parts.append(_table([kind.upper(), *middle, "meaning"], rows))
    legend: dict[str, list[str]] = {}
    for slot in first.slots.values():
        if isinstance(slot, Part | Choice) and slot.shown:
            found = first.manual(slot.forms) if isinstance(slot, Part) else slot.words({})
            legend.setdefault(slot.shown, []).extend(filter(None, found))
    if legend:
        parts.append(_table(["in capitals", "stands for"], ([f"`{k}`", _code(v)] for k, v in legend.items())))
    return "\n".join(parts)


def with_fresh_tables(page: str) -> str:
    return _PLACE.sub(lambda found: f"{found[1]}\n{tables(found[2].split())}\n{found[3]}", page)


if __name__ == "__main__":
    PAGE.write_text(with_fresh_tables(PAGE.read_text("utf-8")), "utf-8")
