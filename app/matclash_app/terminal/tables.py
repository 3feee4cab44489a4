"""A view as a panel. A game with no table of its own here gets its plain picture."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from matclash_app.terminal.screen import SEAT_STYLES, words
from matclash_env.core.game import Game, View
from matclash_env.core.state import other
from matclash_env.games.grapple.render.view import POSTURE_WORDS, high_first, item_words, stage_words
from matclash_env.games.grapple.rules.grid import square_name
from matclash_env.games.scraplords.rules.board import COLUMN_NAMES, ROWS
from matclash_env.games.scuffle.render.narration import period_name
from matclash_env.render.words import counted, tally, titled

_SUITS = dict(zip("cdhs", "♣♦♥♠", strict=True))


def bar(share: float, width: int, style: str) -> Text:
    filled = round(min(share, 1) * width)
    return Text.assemble(("█" * filled, style), ("░" * (width - filled), "dim"))


def _grid(rows: Iterable[Sequence[RenderableType]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    for row in rows:
        grid.add_row(*row)
    return grid


class PlainTable:
    lists_reasons = True
    """Whether it helps to say of each card why it cannot be played."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self.guide, self.names = game, game.guide, names
        joined = sorted((card for card in game.deck() if "_" in card), key=len, reverse=True)
        self._joined_names = re.compile(rf"\b({'|'.join(map(re.escape, joined)) or '(?!)'})\b")

    def panel(self, view: View, rival: View | None = None) -> Panel:
        """With `rival`, the other seat's view, both hands are shown."""
        parts = [*self._body(view), *self._hands([view] if rival is None else [view, rival])]
        return Panel(
            Group(*parts), title=words(self._title(view), "bold"), title_align="left", border_style="dim"
        )

    def commentary(self, text: str) -> Text:
        return words(self._joined_names.sub(lambda card: self.guide.card_label(card[0]).lower(), text))

    def _title(self, view: View) -> str:
        return self.game.title

    def _body(self, view: View) -> Iterator[RenderableType]:
        yield from map(words, self.game.picture(view))

    def _hands(self, views: Sequence[View]) -> Iterator[RenderableType]:
        owners = ["Your hand"] if len(views) == 1 else [f"Player {view['seat']}'s hand" for view in views]
        yield Text()
        yield _grid(
            (words(owner), self._cards(view["hand"])) for owner, view in zip(owners, views, strict=True)
        )

    def _cards(self, cards: Iterable[str]) -> Text:
        return words(tally(map(self.guide.card_label, cards)))

    def _seats(self, view: View) -> Iterator[tuple[int, Text]]:
        """The viewer's comes last, next to their hand."""
        for seat in (other(view["seat"]), view["seat"]):
            yield seat, words(self.names[seat], "bold")


def _score(view: View, seat: int) -> Text:
    return Text(f" {view['score'][seat]:>2} ", f"bold reverse {SEAT_STYLES[seat]}")


def _place(view: View, seat: int) -> str:
    return "neutral" if view["top"] is None else "on top" if view["top"] == seat else "on the bottom"


class _MatClashTable(PlainTable):
    def _title(self, view: View) -> str:
        if "bouts" not in view:
            return self.game.title
        return f"{self.game.title}: bout {len(view['bouts']) + (view['result'] is None)}"

    def _body(self, view: View) -> Iterator[RenderableType]:
        yield _grid(
            (
                name,
                _score(view, seat),
                _place(view, seat),
                f"{counted(view['hand_sizes'][seat], 'card')}, {counted(view['draws_left'][seat], 'draw')}",
                *([counted(view["team_score"][seat], "team point")] if "bouts" in view else []),
            )
            for seat, name in self._seats(view)
        )
        facts = [
            counted(view["transitions"], "transition"),
            f"{counted(view['pile_size'], 'card')} in the pile",
        ]
        if seen := view["shown"][other(view["seat"])]:
            facts.append(f"they were seen to hold {self._cards(seen).plain}")
        yield words(", ".join(facts), "dim")
        if played := sorted(view["played"][0] + view["played"][1]):
            yield words(f"Played: {self._cards(played).plain}", "dim")


