"""Each part of an ability, in a small position. The expectations follow the game's page.

`new` is a tin_scout (attack 1, defense 4, value 1) with the case's ability, unless the case gives a whole
card. A pipe_bruiser's duel with three actions totals 7.
"""

import pytest

from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back

DECKS = [["bolts", "patch", "rust"], ["buzz_saw", "car_door", "rust"]]
DUEL = "d3 duel_forward spend_3 strike"
SHORT_DUEL = "d3 duel_forward spend_1 strike"
ATTACKED = [{"d3": "pipe_bruiser"}, {"d4": "new"}]
ATTACKING = [{"d3": "new"}, {"d4": "rivet_rat"}]
ALONE = [{"d3": "new"}, {}]
THIEF = [{"d5": "tin_scout"}, {}]
CAPTOR = [{"d3": "captor"}, {"d4": "new"}]
CASES = {}


def case(name, card, board, moves, expect, **setup):
    CASES[name] = card, board, moves, expect, setup


def item(ability, **keys):
    return {"type": "usable_item", "ability": ability, **keys}


def perk(ability):
    return {"type": "perk", "ability": ability}


def on(**tiles):
    """A tile's character by name, or else the keys that it must have."""
    return {"board": {tile: {"card": it} if isinstance(it, str) else it for tile, it in tiles.items()}}


# Triggers
case("won duel", "on winning a duel: draw 1", ATTACKING, f"{DUEL} stand", {"hand": ["bolts"]})
case(
    "won attack is no duel",
    "on winning a duel: draw 1; on defeating an enemy: opponent draws 2",
    ATTACKING,
    "d3 attack_forward spend_3 strike stand",
    {"hand_sizes": [0, 3]},
)
case(
    "won duel on a gate",
    "on winning a duel: draw 1",
    [{"d5": "new"}, {"d6": "rivet_rat"}],
    "d5 duel_forward spend_2 strike stand",
    {"hand": ["bolts"], "bounties": [2, 0]},
)
case(
    "won duel, seen from the Back-Lot",
    perk("on winning a duel: draw 1"),
    [{"d3": "pipe_bruiser"}, {"d4": "rivet_rat"}],
    f"{SHORT_DUEL} stand",
    {"hand": ["bolts", "patch"]},
    back_lots=[["new", "new"], ["new"]],
)
case(
    "scored",
    "on scoring: draw 2",
    [{"d5": "new"}, {}],
    "d5 forward",
    {"hand_sizes": [2, 0], "bounties": [1, 0]},
)
case(
    "scored and came home",
    "on scoring: return to hand",
    [{"d5": "new"}, {}],
    "d5 forward",
    {"hand": ["new"], "back_lots": [["copper_coil"], []]},
    back_lots=[[], ["copper_coil"]],
)
case(
    "defeated",
    "on being defeated: draw 1",
    ATTACKED,
    "d3 duel_forward spend_2 strike stand",
    {"hand_sizes": [0, 1], "back_lots": [["new"], []]},
)
case(
    "defeated by a trap",
    "on being defeated: draw 1",
    ALONE,
    "d3 forward",
    {"hand": ["bolts"]} | on(d4={"face_down": "new"}),
    traps=[{}, {"d4": "crusher"}],
)
case(
    "defeated, but not claimed",
    "on being defeated: return to hand",
    ATTACKED,
    "d3 duel_forward spend_2 strike stand",
    {"bounties": [0, 0], "shown": [[], ["new"]]} | on(d4="pipe_bruiser"),
)
case(
    "revenge",
    "on being defeated: defeat the attacker",
    ATTACKED,
    "d3 duel_forward spend_2 strike stand",
    {"bounties": [1, 0]} | on(d3={"face_down": "pipe_bruiser"}, d4=None),
)
case("held", "on holding off an attack: draw 1", ATTACKED, f"{SHORT_DUEL} stand", {"hand_sizes": [0, 1]})
case(
    "failed",
    "on failing an attack: gain 1 action",
    ATTACKING,
    "d3 attack_forward spend_2 strike stand",
    {"actions_left": 2},
)
case(
    "capturing",
    "always: capture by moving; on capturing an enemy: draw 1",
    ATTACKING,
    "d3 forward",
    {"hand": ["bolts"]} | on(d4="new"),
)
case(
    "start of turn",
    "at start of turn: draw 1",
    [{}, {"d4": "new"}],
    "end_turn",
    {"hand_sizes": [0, 2], "actions_left": 3},
)
case(
    "end of turn in the Back-Lot",
    perk("at end of turn: draw 1"),
    [{}, {}],
    "end_turn",
    {"hand": ["bolts"]},
    back_lots=[["new"], ["new"]],
)
case(
    "another's activation",
    "when another friend is activated: draw 1",
    ALONE,
    "tin_scout c1",
    {"hand": ["bolts"], "free_steps": 1},
    hands=[["tin_scout"], []],
)
case(
    "a character's upgrade",
    "when attacking, if the target is tagged pack: attack +2",
    ATTACKING,
    "d3 duel_forward spend_2",
    {"attack": {"total": 7}},
)
case(
    "sprung",
    {"type": "trap", "ability": "when sprung: return that character to hand"},
    [{"d3": "tin_scout"}, {}],
    "d3 forward",
    {"hand": ["tin_scout"], "discards": [[], ["new"]]},
    traps=[{}, {"d4": "new"}],
)

