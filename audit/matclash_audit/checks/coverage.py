"""What occurred in play, and what never did."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from matclash_audit.estimates import Strains, share
from matclash_audit.findings import Finding, Witness, figure, listed
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_DEAD = 0.01
"""A card is dead if it was never legal, in enough games to put its chance under this."""
_SHUNNED = 0.02
_GAMES_SEARCHED_FOR_A_HOLDER = 400


@dataclass(frozen=True)
class Tally:
    """Counts of games by action and by move, and of steps by pair of move and answer."""

    games: int
    action_legal: Array
    action_taken: Array
    move_legal: Array
    move_taken: Array
    move_chosen: Array
    """Taken while another move was legal."""
    answer_legal: Array
    answer_taken: Array
    endings: Array
    preference: Array
    """For each action, the choices in which it was legal, and those in which it was taken."""


def total(tallies: Sequence[Tally]) -> Tally:
    sums: list[Any] = [sum(parts) for parts in zip(*map(astuple, tallies), strict=True)]
    return Tally(*sums)


def tally(game: Game, log: Log) -> Tally:
    families, actions = MoveFamilies(game), len(game.action_names)
    in_move = np.equal.outer(families.move_of, np.arange(len(families.moves))).astype(np.float32)
    legal = np.unpackbits(log.legal, axis=1, count=actions)
    ever_legal = np.unpackbits(
        np.bitwise_or.reduceat(log.legal, log.starts[log.lengths > 0]), axis=1, count=actions
    )
    ever_taken = np.zeros((len(log), actions), bool)
    ever_taken[log.game, log.action] = True
    moves, steps = families.move_of[log.action], np.arange(len(log.action))
    had_another = (log.legal & np.packbits(in_move.T == 0, axis=1)[moves]).any(axis=1)
    ever_chosen = np.zeros((len(log), len(families.moves)), bool)
    ever_chosen[log.game[had_another], moves[had_another]] = True

    # An answer is a seat's first decision. What it answers is the last card that the other played, if any.
    same_game = log.game == np.roll(log.game, 1)
    opens_run = ~same_game | (log.seat != np.roll(log.seat, 1)) | (steps == 0)
    latest = np.maximum.accumulate(np.where(opens_run | families.is_card[moves], steps, 0))
    answers = np.flatnonzero(opens_run & same_game & (steps > 0))
    asked = moves[np.where(families.is_card[moves[latest[answers - 1]]], latest[answers - 1], answers - 1)]
    answer_legal, answer_taken = np.zeros((2, len(families.moves), len(families.moves)), np.int64)
    np.add.at(answer_legal, asked, legal[answers] @ in_move > 0)
    np.add.at(answer_taken, (asked, moves[answers]), 1)
    offered = legal[log.free].sum(axis=0, dtype=np.int64)
    return Tally(
        len(log),
        ever_legal.sum(axis=0, dtype=np.int64),
        ever_taken.sum(axis=0),
        (ever_legal @ in_move > 0).sum(axis=0),
        (ever_taken @ in_move > 0).sum(axis=0),
        ever_chosen.sum(axis=0),
        answer_legal,
        answer_taken,
        np.bincount(log.how[log.how >= 0], minlength=len(game.all_endings)),
        np.stack([offered, np.bincount(log.action[log.free], minlength=actions)]),
    )


def coverage(game: Game, seen: Tally) -> dict[str, Any]:
    families = MoveFamilies(game)

    def counts(names: Sequence[str], legal: Array, taken: Array) -> dict[str, dict[str, int]]:
        return {name: {"legal": int(legal[at]), "taken": int(taken[at])} for at, name in enumerate(names)}

    actions = counts(game.action_names, seen.action_legal, seen.action_taken)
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


def strains(game: Game, seen: Tally) -> Strains:
    families = MoveFamilies(game)
    legal = dict(zip(families.moves, seen.move_legal, strict=True))
    return {
        ("dead_card", card): share(legal[card], seen.games).past(_DEAD, -1)
        for card in families.cards
        if card in legal
    }


def gaps(game: Game, seen: Tally, skilled: Tally, log: Log) -> Iterator[Finding]:
    """`seen` counts all of the games, and `skilled` those that were played to win."""
    families, covered, never = MoveFamilies(game), coverage(game, seen), share(0, seen.games)
    cards = covered["cards"]
    dead = [card for card, count in cards.items() if not count["legal"]]
    for card in dead if never.below(_DEAD, len(cards)) else ():
        yield Finding(
            "dead_card",
            "warning",
            f"{card} can never be played: it was not legal once in {seen.games:,} games.",
            0.5 + game.deck()[card] / game.deck().total(),
            [card],
            [figure("Games in which it could be played", never, _DEAD, len(cards))],
            witness=_held_to_the_end(game, log, card),
        )
    for card in cards:
        move = families.moves.index(card)
        played = share(skilled.move_taken[move], skilled.move_legal[move])
        if played.games and played.below(_SHUNNED, len(cards)):
            summary = (
                f"{card} is hardly worth playing: the bot does so in {played} of the games where it may."
            )
            evidence = figure("Played, of the games in which it was legal", played, _SHUNNED, len(cards))
            yield Finding("shunned_card", "info", summary, 0.1, [card], [evidence])
    unused = [
        name
        for name, count in covered["actions"].items()
        if not count["legal"] and not set(dead) & set(families.named_in(name))
    ]
    if unused:
        summary = f"Never legal in {seen.games:,} games: {listed(unused)}."
        named = sorted({card for name in unused for card in families.named_in(name)})
        yield Finding(
            "unreached_action", "info", summary, 0.01, named, details=[", ".join(unused)] * (len(unused) > 9)
        )
    if unreached := [name for name, count in covered["endings"].items() if not count]:
        yield Finding(
            "unreached_ending", "info", f"None of {seen.games:,} games ended by {listed(unreached)}.", 0.03
        )


def _held_to_the_end(game: Game, log: Log, card: str) -> Witness | None:
    """A short game in which the card sits in a hand until the end."""
    replayer = Replayer(game)

    def is_held(_: object) -> bool:
        return replayer.is_over() and any(card in replayer.view(seat).get("hand", ()) for seat in range(2))

    for witness in log.shortest(np.arange(len(log)), _GAMES_SEARCHED_FOR_A_HOLDER):
        if is_held(replayer.go_to(witness)):
            return replayer.shrink([witness], is_held)
    return None
