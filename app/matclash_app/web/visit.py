"""One browser at one table. What a page may learn of a game in play is decided here alone."""

from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Message, Table
from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.errors import InputError


class Visit:
    """It lasts for one request. At a shared screen, it stays with the seat that was to move at its start."""

    def __init__(self, table: Table, browser: str = "") -> None:
        self.table, self.browser, self._session = table, browser, table.session
        self.person = table.person
        """The seat whose secrets it is told. With None, nothing is secret."""
        if table.terms.company == "screen":
            self.person = table.session.to_move
        elif table.terms.company == "link":
            self.person = next((seat for seat, its in table.browsers.items() if its == browser), None)
        if self.person is None and table.has_secrets:
            raise Refusal(403, "this game is between two others; it can be reviewed when it is over")

    @property
    def plays(self) -> bool:
        """False for a friend whose seat a bot has taken over."""
        return self.person in self._session.people

    @property
    def is_to_move(self) -> bool:
        return self.plays and self._session.to_move == self.person

    @property
    def may_step(self) -> bool:
        """Whether the next move needs no choice. That the other person has none is their secret."""
        session = self._session
        is_ours = self.is_to_move or session.to_move not in session.people
        return is_ours and session.needs_no_person and not self.table.is_replay

    @property
    def needs_consent(self) -> bool:
        return self.table.terms.company == "link" and len(self._session.people) == 2

    @property
    def can_undo(self) -> bool:
        if not self.plays or (self.table.terms.company and self._session.over):
            return False
        return self._session.last_choice(self.person) is not None

    def require_the_move(self) -> None:
        if not self.is_to_move:
            raise InputError("it is not your move")

    def whole(self) -> Message:
        """All that a page needs to show the table."""
        return {"about": self._about(), **self.news(since=0)}

    def news(self, since: int = -1) -> Message:
        """The present position, and the commentary from line `since` on."""
        table, session, log = self.table, self._session, self.table.log(self.person)
        since %= len(log)
        return {
            "id": table.id,
            "version": table.version,
            "names": table.names,
            "practice": session.practice and (self.person is not None or table.terms.company is not None),
            "can_undo": self.can_undo,
            "can_cancel": self.is_to_move and session.can_cancel,
            "absent": " ".join(dict.fromkeys(table.absent.values())),
            "automatic": self.may_step,
            "friends": self._friends(),
            "scene": scene(table, self.person or 0, len(session.steps), shows_all=self.person is None),
            "log": {"since": since, "lines": log[since:]},
        }

    def _friends(self) -> Message | None:
        table = self.table
        if table.terms.company != "link" or self.person is None:
            return None
        return {
            "has_free_seat": len(table.browsers) < 2,
            "needs_consent": self.needs_consent,
            "proposal": table.proposal,
            "rematch": table.rematch,
        }

    def _about(self) -> Message:
        table, deck, game = self.table, self.table.deck, self.table.deck.game
        cards = table.layout.cards()
        return {
            "game": game.name,
            "title": game.title,
            "table": table.layout.table,
            # A deck's address gives away its file, so a friend at the table is not told it.
            "deck": {
                "label": deck.label,
                "id": deck.own.id if deck.own and deck.own.browser == self.browser else None,
                "build": table.terms.build,
                "lists": game.full_config()["decks"] if table.layout.has_own_decks else None,
            },
            "rules": game.guide.rules(),
            "cards": [card for card in cards if card["copies"]],
            "spare_cards": [card for card in cards if not card["copies"]],
            "limits": table.layout.limits(),
            "names": table.names,
            "levels": [opponent and opponent.level for opponent in table.opponents],
            "person": self.person,
            "company": table.terms.company,
            "is_replay": table.is_replay,
            "moment": table.terms.moment,
            "note": table.terms.note,
            "opponents": deck.listed_opponents(),
        }


def scene(table: Table, seat: int, position: int, *, shows_all: bool) -> Message:
    session, guide = table.session, table.deck.game.guide
    view = session.view(seat, position)
    return {
        "view": view,
        "rival": session.view(other(seat), position) if shows_all else None,
        "prompt": guide.prompt(view) if view["legal"] else "",
        "hand": [
            {"card": card, "moves": guide.card_actions(card, view), "why_not": guide.why_not(card, view)}
            for card in dict.fromkeys(view["hand"])
        ],
        "moves": [_move(table, move, view) for move in view["legal"]],
        **table.layout.extras(view, session.steps[:position]),
    }


def _move(table: Table, move: str, view: View) -> Message:
    guide = table.deck.game.guide
    return {
        "name": move,
        "label": guide.action_label(move, view),
        "text": guide.action_text(move, view),
        "partial": guide.is_partial(move, view),
        **table.layout.move(move, view),
    }