# Reactions to an attack. Player 1 calls d4 `e3`, and c4 `f3`.
SWAPPER = "when attacked, once a turn: may swap with an adjacent friend"
GUARDED = [{"d3": "pipe_bruiser"}, {"d4": "new", "c4": "boiler_hulk"}]
case(
    "swap turns the blow",
    SWAPPER,
    GUARDED,
    "d3 duel_forward spend_2 strike use_ability f3 stand",
    {"bounties": [0, 0]} | on(d4="boiler_hulk", c4="new"),
)
case(
    "swap may be passed up",
    SWAPPER,
    GUARDED,
    "d3 duel_forward spend_2 strike stand",
    {"back_lots": [["new"], []]},
)
case("swap needs a friend", SWAPPER, ATTACKED, DUEL, {"to_move": 1, "phase": "defend"})
case(
    "bodyguard",
    "when an adjacent friend is attacked: may swap with the target",
    [{"d3": "pipe_bruiser"}, {"d4": "rivet_rat", "c4": "new"}],
    f"{SHORT_DUEL} use_ability stand",
    {"bounties": [0, 0]} | on(d4="new", c4="rivet_rat"),
)
case(
    "step aside",
    "when attacked: may step aside",
    ATTACKED,
    f"{SHORT_DUEL} use_ability right",
    {"attack": None, "actions_left": 2, "to_move": 0} | on(d3="pipe_bruiser", c4="new"),
)
case(
    "forced upgrade",
    "when attacked, if not in a duel: defense +3",
    ATTACKED,
    "d3 attack_forward spend_3 strike",
    {"attack": {"defense": 7}},
)
case(
    "attacker weakened",
    item("when defending: the attacker gets attack -1"),
    [{"d3": "pipe_bruiser"}, {"d4": "tin_scout"}],
    "d3 duel_forward spend_2 strike new",
    {"attack": {"total": 3}},
    hands=[[], ["new"]],
)
case(
    "attacker sent home",
    item("when defending: return the attacker to hand"),
    [{"d3": "pipe_bruiser"}, {"d4": "tin_scout"}],
    f"{SHORT_DUEL} new",
    {"attack": None, "hand": ["pipe_bruiser"]},
    hands=[[], ["new"]],
)
case(
    "few attacks",
    "always: at most 1 attack on it in a turn",
    ATTACKED,
    f"{SHORT_DUEL} stand d3",
    {"legal": ["back", "left", "right", "recall"]},
)
case(
    "attacks come back",
    "always: at most 1 attack on it in a turn",
    ATTACKED,
    f"{SHORT_DUEL} stand end_turn end_turn {DUEL}",
    {"phase": "defend"},
)
case(
    "only duels",
    "always: can be attacked only in a duel",
    ATTACKED,
    "d3",
    {"legal": ["back", "left", "right", "recall", "duel_forward"]},
)
case(
    "past first strike",
    "always: ignores first strike",
    [{"d3": "new"}, {"d4": "spring_jack"}],
    f"{DUEL} stand",
    {"bounties": [1, 0]},
)
case(
    "first strike given",
    "always: attack +2, friends strike first",
    ATTACKED,
    DUEL,
    {"attack": {"first_strike": True}},
)

