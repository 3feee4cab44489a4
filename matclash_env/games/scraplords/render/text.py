"""A view as lines for a terminal, with the viewer's gates at the bottom."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from matclash_env.core.game import View
from matclash_env.games.scraplords.config import Config
from matclash_env.games.scraplords.render.faces import Face, ground_note, standing_notes
from matclash_env.games.scraplords.rules.board import COLUMN_NAMES, ROWS
from matclash_env.render.words import counted, player, sentences, tally, titled

_WIDTH = 12
_TILE_COLUMNS = COLUMN_NAMES[1:-1]


def render_text(view: View, config: Config, faces: Mapping[str, Face]) -> list[str]:
    held: Counter[str] = Counter(view["hand"])
    notes = {tile: "; ".join(_notes(on, view, faces)) for tile, on in view["board"].items() if on}
    return [
        *_player_lines(view, config, faces, 1 - view["seat"]),
        *_grid(view, faces),
        *(f"  {tile}: {note}" for tile, note in notes.items() if note),
        *_ground_lines(view),
        *_player_lines(view, config, faces, view["seat"]),
        "Hand:" if held else "Hand: nothing",
        *(_held(faces[name], copies) for name, copies in held.items()),
        *_turn_lines(view, config),
    ]


def _ground_lines(view: View) -> list[str]:
    tiles: dict[str, list[str]] = {}
    for tile, effect in view.get("field_effects", {}).items():
        tiles.setdefault(ground_note(effect), []).append(tile)
    return [f"  Field effect on {', '.join(names)}: {note}" for note, names in tiles.items()]


def _held(face: Face, copies: int) -> str:
    numbers = sentences(face["mark"], face["note"])
    return "  " + _described(tally([face["title"]] * copies), numbers, face)


def _described(title: str, details: str, face: Face) -> str:
    return sentences(title, f"({details})" if details else "", face["ability"], face["fine_print"])


def _player_lines(view: View, config: Config, faces: Mapping[str, Face], seat: int) -> list[str]:
    lot = [faces[name] for name in dict.fromkeys(view["back_lots"][seat])]
    shown = f" (seen: {tally(map(titled, view['shown'][seat]))})" if view["shown"][seat] else ""
    return [
        f"{player(seat)}{' (you)' if seat == view['seat'] else ''}: "
        f"{view['bounties'][seat]} of {config.rules.bounties_to_win} bounties, "
        f"{counted(view['hand_sizes'][seat], 'card')} in hand{shown}, {view['deck_sizes'][seat]} in the deck",
        f"  Back-Lot: {tally(map(titled, view['back_lots'][seat]))}",
        *(f"    {face['title']}: {face['from_back_lot']}" for face in lot if face["from_back_lot"]),
    ]


def _grid(view: View, faces: Mapping[str, Face]) -> Iterator[str]:
    rows = [(" ", list(_TILE_COLUMNS))]
    for row in range(ROWS, 0, -1):
        names, numbers = zip(*(_cell(view, faces, f"{column}{row}") for column in _TILE_COLUMNS), strict=True)
        rows += [(str(row), list(names)), (" ", list(numbers))]
    for label, cells in rows:
        yield f"{label} {' '.join(cell[:_WIDTH].center(_WIDTH) for cell in cells)}".rstrip()
    yield "  A character shows its owner, attack/defense, and value."


def _cell(view: View, faces: Mapping[str, Face], tile: str) -> tuple[str, str]:
    on = view["board"].get(tile)
    if on is None:
        return ("" if tile not in view["board"] else "gate" if int(tile[1:]) in (1, ROWS) else "."), ""
    if on["card"]:
        numbers = f"P{on['seat']} {on['attack']}/{on['defense']} {faces[on['card']]['value']}"
        return titled(on["card"]), f"[{numbers}]" if tile == view["selected"] else numbers
    if on["face_down"]:
        return titled(on["face_down"]), f"P{on['face_down_seat']} face down"
    return (titled(on["trap"]) if on["trap_seat"] == view["seat"] else "?"), f"P{on['trap_seat']} trap"


def _notes(on: Mapping[str, Any], view: View, faces: Mapping[str, Face]) -> Iterator[str]:
    """What the tile's cell has no room for."""
    if on["card"]:
        face = faces[on["card"]]
        changes = ", ".join(filter(None, [face["skills"], *face["tags"], *standing_notes(on)]))
        if changes or face["ability"] or len(face["title"]) > _WIDTH:
            yield _described(face["title"], changes, face)
    if on["face_down"] and (on["card"] or len(on["face_down"]) > _WIDTH):
        yield f"{player(on['face_down_seat'])}'s {titled(on['face_down'])}, face down"
    if on["trap"] and (on["card"] or on["face_down"]):
        known = f" ({titled(on['trap'])})" if on["trap_seat"] == view["seat"] else ""
        yield f"{player(on['trap_seat'])}'s trap{known}"


def _turn_lines(view: View, config: Config) -> list[str]:
    turn = f"Turn {view['turn']} of {config.rules.turn_limit}"
    if view["phase"] == "over":
        return [turn]
    free_draw = " and a free draw" if view["free_draw"] and view["deck_sizes"][view["active"]] else ""
    lines = [
        f"{turn}: {player(view['active'])} has {counted(view['actions_left'], 'action')} left{free_draw}"
    ]
    if attack := view["attack"]:
        ally = f" with {attack['ally']}" if attack["ally"] else ""
        cancelled = ", but first strike cancels it" if attack["first_strike"] else ""
        attacker = attack.get("attacker", view["selected"])
        total = f"{attack['total']} " if attack["actions"] else ""
        lines.append(
            f"{'Duel' if attack['duel'] else 'Attack'} from {attacker}{ally} on {attack['target']}: "
            f"{total}against defense {attack['defense']}{cancelled}"
        )
    return lines
