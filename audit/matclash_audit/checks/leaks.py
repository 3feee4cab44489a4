"""Whether a seat can tell anything about the cards that it cannot see.

Those cards are dealt afresh. If what the seat is shown changes, it depends on them. If one of them
never moves, `redeal` hands the truth to every search.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from scipy.special import ndtri

from matclash_audit.budget import Amount
from matclash_audit.checks.invariants import BROKEN_INVARIANT, telling_steps
from matclash_audit.estimates import RISK
from matclash_audit.findings import MEND_THE_CODE, Finding, Kind, Witness, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.log import Log
from matclash_audit.play.playing import new_deals
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.shared import EXPLORING
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_Spot = tuple[str, str]
"""A card, and a hidden place."""
# A fair redeal leaves a card's count alone every time with less than this chance.
_LOG_CHANCE_OF_NEVER_MOVING = math.log(1e-15)
_REDEALS_A_SUSPECT = 6
_SUSPECTS = 30
_GAMES_AT_ONCE = 2048
REDEALT = Amount("positions redealt", 1_500, 8_000)
_LEAK = Kind("leak", "error", MEND_THE_CODE)


class Leaks(Measure):
    doing, time = "looking for leaks", 2
    spending = """In search of leaks, {{ budget.swept_steps|thousands }} positions were redealt and their