# Captures and thieves
case(
    "capture dodged",
    "when about to be captured: may step aside",
    CAPTOR,
    "d3 forward use_ability right",
    {"bounties": [0, 0]} | on(d4="captor", c4="new"),
)
case(
    "capture let be",
    "when about to be captured: may step aside",
    CAPTOR,
    "d3 forward decline",
    {"back_lots": [["new"], []]} | on(d4="captor"),
)
case(
    "capture prevented",
    item("when about to be captured: prevent the capture"),
    [{"d3": "captor"}, {"d4": "tin_scout"}],
    "d3 forward new",
    {"actions_left": 2} | on(d3="captor", d4="tin_scout"),
    hands=[[], ["new"]],
)
case(
    "never captured",
    "always: cannot be captured",
    CAPTOR,
    "d3",
    {"legal": ["back", "left", "right", "recall", "duel_forward", "attack_forward"]},
)
case(
    "theft stopped",
    item("when a thief enters your gate: stop the theft"),
    THIEF,
    "d5 forward new",
    {"back_lots": [["tin_scout"], ["copper_coil"]]},
    hands=[[], ["new"]],
    back_lots=[[], ["copper_coil"]],
)
case(
    "guard in the Back-Lot",
    "in the Back-Lot, when a thief enters your gate, discard this card: stop the theft",
    THIEF,
    "d5 forward use_ability",
    {"back_lots": [["tin_scout"], ["crane_queen"]], "discards": [[], ["new"]]},
    back_lots=[[], ["new", "crane_queen"]],
)
case(
    "gate defended",
    "when a thief enters your gate: defend the gate",
    THIEF,
    "d5 forward",
    {"bounties": [0, 1], "actions_left": 2} | on(d5="tin_scout", d6={"card": "new", "seat": 1}),
    back_lots=[[], ["new", "new"]],
)
case(
    "thief beaten",
    item("when a thief enters your gate: capture the thief"),
    THIEF,
    "d5 forward new",
    {"back_lots": [[], ["copper_coil", "tin_scout"]]},
    hands=[[], ["new"]],
    back_lots=[[], ["copper_coil"]],
)

