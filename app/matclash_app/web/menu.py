"""What can be played, fixed when the server starts. A request only picks from it, by key."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import is_path, load_for
from matclash_app.session.coach import Coach
from matclash_app.session.opponents import LADDER, Pace
from matclash_app.web.layouts import layout_of
from matclash_app.web.store import OwnDeck
from matclash_env.core.game import Game
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import FileContents
from matclash_env.files.reading import MAX_BYTES
from matclash_env.registry import GAMES, game_type, usable_games
from matclash_env.render.words import titled

_Choice = TypeVar("_Choice")
_LONGEST_HOLD = 3.0
_BUILT_IN_BOT = re.compile(r"[a-z]+(:[0-9]+)?")


def pick(kind: str, key: str, choices: Mapping[str, _Choice]) -> _Choice:
    if key not in choices:
        raise InputError(f"no {kind} {quoted(key)} is on offer here; choose from {', '.join(choices)}")
    return choices[key]


@dataclass
class Opponent:
    bot: str | Path
    name: str
    """What the commentary calls it."""
    level: str
    blurb: str
    is_allowed: bool = True
    """False for a stored bot that may name code, unless this server's `--bot` names it too."""
    is_warm: bool = False
    pace: Pace = field(default_factory=lambda: Pace(most=_LONGEST_HOLD))

    @property
    def is_quick(self) -> bool:
        """Whether its move takes less time than handing it to a thread."""
        return self.bot in ("heuristic", "ppo", *list(LADDER)[:-1])

    def warm_up(self, game: Game) -> None:
        self.pace.warm_up(game, self.bot)
        self.is_warm = True

    def load(self, game: Game, seed: int) -> Bot:
        if not self.is_allowed:
            raise InputError(self.why_absent())
        return load_for(game, self.bot, seed)

    def why_absent(self) -> str:
        if not self.is_allowed:
            return f"{self.name} is not here, because the server was started without its --bot."
        if isinstance(self.bot, Path):
            return f"{self.name} is not here, because its file has gone or can no longer be read."
        return f"{self.name} can no longer play this game."

    def stored(self) -> dict[str, str]:
        kind = "path" if isinstance(self.bot, Path) else "bot"
        return {kind: str(self.bot), "name": self.name, "level": self.level}


class Deck:
    """A game under one config, with the opponents that can play it."""

    def __init__(self, game: Game, label: str, guests: Sequence[str], own: OwnDeck | None = None) -> None:
        self.game, self.label, self.own = game, label, own
        self.is_shipped = False
        """Only then do its games count towards a player's record."""
        self.coach = Coach(game)
        self.opponents = {
            bot: Opponent(bot, name, f"Level {number}", blurb)
            for bot, (number, name, blurb) in LADDER.items()
        }
        self.misfits: dict[str, InputError] = {}
        for number, guest in enumerate(guests, 1):
            try:
                with warnings.catch_warnings(action="ignore"):
                    load_for(game, guest, 0)
            except InputError as error:
                self.misfits[guest] = error
            else:
                bot, name = Path(guest).absolute() if is_path(guest) else guest, _short_name(guest)
                self.opponents[f"guest_{number}"] = Opponent(bot, name, "Guest", "Named with --bot.")

    def find_opponent(self, stored: Mapping[str, str]) -> Opponent:
        bot = Path(stored["path"]) if "path" in stored else stored["bot"]
        for opponent in self.opponents.values():
            if (opponent.bot, opponent.name) == (bot, stored["name"]):
                return opponent
        is_allowed = isinstance(bot, Path) or bool(_BUILT_IN_BOT.fullmatch(bot))
        return Opponent(bot, stored["name"], stored["level"], "", is_allowed)

    def listed_opponents(self) -> list[dict[str, Any]]:
        return [
            {
                "key": key,
                "name": opponent.name,
                "level": opponent.level,
                "blurb": opponent.blurb,
                "number": LADDER[key].number if key in LADDER else None,
            }
            for key, opponent in self.opponents.items()
        ]


def _short_name(bot: str) -> str:
    """A run's `bot.safetensors` goes by its folder."""
    path = Path(bot).absolute()
    return (path.parent.name if path.stem == "bot" else path.name.removesuffix(".safetensors"))[-24:]


class Menu:
    """Every game with its shipped decks. `game` is offered first, and `config` is one more deck for it."""

    def __init__(
        self, game: str | None = None, config: str | FileContents | None = None, guests: Sequence[str] = ()
    ) -> None:
        if config is not None and game is None:
            raise InputError("--config needs a game: matclash serve GAME --config FILE")
        first = game_type(game or GAMES[0])
        self.first_game, self._guests = first.name, guests
        label = None if config is None else Path(config if isinstance(config, str) else config.name).name
        self._named = game and [first.name, label]
        self.decks: dict[str, dict[str, Deck]] = {}
        kinds, problems = usable_games()
        for kind in kinds:
            try:
                self.decks[kind.name] = self._shipped_decks(first if kind.name == first.name else kind)
            except InputError as error:
                if kind.name == first.name:
                    raise
                problems.append(str(error))
        for problem in problems:
            warnings.warn(problem, stacklevel=2)
        if label is not None:
            own = self.deck_for(first(config), label)
            self.decks[first.name] = {"--config": own, **self.decks[first.name]}
        every_deck = [deck for decks in self.decks.values() for deck in decks.values()]
        for guest in guests:
            if all(guest in deck.misfits for deck in every_deck):
                raise self.first_deck.misfits[guest]

    @property
    def first_deck(self) -> Deck:
        return next(iter(self.decks[self.first_game].values()))

    def deck_for(self, game: Game, label: str, own: OwnDeck | None = None) -> Deck:
        return Deck(game, label, self._guests, own)

    def find_deck(self, game: Game, label: str) -> Deck:
        """One of the menu's if it is the same, since its opponents may be warm already."""
        same = (
            deck for deck in self.decks.get(game.name, {}).values() if deck.game.identity == game.identity
        )
        return next((deck for deck in same if deck.label == label), None) or self.deck_for(game, label)

    def listing(self) -> dict[str, Any]:
        games = [self._listed(name) for name in self.decks]
        return {"first": self.first_game, "games": games, "largest_replay": MAX_BYTES, "named": self._named}

    def _shipped_decks(self, kind: type[Game]) -> dict[str, Deck]:
        others = {name: path for name, path in kind.shipped_configs().items() if name != "default"}
        decks = {"default": self.deck_for(kind(), "Standard")} | {
            name: self.deck_for(kind(path), titled(name)) for name, path in others.items()
        }
        for deck in decks.values():
            deck.is_shipped = True
        return decks

    def _listed(self, name: str) -> dict[str, Any]:
        game = self.decks[name]["default"].game
        decks = [
            {
                "key": key,
                "label": deck.label,
                "note": deck.coach.note,
                "opponents": deck.listed_opponents(),
                "seats": layout_of(deck.game).seats(),
            }
            for key, deck in self.decks[name].items()
        ]
        layout = layout_of(game)
        return {
            "name": name,
            "title": game.title,
            "table": layout.table,
            "pitch": layout.pitch(),
            "has_own_decks": layout.has_own_decks,
            "decks": decks,
        }