observations compared, and {{ budget.redealt_positions|thousands }} with their views and one move's narration
too."""

    def take(self, study: Study) -> Result:
        plan, logs = study.plan, study.games.logs
        # The sweep trusts every position, so it waits until the invariants hold.
        is_broken = any(finding.kind == BROKEN_INVARIANT for finding in study.findings)
        amounts = plan.amount(REDEALT) // len(logs), 0 if is_broken else plan.amount(EXPLORING) // 3
        parts = study.jobs.run(
            [
                partial(redeal_positions, plan.game, log, *amounts, plan.chance(f"redealing {name}"))
                for name, log in logs.items()
            ]
        )
        spent = {
            "redealt_positions": sum(len(part.tried) for part in parts),
            "swept_steps": sum(part.swept for part in parts),
        }
        return Result(leaks(plan.game, parts), spent=spent)


@dataclass(frozen=True)
class _Redeal:
    moved: frozenset[_Spot]
    changes: tuple[str, ...]
    witness: Witness | None


@dataclass
class Redeals:
    swept: int = 0
    tried: list[_Redeal] = field(default_factory=list)
    log_chance_unmoved: defaultdict[_Spot, float] = field(default_factory=lambda: defaultdict(float))
    held_in: dict[_Spot, Witness] = field(default_factory=dict)


def redeal_positions(
    game: Game, log: Log, positions: int, swept_steps: int, rng: np.random.Generator
) -> Redeals:
    """Look closely at a sample of positions, and at any where a quick sweep saw an observation change."""
    replayer, twin, redeals = Replayer(game), Replayer(game), Redeals()
    steps = telling_steps(log, positions - positions // 8, rng)
    openings = np.arange(min(positions // 8, len(log)))
    games = np.concatenate([log.game[steps], openings])
    depths = np.concatenate([steps - log.starts[log.game[steps]] + 1, 0 * openings])
    swept = np.flatnonzero(log.starts < swept_steps)
    redeals.swept = int(log.lengths[swept].sum())
    suspects = dict(itertools.islice(_sweep(game, log, swept, rng), _SUSPECTS))
    for index, depth in list(suspects) * _REDEALS_A_SUSPECT:
        games, depths = np.append(games, index), np.append(depths, depth)
    for index, depth in replayer.visit(log, games, depths):
        if _is_broken(replayer):
            continue
        seat = suspects.get((index, depth), int(rng.integers(2)))
        changes = _redeal(replayer, twin, seat, int(rng.integers(2**63)))
        pools = game.hidden(replayer.record, seat)
        before, after = _by_spot(pools), _by_spot(game.hidden(twin.record, seat))
        moved = frozenset((before - after) + (after - before))
        redeals.tried.append(_Redeal(moved, changes, log.witness(index, depth) if changes else None))
        for spot, chance in _chances_to_stay(pools).items():
            redeals.log_chance_unmoved[spot] += math.log(chance)
            if spot not in redeals.held_in or depth < len(redeals.held_in[spot].moves):
                redeals.held_in[spot] = log.witness(index, depth)
    return redeals


def _sweep(
    game: Game, log: Log, games: Array, rng: np.random.Generator
) -> Iterator[tuple[tuple[int, int], int]]:
    """Redeal at every step, in a batch. Yields the game, depth and seat of each change."""
    # Whole numbers are half the bytes, but would round a fraction's leak away.
    batch = Batch(game, 1, threads=1, dtype=game.core.entry_type)
    for at in range(0, len(games), _GAMES_AT_ONCE):
        going = games[at : at + _GAMES_AT_ONCE]
        batch.resize(len(going))
        batch.reset(log.seeds[going])
        for depth in range(log.lengths[going].max()):
            state, seats = batch.get_state(), rng.integers(2, size=len(going))
            seen = batch.observe(seats)
            batch.redeal(seats, new_deals(rng, len(going)))
            for row in np.flatnonzero(_differ(seen, batch.observe(seats)).any(axis=1))[:2]:
                yield (int(going[row]), depth), int(seats[row])
            going = going[live := log.lengths[going] > depth]
            out = batch.set_state(state[live])
            batch.step(log.action[log.starts[going] + depth], out=out, restart=False)


def _differ(one: Array, other: Array) -> Array:
    """By their bits, so that a NaN equals itself."""
    bits = f"u{one.itemsize}"
    differs: Array = one.view(bits) != other.view(bits)
    return differs


def leaks(game: Game, parts: Sequence[Redeals]) -> list[Finding]:
    tried = [one for part in parts for one in part.tried]
    return [*_shown_secrets(game, tried), *_unmoved_secrets(parts, tried)]


def _is_broken(replayer: Replayer) -> bool:
    """A redeal is compiled code that trusts the position: it must not run where cards are miscounted."""
    try:
        return bool(replayer.game.violations(replayer.record))
    except Exception:
        return True


def _shown_secrets(game: Game, tried: list[_Redeal]) -> Iterator[Finding]:
    witnesses = sorted({t.witness for t in tried if t.witness}, key=lambda one: (len(one.moves), one))
    if not witnesses:
        return
    replayer, twin = Replayer(game), Replayer(game)

    def seats_with_a_leak() -> list[int]:
        seeds = range(0 if _is_broken(replayer) else _REDEALS_A_SUSPECT)
        return [seat for seat in range(2) if any(_redeal(replayer, twin, seat, seed) for seed in seeds)]

    witness = replayer.go_to(
        replayer.shrink(witnesses[:4], lambda _: bool(seats_with_a_leak())) or witnesses[0]
    )
    where = [change for change, _ in Counter(c for one in tried for c in one.changes).most_common()]
    cards, count = _telltale_cards(tried), sum(bool(one.changes) for one in tried)
    yield Finding(
        _LEAK,
        f"Hidden information leaks: a seat learns about {listed(cards) or 'what it cannot see'} "
        f"from {listed(where, 3)}.",
        1,
        cards,
        details=[
            f"What the seat is shown changed in {count:,} of {len(tried):,} redeals of what it cannot see.",
            *(f"In the replay's last position, it leaks to player {seat}." for seat in seats_with_a_leak()),
        ],
        witness=witness,
    )


def _telltale_cards(tried: list[_Redeal]) -> list[str]:
    """The cards whose moving goes with a leak, picked one at a time, each among the redeals left over."""
    cards = sorted({card for one in tried for card, _ in one.moved})
    moved = np.array([[card in named for card in cards] for named in (dict(t.moved) for t in tried)], float)
    leaked = np.array([bool(one.changes) for one in tried])
    clear, found = -ndtri(RISK / max(len(cards), 1)), []
    # A redeal that moves nothing can leak nothing, which would make every card look guilty.
    moved, leaked = moved[moved.any(axis=1)], leaked[moved.any(axis=1)]
    while leaked.any() and not leaked.all():
        spread = np.maximum(moved.std(axis=0) * leaked.std(), 1e-9)
        scores = (leaked - leaked.mean()) @ moved / spread / math.sqrt(len(leaked))
        if scores.max() < clear:
            break
        found.append(cards[scores.argmax()])
        rest = moved[:, scores.argmax()] == 0
        moved, leaked = moved[rest], leaked[rest]
    if leaked.sum() > 0.1 * sum(bool(one.changes) for one in tried):
        # No few cards explain it, so the leak is of whatever card is there.
        found += [card for card, column in zip(cards, moved[leaked].T, strict=True) if column.any()]
    return sorted(found)


def _unmoved_secrets(parts: Sequence[Redeals], tried: list[_Redeal]) -> Iterator[Finding]:
    chances = defaultdict[_Spot, float](float)
    for part in parts:
        for spot, log_chance in part.log_chance_unmoved.items():
            chances[spot] += log_chance
    moved = {spot for one in tried for spot in one.moved}
    fixed = sorted(
        s for s, chance in chances.items() if chance < _LOG_CHANCE_OF_NEVER_MOVING and s not in moved
    )
    if fixed:
        cards, places = (sorted(set(names)) for names in zip(*fixed, strict=True))
        witnesses = [part.held_in[spot] for part in parts for spot in fixed if spot in part.held_in]
        yield Finding(
            _LEAK,
            f"Hidden information leaks: a redeal never moves {listed(cards)} in or out of {listed(places)}, "
            "so a search is told the truth.",
            1,
            cards,
            details=[f"It stayed put in all {len(tried):,} redeals."],
            witness=min(witnesses, key=lambda witness: len(witness.moves)),
        )


def _by_spot(pools: list[dict[str, list[str]]]) -> Counter[_Spot]:
    return Counter((card, place) for pool in pools for place, cards in pool.items() for card in cards)


def _chances_to_stay(pools: list[dict[str, list[str]]]) -> dict[_Spot, float]:
    """The hypergeometric chance that a fair deal gives each place as many of a card as it has now."""
    chances = {}
    for pool in pools:
        totals = Counter(card for cards in pool.values() for card in cards)
        for place, cards in pool.items():
            deals = math.comb(totals.total(), len(cards))
            for card, copies in Counter(cards).items():
                others = math.comb(totals.total() - totals[card], len(cards) - copies)
                if (ways := math.comb(totals[card], copies) * others) < deals:
                    chances[card, place] = max(ways / deals, 1e-3)
    return chances


def _redeal(replayer: Replayer, twin: Replayer, seat: int, seed: int) -> tuple[str, ...]:
    """Make the twin a redeal of the position, and name whatever lets the seat tell them apart."""
    twin.redeal_from(replayer, seat, seed)
    if (changes := tuple(_changes(replayer, twin, seat))) or replayer.is_over() or _is_broken(twin):
        return changes
    legal = np.flatnonzero(replayer.legal())
    return _changes_after(replayer, twin, seat, int(legal[seed % len(legal)])) if len(legal) else ()


def _changes_after(replayer: Replayer, twin: Replayer, seat: int, action: int) -> tuple[str, ...]:
    """What differs after an action that shows the seat no card: whose turn it is, or the narration.

    So a reaction that is asked for only when it is held is a leak.
    """
    game, both, name = replayer.game, (replayer, twin), replayer.game.action_names[action]
    states = [one.env.get_state() for one in both]
    states[1].record()["rng"] = states[0].record()["rng"]  # The dice must fall alike.
    twin.set_state(states[1])
    try:
        # A game's last move may show all of the cards.
        if not all(one.move(action) and not one.is_over() for one in both):
            return ()
        # A card that the move turned face up is no secret, though no view may list it.
        unseen, twins_unseen = (
            Counter(card for card, _ in _by_spot(game.hidden(one.record, seat)).elements()) for one in both
        )
        if unseen != twins_unseen:
            return ()
        if replayer.record["to_move"] != twin.record["to_move"]:
            return (f"whose turn it is after {name}",)
        words, twins_words = (
            game.narrate(before.record(), game.slots[name], one.record, [seat])
            for one, before in zip(both, states, strict=True)
        )
        is_leak = words != twins_words and not any(_changes(replayer, twin, seat))
        return (f"the narration of {name}",) if is_leak else ()
    except Exception:  # The move may break the rules, which is for the invariants to report.
        return ()
    finally:
        for one, state in zip(both, states, strict=True):
            one.set_state(state)


def _changes(replayer: Replayer, twin: Replayer, seat: int) -> Iterator[str]:
    """The parts of what the seat is shown that differ between two games."""
    game, differs = replayer.game, _differ(replayer.observation(seat), twin.observation(seat))
    if differs.any():
        yield from (
            f"the observation's '{name}'" for name, at in game.layout.slices.items() if differs[at].any()
        )
    view, other_view = replayer.view(seat), twin.view(seat)
    for key in view | other_view:
        if view.get(key) != other_view.get(key):
            yield "the action mask" if key == "legal" else f"the view's '{key}'"
    s = replayer.record
    if s.steps == 0 and game.introduce(s, [seat]) != game.introduce(twin.record, [seat]):
        yield "the opening narration"
