"""A replay from a real table, in which hidden cards, and moves made in secret, are null.

Dealt at random, they would seldom allow the moves that follow. So a local search changes one guess at a
time, and keeps each change that makes no fewer of the moves legal.
"""

import bisect
import copy
import functools
import itertools
import random
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from matclash_env.aec import AGENTS, GameEnv
from matclash_env.batch import Batch
from matclash_env.errors import IllegalAction, InputError, InputWarning, quoted
from matclash_env.files.names import spelling

if TYPE_CHECKING:
    from matclash_env.replay import Replay

MAX_UNKNOWN = 300
_MOST_UNLISTED_DRAWS = 80
# For one move. Few are needed as a rule, so the search soon asks whether there is anything to find.
_TRIES_BEFORE_DOUBT, _MOST_TRIES, _REDEALS = 40, 400, 4096
# For all the moves, in steps of an env.
_MOST_WORK, _STEPS_A_DEAL = 5_000_000, 1000
_OTHER_SEEDS, _OTHER_CARDS = 12, 4

Place = tuple[Any, ...]
"""The keys and indices that lead to a card of the setup."""


def fill_in(replay: "Replay") -> "Replay":
    """The replay, with its nulls filled in if that is what it takes to make every move legal."""
    if not _has_nulls(replay):
        return replay
    search = _Search(replay)
    if None not in replay.moves and search.play(_Guess(replay.seed, {}, {})) == len(replay.moves):
        return replay
    guess = search.solve()
    search.play(guess)
    return replace(replay, seed=guess.seed, setup=search.setup_of(guess), moves=search.played)


def position_of(replay: "Replay", with_history: bool = False) -> GameEnv:
    """The replay's last position, if the seat to move sees the same there however the nulls are filled in."""
    search = _Search(replay)
    guess = search.solve()
    search.play(guess)
    env, agent = copy.deepcopy(search.env), search.env.agent_selection
    if env.view(agent)["result"]:
        raise InputError(f"{replay.source}: the game is over, so there is no move to make")
    if not (_has_nulls(replay) or (replay.setup and replay.seed == 0)):
        return env  # Its seed is meant to fix the cards.

    def seen(env: GameEnv) -> dict[str, Any]:
        observation = env.observe(agent)["observation"].tolist()
        fields = {f"observation.{name}": observation[part] for name, part in env.observation_fields.items()}
        return env.view(agent) | fields | {"history": env.history(agent) if with_history else None}

    known = seen(env)
    for found in map(seen, search.neighbours(guess)):
        if found != known:
            keys = ", ".join([key for key in known if found.get(key) != known[key]][:3])
            problem = (
                f"{replay.source}: what {agent} sees ({keys}) depends on something that the file leaves to "
                "chance. In the setup, say who starts, and name each card that it holds, draws or is shown"
            )
            if _has_nulls(replay):
                raise InputError(problem)
            warnings.warn(problem, InputWarning, stacklevel=2)
            break
    return env


def _nulls(part: Any, place: Place = ()) -> Iterator[Place]:
    if part is None and len(place) > 1:
        yield place
    elif isinstance(part, dict | list):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _nulls(inner, (*place, key))


def _has_nulls(replay: "Replay") -> bool:
    return None in replay.moves or any(_nulls(replay.setup))


@dataclass(frozen=True)
class _Guess:
    seed: int
    cards: dict[Place, str]
    choices: dict[int, float]
    """For each null move, how far down the list of legal moves it is."""


