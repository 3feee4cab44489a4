"""One open game: who sits at it, and how it is stored."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_app.session.opponents import LADDER
from matclash_app.session.session import Session
from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import StoredGame
from matclash_env.core.state import other
from matclash_env.errors import InputError
from matclash_env.registry import game_type
from matclash_env.render.words import player
from matclash_env.replay import Replay

Message = dict[str, Any]
Company = Literal["link", "screen"]
"""How two people meet: each in a browser of their own, or at one screen."""
_PERSON = "Challenger"
_QUIET_MOVES = ("end_turn", "pass", "wait")


@dataclass(frozen=True)
class Terms:
    """What is settled when a table opens, besides the deck and the deal."""

    company: Company | None = None
    card: str | None = None
    """One that is being tried, so that each deal gives it to the person."""
    host: int = 0
    """Between friends, the seat of the one who sent the link."""
    moment: int = 0
    """The position at which a review opens."""
    note: str = ""
    """What a replay says there is to see in it."""
    began: int = 0
    """The moves before this position came from a replay, and are not the person's own."""
    build: str | None = None
    """The id of the deck that the person has built for it."""


USUAL_TERMS = Terms()


class Table:
    """`opponents` has None for a person's seat. With no bot and no company, it holds a replay to review."""

    def __init__(
        self, deck: Deck, session: Session, opponents: Sequence[Opponent | None], terms: Terms = USUAL_TERMS
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        self.deck, self.session, self.opponents, self.terms = deck, session, list(opponents), terms
        session.coach = deck.coach
        self.layout = layout_of(deck.game)
        self.person = session.people[0] if len(session.people) == 1 and not terms.company else None
        """The seat of the one person who plays against a bot."""
        self.is_replay = not (any(opponents) or terms.company)
        self.version = 0
        """Goes up with every change. A request for a change names the version that it was meant for."""
        self.absent: dict[int, str] = {}
        """By seat: why its bot cannot play. The game waits for another."""
        self.browsers: dict[int, str] = {}
        """By seat, between friends: the browser that took it."""
        self.proposal: Message | None = None
        """What one friend has asked, until the other answers or the game moves on."""
        self.rematch: str | None = None
        self.last_used = time.monotonic()
        self._logs: dict[int | None, list[Message]] = {}
        self._scores: list[object] = []
        self._start = {
            "game": deck.game.versioned_name(),
            "config": deck.game.full_config(),
            "seed": session.seed,
            "setup": session.setup,
            "dice": session.dice,
            **asdict(terms),
        }
        # Here, in a thread: that of a long game would hold up every table.
        for seat in session.people if terms.company else [self.person]:
            self.log(seat)

    @property
    def names(self) -> list[str]:
        return _names([each.name if each else None for each in self.opponents], self.terms)

    def stored(self) -> StoredGame:
        session = self.session
        summary = {
            "game": self.deck.game.name,
            "title": self.deck.game.title,
            "person": self.person,
            "company": self.terms.company,
            "host": self.terms.host,
            "deck": self.deck.label,
            "build": self.terms.build,
            "opponents": [opponent and opponent.stored() for opponent in self.opponents],
            "practice": session.practice,
            "unfinished": not (session.over or self.is_replay),
            "result": session.view(0)["result"] if session.over else None,
            "moves": len(session.steps),
            "starter": session.steps[0].seat if session.steps else None,
            "proposal": self.proposal,
            "rematch": self.rematch,
        }
        moves = [step.move for step in session.steps]
        return StoredGame(
            self.id,
            self.version,
            self._start,
            summary,
            moves,
            self._for_record(),
            self.deck.own,
            self.browsers,
        )

    def _for_record(self) -> tuple[str, int, float] | None:
        if self.person is None or self.session.practice or not (self.session.over and self.deck.is_shipped):
            return None
        rival, winner = self.opponents[other(self.person)], self.session.view(0)["result"]["winner"]
        level = LADDER.get(str(rival.bot)) if rival else None
        score = 0.5 if winner is None else float(winner == self.person)
        return (self.deck.game.name, level.number, score) if level else None

    @classmethod
    def restore(cls, stored: StoredGame, menu: Menu) -> Self:
        try:
            start, summary = stored.start, stored.summary
            game = game_type(start["game"])(dict(start["config"]))
            if stored.deck:
                deck = menu.deck_for(game, summary["deck"], stored.deck)
            else:
                deck = menu.find_deck(game, summary["deck"])
            opponents = [each and deck.find_opponent(each) for each in summary["opponents"]]
            bots: list[Bot | None] = []
            absent = {}
            for seat, opponent in enumerate(opponents):
                try:
                    bots.append(opponent.load(deck.game, start["dice"][seat]) if opponent else None)
                except InputError:
                    bots.append(load_for(deck.game, "random", 0))  # It only keeps the seat.
                    absent[seat] = opponent.why_absent()
            replay = Replay(deck.game, start["seed"], list(stored.moves), start["setup"], source="its record")
            session = Session.from_replay(replay, bots, dice=start["dice"])
            session.practice = summary["practice"]
            terms = Terms(**{key: start[key] for key in asdict(USUAL_TERMS) if key in start})
        except (InputError, LookupError, TypeError) as error:
            problem = error if isinstance(error, InputError) else "its record is damaged"
            raise Refusal(422, f"this game is stored, but cannot be opened: {problem}") from None
        table = cls(deck, session, opponents, terms)
        table.id, table.version, table.absent = stored.id, stored.version, absent
        table.browsers = dict(stored.browsers)
        table.proposal, table.rematch = summary.get("proposal"), summary.get("rematch")
        return table

    def seat_bot(self, opponent: Opponent, seats: Sequence[int]) -> None:
        bots = {seat: opponent.load(self.deck.game, self.session.dice[seat]) for seat in seats}
        for seat, bot in bots.items():
            self.opponents[seat], self.session.bots[seat] = opponent, bot
            self.absent.pop(seat, None)
        self.changed()

    def changed(self) -> None:
        self.version += 1
        self.proposal = None
        positions = len(self.session.steps) + 1
        del self._scores[positions:]
        for log in self._logs.values():
            del log[positions:]

    @property
    def has_secrets(self) -> bool:
        return not self.session.over and (self.person is not None or self.terms.company is not None)

    def require_no_secrets(self) -> None:
        if self.has_secrets:
            raise Refusal(403, "the cards stay hidden until the game is over")

    def require_its_bots(self) -> None:
        if self.absent:
            raise InputError(f"{next(iter(self.absent.values()))} Choose another opponent first")

    def require_position(self, position: int) -> None:
        self.require_no_secrets()
        if not 0 <= position <= len(self.session.steps):
            raise InputError(f"this game has positions 0 to {len(self.session.steps)}")

    def log(self, person: int | None) -> list[Message]:
        """A line for each position, with the secrets of this seat alone or, with None, of both."""
        log = self._logs.setdefault(person, [])
        listeners = self.session.listeners(0) if person is None else (person,)
        log += [self.line(at, listeners, person) for at in range(len(log), len(self.session.steps) + 1)]
        return log

    def line(self, position: int, listeners: Sequence[int], person: int | None) -> Message:
        session = self.session
        step = session.steps[position - 1] if position else None
        return {
            "seat": step and step.seat,
            "text": session.narrate(listeners, position),
            "made_for_you": step is not None and step.seat == person and step.forced,
            "scores": step is not None and self._score(position - 1) != self._score(position),
            "is_quiet": step is not None and self.layout.has_open_moves and step.move in _QUIET_MOVES,
        }

    def _score(self, position: int) -> object:
        """Kept, since a view is most of what a move costs the server."""
        while len(self._scores) <= position:
            self._scores.append(self.layout.score(self.session.view(0, len(self._scores))))
        return self._scores[position]


def _names(bots: Sequence[str | None], terms: Terms) -> list[str]:
    if terms.company == "link":
        return [bot or ("Host" if seat == terms.host else "Friend") for seat, bot in enumerate(bots)]
    if bots[0] != bots[1]:
        return [name or _PERSON for name in bots]
    return [f"{bots[0]} A", f"{bots[1]} B"] if bots[0] else [player(0), player(1)]


def listed_game(game_id: str, updated: float, summary: Message, seat: int | None = None) -> Message:
    """A stored game as it is listed, with no seed and no path. `seat` is a friend's own."""
    bots = [opponent and opponent["name"] for opponent in summary["opponents"]]
    company = summary.get("company")
    person = seat if company else summary["person"]
    return {key: summary[key] for key in ("title", "deck", "unfinished", "result", "moves")} | {
        "id": game_id,
        "updated": updated,
        "names": _names(bots, Terms(company, host=summary.get("host", 0))),
        "person": person,
        "company": company,
        "starter": summary.get("starter"),
        "is_playtest": company is not None and not (any(bots) or summary["practice"]),
        "is_replay": not (any(bots) or company),
        "practice": summary["practice"] and (person is not None or company is not None),
    }
