"""The numbered moves of one decision, and what a typed line means among them."""

import itertools
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from matclash_app.session.coach import Hint
from matclash_app.terminal.screen import words
from matclash_env.core.game import Game, View
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names, spelling

_FEWEST_RUN_TOGETHER = 3
_HINTED_MOVES = 6
_NUMBER_WIDTH = 3
_BAR_WIDTH = 20


class MoveMenu:
    def __init__(self, game: Game, view: View) -> None:
        self._game, self._guide, self._view = game, game.guide, view
        self._labels = {move: game.guide.action_label(move, view) for move in view["legal"]}
        self._reasons = {card: game.guide.why_not(card, view) for card in view["hand"]}

    def render(self) -> RenderableType:
        # Where all cards do the same, as in poker, none is played by itself.
        cards_differ = len(set(map(self._guide.card_text, self._game.deck()))) > 1
        return Group(
            *(self._unplayable() if cards_differ else ()),
            words(self._guide.prompt(self._view), "bold"),
            *self._moves(),
        )

    def _unplayable(self) -> Iterator[RenderableType]:
        by_reason: dict[str, list[str]] = {}
        for card, reason in self._reasons.items():
            if reason:
                by_reason.setdefault(reason, []).append(self._guide.card_label(card))
        if by_reason:
            yield Text("Cannot be played now:", "dim")
        for reason, cards in by_reason.items():
            yield _row(Text("-", "dim"), words(f"{', '.join(cards)}: {reason}", "dim"))

    def _moves(self) -> Iterator[RenderableType]:
        """A row for each move, but columns under one line for a run of moves that all do the same."""
        runs = [(text, list(moves)) for text, moves in itertools.groupby(self._labels, self._text)]
        alone = [move for _, moves in runs if len(moves) < _FEWEST_RUN_TOGETHER for move in moves]
        width = max((words(self._labels[move]).cell_len + 1 for move in alone), default=0)
        for text, moves in runs:
            if len(moves) >= _FEWEST_RUN_TOGETHER:
                yield _row(Text(), words(f"Any of these: {text}", "italic"))
                yield Columns([self._cell(move) for move in moves], padding=(0, 1), equal=True)
                continue
            for move in moves:
                yield _row(self._number(move), words(self._labels[move], "bold"), words(text), width=width)

    def _text(self, move: str) -> str:
        """Without a reason that is already on the screen."""
        text = self._guide.action_text(move, self._view)
        for reason in filter(None, self._reasons.values()):
            text = text.removesuffix(f" {reason}")
        return text

    def _number(self, move: str) -> Text:
        return Text(str(self._view["legal"].index(move) + 1), "bold green")

    def _cell(self, move: str) -> Text:
        number = self._number(move)
        number.align("right", _NUMBER_WIDTH)
        return Text.assemble(number, " ", words(self._labels[move], "bold"))

    def advice(self, hint: Hint) -> RenderableType:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(justify="right", width=_NUMBER_WIDTH)
        for move, share in itertools.islice(hint.policy.items(), _HINTED_MOVES):
            if share >= 0.005:
                label = words(self._labels[move], "bold")
                grid.add_row(self._number(move), label, f"{share:4.0%}", _bar(share))
        chance = (
            [] if hint.chance is None else [words(f"Its estimate of the chance to win: {hint.chance:.0%}.")]
        )
        note = [words(hint.note, "yellow")] if hint.note else []
        return Group(words("How often the bot would make each move:"), grid, *chance, *note)

    def read(self, typed: str) -> str:
        """The legal move that is meant: by its number, name or label, or by its card."""
        legal: list[str] = self._view["legal"]
        if typed.isdecimal():
            if len(typed) > 4 or not 1 <= int(typed) <= len(legal):
                raise InputError(f"{quoted(typed)} is not on the list: choose from 1 to {len(legal)}")
            return legal[int(typed) - 1]
        by_label = {label: move for move, label in self._labels.items()}
        moves = Names("move", legal, {**self._game.aliases, **by_label})
        card = self._card(typed)
        if move := moves.find(typed):
            return move
        if card is not None and card not in self._reasons:
            raise InputError(f"you hold no {self._guide.card_label(card)}")
        if card is not None and self._reasons[card]:
            raise InputError(f"{self._guide.card_label(card)}: {self._reasons[card]}")
        if near := self._guide.card_actions(card, self._view) if card else self._begun_by(typed):
            listed = ", ".join(self._cell(move).plain.strip() for move in near)
            raise InputError(f"which do you mean? {listed}" if len(near) > 1 else f"do you mean {listed}?")
        if self._game.typed_actions.find(typed):
            raise InputError(f"{quoted(typed)} is not legal now: choose from 1 to {len(legal)}")
        nearest = Names("move", dict.fromkeys([*legal, *self._reasons])).hint(typed)
        raise InputError(f"{quoted(typed)} is no move{nearest}. Type a number, or 'help'")

    def _card(self, typed: str) -> str | None:
        cards = list(self._game.deck())
        by_label = {self._guide.card_label(card): card for card in cards}
        return Names("card", cards, {**self._game.aliases, **by_label}).find(typed)

    def _begun_by(self, typed: str) -> list[str]:
        start = spelling(typed)
        return [
            move
            for move, label in self._labels.items()
            if start and any(spelling(name).startswith(start) for name in (move, label))
        ]


def _bar(share: float) -> Text:
    filled = round(share * _BAR_WIDTH)
    return Text.assemble(("█" * filled, "green"), ("░" * (_BAR_WIDTH - filled), "dim"))


def _row(mark: Text, *cells: Text, width: int | None = None) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", width=_NUMBER_WIDTH, no_wrap=True)
    grid.add_column(min_width=width, overflow="fold", no_wrap=width is not None and width <= 30)
    grid.add_row(mark, *cells)
    return grid