# Choices, costs and limits
case(
    "chosen friend",
    "at end of turn: a chosen friend takes 1 free step",
    [{"d3": "new", "f2": "rivet_rat"}, {}],
    "end_turn f2 forward",
    {"active": 1} | on(f3="rivet_rat"),
)
case(
    "chosen enemy",
    "as an action: a chosen enemy moves back, that character gets defense -1",
    ATTACKING,
    "d3 use_ability d4",
    on(d5={"card": "rivet_rat", "defense": 2}),
)
case(
    "first option",
    "as an action: draw 2 or take 2 free steps",
    ALONE,
    "d3 use_ability first_option",
    {"hand_sizes": [2, 0], "phase": "turn"},
)
case(
    "second option",
    "as an action: draw 2 or take 2 free steps",
    ALONE,
    "d3 use_ability second_option",
    {"hand_sizes": [0, 0], "free_steps": 2},
)
case(
    "only option",
    "as an action: swap with a friend or draw 1",
    ALONE,
    "d3 use_ability",
    {"hand": ["bolts"], "phase": "turn"},
)
case(
    "discard to draw",
    "as an action, discard 1: draw 2",
    ALONE,
    "d3 use_ability car_door",
    {"hand": ["tar_pit", "bolts", "patch"], "discards": [["car_door"], []], "actions_left": 2},
    hands=[["car_door", "tar_pit"], []],
)
case(
    "nothing to discard",
    item("as an action, discard 1: draw 2"),
    [{}, {}],
    "",
    {"legal": ["draw", "end_turn"], "obstacles": {"new": "cost"}},
    hands=[["new"], []],
)
case(
    "discard by tag",
    "as an action, discard 1 card tagged pack: draw 1",
    ALONE,
    "d3 use_ability",
    {"legal": ["rivet_rat"]},
    hands=[["rivet_rat", "patch"], []],
)
case(
    "discard a bounty",
    "as an action, discard 1 bounty card from your Back-Lot: draw 3",
    ALONE,
    "d3 use_ability",
    {"back_lots": [["magnet"], []], "hand_sizes": [3, 0]},
    back_lots=[["magnet", "copper_coil"], []],
)
case(
    "a card that works from the Back-Lot can pay",
    perk("as an action, from the Back-Lot, discard 1 card from your Back-Lot: draw 3"),
    [{}, {}],
    "new",
    {"legal": ["magnet", "new"]},
    back_lots=[["magnet", "new"], []],
)
case(
    "blown up",
    "as an action, discard this card: defeat adjacent enemies",
    [{"d3": "new"}, {"d4": "rivet_rat", "c3": "crane_queen", "c4": "tin_scout"}],
    "d3 use_ability",
    {"discards": [["new"], []]}
    | on(d4={"face_down": "rivet_rat"}, c3={"face_down": "crane_queen"}, c4="tin_scout"),
)
case(
    "two actions",
    "as 2 actions: draw 3",
    ALONE,
    "d3 use_ability d3",
    {"actions_left": 1, "legal": ["forward", "back", "left", "right", "recall"]},
)
case(
    "spent action",
    "when attacking, spend 1 action: attack +3",
    ATTACKING,
    "d3 attack_forward spend_1 use_ability",
    {"actions_left": 1, "attack": {"total": 4}, "legal": ["strike"]},
)
case(
    "once a turn",
    "on your turn, once a turn: draw 1",
    ALONE,
    "d3 use_ability d3",
    {"actions_left": 3, "legal": ["forward", "back", "left", "right", "recall"]},
)
case(
    "and next turn",
    "on your turn, once a turn: draw 1",
    ALONE,
    "d3 use_ability end_turn end_turn d3 use_ability",
    {"hand_sizes": [3, 1]},
)
case(
    "once a game",
    "on your turn, once a game: draw 1",
    ALONE,
    "d3 use_ability end_turn end_turn d3",
    {"legal": ["forward", "back", "left", "right", "recall"]},
)
case(
    "second ability",
    "as an action: draw 1; as an action: move back",
    ALONE,
    "d3 use_second_ability",
    on(d2="new"),
)
case(
    "toll",
    "to activate: discard 1",
    [{}, {}],
    "new patch c1",
    {"discards": [["patch"], []]} | on(c1="new"),
    hands=[["new", "patch"], []],
)
case(
    "toll unpaid",
    "to activate: discard 1",
    [{}, {}],
    "",
    {"legal": ["draw", "end_turn"]},
    hands=[["new"], []],
)
case(
    "needs the Back-Lot",
    "to activate: needs crane_queen on the board or in your Back-Lot",
    [{}, {}],
    "new",
    {"phase": "gate"},
    hands=[["new"], []],
    back_lots=[["crane_queen"], []],
)

