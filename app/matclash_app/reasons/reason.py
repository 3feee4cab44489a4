"""A reason as plain data, and in words."""

from typing import Annotated, Literal

from pydantic import Field

from matclash_app.reasons.gains import AT_ONCE, EVER, gains_of
from matclash_env.core.game import Game, View
from matclash_env.errors import InputError, quoted
from matclash_env.files.schema import Flag, Section, Seed, real, whole
from matclash_env.render.words import listed

Share = Annotated[float, real(0, 1)]
Moves = Annotated[tuple[str, ...], Field(min_length=1, fail_fast=True)]

THEMES = {
    "finish": "Go for the win",
    "survive": "Stay in the game",
    "gain": "Take what is there",
    "guard": "Give nothing away",
    "keep": "Keep a card",
}
NO_REASON = "The playouts show no single cause for the difference."
_FRACTIONS = {
    1 / 10: "one time in ten",
    1 / 7: "one time in seven",
    1 / 5: "one time in five",
    1 / 4: "one time in four",
    1 / 3: "one time in three",
    2 / 5: "two times in five",
    1 / 2: "half the time",
    3 / 5: "three times in five",
    2 / 3: "two times in three",
    3 / 4: "three times in four",
    4 / 5: "four times in five",
    9 / 10: "nine times in ten",
}
_SELDOM = 0.06


class Event(Section):
    """One side has made a gain, on balance, when so many turns are over."""

    side: Literal["you", "they"]
    gain: str
    turns: Annotated[int, whole(0, EVER)]
    amount: Annotated[int, whole(1, 10**6)] = 1
    exactly: Flag = False
    card: str | None = None
    """The one that does it."""


class Reason(Section):
    """How often an event follows the best move, and how often the tempting one."""

    event: Event
    best: Share
    tempting: Share
    kept: str | None = None
    """The card that only the tempting move spends. It makes the difference later, or makes none now."""
    against: str | None = None
    """The opponent's card that brings the event about, and that the kept one answers."""
    either_way: Flag = False
    """The event is as likely after both, so that card is wasted."""
    unless: tuple[str, ...] = ()
    """Where the event does not follow the best move, the opponent has mostly answered with one of these."""


class Example(Section):
    """One redeal, and how play goes on after each of the two moves, up to the moment that shows the point."""

    seed: Seed
    best: Moves
    tempting: Moves


def check_fits(reason: Reason, game: Game, source: str) -> None:
    gains, event = gains_of(game), reason.event
    if event.gain not in gains.by_name:
        raise InputError(f"{source}: {quoted(event.gain)} is no gain; choose from {', '.join(gains.by_name)}")
    if event.turns not in (*gains.spans, EVER):
        raise InputError(f"{source}: turns: expected one of {', '.join(map(str, (*gains.spans, EVER)))}")
    if unknown := {event.card, reason.kept, reason.against, *reason.unless} - {None, *game.card_names}:
        raise InputError(f"{source}: {quoted(unknown.pop())} is no card")
    if reason.either_way and not reason.kept:
        raise InputError(f"{source}: kept is missing")


def theme_of(reason: Reason, game: Game) -> str:
    if reason.kept:
        return "keep"
    if gains_of(game).by_name[reason.event.gain].is_decisive:
        return "finish" if reason.event.side == "you" else "survive"
    return "gain" if reason.event.side == "you" else "guard"


def sentence(reason: Reason, game: Game, view: View, best: str, tempting: str) -> str:
    # The opening names that card already.
    plain = reason.event.model_copy(update={"card": None}) if reason.against else reason.event
    event, label = event_words(plain, game), game.guide.card_label
    keep = f"Keep your {label(reason.kept)}" if reason.kept else ""
    if reason.either_way:
        share = min(reason.best, reason.tempting)
        return f"{keep}: with it or without it, {event}{f' {how_often(share)}' if share < 1 else ''}."
    outcomes = [
        (game.guide.action_label(move, view), share)
        for move, share in ((best, reason.best), (tempting, reason.tempting))
    ]
    (likelier, more), (other, fewer) = outcomes if reason.event.side == "you" else outcomes[::-1]
    if (more, fewer) == (1, 0) and reason.event.turns == AT_ONCE:
        told, otherwise = event, f"{event.split()[0]} do not"
    else:
        told, otherwise = f"{event} {how_often(more)}", how_often(fewer)
    if reason.unless:
        told += f" (what usually stops it is their {listed(list(map(label, reason.unless)), 'or')})"
    purpose = f"their {label(reason.against)}" if reason.against else "later"
    opening = f"{keep} for {purpose}: after" if keep else "After"
    return f"{opening} \u201c{likelier}\u201d, {told}; after \u201c{other}\u201d, {otherwise}."


def clue(reason: Reason, game: Game) -> str:
    """It points the way, and names no move."""
    event = event_words(reason.event.model_copy(update={"card": None}), game)
    if reason.either_way:
        return "Can you get as much, and spend less?"
    if reason.kept:
        return "Which of your cards will you need later?"
    if reason.event.side == "they":
        return f"The danger is that {event}."
    return f"Look for the best chance that {event}."


def event_words(event: Event, game: Game) -> str:
    gains = gains_of(game)
    gain = gains.by_name[event.gain]
    foe, foes = ("they", "their") if event.side == "you" else ("you", "your")
    is_counted = gain.counting and (event.exactly or event.amount > 1)
    words = (gain.counting if is_counted else gain.words).format(
        we=event.side,
        foe=foe,
        foes=foes,
        amount=event.amount if event.exactly else f"at least {event.amount}",
        s="" if event.amount == 1 else "s",
    )
    card = f"with {game.guide.card_label(event.card)}" if event.card else ""
    return " ".join(filter(None, (words, card, gains.spans.get(event.turns))))


def how_often(share: float) -> str:
    if share < _SELDOM:
        return "hardly ever" if share else "never"
    if share > 1 - _SELDOM:
        return "every time" if share == 1 else "nearly every time"
    return f"about {_FRACTIONS[min(_FRACTIONS, key=lambda fraction: abs(fraction - share))]}"
