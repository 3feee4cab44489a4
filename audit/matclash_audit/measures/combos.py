"""Short combos, or *lines* of play, that win too often, or leave the opponent nothing to decide."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_audit.estimates import Estimate, Readings, greatest, least, share
from matclash_audit.findings import Finding, Kind, Witness, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures.contests import Contests, contests_of, has_bouts
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.self_play import SelfPlay
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_Line = tuple[int, ...]
_Outcome = Callable[[Contests], Array]
_LONGEST = 3
_FEWEST_PLAYS = 30
_UNANSWERABLE, _UNANSWERABLE_ARISES = 0.90, 0.02
_DOMINANT, _DOMINANT_ARISES = 0.90, 0.25
_STRONG, _STRONG_ARISES, _STRONG_SHOWN = 0.70, 0.02, 3
_PROMPTLY = 4
"""A card ends a game that is won within so many steps, with no other card played."""
_DECISIVE, _FINISHING, _FROM_BEHIND = 1 / 3, 0.10, 0.20
_WEAKEN_THE_LINE = "Weaken the line's first move, or give the opponent a way to answer it."
_UNANSWERABLE_LINE = Kind(
    "unanswerable_line",
    "warning",
    "Let the opponent answer before the line's last move, or forbid that move there.",
    too_strong=True,
)
_RARE_UNANSWERABLE_LINE = Kind(
    "rare_unanswerable_line", "info", "If it is not meant as a rare jackpot, let the opponent answer it."
)
_DOMINANT_LINE = Kind("dominant_line", "warning", _WEAKEN_THE_LINE, too_strong=True)
_STRONG_LINE = Kind("strong_line", "info", _WEAKEN_THE_LINE)
_DECISIVE_CARD = Kind(
    "decisive_card",
    "warning",
    "Use fewer copies of {cards}, add answers to it, or make it wait longer.",
    per_card=True,
    too_strong=True,
)
_FINISHING_CARD = Kind("finishing_card", "info", "If that is too swingy, add answers to it.")
KINDS = (
    _UNANSWERABLE_LINE,
    _RARE_UNANSWERABLE_LINE,
    _DOMINANT_LINE,
    _STRONG_LINE,
    _DECISIVE_CARD,
    _FINISHING_CARD,
)


class Combos(Measure):
    doing, time = "looking for combos", 2

    def take(self, study: Study) -> Result:
        varied = Log.joined(list(study.games.logs.values()))
        return Result(list(_Judge(study.game, study.games.self_play.log, varied).findings()))

    def read(self, game: Game, played: SelfPlay) -> Readings:
        return _excesses(game, played.log)


def _wins(contests: Contests) -> Array:
    return contests.won


def _shuts_out(contests: Contests) -> Array:
    shut_out: Array = contests.won & (contests.rival_choices_left == 0)
    return shut_out


@dataclass(frozen=True)
class _LineRecord:
    line: _Line
    rate: Estimate
    steps: Array
    """Where it starts: once in each contest in which a seat that is not ahead plays it."""


class _Lines:
    """The runs of moves by one seat in a log."""

    def __init__(self, families: MoveFamilies, log: Log, in_bouts: bool) -> None:
        self.log, self.families, self.contests = log, families, contests_of(log, in_bouts)
        self.moves = families.move_of[log.action]
        contest = self.contests.contest
        self._goes_on = np.append((log.seat[1:] == log.seat[:-1]) & (contest[1:] == contest[:-1]), False)

    def starts(self, line: _Line) -> Array:
        steps = np.flatnonzero((self.moves == line[0]) & self.contests.known)
        for offset, move in enumerate(line[1:]):
            steps = steps[self._goes_on[steps + offset]]
            steps = steps[self.moves[steps + offset + 1] == move]
        return steps

    def arises(self, lines: list[_Line]) -> Estimate:
        steps = np.concatenate([self.starts(line) for line in lines])
        return share(len(np.unique(self.contests.contest[steps])), self.contests.count)

    def records(self, outcome: _Outcome) -> list[_LineRecord]:
        """Every line that is played often enough, the shorter first. A seat that is ahead proves nothing."""
        good, contest, records = outcome(self.contests), self.contests.contest, []
        steps = np.flatnonzero(self.contests.known & ~self.contests.ahead)
        codes = self.moves[steps].astype(np.int64)
        for length in range(1, _LONGEST + 1):
            # One play a contest, so that the plays are independent.
            _, firsts = np.unique(codes * len(contest) + contest[steps], return_index=True)
            for group in np.split(steps[firsts], np.flatnonzero(np.diff(codes[firsts])) + 1):
                if len(group) >= _FEWEST_PLAYS:
                    line = tuple(self.moves[group[0] : group[0] + length].tolist())
                    records.append(_LineRecord(line, share(good[group].sum(), len(group)), group))
            longer = self._goes_on[steps + length - 1]
            steps = steps[longer]
            codes = codes[longer] * len(self.families.moves) + self.moves[steps + length]
        return records

    def finishers(self) -> Array:
        """The steps whose card ends the contest in its player's favour."""
        plays, contests = np.flatnonzero(self.families.is_card[self.moves]), self.contests
        last = plays[np.diff(contests.contest[plays], append=-1) != 0]
        finishing: Array = last[contests.won[last] & (contests.steps_left[last] <= _PROMPTLY)]
        return finishing

    def finishes(self, move: int, finishers: Array) -> tuple[Array, Estimate, Estimate]:
        """A card's steps among the finishers, their share of all contests, and of its plays from no lead."""
        steps, plays, contests = finishers[self.moves[finishers] == move], self.starts((move,)), self.contests
        tried = np.unique(contests.contest[plays[~contests.ahead[plays]]])
        return steps, share(len(steps), contests.count), share((~contests.ahead[steps]).sum(), len(tried))