# Conditions and groups
EITHER = "always, if beside a friend or on own gate: attack +1"
case(
    "or",
    EITHER,
    [{"c1": "new", "d3": "new", "e3": "rivet_rat", "f5": "new"}, {}],
    "",
    on(c1={"attack": 2}, d3={"attack": 2}, f5={"attack": 1}),
)
case(
    "not",
    "always, if not beside an enemy: attack +1",
    [{"d3": "new", "c1": "new"}, {"d4": "rivet_rat"}],
    "",
    on(c1={"attack": 2}, d3={"attack": 1}),
)
case(
    "not in a duel",
    "always, if not in a duel: defense +2",
    ALONE,
    "",
    on(d3={"defense": 6, "duel_defense": 4}),
)
case(
    "beside a card",
    "always, if beside rivet_rat: attack +1",
    [{"d3": "new", "c1": "new", "d1": "tin_scout"}, {"d4": "rivet_rat"}],
    "",
    on(c1={"attack": 1}, d3={"attack": 2}),
)
case(
    "card in the Back-Lot",
    "always, if crane_queen is in your Back-Lot: attack +1",
    [{"d3": "new"}, {"d5": "new"}],
    "",
    on(d3={"attack": 2}, d5={"attack": 1}),
    back_lots=[["crane_queen"], []],
)
case(
    "tags in the Back-Lot",
    "always: defense +1 for each card tagged pack in your Back-Lot",
    ALONE,
    "",
    on(d3={"defense": 6}),
    back_lots=[["rivet_rat", "rivet_rat", "crane_queen"], ["rivet_rat"]],
)
case(
    "names in the Back-Lots",
    "always: attack +1 for each rivet_rat in a Back-Lot",
    ALONE,
    "",
    on(d3={"attack": 3}),
    back_lots=[["rivet_rat", "crane_queen"], ["rivet_rat"]],
)
case(
    "friends on the gate",
    "always: friends on own gate get defense +1",
    [{"d3": "new", "c1": "rivet_rat"}, {"c6": "rivet_rat"}],
    "",
    on(d3={"defense": 4}, c1={"defense": 4}, c6={"defense": 3}),
)
case(
    "by printed number",
    "always: enemies with defense 3 or less cannot attack",
    [{"d3": "new"}, {"d4": "rivet_rat", "c3": "tin_scout"}],
    "",
    on(d4={"traits": ["cannot_attack"]}),
)
case("hand counted", "always: attack +1 for each card in your hand", ALONE, "draw draw", on(d3={"attack": 3}))
case("whose turn", "always, if it is their turn: defense +2", ALONE, "end_turn", on(d3={"defense": 6}))
case(
    "counted",
    "always, if there are 2 or more enemies: attack +1; always, if there are no other friends: range +1",
    ATTACKING,
    "",
    on(d3={"attack": 1, "range": 2}),
)

# Effects
case(
    "kept step",
    "on activation: keep 1 free step for later",
    [{}, {}],
    "new d1 stop end_turn end_turn d1 forward d2 forward",
    {"actions_left": 2},
    hands=[["new"], []],
)
case(
    "unused steps",
    {"like": "rivet_rat", "ability": "always: keeps unused free steps"},
    [{}, {}],
    "new d1 forward stop end_turn",
    on(d2={"free_steps": 1}),
    hands=[["new"], []],
)
case("cannot move", "always: cannot move", ATTACKING, "d3", {"legal": ["attack_forward", "recall"]})
CLAMP = item("as an action: a chosen enemy cannot move through their next turn")
case(
    "held fast",
    CLAMP,
    [{}, {"d4": "rivet_rat"}],
    "new d4 end_turn",
    on(d4={"traits": ["cannot_move"]}),
    hands=[["new"], []],
)
case(
    "let go",
    CLAMP,
    [{}, {"d4": "rivet_rat"}],
    "new d4 end_turn end_turn end_turn e3 forward",
    on(d3="rivet_rat"),
    hands=[["new"], []],
)
case(
    "change ends",
    "as an action: attack +2 this turn, defense +1 for good",
    ALONE,
    "d3 use_ability d3 forward end_turn",
    on(d4={"attack": 1, "defense": 5}),
)
case(
    "ignore traps",
    "always: ignore traps",
    ALONE,
    "d3 forward",
    on(d4={"card": "new", "trap": "unknown"}),
    traps=[{}, {"d4": "crusher"}],
)
case(
    "disarm",
    "as an action: discard adjacent enemy traps",
    ALONE,
    "d3 use_ability",
    {"discards": [[], ["crusher"]]},
    traps=[{}, {"d4": "crusher", "d5": "tar_pit"}],
)
case(
    "banked from the board",
    "as an action, if in enemy half: put this card into the Back-Lot",
    [{"d4": "new"}, {}],
    "d4 use_ability",
    {"bounties": [1, 0]} | on(d4=None),
)
case(
    "steal",
    "as an action: steal 1 bounty card",
    ALONE,
    "d3 use_ability",
    {"back_lots": [["crane_queen"], ["copper_coil"]]},
    back_lots=[[], ["copper_coil", "crane_queen"]],
)
case(
    "search",
    "as an action: search your deck for rust",
    ALONE,
    "d3 use_ability draw",
    {"hand": ["rust", "bolts"], "shown": [["rust"], []]},
)
case(
    "retrieve",
    item("as an action, discard 1: take 1 card from your discards"),
    [{}, {}],
    "new patch new",
    {"hand": ["new"], "discards": [["patch"], []]},
    hands=[["new", "patch"], []],
)
case(
    "they choose",
    "as an action: opponent discards 1",
    ALONE,
    "d3 use_ability patch",
    {"discards": [[], ["patch"]], "to_move": 0},
    hands=[[], ["patch", "bolts"]],
)
case(
    "chance chooses",
    "as an action: opponent discards 2 at random",
    ALONE,
    "d3 use_ability",
    {"discards": [[], ["patch"]]},
    hands=[[], ["patch"]],
)
case(
    "hand shown",
    "as an action: opponent shows their hand",
    ALONE,
    "d3 use_ability",
    {"shown": [[], ["patch"]]},
    hands=[[], ["patch"]],
)
case(
    "swap onto their gate",
    "as an action: swap with an adjacent enemy",
    [{"d5": "new"}, {"d6": "boiler_hulk"}],
    "d5 use_ability d6",
    {"back_lots": [["new"], []]} | on(d5="boiler_hulk"),
)
case(
    "steps wait",
    "at end of turn: take 1 free step, return to hand",
    ALONE,
    "end_turn",
    {"hand": ["new"], "active": 1},
)
case(
    "steps first",
    "at end of turn: first take 1 free step, then return to hand",
    ALONE,
    "end_turn forward",
    {"hand": ["new"], "bounties": [1, 0], "active": 1},
    face_down=[{}, {"d4": "rivet_rat"}],
)
case(
    "steps in order",
    "at end of turn: may take 1 free step, return to hand",
    ALONE,
    "end_turn use_ability",
    {"phase": "free_move"},
)

