"""One open game, and every message about it. What a page may learn is decided here alone."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from typing import Any

from matclash_app.session import review
from matclash_app.session.session import Session
from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import Deck, Opponent
from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.errors import InputError
from matclash_env.render.words import player

Message = dict[str, Any]
_PERSON = "Challenger"


class Refusal(InputError):
    """A request that is turned down with its own HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Table:
    """`opponents` has None for a person's seat. With none at all, the table holds a replay to review."""

    def __init__(self, deck: Deck, session: Session, opponents: Sequence[Opponent | None]) -> None:
        self.id = secrets.token_urlsafe(16)
        self.deck, self.session, self.opponents = deck, session, opponents
        session.coach = deck.coach
        self.person = session.people[0] if len(session.people) == 1 else None
        self.is_replay = not any(opponents)
        self.version = 0
        """Goes up with every change. A request for a change names the version that it was meant for."""
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self._viewer = self.person or 0
        self._layout = layout_of(deck.game)
        self._log: list[Message] = []
        self._update_log()

    def changed(self) -> None:
        self.version += 1
        self._update_log()

    def require_no_secrets(self) -> None:
        if self.person is not None and not self.session.over:
            raise Refusal(403, "the cards stay hidden until the game is over")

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
        names = [opponent.name if opponent else _PERSON for opponent in self.opponents]
        if names[0] == names[1]:
            names = [player(0), player(1)] if self.is_replay else [f"{names[0]} A", f"{names[1]} B"]
        cards = [
            {
                "key": card,
                "label": guide.card_label(card),
                "text": guide.card_text(card),
                "copies": copies,
                **self._layout.printed(card),
            }
            for card, copies in game.deck().items()
            if copies
        ]
        return {
            "game": game.name,
            "title": game.title,
            "table": self._layout.table,
            "rules": guide.rules(),
            "cards": cards,
            "limits": self._layout.limits(),
            "names": names,
            "levels": [opponent and opponent.level for opponent in self.opponents],
            "person": self.person,
            "is_replay": self.is_replay,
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
        return {"name": move, "label": guide.action_label(move, view), "text": guide.action_text(move, view)}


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
