"""The stored decks as games, and their new versions."""

import dataclasses
import re
from pathlib import PurePosixPath

from matclash_app.web.menu import Deck, Menu, pick
from matclash_app.web.own_decks.deck_store import DeckStore, StoredDeck
from matclash_app.web.own_decks.description import described
from matclash_app.web.own_decks.differences import differences, new_names
from matclash_app.web.own_decks.files import Upload
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import OwnDeck
from matclash_app.web.table import Message
from matclash_app.web.thread_pool import ThreadPool
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.registry import game_type

DECKS_IN_MEMORY = 16
_LONGEST_STEM, _LONGEST_SUFFIX = 60, 8
_VERSION_MARK = re.compile(r"(?<=.)-v[0-9]+$")
UPLOADS_OFF = (
    "this server can be reached from other machines, so it takes no decks and runs no audits or searches "
    "unless it is started with --allow-uploads"
)


class OwnDecks:
    def __init__(self, menu: Menu, store: DeckStore, takes_uploads: bool) -> None:
        self.store, self.takes_uploads = store, takes_uploads
        self._menu = menu
        self._open: dict[str, Deck] = {}
        # One, since reading a large file holds the interpreter, which the tables need.
        self.reading = ThreadPool(1)

    def require_uploads(self) -> None:
        if not self.takes_uploads:
            raise Refusal(403, UPLOADS_OFF)

    def kind_of(self, game_name: str) -> type[Game]:
        return type(pick("game", game_name, self._menu.decks)["default"].game)

    async def keep(self, browser: str, upload: Upload, after: StoredDeck | None, comment: str = "") -> str:
        stored, names = upload.stored(browser, after, comment), {}
        if after and stored.series:
            names = upload.renamed or await self.reading.run(lambda: new_names(game_of(after), upload.game))
            stored.reading["renamed"] = list(names.items())
        self.store.add(stored, upload.file.data)
        if names:
            self.store.set_aims(stored, _following(self.store.aims(stored), names))
        return stored.id

    async def open(self, deck_id: str) -> tuple[StoredDeck, Deck]:
        """The decks used last stay in memory, with their opponents warm."""
        stored = self.store.deck(deck_id)

        def load() -> Deck:
            try:
                return self._menu.deck_for(game_of(stored), stored.label, OwnDeck(stored.id, stored.browser))
            except InputError as error:
                raise Refusal(422, f"this deck is stored, but cannot be opened: {error}") from None

        deck = self._open.pop(deck_id, None) or await self.reading.run(load)
        self._open[deck_id] = deck
        if len(self._open) > DECKS_IN_MEMORY:
            del self._open[next(iter(self._open))]
        return stored, deck

    async def describe(self, deck_id: str, browser: str) -> Message:
        stored, deck = await self.open(deck_id)
        origin, earlier = self.store.find(stored.origin), self.store.predecessor(stored)

        def since() -> Message | None:
            if earlier is None:
                return None
            return {"id": earlier.id, "label": earlier.label, "number": earlier.number} | differences(
                game_of(earlier), deck.game, dict(stored.reading.get("renamed", ()))
            )

        return {
            "id": stored.id,
            "name": stored.name,
            "number": stored.number,
            "comment": stored.comment,
            "is_yours": stored.browser == browser,
            "notes": stored.notes,
            "answers": dataclasses.asdict(stored.answers),
            "unused": stored.reading.get("unused", []),
            "origin": origin and {"id": origin.id, "name": origin.name},
            "versions": self.store.versions(stored),
            "aims": self.store.aims(stored),
            "note": deck.coach.note,
            "opponents": deck.listed_opponents(),
            **await self.reading.run(lambda: described(deck.game) | {"since": since()}),
        }


def _following(aims: dict[str, list[str]], names: dict[str, str]) -> dict[str, list[str]]:
    """A goal for a card, and the wish to keep it, stay with it under a new name."""

    def renamed(aim: str) -> str:
        kind, dot, card = aim.partition(".")
        return f"{kind}{dot}{names.get(card, card)}" if kind in ("worth", "cards") else aim

    goals = (goal.rpartition("=") for goal in aims["goals"])
    return {
        "goals": [f"{renamed(name)}{sign}{bounds}" for name, sign, bounds in goals],
        "keep": list(map(renamed, aims["keep"])),
    }


def game_of(stored: StoredDeck) -> Game:
    return game_type(stored.game)(dict(stored.config))


def download_stem(deck: StoredDeck) -> str:
    stem = PurePosixPath(deck.name).stem
    return stem if deck.number == 1 else f"{_VERSION_MARK.sub('', stem)}-v{deck.number}"


def label_of(file_name: str, after: StoredDeck | None = None) -> str:
    """A file's name without its folders, short, and with the suffix that tells how to read it."""
    path = PurePosixPath(printable(re.split(r"[/\\]", file_name)[-1]).replace("\n", " ").strip() or "deck")
    # A download that comes back would keep the number of the version before.
    stem = _VERSION_MARK.sub("", path.stem) if after else path.stem
    return stem[:_LONGEST_STEM] + path.suffix[:_LONGEST_SUFFIX]