case(
    "jump",
    "as an action: move to any vacant tile in enemy half",
    ALONE,
    "d3 use_ability",
    {"legal": [f"{column}4" for column in "bcdefg"] + [f"{column}5" for column in "cdef"]},
)
case(
    "diagonal",
    "as an action: move diagonally",
    [{"d5": "new"}, {}],
    "d5 use_ability e6",
    {"bounties": [1, 0]},
)
case(
    "after moving",
    "when an adjacent enemy moves: may step aside",
    [{"d2": "tin_scout"}, {"d4": "new"}],
    "d2 forward use_ability right",
    on(d3="tin_scout", c4="new"),
)
case(
    "steps that renew themselves",
    "after moving: keep 1 free step for later",
    ALONE,
    "d3 left " + "c3 right d3 left " * 10 + "c3 right",
    {"actions_left": 1},
)
case(
    "only if it would lose",
    "when attacked, if the attack would win: return to hand",
    ATTACKED,
    f"{SHORT_DUEL} stand d3 duel_forward spend_2 strike",
    {"actions_left": 3, "shown": [[], ["new"]]},
)
case(
    "secure",
    {"like": "crane_queen", "ability": "in the Back-Lot: cannot be stolen"},
    THIEF,
    "d5 forward",
    {"back_lots": [["copper_coil", "tin_scout"], ["new"]]},
    back_lots=[[], ["new", "copper_coil"]],
)
case(
    "on being claimed",
    "on entering the Back-Lot: draw 1",
    ATTACKED,
    "d3 duel_forward spend_2 strike stand",
    {"hand_sizes": [1, 0]},
    back_lots=[["new"], []],
)
case(
    "on entering by a score, before the next decision",
    "on entering the Back-Lot: draw 1",
    [{"d5": "new"}, {}],
    "d5 forward",
    {"hand": ["bolts"]},
)
case(
    "on entering with the last action, before the turn ends",
    "on entering the Back-Lot: gain 1 action",
    [{"d5": "new"}, {}],
    "draw draw d5 forward",
    {"to_move": 0, "actions_left": 1},
)
case(
    "on entering, a step cannot take the gate of a card that is being activated",
    "on entering the Back-Lot: a chosen friend takes 1 free step",
    [{"d5": "new", "c1": "rivet_rat", "d1": "rivet_rat", "e1": "rivet_rat", "f2": "rivet_rat"}, {}],
    "d5 forward f2 back",
    {"legal": ["c1", "d1", "e1", "f1", "draw", "end_turn"], "actions_left": 2},
    hands=[["tin_scout"], []],
)
case(
    "on being drawn",
    perk("on entering the Back-Lot: draw 1"),
    [{}, {}],
    "draw",
    {"hand": ["bolts"]},
    decks=[["new", "bolts"], []],
)
case(
    "gate defended for a turn",
    "when a thief enters your gate: defend the gate this turn",
    THIEF,
    "d5 forward end_turn",
    {"back_lots": [[], ["new"]]} | on(d5="tin_scout", d6=None),
    back_lots=[[], ["new"]],
)

