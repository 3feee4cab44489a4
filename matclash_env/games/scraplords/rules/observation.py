"""What a player knows, from their own end of the board."""

import numpy as np

from matclash_env.core.observation import padded
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.scraplords.rules.ability_observation import observe_abilities, observe_question
from matclash_env.games.scraplords.rules.board import (
    BIT,
    COLUMNS,
    DIRECTIONS,
    GATES,
    NOWHERE,
    holds,
    neighbour,
    square_at,
    tile_at,
    turned,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import (
    MAX_COMBINED,
    Type,
)
from matclash_env.games.scraplords.rules.conditions import has_its_needs
from matclash_env.games.scraplords.rules.dealing import count_traps, is_setting_trap
from matclash_env.games.scraplords.rules.decisions import has_free_draw
from matclash_env.games.scraplords.rules.fields import (
    MY_DEFEATING_TRAP,
    MY_STOPPING_TRAP,
    STOPPED,
    THEIR_TRAP,
)
from matclash_env.games.scraplords.rules.fighting import ally_toward, is_under_way, target_toward
from matclash_env.games.scraplords.rules.lookahead import (
    CLOSE,
    PROSPECTS,
    PROSPECTS_BYTES,
    add_prospect,
    clipped,
    duel_swing,
    find_nearby,
    gate_swing,
    nearness,
    runners,
    weigh_prospects,
)
from matclash_env.games.scraplords.rules.odds import (
    attack_total,
    defense_total,
    is_cancelled,
    strikes_first,
    total_on,
    total_with,
)
from matclash_env.games.scraplords.rules.pieces import (
    card_on,
    claimable,
    defense_at,
    mobile,
    numbers_at,
    spare_steps,
    vacant,
)
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.turns import leader
from matclash_env.jit.bits import COUNTS, bit_count, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.intrinsics import dirty_scratch, record_at


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    v = record_at(dirty_scratch(PROSPECTS_BYTES, np.int8), PROSPECTS)
    v.length = v.most_steps = 0
    # These write single entries that are later read in rows, which stalls unless other work comes between.
    count_traps(s, other(seat), o.their_unseen)
    _observe_characters(s, r, seat, v, o)
    on_board = v.length
    if s.phase == Phase.GATE or s.selected != NOWHERE:
        _observe_actor(s, r, seat, v, o)
    elif s.phase == Phase.TURN and s.active == seat and s.actions_left > 0:
        _add_hand(s, r, v)
    _observe_ground(s, r, seat, o)
    _observe_turn(s, r, seat, o)
    for side in range(2):
        _observe_player(s, r, seat ^ side, side, o)
    _observe_cards(s, r, seat, o)
    weigh_prospects(s, r, seat, v)
    if r.has_abilities:
        observe_abilities(s, r, seat, o)
    if r.has_questions and s.task_count:
        observe_question(s, seat, o)
    if is_under_way(s):
        _observe_attack(s, r, seat, o)
    _observe_prospects(s, seat, v, on_board, o)


@rule
def _observe_cards(s: Record, r: Record, seat: int, o: Record) -> None:
    rival, held = other(seat), s.holding[seat]
    o.characters_held, o.upgrades_held, o.conditions_held = held.characters, held.upgrades, held.conditions
    o.defense_held, o.escapes_held = held.defense, held.escapes
    my_bounties = all_bounties = all_cards = np.int16(0)
    for card in padded(r.kinds):
        mine = s.undrawn[seat, card]
        theirs = np.int16(s.undrawn[rival, card] + s.hand[rival, card] - s.shown[rival, card])
        o.hand[card], o.my_shown[card] = s.hand[seat, card], s.shown[seat, card]
        o.their_shown[card], o.my_deck[card] = s.shown[rival, card], mine
        o.their_unseen[card] += np.float32(theirs)
        my_bounties = np.int16(my_bounties + mine * r.is_bounty[card])
        all_bounties = np.int16(all_bounties + (mine + theirs) * r.is_bounty[card])
        all_cards = np.int16(all_cards + mine + theirs)
    if r.draft:  # The seat knows only how many bounty cards and others went to each side.
        traps = bit_count(s.trapped[rival]) + is_setting_trap(s, rival)
        of_bounties = my_bounties / max(int(all_bounties), 1)
        of_others = (s.decks[seat].count - my_bounties) / max(all_cards + traps - all_bounties, 1)
        for card in padded(r.kinds):
            unseen = o.my_deck[card] + o.their_unseen[card]
            o.my_deck[card] = unseen * (of_bounties if r.is_bounty[card] else of_others)
            o.their_unseen[card] = unseen - o.my_deck[card]


@rule
def _observe_turn(s: Record, r: Record, seat: int, o: Record) -> None:
    o.phase[s.phase] = not is_over(s)
    o.my_move = s.to_move == seat and not is_over(s)
    o.my_turn = s.active == seat
    o.actions_left[s.actions_left] = 1
    o.free_steps = s.free_steps
    o.free_draw = has_free_draw(s)
    o.has_drawn = s.has_drawn
    o.has_teamed = s.has_teamed
    o.turns_left = r.turn_limit - s.turn
    o.last_turns = max(8 - (r.turn_limit - s.turn), 0)
    o.lead = s.bounties[seat] - s.bounties[other(seat)]
    o.decision = int(leader(s) == seat) - int(leader(s) == other(seat))


@rule
def _observe_player(s: Record, r: Record, owner: int, side: int, o: Record) -> None:
    o.bounties[side] = s.bounties[owner]
    o.near_win[side] = min(max(3 - (r.bounties_to_win - s.bounties[owner]), 0), 2)
    o.bounty_value[side] = s.bounty_value[owner]
    o.best_bounty[side] = s.best_value[owner]
    o.gate_swing[side] = gate_swing(s, r, owner)
    o.back_lot_defenses[side] = s.guards[owner]
    o.draw_perk[side] = s.draw_perks[owner] > 0
    o.hand_sizes[side] = s.hand_size[owner]
    o.deck_sizes[side] = s.decks[owner].count
    o.fell_short[side] = min(s.fell_short[owner], CLOSE)
    o.drawn_since[side] = min(s.drawn_since[owner], 8)
    o.on_board[side] = bit_count(s.standing[owner])
    o.runners[side] = bit_count(runners(s, owner))


@rule
def _trap_code(r: Record, card: int) -> int:
    return MY_DEFEATING_TRAP if r.cards[card].type == Type.DEFEATING_TRAP else MY_STOPPING_TRAP


@inlined_rule
def _observe_character(s: Record, r: Record, square: int, tile: int, o: Record) -> None:
    numbers = numbers_at(s, r, square)
    o.attack[tile], o.defense[tile] = numbers.attack[0], defense_at(s, r, square, 0)
    o.value[tile], o.skills[tile] = r.cards[s.character[square]].value, numbers.skills


@rule
def _observe_characters(s: Record, r: Record, seat: int, v: Record, o: Record) -> None:
    squares, empty, movers = s.standing[seat], vacant(s), mobile(s) if s.active == seat else 0
    while squares:
        square = lowest_bit(squares)
        tile, is_stopped = tile_at(square, seat), holds(s.stopped, square)
        _observe_character(s, r, square, tile, o)
        o.mine[tile] = STOPPED if is_stopped else 1.0
        free_steps = s.free_steps * (square == s.selected) + spare_steps(s, r, square) * (s.actions_left > 0)
        can_move = holds(movers, square)
        add_prospect(
            v,
            tile,
            numbers_at(s, r, square),
            BIT[square],
            empty,
            free_steps * can_move,
            s.actions_left * can_move,
        )
        squares = without_lowest(squares)
    squares, running = s.standing[other(seat)], runners(s, other(seat))
    while squares:
        square = lowest_bit(squares)
        tile = tile_at(square, seat)
        _observe_character(s, r, square, tile, o)
        o.theirs[tile], o.prize[tile] = (
            STOPPED if holds(s.stopped, square) else 1.0,
            0 - holds(running, square),
        )
        squares = without_lowest(squares)


@rule
def _observe_ground(s: Record, r: Record, seat: int, o: Record) -> None:
    squares = s.fallen[0] | s.fallen[1]
    while squares:
        square = lowest_bit(squares)
        value = r.cards[s.face_down[square]].value
        o.face_down[tile_at(square, seat)] = value if holds(claimable(s, r, seat), square) else -value
        squares = without_lowest(squares)
    squares = s.trapped[0] | s.trapped[1]
    while squares:
        square = lowest_bit(squares)
        code = _trap_code(r, card_on(s.trap, square))
        o.traps[tile_at(square, seat)] = code if holds(s.trapped[seat], square) else THEIR_TRAP
        squares = without_lowest(squares)


@rule
def _add_hand(s: Record, r: Record, v: Record) -> None:
    """The prospects of the characters that the active seat could activate."""
    seat, empty = s.active, vacant(s)
    for first in range(0, r.kinds if GATES[seat] & empty else 0, COUNTS):
        cards = bits_above_zero(s.hand[seat], first) & r.playable[Phase.TURN, 0, first // COUNTS]
        while cards:
            card = first + lowest_bit(cards)
            kind, cards = r.cards[card], without_lowest(cards)
            actions = s.actions_left - kind.uses[0].actions
            if kind.type == Type.CHARACTER and actions >= 0 and has_its_needs(s, r, seat, card):
                add_prospect(v, card, kind.numbers, GATES[seat] & empty, 0, kind.first_steps, actions)


@rule
def _observe_prospects(s: Record, seat: int, v: Record, on_board: int, o: Record) -> None:
    """First come those on the board, and then those of the hand or of the options."""
    best = 0
    for row in range(on_board):
        tile = np.uint64(v.place[row])
        o.prize[tile], o.danger[tile], best = v.prize[row], v.danger[row], max(best, v.prize[row])
    o.best_prize[0], best = best, 0
    for row in range(np.uint64(on_board), np.uint64(v.length)):
        place = np.uint64(v.place[row])
        if s.phase == Phase.TURN:
            o.hand_prize[place], best = v.prize[row], max(best, v.prize[row])
        else:
            o.option_prize[place] = v.prize[row]
            o.option_danger[place] = 0 if v.start[row] & GATES[other(seat)] else v.danger[row]
    o.best_prize[1] = best
    o.actor_danger = o.danger[tile_at(s.selected, seat)] if s.selected != NOWHERE else 0


@rule
def _observe_actor(s: Record, r: Record, seat: int, v: Record, o: Record) -> None:
    is_new = s.phase == Phase.GATE
    card = s.placing if is_new else card_on(s.character, s.selected)
    kind = r.cards[card]
    numbers = kind.numbers if is_new else numbers_at(s, r, s.selected)
    o.actor_attack, o.actor_defense, o.actor_value = numbers.attack[0], numbers.defense[0], kind.value
    o.actor_skills, o.actor_card = numbers.skills, 1 + card
    empty = vacant(s) if is_new else vacant(s) | BIT[s.selected]
    find_nearby(v, s.active, empty)
    if not is_new:
        o.actor_row[turned(s.selected, seat) // COLUMNS] = 1
        o.actor_column[turned(s.selected, seat) % COLUMNS - 1] = 1
        o.actor_nearness = nearness(v, s.selected)
    if s.active == seat and not s.attack.is_open and (is_new or holds(s.standing[seat], s.selected)):
        o.setting_trap = _trap_code(r, s.placing) if s.phase == Phase.TRAP else 0
        _observe_options(s, r, v, card, numbers, empty, o)


@rule
def _observe_options(
    s: Record, r: Record, v: Record, card: int, numbers: Record, empty: int, o: Record
) -> None:
    """The four options are the seat's gates when it activates, and otherwise the directions."""
    free_steps, actions = max(s.free_steps - 1, 0), s.actions_left
    if s.phase == Phase.GATE:
        free_steps = r.cards[card].first_steps
    elif s.phase == Phase.ORDER:
        spare = spare_steps(s, r, s.selected)
        free_steps, actions = max(spare - 1, 0), actions - (spare == 0)
    for option in range(DIRECTIONS):
        square = square_at(option, s.active)
        if s.phase != Phase.GATE:
            square = neighbour(s.selected, option, s.active)
            _observe_target(s, r, option, o)
        if holds(vacant(s), square):
            scores = holds(GATES[other(s.active)], square) * gate_swing(s, r, s.active)
            o.option_gain[option] = holds(claimable(s, r, s.active), square) + scores
            o.option_nearness[option] = nearness(v, square)
            o.option_trap[option] = holds(s.trapped[other(s.active)], square)
            add_prospect(v, option, numbers, BIT[square], empty, free_steps, actions)


@rule
def _observe_target(s: Record, r: Record, direction: int, o: Record) -> None:
    target = target_toward(s, r, direction)
    if target == NOWHERE:
        return
    o.option_target[direction] = duel_swing(s, r, target)
    duel = 1 if target == neighbour(s.selected, direction, s.active) else 0
    if s.actions_left > 0 and not strikes_first(s, r, s.selected, target, duel):
        defense, held = defense_at(s, r, target, duel), s.holding[s.active]
        actions = min(s.actions_left, MAX_COMBINED)
        bare = total_on(s, r, s.selected, target, duel, actions, 0, NOWHERE)
        armed = total_on(s, r, s.selected, target, duel, actions, held.upgrades, NOWHERE) + held.conditions
        o.option_beats[direction] = (bare >= defense) + (armed >= defense)


@rule
def _observe_attack(s: Record, r: Record, seat: int, o: Record) -> None:
    a, held = s.attack, s.holding[seat]
    total, defense, cancelled = attack_total(s, r), defense_total(s, r), is_cancelled(s, r)
    o.aim[a.direction] = 1
    o.duel, o.actions_combined, o.first_strike = a.duel, a.actions, cancelled
    o.attack_total, o.defense_total = total, defense
    o.at_stake = duel_swing(s, r, a.target)
    if s.phase == Phase.COMBINE:
        for extra in range(min(s.actions_left, MAX_COMBINED) if seat == s.active else 0):
            bare = total_with(s, r, extra + 1, 0, NOWHERE)
            armed = total_with(s, r, extra + 1, held.upgrades, NOWHERE) + held.conditions
            o.bare_margin[extra], o.armed_margin[extra] = clipped(bare - defense), clipped(armed - defense)
        return
    o.margin = clipped(total - defense)
    o.winning = total >= defense and not cancelled
    if seat == s.active:
        armed = total_with(s, r, a.actions, a.upgrades + held.upgrades, a.ally) + held.conditions
        o.can_turn = total < defense <= armed and not cancelled
    else:
        o.can_turn = o.winning > 0 and held.defense > total - defense
    for direction in range(DIRECTIONS):
        o.team[direction] = a.ally != NOWHERE and a.ally == neighbour(a.target, direction, s.active)
        ally = ally_toward(s, direction)
        if ally != NOWHERE and s.phase == Phase.ARM and not cancelled:
            o.team_wins[direction] = total_with(s, r, a.actions, a.upgrades, ally) >= defense
