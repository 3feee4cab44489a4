"""Reading an upload as a deck, and what a page is told of it."""

import re
from pathlib import PurePosixPath
from typing import Any

from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import Deck, Menu, pick
from matclash_app.web.own_decks.deck_store import DeckStore, StoredDeck
from matclash_app.web.own_decks.job_requests import job_choices
from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Message
from matclash_app.web.thread_pool import ThreadPool
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, warnings_as_notes
from matclash_env.files.layering import FileContents
from matclash_env.files.walking import options_of
from matclash_env.registry import game_type

DECKS_IN_MEMORY = 16
_LONGEST_STEM, _LONGEST_SUFFIX = 60, 8
# A card's text may name the cards that answer it, and its number is its place in the list.
_NOT_ITS_OWN = ("text", "number", "count", "copies")
UPLOADS_OFF = (
    "this server can be reached from other machines, so it takes no decks and runs no audits "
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

    async def add(self, browser: str, game_name: str, file_name: str, data: bytes) -> str:
        kind, name = type(pick("game", game_name, self._menu.decks)["default"].game), label_of(file_name)

        def read() -> StoredDeck:
            with warnings_as_notes() as notes:
                game = kind(FileContents(name, data))
            if not data.strip():
                raise InputError(f"{name}: is empty")
            return StoredDeck(browser, game.versioned_name(), name, game.full_config(), notes)

        stored = await self.reading.run(read)
        self.store.add_deck(stored, data)
        return stored.id

    async def open(self, deck_id: str) -> tuple[StoredDeck, Deck]:
        """The decks used last stay in memory, with their opponents warm."""
        stored = self.store.deck(deck_id)

        def load() -> Deck:
            try:
                return self._menu.deck_for(game_type(stored.game)(dict(stored.config)), stored.name)
            except InputError as error:
                raise Refusal(422, f"this deck is stored, but cannot be opened: {error}") from None

        deck = self._open.pop(deck_id, None) or await self.reading.run(load)
        self._open[deck_id] = deck
        if len(self._open) > DECKS_IN_MEMORY:
            del self._open[next(iter(self._open))]
        return stored, deck

    async def describe(self, deck_id: str) -> Message:
        stored, deck = await self.open(deck_id)
        origin = self.store.deck_name(stored.origin)
        return {
            "id": stored.id,
            "name": stored.name,
            "notes": stored.notes,
            "origin": origin and {"id": stored.origin, "name": origin},
            "note": deck.coach.note,
            "opponents": deck.listed_opponents(),
            **await self.reading.run(lambda: _described(deck.game)),
        }


def label_of(file_name: str) -> str:
    """A file's name without its folders, short, and with the suffix that tells how to read it."""
    path = PurePosixPath(printable(re.split(r"[/\\]", file_name)[-1]).replace("\n", " ").strip() or "deck")
    return path.stem[:_LONGEST_STEM] + path.suffix[:_LONGEST_SUFFIX]


def forms_of(game: Game) -> list[str]:
    """The kinds of file that the game's decks can be downloaded as."""
    return ["xlsx", "csv", "yaml"] if game.card_list else ["yaml"]


def _described(game: Game) -> Message:
    layout, standard = layout_of(game), type(game)()
    usual = {card["key"]: card for card in layout_of(standard).cards() if card["copies"]}
    cards = [card | _novelty(card, usual.get(card["key"])) for card in layout.cards() if card["copies"]]
    kept = {card["key"] for card in cards}
    ours, theirs = options_of(game.full_config()), options_of(standard.full_config())
    return {
        "game": game.name,
        "title": game.title,
        "table": layout.table,
        "seats": layout.seats(),
        "forms": forms_of(game),
        "rules": game.guide.rules(),
        **job_choices(game),
        "cards": cards,
        "dropped": [card["label"] for key, card in usual.items() if key not in kept],
        "options": [
            {"key": key, "from": theirs.get(key), "to": ours.get(key)}
            for key in ours | theirs
            if ours.get(key) != theirs.get(key)
        ],
    }


def _novelty(card: dict[str, Any], usual: dict[str, Any] | None) -> Message:
    """How a card differs from the standard deck's."""
    if usual is None:
        return {"novelty": "new", "usual_copies": 0}
    is_changed = any(card.get(key) != usual.get(key) for key in card | usual if key not in _NOT_ITS_OWN)
    return {"novelty": "changed" if is_changed else None, "usual_copies": usual["copies"]}