class _Search:
    def __init__(self, replay: "Replay") -> None:
        self._replay, self._game, self._setup = replay, replay.game, replay.setup
        self._dice, self._work = random.Random(0), 0
        self._deck = list(self._game.deck().elements())
        self.env = GameEnv(self._game)
        self.played: list[str] = []
        self._known_starts: dict[str, bytes] = {}
        try:
            self.env.reset(replay.seed, {"setup": replay.setup})
        except InputError as error:
            raise InputError(f"{replay.source}: {error}") from None
        found = {move: self._game.typed_actions.find(move) for move in replay.moves if isinstance(move, str)}
        self._moves = [found[move] if isinstance(move, str) else None for move in replay.moves]
        self._indices = {name: index for index, name in enumerate(self._game.action_names)}
        for at, typed in enumerate(replay.moves):
            if typed is not None and self._moves[at] is None:
                raise self._refusal(at, f"is no action{self._game.typed_actions.hint(typed)}")

    def setup_of(self, guess: _Guess) -> Any:
        def filled(part: Any, place: Place) -> Any:
            if isinstance(part, dict):
                return {key: filled(inner, (*place, key)) for key, inner in part.items()}
            if isinstance(part, list):
                return [filled(inner, (*place, index)) for index, inner in enumerate(part)]
            return guess.cards.get(place, part)

        return filled(self._setup, ())

    def play(self, guess: _Guess) -> int:
        """How many of the moves are legal, or -1 if the setup is not."""
        env, self.played = self.env, []
        if not self._deals(self.setup_of(guess), guess.seed):
            return -1
        for at, move in enumerate(self._moves):
            if env.terminations[AGENTS[0]] or env.truncations[AGENTS[0]]:
                break
            if move is None:
                legal = np.flatnonzero(env.observe(env.agent_selection)["action_mask"])
                move = env.action_names[legal[int(guess.choices[at] * len(legal))]]
            try:
                env.step(self._indices[move])
            except IllegalAction:
                break
            self.played.append(move)
        self._work += len(self.played)
        return len(self.played)

    def solve(self) -> _Guess:
        has_nulls = _has_nulls(self._replay)
        guess = self._first_guess() if has_nulls and self._moves else _Guess(self._replay.seed, {}, {})
        best, tries = self.play(guess), 0
        while best < len(self._moves):
            tries += 1
            is_hopeless = tries == _TRIES_BEFORE_DOUBT and not self._some_deal_allows(guess)
            if not has_nulls or is_hopeless or tries > _MOST_TRIES or self._work > _MOST_WORK:
                self.play(guess)
                raise self._why_not(best, has_nulls)
            if (reached := self.play(other := self._changed(guess, self._moves[best]))) >= best:
                guess, best, tries = other, reached, tries if reached == best else 0
        return guess

    def neighbours(self, guess: _Guess) -> Iterator[GameEnv]:
        """The last position of games that allow every move too, with another seed, card or null move."""

        def allowed(others: Iterable[_Guess]) -> Iterator[GameEnv]:
            return (self.env for other in others if self.play(other) == len(self._moves))

        dice = self._dice
        yield from allowed(replace(guess, seed=dice.getrandbits(63)) for _ in range(_OTHER_SEEDS))
        for place, card in guess.cards.items():
            cards = dice.choices([other for other in self._deck if other != card] or [card], k=_OTHER_CARDS)
            yield from itertools.islice(allowed(self._with_card(guess, place, other) for other in cards), 1)
        for at in guess.choices:
            choices = (guess.choices | {at: (n + 0.5) / _OTHER_SEEDS} for n in range(_OTHER_SEEDS))
            yield from allowed(replace(guess, choices=other) for other in choices)

    def _some_deal_allows(self, guess: _Guess) -> bool:
        """Whether any hidden cards at all would allow the first move that is not legal."""
        move, batch = self._moves[self.play(guess)], Batch(self._game, _REDEALS, threads=1)
        out = batch.set_state(self.env.get_state()[np.zeros(_REDEALS, np.intp)])
        out = batch.redeal(1 - out.player, np.arange(_REDEALS))
        return move is not None and bool(out.action_mask[:, self._indices[move]].any())

    def _deals(self, setup: Any, seed: int = 0, checked: bool = True) -> bool:
        self._work += _STEPS_A_DEAL
        try:
            self.env.reset(seed, {"setup": setup})
        except InputError:
            return False
        return not checked or all(self._sees(agent) == seen for agent, seen in self._known_starts.items())

    def _sees(self, agent: str) -> bytes:
        return self.env.observe(agent)["observation"].tobytes()

    def _first_guess(self) -> _Guess:
        """Every card is named, so that changing one leaves the others as they were."""
        # A card that no hand can hold is shown as it is drawn, so it is not one that stayed hidden.
        held = {
            card
            for card in self._game.deck()
            if any(self._deals({"hands": hands}) for hands in ([[card], []], [[], [card]]))
        }
        self._deck = [card for card in self._deck if card in held] or self._deck
        # A setup may name cards that no deal would give, such as over half of a draft, and a seat could tell.
        starts = [
            [self._sees(agent) for agent in AGENTS]
            for seed in range(_OTHER_SEEDS)
            if self._deals(self._setup, seed)
        ]
        by_agent = zip(AGENTS, zip(*starts, strict=True), strict=False)
        self._known_starts = {agent: seen[0] for agent, seen in by_agent if len(set(seen)) == 1}
        self._spell_out_hands_and_draws()
        places = list(_nulls(self._setup))
        choices = {at: self._dice.random() for at, move in enumerate(self._moves) if move is None}
        if len(places) + len(choices) > MAX_UNKNOWN + 2 * _MOST_UNLISTED_DRAWS:
            raise InputError(f"{self._replay.source}: holds more than the limit of {MAX_UNKNOWN} nulls")
        guess = _Guess(self._replay.seed, {}, choices)
        for place in places:
            for card in dict.fromkeys(self._dice.sample(self._deck, len(self._deck))):
                named = replace(guess, cards=guess.cards | {place: card})
                if self._deals(self.setup_of(named), guess.seed):
                    guess = named
                    break
        return guess

    def _spell_out_hands_and_draws(self) -> None:
        """A null for each card of a null hand, and for each card that may be drawn after those listed."""
        setup = dict(self._setup or {})
        hands, draws = ({spelling(key): key for key in setup}.get(key, key) for key in ("hands", "draws"))
        self.env.reset(self._replay.seed, {"setup": setup})
        if isinstance(setup.get(hands), list):
            sizes = [len(self.env.view(agent)["hand"]) for agent in AGENTS]
            spelled = [
                [None] * n if hand is None else hand for hand, n in zip(setup[hands], sizes, strict=True)
            ]
            setup |= {hands: spelled} if self._deals(setup | {hands: spelled}) else {}

        def padded(seat: int | None, count: int) -> dict[str, Any]:
            listed = setup.get(draws) or ([] if seat is None else [[], []])
            if seat is None:
                return setup | {draws: listed + [None] * count}
            return setup | {
                draws: [(listed[s] or []) + [None] * count if s == seat else listed[s] for s in (0, 1)]
            }

        def is_too_long(seat: int | None, count: int) -> bool:
            return not self._deals(padded(seat, count))

        if "draws" in self._game.setup_type.model_fields and self._moves:
            by_seat = self._deals({draws: [[], []]}, checked=False)
            counts = range(1, min(2 * len(self._moves), _MOST_UNLISTED_DRAWS) + 1)
            for seat in (0, 1) if by_seat else (None,):
                fits = bisect.bisect(counts, False, key=functools.partial(is_too_long, seat))
                setup = padded(seat, fits) if fits else setup
        self._setup = setup

    def _changed(self, guess: _Guess, stuck_at: str | None) -> _Guess:
        dice, chance = self._dice, self._dice.random()
        if guess.choices and chance < 0.2:
            return replace(guess, choices=guess.choices | {dice.choice(list(guess.choices)): dice.random()})
        if not guess.cards or chance > 0.9:
            return replace(guess, seed=dice.getrandbits(63))
        # Most often, the card that the move names, near the start of a list: in a hand, or drawn early.
        named = [card for card in dict.fromkeys(self._deck) if card in (stuck_at or "")]
        card = dice.choice(named if named and dice.random() < 0.7 else self._deck)
        owner = dice.choice(list(dict.fromkeys(place[:-1] for place in guess.cards)))
        places = [place for place in guess.cards if place[:-1] == owner]
        return self._with_card(guess, places[int(dice.random() ** 2 * len(places))], card)

    def _with_card(self, guess: _Guess, place: Place, card: str) -> _Guess:
        """From the pile if it has one to spare, or else by a swap, most often with a late draw."""
        changed = replace(guess, cards=guess.cards | {place: card})
        holders = [other for other, held in guess.cards.items() if held == card and other != place]
        if holders and not self._deals(self.setup_of(changed), guess.seed):
            changed.cards[holders[-1 - int(self._dice.random() ** 2 * len(holders))]] = guess.cards[place]
        return changed

    def _why_not(self, at: int, has_nulls: bool) -> IllegalAction:
        agent = self.env.agent_selection
        if self.env.view(agent)["result"]:
            return self._refusal(at, "comes after the end of the game")
        if has_nulls:
            return self._refusal(at, f"is not legal for {agent} with any cards that were tried for the nulls")
        return self._refusal(
            at, f"is not legal for {agent}; legal: {', '.join(self.env.view(agent)['legal'])}"
        )

    def _refusal(self, at: int, problem: str) -> IllegalAction:
        return IllegalAction(
            f"{self._replay.source}: move {at + 1} ({quoted(self._replay.moves[at])}) {problem}"
        )