class _ScuffleTable(PlainTable):
    def _title(self, view: View) -> str:
        return f"SCUFFLE!: {period_name(view['period']).lower()}"

    def _cards(self, cards: Iterable[str]) -> Text:
        return _coloured(super()._cards(cards))

    def commentary(self, text: str) -> Text:
        return _coloured(super().commentary(text))

    def _body(self, view: View) -> Iterator[RenderableType]:
        yield _grid(
            (name, _score(view, seat), _place(view, seat), Text("row: ") + self._cards(view["rows"][seat]))
            for seat, name in self._seats(view)
        )
        for seat, calls in enumerate(view["infractions"]):
            if charged := [counted(count, f"{chart} call") for chart, count in calls.items() if count]:
                yield words(f"Against Player {seat}: {', '.join(charged)}", "dim")
        if known := view["known"][other(view["seat"])]:
            yield words(f"They must hold {self._cards(known).plain}", "dim")
        clock = counted(view["turns_left"], "turn")
        yield words(f"{counted(view['pile_size'], 'card')} in the pile, {clock} on the clock", "dim")
        yield Text("A scoring card shows its colours as (attack/defend).", "dim")


def _coloured(text: Text) -> Text:
    for colour, style in (("blue", "dodger_blue2"), ("yellow", "yellow"), ("green", "green")):
        text.highlight_words([colour], style, case_sensitive=False)
    return text


class _GrappleTable(PlainTable):
    lists_reasons = False

    def _title(self, view: View) -> str:
        return f"Foregone Trail's wrestling: round {view['round']} of {view['round_limit']}"

    def commentary(self, text: str) -> Text:
        spelt = words(re.sub(r"\b([2-9TJQKA])([cdhs])\b", _with_its_suit, text))
        spelt.highlight_regex(r"\w+[♦♥]", "bold red")
        spelt.highlight_regex(r"\w+[♣♠]", "bold")
        return spelt

    def _body(self, view: View) -> Iterator[RenderableType]:
        fighters = [line for seat, name in self._seats(view) for line in self._fighter(view, seat, name)]
        yield _grid([(self._ground(view), Group(*fighters))])
        hold = f"Wrestling: {stage_words(view['progression'])}" if view["wrestling"] else "Not wrestling"
        if view["pinned_rounds"]:
            hold += f", for {view['pinned_rounds']} of the {counted(view['pin_rounds'], 'round')} of a fall"
        yield words(hold, "bold")

    def _fighter(self, view: View, seat: int, name: Text) -> Iterator[Text]:
        ally = ", with an ally" * view["ally"][seat]
        yield Text.assemble(
            name, f": {view['skill'][seat]} skill, {POSTURE_WORDS[view['posture'][seat]]}{ally}"
        )
        yield Text("  ").join(
            Text(f"{pool.title()} {view[pool][seat]:>2} ")
            + bar(view[pool][seat] / full, 8, SEAT_STYLES[seat])
            for pool, full in self.game.config.pools
        )
        yield Text(
            f"Holds {item_words(view['in_hand'][seat])}, keeps {item_words(view['kept'][seat])}", "dim"
        )

    def _ground(self, view: View) -> Text:
        columns, rows = view["grid"]
        marks = {
            square: Text(str(seat), f"bold {SEAT_STYLES[seat]}")
            for seat, square in enumerate(view["squares"])
        }
        lines = [
            Text(" ").join(
                [
                    Text(f"{row + 1:>2}", "dim"),
                    *(marks.get(square_name(column, row), Text("·", "dim")) for column in range(columns)),
                ]
            )
            for row in reversed(range(rows))
        ]
        letters = " ".join(square_name(column, 0)[0] for column in range(columns))
        return Text("\n").join([*lines, Text(f"   {letters}", "dim")])

    def _hands(self, views: Sequence[View]) -> Iterator[RenderableType]:
        view, by_seat = views[0], {view["seat"]: view for view in views}
        versus = view["versus"]
        if versus is None or (view["phase"] == "round" and view["result"] is None):
            return
        rows = []
        for seat, name in self._seats(view):
            own = by_seat.get(seat)
            hidden = (own or view)["versus"]["hidden"][seat]
            cards = " ".join(["??"] * versus["hidden_sizes"][seat]) if hidden is None else high_first(hidden)
            if face_up := versus["face_up"][seat]:
                cards += f" + {high_first(face_up)} face up"
            best = own["best_hand"] if own else versus["showdown"][seat] if versus["showdown"] else ""
            rows.append((name, self.commentary(cards), Text(best)))
        board = " ".join(versus["board"] + ["··"] * (5 - len(versus["board"])))
        wager = f"wager {versus['wager']} ({versus['tier']})" if versus["wager"] else ""
        rows.insert(1, (Text("Board"), self.commentary(board), Text(wager)))
        yield Text()
        yield _grid(rows)


