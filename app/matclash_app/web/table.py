"""One open game, and every message about it. What a page may learn is decided here alone."""

import secrets
import time
from collections.abc import Sequence
from typing import Any, Self

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_app.session import review
from matclash_app.session.opponents import LADDER
from matclash_app.session.session import Session
from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import Deck, Menu, Opponent
from matclash_app.web.refusal import Refusal
from matclash_app.web.store import StoredGame
from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.errors import InputError
from matclash_env.registry import game_type
from matclash_env.render.words import player
from matclash_env.replay import Replay

Message = dict[str, Any]
_PERSON = "Challenger"


class Table:
    """`opponents` has None for a person's seat. With none at all, the table holds a replay to review.

    A review opens at the position `moment`.
    """

    def __init__(
        self, deck: Deck, session: Session, opponents: Sequence[Opponent | None], moment: int = 0
    ) -> None:
        self.id = secrets.token_urlsafe(16)
        self.deck, self.session, self.opponents = deck, session, list(opponents)
        session.coach = deck.coach
        self.person = session.people[0] if len(session.people) == 1 else None
        self.is_replay = not any(opponents)
        self.version = 0
        """Goes up with every change. A request for a change names the version that it was meant for."""
        self.absent: dict[int, str] = {}
        """By seat: why its bot cannot play. The game waits for another."""
        self.last_used = time.monotonic()
        self._viewer = self.person or 0
        self._layout = layout_of(deck.game)
        self._log: list[Message] = []
        self._start = {
            "game": deck.game.versioned_name(),
            "config": deck.game.full_config(),
            "seed": session.seed,
            "setup": session.setup,
            "dice": session.dice,
            "moment": moment,
        }
        self._update_log()

    def stored(self) -> StoredGame:
        session = self.session
        summary = {
            "game": self.deck.game.name,
            "title": self.deck.game.title,
            "person": self.person,
            "deck": self.deck.label,
            "opponents": [opponent and opponent.stored() for opponent in self.opponents],
            "practice": session.practice,
            "unfinished": not (session.over or self.is_replay),
            "result": session.view(0)["result"] if session.over else None,
            "moves": len(session.steps),
        }
        moves = [step.move for step in session.steps]
        return StoredGame(self.id, self.version, self._start, summary, moves, self._for_record())

    def _for_record(self) -> tuple[str, int, float] | None:
        if self.person is None or self.session.practice or not self.session.over:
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
            session.practice, moment = summary["practice"], start["moment"]
        except (InputError, LookupError, TypeError) as error:
            problem = error if isinstance(error, InputError) else "its record is damaged"
            raise Refusal(422, f"this game is stored, but cannot be opened: {problem}") from None
        table = cls(deck, session, opponents, moment)
        table.id, table.version, table.absent = stored.id, stored.version, absent
        return table

    def replace_absent(self, opponent: Opponent) -> None:
        bots = {seat: opponent.load(self.deck.game, self.session.dice[seat]) for seat in self.absent}
        for seat, bot in bots.items():
            self.opponents[seat], self.session.bots[seat] = opponent, bot
        self.absent = {}
        self.changed()

    def changed(self) -> None:
        self.version += 1
        self._update_log()

    def require_no_secrets(self) -> None:
        if self.person is not None and not self.session.over:
            raise Refusal(403, "the cards stay hidden until the game is over")

    def require_its_bots(self) -> None:
        if self.absent:
            raise InputError(f"{next(iter(self.absent.values()))} Choose another opponent first")

    def require_persons_move(self) -> None:
        if self.person is None or self.session.to_move != self.person:
            raise InputError("it is not your move")

    def whole(self) -> Message:
        """All that a page needs to show the table."""
        return {"about": self._about(), **self.news(since=0)}

    def news(self, since: int = -1) -> Message:
        """The present position, and the commentary from line `since` on."""
        session, since = self.session, since % len(self._log)
        return {
            "id": self.id,
            "version": self.version,
            "practice": session.practice and self.person is not None,
            "can_undo": self.person is not None and session.can_undo,
            "can_cancel": self.person is not None and session.can_cancel,
            "absent": " ".join(dict.fromkeys(self.absent.values())),
            "automatic": not self.is_replay and session.needs_no_person,
            "scene": self._scene(self._viewer, len(session.steps), shows_all=self.person is None),
            "log": {"since": since, "lines": self._log[since:]},
        }

    def hint(self, position: int = -1) -> Message:
        session, guide = self.session, self.deck.game.guide
        env = session.env_at(position)
        hint, view = session.coach.hint(env), env.view(env.agent_selection)
        moves = [
            {"name": move, "label": guide.action_label(move, view), "probability": probability}
            for move, probability in hint.policy.items()
        ]
        return {"version": self.version, "moves": moves, "chance": hint.chance, "note": hint.note}

    def review(self, seat: int) -> Message:
        self.require_no_secrets()
        listeners = self.session.listeners(seat)
        return {
            "log": [self._line(at, listeners) for at in range(len(self._log))],
            "chances": list(review.chances(self.session, seat).items()),
            "note": self.deck.coach.note,
        }

    def position(self, seat: int, position: int) -> Message:
        """A past position with all cards shown; where the seat was to move, also the hint and the move."""
        self.require_position(position)
        scene, later = self._scene(seat, position, shows_all=True), self.session.steps[position:]
        is_mover = scene["view"]["to_move"] == seat
        return {
            "scene": scene,
            "hint": self.hint(position) if is_mover else None,
            "played": later[0].move if is_mover and later else None,
        }

    def require_position(self, position: int) -> None:
        self.require_no_secrets()
        if not 0 <= position <= len(self.session.steps):
            raise InputError(f"this game has positions 0 to {len(self.session.steps)}")

    def _update_log(self) -> None:
        positions = len(self.session.steps) + 1
        listeners = self.session.listeners(self._viewer) if self.person is None else (self.person,)
        del self._log[positions:]
        self._log += [self._line(at, listeners) for at in range(len(self._log), positions)]

    def _line(self, position: int, listeners: Sequence[int]) -> Message:
        step = self.session.steps[position - 1] if position else None
        return {
            "seat": step and step.seat,
            "text": self.session.narrate(listeners, position),
            "made_for_you": step is not None and step.seat == self.person and step.forced,
        }

    def _about(self) -> Message:
        game, guide = self.deck.game, self.deck.game.guide
        cards = self._layout.cards()
        return {
            "game": game.name,
            "title": game.title,
            "table": self._layout.table,
            "rules": guide.rules(),
            "cards": [card for card in cards if card["copies"]],
            "spare_cards": [card for card in cards if not card["copies"]],
            "limits": self._layout.limits(),
            "names": _names([opponent.name if opponent else None for opponent in self.opponents]),
            "levels": [opponent and opponent.level for opponent in self.opponents],
            "person": self.person,
            "is_replay": self.is_replay,
            "moment": self._start["moment"],
            "opponents": self.deck.listed_opponents(),
        }

    def _scene(self, seat: int, position: int, *, shows_all: bool) -> Message:
        view, guide = self.session.view(seat, position), self.deck.game.guide
        return {
            "view": view,
            "rival": self.session.view(other(seat), position) if shows_all else None,
            "prompt": guide.prompt(view) if view["legal"] else "",
            "hand": [
                {"card": card, "moves": guide.card_actions(card, view), "why_not": guide.why_not(card, view)}
                for card in dict.fromkeys(view["hand"])
            ],
            "moves": [self._move(move, view) for move in view["legal"]],
            **self._layout.extras(view, self.session.steps[:position]),
        }

    def _move(self, move: str, view: View) -> Message:
        guide = self.deck.game.guide
        return {
            "name": move,
            "label": guide.action_label(move, view),
            "text": guide.action_text(move, view),
            "partial": guide.is_partial(move, view),
            **self._layout.move(move, view),
        }


def _names(bots: Sequence[str | None]) -> list[str]:
    if bots[0] != bots[1]:
        return [name or _PERSON for name in bots]
    return [f"{bots[0]} A", f"{bots[1]} B"] if bots[0] else [player(0), player(1)]


def listed_game(game_id: str, updated: float, summary: Message) -> Message:
    """A stored game as the lobby lists it, with no seed and no path."""
    bots = [opponent and opponent["name"] for opponent in summary["opponents"]]
    person = bots.index(None) if bots.count(None) == 1 else None
    return {key: summary[key] for key in ("title", "deck", "unfinished", "result", "moves")} | {
        "id": game_id,
        "updated": updated,
        "names": _names(bots),
        "person": person,
        "is_replay": not any(bots),
        "practice": summary["practice"] and person is not None,
    }


def mistakes(session: Session, seat: int) -> list[Message]:
    """The seat's costliest moves. That takes seconds, so give it a session that no table is using."""
    label = session.game.guide.action_label
    found = []
    for mistake in review.costliest(session, seat):
        view = session.view(seat, mistake.position)
        found.append(
            vars(mistake) | {"move": label(mistake.move, view), "better": label(mistake.better, view)}
        )
    return found
