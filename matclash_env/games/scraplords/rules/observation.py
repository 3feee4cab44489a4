"""What a player knows, from their own end of the board. In a pair, the observer comes first."""

from collections.abc import Sequence

from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record, is_over, other
from matclash_env.games.scraplords.rules.board import (
    BIT,
    COLUMNS,
    DIRECTIONS,
    GATES,
    GATES_A_SIDE,
    MAX_STEPS,
    NOWHERE,
    ROWS,
    TILES,
    first_of,
    holds,
    neighbour,
    square_at,
    tile_at,
    turned,
    without_first,
)
from matclash_env.games.scraplords.rules.cards import (
    ACTIONS_A_TURN,
    BOUNTIES,
    CHARACTERS,
    HELD,
    MAX_BONUS,
    MAX_KINDS,
    MAX_RANGE,
    MAX_STAT,
    MAX_VALUE,
    Type,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import best_bounty, count_secrets, is_setting_trap
from matclash_env.games.scraplords.rules.fighting import (
    ally_toward,
    attack_total,
    defense_at,
    defense_total,
    is_under_way,
    meets_first_strike,
    strikes_first,
    target_toward,
)
from matclash_env.games.scraplords.rules.lookahead import (
    CLOSE,
    MAX_PRIZE,
    clipped,
    danger,
    duel_swing,
    gate_swing,
    prize,
    runners,
    steps_to_score,
)
from matclash_env.games.scraplords.rules.moving import claimable, vacant
from matclash_env.games.scraplords.rules.state import MAX_CARDS, MAX_TURNS, Phase
from matclash_env.games.scraplords.rules.turns import has_free_draw, leader
from matclash_env.jit.compiling import inlined_rule, rule

MINE, THEIRS = 0, 1
STOPPED = 0.5
THEIR_TRAP, MY_STOPPING_TRAP, MY_DEFEATING_TRAP = -1, 1, 2
_PHASES = len(Phase)
_ALL_BONUSES = MAX_BONUS * MAX_DECK
_MAX_TOTAL = ACTIONS_A_TURN * (MAX_STAT + _ALL_BONUSES) + MAX_BONUS + MAX_STAT
_MAX_SKILLS = 2 * MAX_RANGE - 1


def _by_tile(name: str, meaning: str, low: float = 0, high: float = 1, unit: float = 1) -> Field:
    return Field(name, meaning, (TILES,), low, high, unit)


def _by_card(name: str, meaning: str, unit: float) -> Field:
    return Field(name, meaning, (MAX_KINDS,), high=MAX_DECK, unit=unit)


def _by_option(name: str, meaning: str, low: float = 0, high: float = 1, unit: float = 1) -> Field:
    return Field(f"option_{name}", meaning, (DIRECTIONS,), low, high, unit)


def _margin(name: str, meaning: str, *shape: int) -> Field:
    return Field(name, meaning, shape, low=-CLOSE, high=CLOSE, unit=2)


FIELDS = (
    _by_tile("mine", "my character stands here; a half if a trap has stopped it"),
    _by_tile("theirs", "the same for theirs"),
    _by_tile("attack", "its attack", high=MAX_STAT, unit=2),
    _by_tile("defense", "its defense, less conditions", -_ALL_BONUSES, MAX_STAT, 8),
    _by_tile("value", "its bounty value", high=MAX_VALUE, unit=4),
    _by_tile("skills", "2 for each tile of range past the first, plus 1 for first strike", 0, _MAX_SKILLS, 2),
    _by_tile(
        "face_down", "a face-down card's value; negative if I may not claim it", -MAX_VALUE, MAX_VALUE, 2
    ),
    _by_tile("traps", "field tiles only: -1 theirs, 1 mine that stops, 2 mine that defeats", -1, 2),
    _by_tile("prize", "on my turn, my character's prize; -1 for an enemy runner", -1, MAX_PRIZE),
    _by_tile("danger", "my character's danger", high=2 * CLOSE, unit=4),
    _by_card("hand", "my cards, by kind", 2),
    _by_card("my_shown", "characters in my hand that they have seen", 2),
    _by_card("their_shown", "characters that I know they hold", 2),
    _by_card("my_deck", "my deck; after a draft, its expected share of the cards that I have not seen", 4),
    _by_card("their_unseen", "the same for their deck, hidden hand and traps together", 4),
    Field("hand_prize", "the prize of activating each character in my hand", (MAX_KINDS,), high=MAX_PRIZE),
    Field("phase", "one-hot: the decision at hand", (_PHASES,)),
    Field("my_move", "I decide now"),
    Field("my_turn", "it is my turn"),
    Field("actions_left", "one-hot: 0 to 3", (ACTIONS_A_TURN + 1,)),
    Field("free_steps", "bounty movement left", high=MAX_VALUE),
    Field("free_draw", "the next action draw is free"),
    Field("has_drawn", "there was an action draw this turn"),
    Field("has_teamed", "there was a team attack this turn"),
    Field("turns_left", "turns after this one", high=MAX_TURNS, unit=64),
    Field("last_turns", "how far we are into the last 8 turns", high=8, unit=8),
    Field("bounties", "bounty cards in both Back-Lots", (2,), high=MAX_CARDS, unit=4),
    Field("lead", "my bounty cards less theirs", low=-MAX_CARDS, high=MAX_CARDS, unit=4),
    Field("near_win", "for both: 2 if one bounty card short, 1 if two short", (2,), high=2, unit=2),
    Field("bounty_value", "both Back-Lots' value", (2,), high=MAX_VALUE * MAX_CARDS, unit=16),
    Field("best_bounty", "the value that a theft would take from each", (2,), high=MAX_VALUE, unit=2),
    Field("decision", "1 if a decision would go to me, -1 if to them", low=-1),
    Field("gate_swing", "how far a score would move the lead, for both", (2,), high=3, unit=2),
    Field("back_lot_defenses", "for both", (2,), high=MAX_DECK),
    Field("draw_perk", "who has the free draw perk", (2,)),
    Field("hand_sizes", "both hands' sizes", (2,), high=MAX_DECK, unit=8),
    Field("deck_sizes", "both decks' sizes", (2,), high=MAX_DECK, unit=32),
    Field("fell_short", "the defense that each lacked at their last defeat", (2,), high=CLOSE, unit=4),
    Field("drawn_since", "cards that each has drawn since, up to 8", (2,), high=8, unit=8),
    Field("characters_held", "characters in my hand", high=MAX_DECK, unit=2),
    Field("upgrades_held", "the sum of the attack upgrades in my hand", high=_ALL_BONUSES, unit=4),
    Field("conditions_held", "the sum of my conditions", high=_ALL_BONUSES, unit=2),
    Field("defense_held", "the sum of my defense upgrades", high=_ALL_BONUSES, unit=4),
    Field("escapes_held", "my Tele-Portals and Bargaining Chips", high=MAX_DECK),
    Field("on_board", "both sides' characters", (2,), high=TILES, unit=2),
    Field("runners", "both sides' runners", (2,), high=TILES),
    Field("best_prize", "my best prize on the board, and in my hand", (2,), high=MAX_PRIZE, unit=2),
    Field("actor_row", "one-hot: the row of the selected character, on either side", (ROWS,)),
    Field("actor_column", "one-hot: its column, B to G", (COLUMNS - 2,)),
    Field("actor_attack", "its attack, or that of the character being activated", high=MAX_STAT, unit=2),
    Field("actor_defense", "its defense", high=MAX_STAT, unit=4),
    Field("actor_value", "its bounty value", high=MAX_VALUE, unit=2),
    Field("actor_skills", "its skills", high=_MAX_SKILLS, unit=2),
    Field("actor_danger", "if it is mine, its danger", high=2 * CLOSE, unit=4),
    Field("actor_nearness", "7 less its steps to a vacant enemy gate", high=MAX_STEPS, unit=4),
    Field("setting_trap", "the trap that I am setting: 1 stops, 2 defeats", high=2, unit=2),
    _by_option("gain", "by option: how far entering that tile would move the lead", high=MAX_PRIZE),
    _by_option("prize", "the actor's prize from there", high=MAX_PRIZE),
    _by_option("nearness", "7 less the steps from there to a vacant enemy gate", high=MAX_STEPS, unit=4),
    _by_option("danger", "the actor's danger there", high=2 * CLOSE, unit=4),
    _by_option("trap", "an enemy trap lies there"),
    _by_option("target", "what a duel would be worth against the enemy in range that way", high=MAX_PRIZE),
    _by_option("beats", "with all my actions I beat it: 2 with no cards, 1 with all of them", high=2),
    Field("aim", "one-hot: the attack's direction, as the attacker names it", (DIRECTIONS,)),
    Field("duel", "it is a duel for position"),
    Field("team", "one-hot: the ally's side of the target, as the attacker names it", (DIRECTIONS,)),
    Field("actions_combined", "the actions in it", high=ACTIONS_A_TURN, unit=2),
    Field("attack_total", "its total so far", high=_MAX_TOTAL, unit=8),
    Field("defense_total", "the defense so far", low=-_ALL_BONUSES, high=MAX_STAT + _ALL_BONUSES, unit=8),
    Field("at_stake", "what a duel against the target would be worth", high=MAX_PRIZE, unit=2),
    Field("first_strike", "first strike will cancel the attack"),
    _margin("margin", "the total less the defense, from -4 to 4"),
    Field("winning", "as it stands, the attack wins"),
    Field("can_turn", "my upgrades and conditions could change that"),
    _margin("bare_margin", "the margin with 1, 2 and 3 actions and no cards", ACTIONS_A_TURN),
    _margin("armed_margin", "the same with all of my cards", ACTIONS_A_TURN),
    Field("team_wins", "with the ally on that side, the attack would win", (DIRECTIONS,)),
)


def observed(r: Record) -> dict[str, Sequence[int]]:
    kinds = range(r.kinds)
    characters = [card for card in kinds if is_among(r, card, CHARACTERS)]
    return {
        "traps": range(GATES_A_SIDE, TILES - GATES_A_SIDE),
        "hand": [card for card in kinds if is_among(r, card, HELD)],
        **dict.fromkeys(("my_deck", "their_unseen"), kinds),
        **dict.fromkeys(("my_shown", "their_shown", "hand_prize"), characters),
    }


@inlined_rule
def observe(s: Record, r: Record, seat: int, o: Record) -> None:
    _observe_hand(s, r, seat, o)
    _observe_unseen(s, r, seat, o)
    _observe_turn(s, r, seat, o)
    for side, owner in ((MINE, seat), (THEIRS, other(seat))):
        _observe_player(s, r, owner, side, o)
        _observe_characters(s, r, seat, owner, o)
        _observe_ground(s, r, seat, owner, o)
    if s.active == seat:
        _observe_prizes(s, r, o)
    if s.phase != Phase.TURN:
        _observe_actor(s, r, seat, o)
    if is_under_way(s):
        _observe_attack(s, r, seat, o)
    elif s.phase != Phase.TURN and s.active == seat:
        _observe_options(s, r, o)


@rule
def _observe_hand(s: Record, r: Record, seat: int, o: Record) -> None:
    characters = upgrades = conditions = defense = escapes = 0
    for card in range(r.kinds):
        held, kind = s.hand[card, seat], r.cards[card]
        o.hand[card] = held
        o.my_shown[card] = s.shown[card, seat]
        o.their_shown[card] = s.shown[card, other(seat)]
        characters += held * (kind.type == Type.CHARACTER)
        upgrades += held * kind.bonus * (kind.type == Type.ATTACK_UPGRADE)
        conditions += held * kind.bonus * (kind.type == Type.CONDITION)
        defense += held * kind.bonus * (kind.type == Type.DEFENSE_UPGRADE)
        escapes += held * (kind.type == Type.TELE_PORTAL or kind.type == Type.BARGAINING_CHIP)
    o.characters_held, o.upgrades_held, o.conditions_held = characters, upgrades, conditions
    o.defense_held, o.escapes_held = defense, escapes


@rule
def _observe_unseen(s: Record, r: Record, seat: int, o: Record) -> None:
    count_secrets(s, r, other(seat), o.their_unseen)
    my_bounties = all_bounties = everything = 0.0
    for card in range(r.kinds):
        o.my_deck[card] = s.undrawn[card, seat]
        unseen = o.my_deck[card] + o.their_unseen[card]
        everything += unseen
        if is_among(r, card, BOUNTIES):
            my_bounties += o.my_deck[card]
            all_bounties += unseen
    if r.draft:  # The seat knows only how many bounty cards and others went to each side.
        of_bounties = my_bounties / max(all_bounties, 1)
        of_others = (s.decks[seat].count - my_bounties) / max(everything - all_bounties, 1)
        for card in range(r.kinds):
            unseen = o.my_deck[card] + o.their_unseen[card]
            o.my_deck[card] = unseen * (of_bounties if is_among(r, card, BOUNTIES) else of_others)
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
    o.last_turns = max(8 - o.turns_left, 0)
    o.lead = s.bounties[seat] - s.bounties[other(seat)]
    o.decision = int(leader(s) == seat) - int(leader(s) == other(seat))


@rule
def _observe_player(s: Record, r: Record, owner: int, side: int, o: Record) -> None:
    o.bounties[side] = s.bounties[owner]
    o.near_win[side] = min(max(3 - (r.bounties_to_win - s.bounties[owner]), 0), 2)
    o.bounty_value[side] = s.bounty_value[owner]
    if s.bounties[owner] > 0:
        o.best_bounty[side] = r.cards[best_bounty(s, r, owner)].value
    o.gate_swing[side] = gate_swing(s, r, owner)
    o.back_lot_defenses[side] = s.perks[owner, Type.BACK_LOT_DEFENSE]
    o.draw_perk[side] = s.perks[owner, Type.FREE_DRAW] > 0
    o.hand_sizes[side] = s.hand_size[owner]
    o.deck_sizes[side] = s.decks[owner].count
    o.fell_short[side] = min(s.fell_short[owner], CLOSE)
    o.drawn_since[side] = min(s.drawn_since[owner], 8)


@rule
def skills_of(kind: Record) -> int:
    return int(2 * (kind.range - 1) + kind.first_strike)


@rule
def _trap_code(r: Record, card: int) -> int:
    return MY_STOPPING_TRAP if r.cards[card].type == Type.STOPPING_TRAP else MY_DEFEATING_TRAP


@rule
def _observe_characters(s: Record, r: Record, seat: int, owner: int, o: Record) -> None:
    side = MINE if owner == seat else THEIRS
    squares, running = s.standing[owner], runners(s, owner)
    while squares:
        square = first_of(squares)
        tile, card = tile_at(square, seat), s.character[square]
        presence = STOPPED if holds(s.stopped, square) else 1.0
        if owner == seat:
            o.mine[tile] = presence
            o.danger[tile] = danger(s, r, seat, card, square, vacant(s))
        else:
            o.theirs[tile] = presence
            o.prize[tile] = -1 if holds(running, square) else 0
        o.attack[tile] = r.cards[card].attack
        o.defense[tile] = defense_at(s, r, square)
        o.value[tile] = r.cards[card].value
        o.skills[tile] = skills_of(r.cards[card])
        o.on_board[side] += 1
        o.runners[side] += holds(running, square)
        squares = without_first(squares)


@rule
def _observe_ground(s: Record, r: Record, seat: int, owner: int, o: Record) -> None:
    squares = s.fallen[owner]
    while squares:
        square = first_of(squares)
        value = r.cards[s.face_down[square]].value
        o.face_down[tile_at(square, seat)] = value if holds(claimable(s, r, seat), square) else -value
        squares = without_first(squares)
    squares = s.trapped[owner]
    while squares:
        square = first_of(squares)
        o.traps[tile_at(square, seat)] = _trap_code(r, s.trap[square]) if owner == seat else THEIR_TRAP
        squares = without_first(squares)


@rule
def _prize(s: Record, r: Record, o: Record, card: int, start: int, free_steps: int, actions: int) -> int:
    return prize(s, r, card, start, free_steps, actions, int(o.upgrades_held), int(o.conditions_held))


@rule
def _observe_prizes(s: Record, r: Record, o: Record) -> None:
    squares = s.standing[s.active] & ~s.stopped
    while squares:
        square = first_of(squares)
        free_steps = s.free_steps if square == s.selected else 0
        worth = _prize(s, r, o, s.character[square], BIT[square], free_steps, s.actions_left)
        o.prize[tile_at(square, s.active)] = worth
        o.best_prize[0] = max(o.best_prize[0], worth)
        squares = without_first(squares)
    gates = GATES[s.active] & vacant(s)
    if s.phase == Phase.TURN and s.actions_left > 0:
        for card in range(r.kinds):
            if s.hand[card, s.active] > 0 and r.cards[card].type == Type.CHARACTER:
                o.hand_prize[card] = _prize(s, r, o, card, gates, r.cards[card].value, s.actions_left - 1)
                o.best_prize[1] = max(o.best_prize[1], o.hand_prize[card])


@rule
def _actor(s: Record) -> int:
    return int(s.placing if s.phase == Phase.GATE else s.character[s.selected])


@rule
def _observe_actor(s: Record, r: Record, seat: int, o: Record) -> None:
    kind = r.cards[_actor(s)]
    o.actor_attack, o.actor_defense, o.actor_value = kind.attack, kind.defense, kind.value
    o.actor_skills = skills_of(kind)
    if s.selected != NOWHERE:
        o.actor_row[turned(s.selected, seat) // COLUMNS] = 1
        o.actor_column[turned(s.selected, seat) % COLUMNS - 1] = 1
        o.actor_danger = o.danger[tile_at(s.selected, seat)]
        o.actor_nearness = MAX_STEPS - steps_to_score(s.active, s.selected, vacant(s))
    if is_setting_trap(s, seat):
        o.setting_trap = _trap_code(r, s.placing)


@rule
def _observe_options(s: Record, r: Record, o: Record) -> None:
    """The four options are the seat's gates when it activates, and otherwise the directions."""
    for option in range(DIRECTIONS):
        if s.phase == Phase.GATE:
            square, free_steps, actions = (
                square_at(option, s.active),
                r.cards[s.placing].value,
                s.actions_left,
            )
        else:
            square = neighbour(s.selected, option, s.active)
            free_steps, actions = max(s.free_steps - 1, 0), s.actions_left - (s.phase == Phase.ORDER)
            _observe_target(s, r, option, o)
        if holds(vacant(s), square):
            _observe_destination(s, r, option, square, free_steps, actions, o)


@rule
def _observe_destination(
    s: Record, r: Record, option: int, square: int, free_steps: int, actions: int, o: Record
) -> None:
    seat, card = s.active, _actor(s)
    empty = vacant(s) | (0 if s.selected == NOWHERE else BIT[s.selected])
    scores = holds(GATES[other(seat)], square)
    o.option_gain[option] = holds(claimable(s, r, seat), square) + (gate_swing(s, r, seat) if scores else 0)
    o.option_prize[option] = _prize(s, r, o, card, BIT[square], free_steps, actions)
    o.option_nearness[option] = MAX_STEPS - steps_to_score(seat, square, empty)
    o.option_danger[option] = 0 if scores else danger(s, r, seat, card, square, empty)
    o.option_trap[option] = holds(s.trapped[other(seat)], square)


@rule
def _observe_target(s: Record, r: Record, direction: int, o: Record) -> None:
    target = target_toward(s, r, direction)
    if target == NOWHERE:
        return
    o.option_target[direction] = duel_swing(s, r, target)
    adjacent = target == neighbour(s.selected, direction, s.active)
    if s.actions_left > 0 and not (adjacent and strikes_first(r, s.character[target], _actor(s))):
        bare = s.actions_left * o.actor_attack + adjacent * r.duel_bonus - defense_at(s, r, target)
        armed = bare + s.actions_left * o.upgrades_held + o.conditions_held
        o.option_beats[direction] = int(bare >= 0) + int(armed >= 0)


@rule
def _observe_attack(s: Record, r: Record, seat: int, o: Record) -> None:
    a = s.attack
    o.aim[a.direction] = 1
    o.duel, o.actions_combined = a.duel, a.actions
    o.attack_total, o.defense_total = attack_total(s, r), defense_total(s, r)
    o.at_stake = duel_swing(s, r, a.target)
    o.first_strike = meets_first_strike(s, r)
    margin = attack_total(s, r) - defense_total(s, r)
    upgrades, conditions = int(o.upgrades_held), int(o.conditions_held)
    if s.phase == Phase.COMBINE:
        for extra in range(s.actions_left if seat == s.active else 0):
            bare = margin + (extra + 1) * int(o.actor_attack)
            o.bare_margin[extra] = clipped(bare)
            o.armed_margin[extra] = clipped(bare + (extra + 1) * upgrades + conditions)
        return
    o.margin = clipped(margin)
    o.winning = margin >= 0 and not o.first_strike
    if seat == s.active:
        o.can_turn = margin < 0 <= margin + a.actions * upgrades + conditions and not o.first_strike
    else:
        o.can_turn = o.winning > 0 and o.defense_held > margin
    for direction in range(DIRECTIONS):
        o.team[direction] = a.ally != NOWHERE and a.ally == neighbour(a.target, direction, s.active)
        ally = ally_toward(s, direction)
        if ally != NOWHERE and s.phase == Phase.ARM and not o.first_strike:
            o.team_wins[direction] = margin + r.cards[s.character[ally]].attack >= 0