def _with_its_suit(card: re.Match[str]) -> str:
    return card[1].replace("T", "10") + _SUITS[card[2]]


class _ScrapLordsTable(PlainTable):
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._by_name = {card.name: card for card in game.config.cards}

    def _title(self, view: View) -> str:
        return f"{self.game.title}: turn {view['turn']} of {self.game.config.rules.turn_limit}"

    def _body(self, view: View) -> Iterator[RenderableType]:
        theirs, mine = (self._standing(view, seat, name) for seat, name in self._seats(view))
        board = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0, header_style="dim", border_style="dim")
        board.add_column(style="dim", no_wrap=True)
        for column in COLUMN_NAMES[1:-1]:
            board.add_column(column, justify="center", width=11, no_wrap=True, overflow="crop")
        for row in range(ROWS, 0, -1):
            board.add_row(str(row), *(self._tile(view, f"{column}{row}") for column in COLUMN_NAMES[1:-1]))
        key = Text("Characters show attack/defense; R is range, F first strike, S stopped.", "dim")
        yield from (theirs, board, key, mine)

    def _standing(self, view: View, seat: int, name: Text) -> Text:
        return Text.assemble(
            name,
            " ",
            (
                f" {view['bounties'][seat]} of {self.game.config.rules.bounties_to_win} ",
                f"reverse {SEAT_STYLES[seat]}",
            ),
            f" {view['hand_sizes'][seat]} in hand, {view['deck_sizes'][seat]} in the deck\n",
            (f"Back-Lot: {self._cards(view['back_lots'][seat]).plain}", "dim"),
        )

    def _tile(self, view: View, tile: str) -> Text:
        if tile not in view["board"]:
            return Text("\n")
        on: dict[str, Any] | None = view["board"][tile]
        if on is None:
            return Text("gate\n" if int(tile[1:]) in (1, ROWS) else "·\n", "dim")
        if on["card"]:
            card = self._by_name[on["card"]]
            marks = f" R{card.range}" * (card.range > 1) + " F" * card.first_strike + " S" * on["stopped"]
            style = SEAT_STYLES[on["seat"]] + " bold reverse" * (tile == view["selected"])
            return words(f"{titled(card.name)}\nP{on['seat']} {card.attack}/{on['defense']}{marks}", style)
        if on["face_down"]:
            return words(f"{titled(on['face_down'])}\nface down", "italic")
        return words(
            f"{titled(on['trap'])}\nP{on['trap_seat']} trap", f"italic {SEAT_STYLES[on['trap_seat']]}"
        )


_TABLES = {
    "mat_clash": _MatClashTable,
    "scuffle": _ScuffleTable,
    "grapple": _GrappleTable,
    "scraplords": _ScrapLordsTable,
}


def table_for(game: Game, names: Sequence[str]) -> PlainTable:
    return _TABLES.get(game.core.name, PlainTable)(game, names)
