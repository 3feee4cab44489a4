"""A duel in words."""

from collections.abc import Container, Iterator

from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.grapple.config import Config
from matclash_env.games.grapple.render.view import board_names, decided_by, items
from matclash_env.games.grapple.render.words import (
    POSTURE_WORDS,
    high_first,
    item_words,
    stage_name,
    stage_words,
)
from matclash_env.games.grapple.rules.actions import ACT_OF, DETAIL_OF, Act
from matclash_env.games.grapple.rules.cards import names_of
from matclash_env.games.grapple.rules.dealing import cards_of, is_shown_down
from matclash_env.games.grapple.rules.grid import square_of
from matclash_env.games.grapple.rules.poker import describe, size_of
from matclash_env.games.grapple.rules.rounds import pool_lead
from matclash_env.games.grapple.rules.state import (
    BOARD_SIZES,
    Ending,
    Phase,
    Pool,
    Posture,
    Street,
    Tier,
)
from matclash_env.render.words import counted, player

_SEATS = (0, 1)
_DEEDS = {
    Act.VERSUS: "starts a Versus",
    Act.WAIT: "waits",
    Act.RISE: "rises and is {posture}",
    Act.SWAP: "swaps items and now holds {item}",
    Act.LET_GO: "lets go, and the wrestling ends",
    Act.STEP: "steps to {square}",
    Act.THROW_TO: "throws {rival} to the ground on {rival_square}, and the wrestling ends",
    Act.WAGER: "wagers {amount}",
    Act.MATCH: "matches, so the wager is {wager}",
    Act.HOLD: "holds",
    Act.RAISE: "raises by {amount}",
    Act.WITHDRAW: "withdraws to {square} and will lose a round",
    Act.HIT: "lands {tier} hit{armed}",
    Act.STRUGGLE: "struggles for position",
    Act.UNHAND: "knocks the item out of {rival}'s hand",
    Act.POSITION_UP: "hauls them both up, and is {posture}; {rival} is {rival_posture}",
    Act.POSITION_DOWN: "drags them both down, and is {posture}; {rival} is {rival_posture}",
    Act.PAIN_SUBMISSION: "puts on a pain submission",
    Act.TAKEAWAY: "takes away {rival}'s kept item",
    Act.MOVE: "moves them both, to {square} and {rival_square}",
    Act.SLEEPER_HOLD: "puts on a sleeper hold",
    Act.RESTRAIN: "restrains {rival} for an ally",
    Act.THROW: "sets up a throw for their next round",
}


def introduce(s: Record, r: Record, config: Config) -> str:
    held, skills = items(s, r, config), list(config.skills)
    sentences = [
        f"{player(seat)} ({skills[s.skill[seat]]} skill, {'an' if s.ally[seat] else 'no'} ally) is "
        f"{_posture(s, seat)} on {square_of(s, seat)}, holds {item_words(held, 'in_hand', seat)} "
        f"and keeps {item_words(held, 'kept', seat)}."
        for seat in _SEATS
    ]
    if s.wrestling:
        sentences.append(f"They are wrestling: {stage_words(int(s.progression))}.")
    return " ".join([*sentences, f"{player(s.turn)} goes first."])


def narrate(
    before: Record, slot: int, after: Record, r: Record, config: Config, seats: Container[int]
) -> str:
    act = Act(ACT_OF[slot])
    sentences = [_deed(before, slot, after, r, config)]
    if act in (Act.MATCH, Act.HOLD) and after.versus.street != before.versus.street:
        sentences += _new_street(after.versus, r)
    sentences += _losses(before, act, after)
    if act == Act.VERSUS:
        sentences += [_cards_dealt(after.versus, seat, seat in seats) for seat in _SEATS]
    if after.progression != before.progression and after.wrestling:
        sentences.append(_advantage(int(before.progression), int(after.progression)))
    if is_over(after):
        sentences.append(_ending(after))
    elif after.phase == Phase.ROUND:
        sentences += _between_rounds(before, after, r)
    return " ".join(sentences)


def _spelt(cards: int) -> str:
    return " ".join(high_first(names_of(cards)))


def _posture(s: Record, seat: int) -> str:
    return POSTURE_WORDS[Posture(s.posture[seat]).label]


