"""What occurred in play, and what never did."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_audit.estimates import Readings, share
from matclash_audit.findings import Finding, Kind, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies, is_square
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.play.tally import Tally, total
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.editing.values import card_rows

_DEAD = 0.01
"""A card is dead if it was never legal, in enough games to put its chance under this."""
_SHUNNED = 0.02
_GAMES_SEARCHED_FOR_A_HOLDER = 400
_DEAD_CARD = Kind(
    "dead_card",
    "warning",
    "Loosen what {cards} needs, add what it needs, or take it out.",
    "{cards} can never be played.",
    per_card=True,
)
_SHUNNED_CARD = Kind(
    "shunned_card",
    "info",
    "Strengthen it, make it cheaper, or take it out.",
    "{cards} is hardly worth playing.",
)
_UNREACHED_ACTION = Kind("unreached_action", "info", "Check that these are meant to be out of reach.")
_UNREACHED_ENDING = Kind(
    "unreached_ending", "info", "Make that ending easier to reach, or drop it from the rules."
)


class Coverage(Measure):
    blank = MappingProxyType(
        {"coverage": {"games": 0, "cards": {}, "actions": {}, "answers": {}, "endings": {}}}
    )
    heading = "Coverage"
    page = """
<p class="soft">Over all {{ audit.coverage.games|thousands }} games of the explorers and of self-play.</p>
<div class="panel scroll"><table>
<tr><th></th><th class="n">Occurred</th><th>Never occurred</th></tr>
{% for what, times in shown.items() if times %}
{% set missing = times.items()|rejectattr(1)|map(attribute=0)|list %}
<tr><td>{{ what }}</td><td class="n"><b>{{ times|length - missing|length }}</b> of {{ times|length }}</td>
<td>{{ missing|join(", ") or "-" }}</td></tr>
{% endfor %}
</table></div>
{% if audit.coverage.answers %}
<div class="plots">{{ plot(plots.answers(audit.coverage.answers), "Each move (row) and the opponent's answer "
"(column). Blank: never legal. Cross: legal, but never chosen.", wide=true) }}</div>
{% endif %}
"""

    def take(self, study: Study) -> Result:
        skilled = study.games.self_play
        seen = total([skilled.tally, *(explored.tally for explored in study.games.explorers.values())])
        findings = list(_gaps(study.game, seen, skilled.tally, skilled.log))
        return Result(findings, {"coverage": _counted(study.game, seen)})

    def read(self, game: Game, played: SelfPlay) -> Readings:
        families, seen = MoveFamilies(game), played.tally
        legal = dict(zip(families.moves, seen.move_legal, strict=True))
        taken, readings = dict(zip(families.moves, seen.move_taken, strict=True)), {}
        for card in (card for card in families.cards if card in legal):
            readings[_DEAD_CARD.excess(card)] = share(legal[card], seen.games).past(_DEAD, -1)
            readings[f"use.{card}"] = share(taken[card], legal[card])
        return readings

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        counts = audits[0]["coverage"]
        pairs = {f"{move} > {to}": n for move, row in counts["answers"].items() for to, n in row.items()}
        tables = {
            "Cards played": counts["cards"],
            "Actions": counts["actions"],
            "Legal pairs of move and answer": pairs,
        }
        taken = {what: {name: n["taken"] for name, n in table.items()} for what, table in tables.items()}
        return taken | {"Endings": counts["endings"]}


def _counted(game: Game, seen: Tally) -> dict[str, Any]:
    families = MoveFamilies(game)

    def counts(names: Sequence[str], legal: Array, taken: Array) -> dict[str, dict[str, int]]:
        return {name: {"legal": int(legal[at]), "taken": int(taken[at])} for at, name in enumerate(names)}

    actions = counts(game.action_names, seen.action_legal, seen.action_taken)
    for card in (card for card, row in card_rows(game).items() if not row["count"]):
        actions.pop(card, None)
    moves = counts(families.moves, seen.move_legal, seen.move_taken)
    return {
        "games": seen.games,
        "cards": {card: moves[card] for card in families.cards if card in moves},
        "actions": {
            name: n for name, n in actions.items() if not set(families.named_in(name)) & set(families.absent)
        },
        "answers": {
            move: {answer: n for answer, n in counts(families.moves, legal, taken).items() if n["legal"]}
            for move, legal, taken in zip(families.moves, seen.answer_legal, seen.answer_taken, strict=True)
            if legal.any()
        },
        "endings": dict(zip(game.endings, seen.endings.tolist(), strict=False)),
    }


def _gaps(game: Game, seen: Tally, skilled: Tally, log: Log) -> Iterator[Finding]:
    """`seen` counts all of the games, and `skilled` those that were played to win."""
    families, covered, never = MoveFamilies(game), _counted(game, seen), share(0, seen.games)
    cards = covered["cards"]
    dead = [card for card, count in cards.items() if not count["legal"]]
    for card in dead if never.below(_DEAD, len(cards)) else ():
        yield Finding(
            _DEAD_CARD,
            f"{card} can never be played: it was not legal once in {seen.games:,} games.",
            0.5 + game.deck()[card] / game.deck().total(),
            [card],
            [figure("Games in which it could be played", never, _DEAD, len(cards))],
            **_held_to_the_end(game, log, card),
        )
    for card in cards:
        move = families.moves.index(card)
        played = share(skilled.move_taken[move], skilled.move_legal[move])
        if played.games and played.below(_SHUNNED, len(cards)):
            summary = (
                f"{card} is hardly worth playing: the bot does so in {played} of the games where it may."
            )
            evidence = figure("Played, of the games in which it was legal", played, _SHUNNED, len(cards))
            yield Finding(_SHUNNED_CARD, summary, 0.1, [card], [evidence])
    unused = [
        name
        for name, count in covered["actions"].items()
        # Every board has tiles on which nothing can be done, such as the enemy's gates.
        if not count["legal"] and not set(dead) & set(families.named_in(name)) and not is_square(name)
    ]
    if unused:
        summary = f"Never legal in {seen.games:,} games: {listed(unused)}."
        named = sorted({card for name in unused for card in families.named_in(name)})
        whole_list = [", ".join(unused)] if len(unused) > 9 else []
        yield Finding(_UNREACHED_ACTION, summary, 0.01, named, details=whole_list, about=unused)
    if unreached := [name for name, count in covered["endings"].items() if not count]:
        yield Finding(
            _UNREACHED_ENDING,
            f"None of {seen.games:,} games ended by {listed(unreached)}.",
            0.03,
            about=unreached,
        )


def _held_to_the_end(game: Game, log: Log, card: str) -> dict[str, Any]:
    """A finding's `witness` and `seat`: a short game in which the card sits in a hand until the end."""
    replayer = Replayer(game)

    def holders() -> list[int]:
        return [seat for seat in range(2) if card in replayer.view(seat).get("hand", ())]

    def is_held(_: object) -> bool:
        return replayer.is_over() and bool(holders())

    for witness in log.shortest(np.arange(len(log)), _GAMES_SEARCHED_FOR_A_HOLDER):
        if is_held(replayer.go_to(witness)):
            shortest = replayer.go_to(replayer.shrink([witness], is_held) or witness)
            return {"witness": shortest, "seat": holders()[0]}
    return {}
