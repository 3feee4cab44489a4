"""A bout in wrestling words."""

import itertools
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_env.cards.abilities import rules_text
from matclash_env.cards.firings import clear_firings, firings
from matclash_env.core.pile import spell_out
from matclash_env.core.state import NOBODY, Array, Record, is_over, other
from matclash_env.games.mat_clash.rules.bout import act
from matclash_env.games.mat_clash.rules.card_table import CardTable, Play
from matclash_env.games.mat_clash.rules.cards import Card
from matclash_env.games.mat_clash.rules.dealing import counts_in
from matclash_env.games.mat_clash.rules.state import DUAL_BOUTS, NO_CARD, TEAM_POINTS, Ending, Phase, Place
from matclash_env.render.words import counted, listed, player, tally

ENDINGS = {
    Ending.DECISION: "decision",
    Ending.FALL: "fall",
    Ending.TECH_FALL: "technical fall",
    Ending.MAJOR_DECISION: "major decision",
}
_MOVES_TO = {"neutral": "goes to neutral", "top": "takes top", "bottom": "goes to the bottom"}


@dataclass(frozen=True)
class Narrator:
    r: Record
    table: CardTable
    seats: Container[int]
    """Those whose secrets may be told."""

    def introduce(self, s: Record) -> str:
        lines = []
        if self.r.dual:
            lines.append(
                "The tiebreaker bout." if s.bouts_done == DUAL_BOUTS else f"Bout {s.bouts_done + 1}."
            )
        for seat in range(2):
            hand, shown = (counts_in(s, self.r, zone + seat) for zone in (Place.HAND, Place.SHOWN))
            cards = self._cards(hand) if seat in self.seats else counted(s.hand_size[seat], "card")
            showing = f" (showing {self._cards(shown)})" if shown.any() else ""
            lines.append(f"{player(seat)} holds {cards}{showing}.")
        return "\n".join([*lines, f"{player(s.first)} starts, in neutral."])

    def narrate(self, was: Record, action: int, after: Record) -> str:
        # The bout as the action leaves it, which a dual's state has already replaced with the next.
        now, seat = np.array([was], dtype=was.dtype)[0], int(was.to_move)
        clear_firings(now.fired)
        with np.errstate(over="ignore"):
            act(now, self.r, seat, action)
        text = " ".join([self._action(was, now, seat, action), *self._abilities(was, now, seat, action)])
        if (now.score != was.score).any():
            text += f" Score: {_pair(now.score)}."
        if now.phase != Phase.OVER:
            return text
        text += f" {self._verdict(now)}"
        if not self.r.dual:
            return text
        text += f" That earns {TEAM_POINTS[now.bout_how]} team points. Team score: {_pair(after.team_score)}."
        if is_over(after):
            return f"{text} {player(after.winner)} wins the dual."
        return f"{text}\n{self.introduce(after)}"

    def _cards(self, counts: Array) -> str:
        return tally(self.table[name].title.lower() for name in spell_out(counts, self.table.names))

    def _gained(self, was: Record, now: Record, zone: int) -> Array:
        gained: Array = counts_in(now, self.r, zone) - counts_in(was, self.r, zone)
        return gained

    def _drawn(self, was: Record, now: Record, seat: int) -> str:
        """Empty if the seat drew nothing."""
        zones = [Place.HAND, Place.PLAYED, *([Place.DISCARDED] if self.table.has_discard_piles else [])]
        drawn = sum(self._gained(was, now, zone + seat) for zone in zones)
        if (count := int(np.sum(drawn))) == 0:
            return ""
        if seat in self.seats:
            return self._cards(np.asarray(drawn))
        return "a card" if count == 1 else f"{count} cards"

    def _action(self, was: Record, now: Record, seat: int, action: int) -> str:
        name, attack = self.table.action_names[action], self._attack(was)
        stood_up = self.r.freestyle and was.top != NOBODY and now.top == NOBODY and not now.fired.count
        feet = "; both return to their feet" if stood_up else ""
        if action >= len(self.table.plays):
            passes = "does not fight off the fall" if was.phase == Phase.ANSWER else "passes" + feet
            words = {
                "draw": f"draws {self._drawn(was, now, seat)}",
                "pass": passes,
                "end_turn": "ends the turn",
            }
            return (
                f"{player(seat)} {words.get(name) or 'discards ' + self.table.discards[name].title.lower()}."
            )
        play = self.table.plays[action]
        card, stopped = (
            play.card,
            attack if attack and was.phase != Phase.FOLLOW_UP and play.stops(attack) else None,
        )
        with_a_wild = f", with a {play.spent.title}," if play.spent.is_wild else ""
        text = f"{player(seat)}{with_a_wild} {self._play(play, stopped, seat)}"
        if not now.fired.count and (drawn := self._drawn(was, now, seat)):
            text += f" and draws {drawn}"
        lost = "the chance to answer" if attack and attack.threat and not stopped else "a turn"
        gets = "gets " + ("a point" if card.gives == 1 else f"{card.gives} points")
        costs = [gets] if card.gives else []
        if card.turn == "skip":
            costs.append(f"loses {lost}")
        if costs:
            text += f": {player(other(seat))} {' but '.join(costs)}"
        never_down = stopped is None or card.after != "same" or stopped.position == "neutral"
        return f"{text}{'' if never_down else feet}."

    def _attack(self, s: Record) -> Card | None:
        return None if s.attack == NO_CARD else self.table.cards[s.attack]

    def _play(self, play: Play, stopped: Card | None, seat: int) -> str:
        card = play.card
        stolen = stopped.points if stopped and card.scoring == "steal" else 0
        stop = ""
        if stopped:
            kept = "gives up the points but " if stopped.points and card.scoring != "steal" else ""
            stop = f"{kept}fights off the fall" if stopped.threat else f"stops the {stopped.title}"
            stop = stopped.stop_commentary or stop
        taking = "stealing" if self.r.clone_negates else "matching"
        if card.commentary and (card.timing == "answer" or not stopped):
            blanks = {
                "rival": player(other(seat)),
                "points": card.points + stolen,
                "stop": stop,
                "taking": taking,
            }
            return re.sub(r"\{(\w+)\}", lambda blank: str(blanks.get(blank[1], blank[0])), card.commentary)
        deeds = [
            f"plays {card.title}" + (f" for {card.points + stolen}" if card.points + stolen else ""),
            stop,
            "levels the score" if card.scoring == "level" else "",
            _MOVES_TO.get(card.after, ""),
            "threatens the fall" if card.threat else "",
            "plays again" if card.turn == "keep" else "",
        ]
        return listed(list(filter(None, deeds)))

    def _abilities(self, was: Record, now: Record, seat: int, action: int) -> Iterator[str]:
        """Those that fired, then what only chance and the state can tell."""
        if bonus := self._bonus(was, seat, action):
            yield f"It scores a bonus of {bonus}."
        for (owner, kind), fired in itertools.groupby(
            firings(now.fired), lambda each: (each.seat, each.card)
        ):
            card = self.table.cards[kind]
            abilities = tuple(self.table.abilities[card.name][each.row] for each in fired)
            yield f"{player(owner)}'s {card.title} takes effect. {rules_text(abilities)}"
        for each in (seat, other(seat)):
            if (now.fired.count or was.phase == Phase.DISCARD) and (drawn := self._drawn(was, now, each)):
                yield f"{player(each)} draws {drawn}."
            if now.fired.count:
                yield from self._cards_moved(was, now, each, action if each == seat else None)
            if was.loses_turn[each] > now.loses_turn[each]:
                yield f"{player(each)}'s turn is skipped."
            if was.plays_again[each] > now.plays_again[each]:
                yield f"{player(each)} plays again."

    def _bonus(self, was: Record, seat: int, action: int) -> int:
        if action >= len(self.table.plays):
            return 0
        card = self.table.plays[action].card
        return int(was.bonus[seat] + (was.scoring_bonus[seat] if card.has_points else 0))

    def _cards_moved(self, was: Record, now: Record, seat: int, action: int | None) -> Iterator[str]:
        """By abilities, and face up. `action` is the seat's own."""
        returned = -self._gained(was, now, Place.PLAYED + seat)
        if action is not None and action < len(self.table.plays):
            returned[self.r.spent[action]] += 1
        if returned.any():
            yield f"{player(seat)} takes back {self._cards(returned)}."
        if (shown := np.maximum(self._gained(was, now, Place.SHOWN + seat) - returned, 0)).any():
            yield f"{player(seat)} shows {self._cards(shown)}."
        if self.table.has_discard_piles and (lost := self._gained(was, now, Place.DISCARDED + seat)).any():
            yield f"{player(seat)} discards {self._cards(lost)} at random."

    def _verdict(self, s: Record) -> str:
        winner, loser = int(s.bout_winner), other(int(s.bout_winner))
        if s.bout_how == Ending.FALL or s.score[0] != s.score[1]:
            score = "" if s.bout_how == Ending.FALL else f", {s.score[winner]}-{s.score[loser]}"
            return f"{player(winner)} wins by {ENDINGS[s.bout_how]}{score}."
        if s.overtime[0] != NO_CARD:
            won, lost = (self.table.cards[s.overtime[seat]].title.lower() for seat in (winner, loser))
            reason = f"in overtime, drawing {won} against {lost}"
        elif not self.r.freestyle:
            reason = "on a coin toss, since the pile cannot decide overtime"
        elif s.biggest_move[0] != s.biggest_move[1]:
            reason = "with the biggest move"
        else:
            reason = "as the wrestler who did not start" if s.last_scorer == NOBODY else "for scoring last"
        return f"Level at {_pair(s.score)}: {player(winner)} wins the decision {reason}."


def _pair(by_seat: Any) -> str:
    return f"{by_seat[0]}-{by_seat[1]}"