# Cards of two kinds
case(
    "an upgrade in words",
    {"type": "ammo", "ability": "+1 attack for each enemy."},
    [{"d3": "tin_scout"}, {"d4": "rivet_rat", "c6": "rivet_rat"}],
    "d3 duel_forward spend_1 new",
    {"attack": {"total": 4}},
    hands=[["new"], []],
)
case(
    "character from the hand",
    "when defending, discard this card from your hand: defense +2",
    [{"d3": "pipe_bruiser"}, {"d4": "tin_scout"}],
    f"{SHORT_DUEL} new_second_use",
    {"attack": {"defense": 6}, "discards": [[], ["new"]]},
    hands=[[], ["new"]],
)
case(
    "held until banked",
    {"type": "held_bounty", "value": 2},
    [{}, {}],
    "new",
    {"bounty_values": [2, 0], "actions_left": 2, "hand": ["new"]},
    hands=[["new", "new"], []],
)
case(
    "banked after a use",
    {
        "type": "held_bounty",
        "value": 1,
        "ability": "when attacking: attack +1, put this card into the Back-Lot",
    },
    [{"d3": "tin_scout"}, {"d4": "rivet_rat"}],
    "d3 duel_forward spend_1 new",
    {"attack": {"total": 3}, "back_lots": [["new"], []], "discards": [[], []]},
    hands=[["new"], []],
)
case(
    "installed",
    item("as an action: put this card into the Back-Lot; in the Back-Lot: friends get attack +1"),
    [{"d3": "tin_scout"}, {}],
    "new",
    {"bounties": [0, 0]} | on(d3={"attack": 2}),
    hands=[["new"], []],
)
case(
    "used from the Back-Lot",
    "as an action, from the Back-Lot: return this card to your hand",
    [{}, {}],
    "new_second_use",
    {"hand": ["new"], "bounties": [0, 0]},
    back_lots=[["new"], []],
)
case(
    "won in their turn",
    "on being defeated: put this card into the Back-Lot",
    ATTACKED,
    "d3 duel_forward spend_2 strike stand",
    {"result": {"winner": 1, "how": "bounties"}},
    back_lots=[[], ["tin_scout"] * 4 + ["boiler_hulk"] * 3],
)

# What makes a turn end
case(
    "chain",
    perk("when a friend wins a duel: attack +1"),
    [{"d3": "pipe_bruiser"}, {"d4": "rivet_rat"}],
    f"{SHORT_DUEL} stand",
    on(d4={"attack": 2 + 12}),
    back_lots=[["new"] * 14, []],
)
case(
    "extra actions",
    "as an action: gain 2 actions",
    ALONE,
    "d3 use_ability d3 use_ability d3 use_ability",
    {"actions_left": 3 - 3 + 3},
)
BOOMERANG = item("on your turn: return this card to your hand")
case(
    "cards that come back",
    BOOMERANG,
    [{}, {}],
    "new " * 6,
    {"hand": [], "discards": [["new"], []]},
    hands=[["new"], []],
)
case(
    "free uses",
    item("on your turn: opponent shows their hand", count=22),
    [{}, {}],
    "new " * 20,
    {"obstacles": {"new": "used_up"}},
    hands=[["new"] * 21, []],
)


def config_with(card):
    if isinstance(card, str):
        card = {"like": "tin_scout", "ability": card}
    captor = {"like": "tin_scout", "count": 2, "ability": "always: capture by moving"}
    return {"cards": {"rivet_rat": {"tags": ["pack"]}, "new": {"count": 14} | card, "captor": captor}}


@pytest.mark.parametrize("name", CASES)
def test_a_part_does_what_the_page_says(name):
    card, board, moves, expect, setup = CASES[name]
    setup = {"first": 0, "hands": [[], []], "decks": DECKS, "board": board} | setup
    replay = Replay(load_game("scraplords", config_with(card)), 0, moves.split(), setup, expect)
    assert play_back(replay).failures == []