def _tier(v: Record, r: Record) -> str:
    tier = Tier(r.tier_of_wager[v.wager])
    return f"{'an' if tier == Tier.ENHANCED else 'a'} {tier.label}"


def _deed(before: Record, slot: int, after: Record, r: Record, config: Config) -> str:
    seat, rival = int(before.to_move), other(int(before.to_move))
    weapon = config.weapon_name(after.in_hand[seat])
    deed = _DEEDS[Act(ACT_OF[slot])].format(
        rival=player(rival),
        amount=DETAIL_OF[slot],
        wager=after.versus.wager,
        tier=_tier(after.versus, r),
        item=item_words(items(after, r, config), "in_hand", seat),
        armed=f" with the {weapon.replace('_', ' ')}" if weapon else "",
        square=square_of(after, seat),
        rival_square=square_of(after, rival),
        posture=_posture(after, seat),
        rival_posture=_posture(after, rival),
    )
    opening = f"Round {before.round_number}: " if before.phase == Phase.ROUND else ""
    return f"{opening}{player(seat)} {deed}."


def _cards_dealt(v: Record, seat: int, told: bool) -> str:
    hidden = counted(size_of(int(v.hidden[seat])), "card")
    if told and v.hidden[seat]:
        hidden = _spelt(v.hidden[seat])
    face_up = f" and {_spelt(v.face_up[seat])} face up" if v.face_up[seat] else ""
    return f"{player(seat)} gets {hidden} hidden{face_up}."


def _new_street(v: Record, r: Record) -> Iterator[str]:
    yield f"The {Street(v.street).label} is {' '.join(board_names(v)[BOARD_SIZES[v.street - 1] :])}."
    if not is_shown_down(v):
        return
    hands = [describe(cards_of(v, seat)) for seat in _SEATS]
    for seat in _SEATS:
        own = _spelt(v.hidden[seat] | v.face_up[seat]) or "no cards"
        yield f"{player(seat)} shows {own}: {hands[seat]}."
    if v.winner == NOBODY:
        yield "The hands are equal, so both keep their wagers."
    else:
        if cards := decided_by(v):
            yield f"Both have {hands[0]}, so the highest card that differs decides: {cards}."
        yield f"{player(v.winner)} wins, {_tier(v, r)} result."


def _losses(before: Record, act: Act, after: Record) -> Iterator[str]:
    for seat in _SEATS:
        lost = [
            f"{before.pools[seat, pool] - left} {pool.label.title()} ({left} left)"
            for pool in Pool
            if (left := after.pools[seat, pool]) != before.pools[seat, pool]
        ]
        spent = act in (Act.PAIN_SUBMISSION, Act.SLEEPER_HOLD) and seat == before.to_move
        verb = "buys in for" if act == Act.VERSUS else "spends" if spent else "loses"
        if lost:
            yield f"{player(seat)} {verb} {' and '.join(lost)}."


def _between_rounds(before: Record, after: Record, r: Record) -> Iterator[str]:
    if after.pinned_rounds:
        yield f"{player(after.pinned_by)} holds the pin: {after.pinned_rounds} of {r.pin_rounds} rounds."
    if after.round_number > before.round_number + 1:
        yield f"{player(other(after.turn))} sits out round {after.round_number - 1}."


def _advantage(before: int, after: int) -> str:
    if after == 0:
        return f"{player(int(before < 0))}'s advantage is wiped out: they are level."
    leader = player(int(after < 0))
    if before * after <= 0:
        return f"{leader} gains the advantage: {stage_name(after)}."
    change = "is cut" if abs(after) < abs(before) else "grows"
    return f"{leader}'s advantage {change} from {stage_name(before)} to {stage_name(after)}."


def _ending(s: Record) -> str:
    if s.winner == NOBODY:
        return "Time is up with nothing between them: a draw."
    winner, loser = player(s.winner), player(other(s.winner))
    measure = "on advantage" if s.progression else "on pools" if pool_lead(s) else "for having gone second"
    endings = {
        Ending.PASS_OUT: f"{loser} passes out, and {winner} wins.",
        Ending.RESTRAINED: f"{loser} is tied up, and {winner} wins.",
        Ending.FALL: f"{winner} has held the pin for {counted(s.pinned_rounds, 'round')} and wins by a fall.",
        Ending.DECISION: f"Time is up: {winner} wins the decision {measure}.",
    }
    return endings[Ending(s.how)]
