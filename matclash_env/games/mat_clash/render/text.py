"""A position as lines of text, for `ansi` and the terminal."""

import textwrap
from collections.abc import Iterable, Iterator

from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.mat_clash.render.faces import PLACES
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.mat import position_of
from matclash_env.games.mat_clash.rules.state import POSITIONS, Position
from matclash_env.render.words import counted, player, tally
from matclash_env.wrestling.marks import shared_marks

_WIDTH = 76


def position_in(view: View, seat: int) -> Position:
    return POSITIONS[0 if view["top"] is None else position_of(view["top"], seat)]


def place(view: View, seat: int) -> str:
    return PLACES[position_in(view, seat).label]


def bout_number(view: View) -> int:
    return len(view["bouts"]) + (view["result"] is None)


def marks(view: View, seat: int) -> Iterator[str]:
    """What abilities have left hanging over a wrestler."""
    if view["result"] is None:
        if "plays_again" in view and view["plays_again"][seat]:
            yield "plays again after the next card"
        yield from shared_marks(view, seat)


def render_text(view: View, table: CardTable) -> list[str]:
    def cards(names: Iterable[str]) -> str:
        return tally(table[name].title for name in names)

    seat, rival = view["seat"], other(view["seat"])
    facts = [counted(view["transitions"], "transition"), f"{counted(view['pile_size'], 'card')} in the pile"]
    if "bouts" in view:
        facts.insert(0, "Bout {}, team score {}-{}".format(bout_number(view), *view["team_score"]))
    lines = [", ".join(facts)]
    for each in (rival, seat):  # The viewer comes last, next to their hand.
        stock = (counted(view["hand_sizes"][each], "card"), counted(view["draws_left"][each], "draw"))
        facts = [counted(view["score"][each], "point"), place(view, each), *stock, *marks(view, each)]
        lines.append(f"{player(each)}: {', '.join(facts)}")
        for key, heading in (("shown", "Seen to hold"), ("discarded", "Discarded")):
            if key in view and view[key][each]:
                lines.append(f"  {heading}: {cards(view[key][each])}")
    lines.append(f"  Hand: {cards(view['hand'])}")
    if view["attack"] is not None and view["result"] is None:
        lines.append(f"In play: {player(view['attack']['by'])}'s {table[view['attack']['card']].title}")
    if "bouts" in view and view["result"] and view["result"]["how"] == "decision":
        high, low = sorted(view["team_score"], reverse=True)
        lines.append(f"{player(view['result']['winner'])} wins the dual, {high}-{low} in team points")
    return [part for line in lines for part in textwrap.wrap(line, _WIDTH, subsequent_indent="    ")]