def _excesses(game: Game, skilled: Log) -> Readings:
    lines, never = _Lines(MoveFamilies(game), skilled, has_bouts(game)), share(0, len(skilled))
    count, finishers = lines.contests.count, lines.finishers()
    shutouts = [r.line for r in lines.records(_shuts_out) if r.rate.value > _UNANSWERABLE]
    winning = [
        least([r.rate.past(_DOMINANT), share(r.rate.games, count).past(_DOMINANT_ARISES)])
        for r in lines.records(_wins)
    ]
    excesses = {
        _UNANSWERABLE_LINE.excess(): (lines.arises(shutouts) if shutouts else never).past(
            _UNANSWERABLE_ARISES
        ),
        _DOMINANT_LINE.excess(): greatest([never.past(_DOMINANT_ARISES), *winning]),
    }
    for move in np.flatnonzero(lines.families.is_card).tolist():
        _, ends, steals = lines.finishes(move, finishers)
        past = least([ends.past(_DECISIVE), steals.past(_FROM_BEHIND)])
        excesses[_DECISIVE_CARD.excess(lines.families.moves[move])] = past
    return excesses


class _Judge:
    """`skilled` was played to win. `varied` adds careless play, which shows what the rules force."""

    def __init__(self, game: Game, skilled: Log, varied: Log) -> None:
        self._replayer, self._families, self._in_bouts = Replayer(game), MoveFamilies(game), has_bouts(game)
        self._skilled, self._varied = self._lines_in(skilled), self._lines_in(varied)
        self._contest = "bout" if self._in_bouts else "game"

    def findings(self) -> Iterator[Finding]:
        shutouts = self._varied.records(_shuts_out)
        unanswerable = _minimal([r for r in shutouts if r.rate.above(_UNANSWERABLE, len(shutouts))])
        if unanswerable:
            yield self._unanswerable(unanswerable, len(shutouts))
        yield from self._winning_lines([record.line for record in unanswerable])
        yield from self._finishing_cards()

    def _unanswerable(self, records: list[_LineRecord], tests: int) -> Finding:
        records = sorted(records, key=lambda record: -record.rate.games)
        arises, best = self._skilled.arises([record.line for record in records]), records[0]
        common = arises.above(_UNANSWERABLE_ARISES, 1)
        more = f" It is one of {len(records)} such lines, which come" if records[1:] else " It comes"
        return Finding(
            _UNANSWERABLE_LINE if common else _RARE_UNANSWERABLE_LINE,
            f"Playing {self._told(best.line)} wins the {self._contest} {best.rate} of the time with no "
            f"choice left to the opponent.{more} up in {arises} of {self._contest}s.",
            1 + arises.value if common else arises.value,
            self._cards([record.line for record in records]),
            [
                figure(f"{self._contest}s with such a line".capitalize(), arises, _UNANSWERABLE_ARISES),
                *(
                    figure(f"Unanswered wins by {self._told(r.line)}", r.rate, _UNANSWERABLE, tests)
                    for r in records
                ),
            ],
            about=[self._told(record.line) for record in records],
            **self._line_witness(self._varied, best, _shuts_out),
        )

    def _winning_lines(self, reported: list[_Line]) -> Iterator[Finding]:
        records = self._skilled.records(_wins)
        tests, count = 4 * len(records), self._skilled.contests.count

        def passing(wins: float, arises: float) -> list[_LineRecord]:
            clear = [
                record
                for record in records
                if record.rate.above(wins, tests) and share(record.rate.games, count).above(arises, tests)
            ]
            fresh = [r for r in _minimal(clear) if not any(_overlap(r.line, line) for line in reported)]
            return sorted(fresh, key=lambda record: -record.rate.games * (record.rate.value - 0.5))

        for dominant, wins, often in ((True, _DOMINANT, _DOMINANT_ARISES), (False, _STRONG, _STRONG_ARISES)):
            for record in passing(wins, often)[: None if dominant else _STRONG_SHOWN]:
                reported = [*reported, record.line]
                arises = share(record.rate.games, count)
                standing = "" if self._in_bouts else " while not ahead"
                yield Finding(
                    _DOMINANT_LINE if dominant else _STRONG_LINE,
                    f"A player who plays {self._told(record.line)}{standing} wins {record.rate} of the time. "
                    f"That happens in {arises} of {self._contest}s.",
                    arises.value * (record.rate.value - 0.5),
                    self._cards([record.line]),
                    [
                        figure("Wins after the line", record.rate, wins, tests),
                        figure(f"{self._contest}s with the line".capitalize(), arises, often, tests),
                    ],
                    about=[self._told(record.line)],
                    **self._line_witness(self._skilled, record, _wins),
                )

    def _finishing_cards(self) -> Iterator[Finding]:
        lines = self._skilled
        finishers, cards = lines.finishers(), np.flatnonzero(self._families.is_card).tolist()
        tests = 3 * len(cards)
        for move in cards:
            steps, ends, steals = lines.finishes(move, finishers)
            # A card that only closes a game that is already won decides nothing.
            if not (ends.above(_FINISHING, tests) and steals.above(_FROM_BEHIND, tests)):
                continue
            card, decisive = self._families.moves[move], ends.above(_DECISIVE, tests)
            subject = f"{card} decides the game alone: it" if decisive else card
            yield Finding(
                _DECISIVE_CARD if decisive else _FINISHING_CARD,
                f"{subject} ends {ends} of {self._contest}s on the spot, in favour of its player.",
                1 + ends.value if decisive else ends.value,
                [card],
                [
                    figure(
                        f"{self._contest}s that it ends".capitalize(),
                        ends,
                        _DECISIVE if decisive else _FINISHING,
                        tests,
                    ),
                    figure("Ends, of those where it is played from no lead", steals, _FROM_BEHIND, tests),
                ],
                **self._witness(lines, steps, functools.partial(_finishing_steps, move)),
            )

    def _line_witness(self, lines: _Lines, record: _LineRecord, outcome: _Outcome) -> dict[str, Any]:
        def last_steps(again: _Lines) -> Array:
            steps = again.starts(record.line)
            showing = outcome(again.contests)[steps] & ~again.contests.ahead[steps]
            ends: Array = steps[showing] + len(record.line) - 1
            return ends

        return self._witness(lines, record.steps[outcome(lines.contests)[record.steps]], last_steps)

    def _witness(self, lines: _Lines, steps: Array, where: Callable[[_Lines], Array]) -> dict[str, Any]:
        """A finding's `witness` and `moment`, from the games whose contests with these steps end soonest.

        `where` finds the steps that show the finding in one game.
        """
        log, replayer = lines.log, self._replayer
        # In a dual, one step of the next bout shows who won this one.
        depths = steps + lines.contests.steps_left[steps] - log.starts[log.game[steps]] + 1 + self._in_bouts
        candidates = [
            log.witness(log.game[steps[at]], depths[at]) for at in np.argsort(depths, kind="stable")[:3]
        ]

        def showing(shorter: Witness) -> Array:
            return where(self._lines_in(replayer.log_of(shorter)))

        def still_shows(shorter: Witness) -> bool:
            return bool(shorter.moves and (self._in_bouts or replayer.is_over()) and len(showing(shorter)))

        if (witness := replayer.shrink(candidates, still_shows)) is None:
            return {}
        moves = witness.moves[:-1] if self._in_bouts else witness.moves
        return {"witness": Witness(witness.seed, moves), "moment": int(showing(witness)[0]) + 1}

    def _lines_in(self, log: Log) -> _Lines:
        return _Lines(self._families, log, self._in_bouts)

    def _told(self, line: _Line) -> str:
        return ", then ".join(self._families.moves[move] for move in line)

    def _cards(self, lines: list[_Line]) -> list[str]:
        return sorted(
            {self._families.moves[move] for line in lines for move in line if self._families.is_card[move]}
        )


def _finishing_steps(move: int, lines: _Lines) -> Array:
    return lines.finishes(move, lines.finishers())[0]


def _contains(line: _Line, part: _Line) -> bool:
    return any(line[at : at + len(part)] == part for at in range(len(line)))


def _overlap(one: _Line, other: _Line) -> bool:
    return _contains(one, other) or _contains(other, one)


def _minimal(records: list[_LineRecord]) -> list[_LineRecord]:
    """Without the lines that only add moves to another."""
    return [r for r in records if not any(o.line != r.line and _contains(r.line, o.line) for o in records)]
