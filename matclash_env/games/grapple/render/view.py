"""A seat's view as plain data, and as a picture for a terminal."""

from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import NOBODY, Record, seat_or_none
from matclash_env.games.grapple.rules.cards import CARD_NAMES, RANK_LETTERS, names_of
from matclash_env.games.grapple.rules.dealing import cards_of, is_shown_down
from matclash_env.games.grapple.rules.fighters import holder_of
from matclash_env.games.grapple.rules.grid import square_name, square_of
from matclash_env.games.grapple.rules.poker import describe, size_of
from matclash_env.games.grapple.rules.state import (
    BOARD_SIZES,
    NO_ITEM,
    Phase,
    Pool,
    Posture,
    Skill,
    Stage,
    Tier,
)
from matclash_env.games.grapple.rules.wrestling import has_throw
from matclash_env.render.words import counted, player

_SEATS = (0, 1)
POSTURE_WORDS = {"standing": "standing", "kneeling": "kneeling", "ground": "on the ground"}


def view(s: Record, r: Record, seat: int) -> View:
    v = s.versus
    return {
        "hand": names_of(v.hidden[seat] | v.face_up[seat]),
        "best_hand": None if v.attacker == NOBODY else describe(cards_of(v, seat)),
        "phase": Phase(s.phase).label,
        "round": int(s.round_number),
        "round_limit": int(r.round_limit),
        "first": int(s.first),
        "turn": int(s.turn),
        **{pool.label: s.pools[:, pool].tolist() for pool in Pool},
        "skill": [Skill(skill).label for skill in s.skill],
        "ally": [bool(ally) for ally in s.ally],
        "in_hand": [item_or_none(item) for item in s.in_hand],
        "kept": [item_or_none(item) for item in s.kept],
        "posture": [Posture(posture).label for posture in s.posture],
        "squares": [square_of(s, fighter) for fighter in _SEATS],
        "grid": [int(r.columns), int(r.rows)],
        "loses_round": [bool(loses) for loses in s.loses_round],
        "throw_earned": [has_throw(s, fighter) for fighter in _SEATS],
        "wrestling": bool(s.wrestling),
        "progression": int(s.progression),
        "stage": Stage(abs(s.progression)).label,
        "advantage": seat_or_none(holder_of(s, Stage.PUT_OVER)),
        "pinned_rounds": int(s.pinned_rounds),
        "pin_rounds": int(r.pin_rounds),
        "versus": None if v.attacker == NOBODY else _versus(v, r, seat),
    }


def item_or_none(item: int) -> int | None:
    return None if item == NO_ITEM else int(item)


def board_names(v: Record) -> list[str]:
    return [CARD_NAMES[card] for card in v.board[: BOARD_SIZES[v.street]]]


def _versus(v: Record, r: Record, seat: int) -> dict[str, Any]:
    shown = is_shown_down(v)
    return {
        "attacker": int(v.attacker),
        "hidden": [names_of(v.hidden[fighter]) if shown or fighter == seat else None for fighter in _SEATS],
        "hidden_sizes": [size_of(int(cards)) for cards in v.hidden],
        "face_up": [names_of(cards) for cards in v.face_up],
        "board": board_names(v),
        "bets": v.bets.tolist(),
        "wager": int(v.wager),
        "to_match": int(v.to_match),
        "tier": Tier(r.tier_of_wager[v.wager]).label if v.wager else None,
        "held_pinned": seat_or_none(v.held_pinned),
        "withdrawn": seat_or_none(v.withdrawn),
        "showdown": [describe(cards_of(v, fighter)) for fighter in _SEATS] if shown else None,
        "winner": seat_or_none(v.winner),
    }


def high_first(names: list[str]) -> str:
    return " ".join(sorted(names, key=lambda name: -RANK_LETTERS.index(name[0])))


def item_words(item: int | None) -> str:
    return "nothing" if item is None else f"a reach-{item} item"


def stage_name(stage: int) -> str:
    return Stage(abs(stage)).label.replace("_", " ").title()


def stage_words(progression: int) -> str:
    return stage_name(progression) + f" for {player(int(progression < 0))}" * (progression != 0)


def picture(view: View) -> list[str]:
    hold = f"wrestling, {stage_words(view['progression'])}" if view["wrestling"] else "not wrestling"
    if view["pinned_rounds"]:
        hold += f" ({view['pinned_rounds']} of {counted(view['pin_rounds'], 'round')} to a fall)"
    return [
        f"Round {view['round']} of {view['round_limit']}, {player(view['turn'])}'s: {hold}",
        *_grid_lines(view),
        *(line for seat in _SEATS for line in _fighter_lines(view, seat)),
        *(_versus_lines(view, view["versus"]) if view["versus"] else ()),
    ]


def _grid_lines(view: View) -> list[str]:
    columns, rows = view["grid"]
    marks = {square: str(seat) for seat, square in enumerate(view["squares"])}
    lines = [
        f"{row + 1:>3} " + " ".join(marks.get(square_name(column, row), ".") for column in range(columns))
        for row in reversed(range(rows))
    ]
    lines[0] += "   north is up"
    return [*lines, "    " + " ".join(square_name(column, 0)[0] for column in range(columns))]


def _fighter_lines(view: View, seat: int) -> list[str]:
    pools = ", ".join(f"{pool.label.title()} {view[pool.label][seat]}" for pool in Pool)
    flags = {"ally": "has an ally", "throw_earned": "has a throw to take", "loses_round": "loses a round"}
    notes = [
        POSTURE_WORDS[view["posture"][seat]],
        f"holds {item_words(view['in_hand'][seat])}",
        f"keeps {item_words(view['kept'][seat])}",
        *(words for key, words in flags.items() if view[key][seat]),
    ]
    you = " (you)" if seat == view["seat"] else ""
    return [f"{player(seat)}{you}, {view['skill'][seat]} skill: {pools}", f"  {', '.join(notes)}"]


def _versus_lines(view: View, versus: dict[str, Any]) -> list[str]:
    title = "Last Versus" if view["phase"] == Phase.ROUND.label else "Versus"
    notes = [f"wager {versus['wager']} ({versus['tier']})" if versus["wager"] else "no wager matched"]
    if versus["to_match"]:
        notes.append(f"{versus['to_match']} to match")
    if versus["withdrawn"] is not None:
        notes.append(f"{player(versus['withdrawn'])} withdrew")
    if versus["showdown"]:
        notes.append("a tie" if versus["winner"] is None else f"{player(versus['winner'])} won")
    lines = [
        f"{title}, {player(versus['attacker'])} attacking: {', '.join(notes)}",
        f"  Board     {' '.join(versus['board']) or 'not yet turned'}",
    ]
    for seat in _SEATS:
        hidden, face_up = versus["hidden"][seat], versus["face_up"][seat]
        cards = " ".join(["??"] * versus["hidden_sizes"][seat]) if hidden is None else high_first(hidden)
        if face_up:
            cards += f" + {high_first(face_up)} face up"
        if versus["showdown"]:
            cards += f": {versus['showdown'][seat]}"
        elif seat == view["seat"]:
            cards += f": {view['best_hand']}"
        lines.append(f"  {player(seat)}  {cards}")
    return lines
