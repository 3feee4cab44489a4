"""A match in wrestling words."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from matclash_env.cards.firings import firings
from matclash_env.cards.wrestling import OVERTIME, Effect
from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.rules.actions import Move, Verb
from matclash_env.games.scuffle.rules.cards import NO_CARD, UNCHANGED, WINS, Chart, Colour, Position
from matclash_env.games.scuffle.rules.dealing import row_to_discard_from
from matclash_env.games.scuffle.rules.scoring import position_of, sanction
from matclash_env.games.scuffle.rules.state import LAST_PERIOD, Ending, Phase
from matclash_env.render.words import counted, player, tally
from matclash_env.wrestling.spelling import has_effect


def period_name(period: int) -> str:
    return "Overtime" if period == OVERTIME else f"Period {period}"


@dataclass(frozen=True)
class Narrator:
    r: Record
    names: Sequence[str]
    cards: Sequence[Card]
    seats: Container[int]
    """Whose cards may be told."""

    def introduce(self, s: Record) -> str:
        score = f" at {s.score[0]}-{s.score[1]}" if s.score.any() else ""
        lines = [f"{period_name(s.period)}{score}. {player(s.dealer)} deals."]
        for seat in range(2):
            row = tally(sorted(self.names[card] for card in s.row[seat, : s.row_size[seat]]))
            in_row = f", with {row} in the row" if s.row_size[seat] else ""
            lines.append(f"{player(seat)} holds {self._told(seat, self._hand(s, seat))}{in_row}.")
        return "\n".join([*lines, self._who_starts(s)])

    def narrate(self, before: Record, move: Move, after: Record) -> str:
        seat, new_period = int(before.to_move), after.period != before.period
        text = f"{player(seat)} {self._action(before, seat, move)}"
        spent = [] if move.card == NO_CARD else [self.names[move.card]]
        drawn = self._drawn(before, after, seat, spent)
        if drawn and not new_period:
            text += f", and draws {self._told(seat, drawn)}"
        sentences = [f"{text}.", *self._abilities(before, move, after)]
        rivals = self._drawn(before, after, other(seat), [])
        if rivals and not new_period:
            sentences.append(f"{player(other(seat))} draws {self._told(other(seat), rivals)}.")
        for each in (seat, other(seat)):
            if lost := self._lost(after, each):
                sentences.append(f"{player(each)} discards {tally(sorted(lost))} at random.")
        if (after.score != before.score).any():
            sentences.append(f"Score: {after.score[0]}-{after.score[1]}.")
        at_the_bell = after.how == Ending.DRAW or (
            after.how == Ending.DECISION and after.period == LAST_PERIOD
        )
        if (new_period or at_the_bell) and move.verb != Verb.END_PERIOD:
            sentences.append("Time runs out.")
        if after.reshuffles != before.reshuffles:
            sentences.append("The discards are shuffled into a new pile.")
        if is_over(after):
            sentences.append(_verdict(after))
        elif not new_period and after.phase == Phase.TURN and _needs_telling_whose_turn(before, after):
            sentences.append(self._who_starts(after))
        return " ".join(sentences) + (f"\n{self.introduce(after)}" if new_period else "")

    def _action(self, s: Record, seat: int, move: Move) -> str:
        r, (verb, card, detail) = self.r, move
        name = self.names[card]
        if verb == Verb.LET_SCORE:
            return f"does not defend: {self._landing(s, other(seat))}"
        if verb == Verb.DISCARD_FROM_ROW:
            return f"discards {Colour(detail).label} from {player(row_to_discard_from(s, seat))}'s row"
        if verb == Verb.CHARGE:
            return (
                f"plays {name} on {Colour(detail).label} ({self._call(s, other(seat), Chart(r.chart[card]))})"
            )
        return {
            Verb.LAY: f"lays {name}",
            Verb.ATTACK: f"attacks with {name} on {Colour(r.colour[card]).label}",
            Verb.CONDUCT: f"plays {name}{self._moving(s, seat, card, ', moving to')}, keeps the turn",
            Verb.END_PERIOD: "ends the period",
            Verb.DEFEND: f"stops {self.names[s.attack]} with {name}",
            Verb.DISCARD: f"discards {name}",
            Verb.CHOOSE: f"chooses {Position(detail).label}",
            Verb.READY: "is ready",
            Verb.PASS: "has no card and passes",
        }[verb]

    def _abilities(self, before: Record, move: Move, after: Record) -> Iterator[str]:
        mover = int(before.to_move)
        if bonus := self._bonus(before, move):
            yield f"It {'carries' if move.verb == Verb.ATTACK else 'scores'} a bonus of {bonus}."
        for seat in (mover, other(mover)):
            fired = [each for each in firings(after.fired) if each.seat == seat]
            abilities = [self.cards[each.card].abilities[each.row] for each in fired]
            if fired:
                deeds = ", ".join(
                    each.text for ability in abilities for each in (*ability.costs, *ability.effects)
                )
                yield f"{player(seat)}'s {self.names[fired[0].card]} says: {deeds}."
            for name in self._returned(after, seat):
                yield f"{player(seat)} takes back {name}."
            if has_effect(abilities, Effect.OPPONENT_SHOWS) and after.period == before.period:
                known = sorted(
                    self.names[card] for card in after.hand[other(seat), : after.known[other(seat)]]
                )
                yield f"{player(other(seat))} is known to hold {tally(known)}."

    def _bonus(self, s: Record, move: Move) -> int:
        if move.verb > Verb.DEFEND or s.phase == Phase.LAY:
            return 0
        return int(s.bonus[s.to_move] + (s.scoring_bonus[s.to_move] if move.verb == Verb.ATTACK else 0))

    def _drawn(self, before: Record, after: Record, seat: int, spent: list[str]) -> Counter[str]:
        kept = self._hand(before, seat) - Counter(spent) + Counter(self._returned(after, seat))
        return self._hand(after, seat) + Counter(self._lost(after, seat)) - kept

    def _returned(self, s: Record, seat: int) -> list[str]:
        return [self.names[s.returned[seat]]] if self.r.has_abilities and s.returned[seat] != NO_CARD else []

    def _lost(self, s: Record, seat: int) -> list[str]:
        return [self.names[card] for card in s.lost[seat, : s.lost_count[seat]]]

    def _landing(self, s: Record, attacker: int) -> str:
        name, points = self.names[s.attack], self.r.points[s.attack]
        if points == WINS:
            return f"{player(attacker)} lands {name}"
        moving = self._moving(s, attacker, s.attack, " and goes to")
        return f"{player(attacker)} scores {points + s.attack_bonus} with {name}{moving}"

    def _moving(self, s: Record, seat: int, card: int, words: str) -> str:
        after = self.r.after[card]
        return "" if after in (UNCHANGED, position_of(s, seat)) else f"{words} {Position(after).label}"

    def _call(self, s: Record, offender: int, chart: Chart) -> str:
        earlier = int(s.sides.infractions[offender, chart])
        points = sanction(self.r, chart, earlier)
        outcome = {WINS: "disqualification", 0: "a warning"}.get(points) or counted(points, "point")
        return f"{chart.label} call {earlier + 1} against {player(offender)}: {outcome}"

    def _who_starts(self, s: Record) -> str:
        if s.phase == Phase.TURN:
            standing = "neutral" if s.top == NOBODY else f"{player(s.top)} on top"
            return f"{player(s.to_move)} has the turn, {standing}."
        return f"{player(s.to_move)} {'lays first' if s.phase == Phase.LAY else 'chooses the position'}."

    def _hand(self, s: Record, seat: int) -> Counter[str]:
        return Counter(self.names[card] for card in s.hand[seat, : s.hand_size[seat]])

    def _told(self, seat: int, cards: Counter[str]) -> str:
        return tally(sorted(cards.elements())) if seat in self.seats else counted(cards.total(), "card")


def _needs_telling_whose_turn(before: Record, after: Record) -> bool:
    by_an_ability = after.fired.count or before.loses_turn.any() or before.plays_again != NOBODY
    return bool(by_an_ability or before.phase not in (Phase.TURN, Phase.DEFENCE))


def _verdict(s: Record) -> str:
    if s.how == Ending.DRAW:
        return "The match is a draw."
    winner = int(s.winner)
    score = f"{s.score[winner]}-{s.score[other(winner)]}"
    how = {
        Ending.DECISION: f"in overtime, {score}" if s.period == OVERTIME else f"by decision, {score}",
        Ending.FALL: "by fall",
        Ending.TECH_FALL: f"by technical fall, {score}",
        Ending.DISQUALIFICATION: "by disqualification",
    }[Ending(s.how)]
    return f"{player(winner)} wins {how}."
