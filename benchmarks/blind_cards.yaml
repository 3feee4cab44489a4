# New cards for judging the audit's verdict. They were written, and labelled by a model from the rules alone,
# before the verdict's thresholds were designed. The list is frozen: do not edit it, and do not tune on it.
# `blame` is the card that a warning must name. Each entry is audited alone.
faults:
  - {game: folkstyle, blame: avalanche, why: a takedown that scores 13,
     cards: {avalanche: {like: takedown, count: 2, points: 13}}}
  - {game: folkstyle, blame: ghost_shot, why: a takedown that Defense can never answer,
     cards: {ghost_shot: {like: takedown, count: 3, ability: "on play: play again"}}}
  - {game: folkstyle, blame: high_crotch, why: its condition can never hold,
     cards: {high_crotch: {like: takedown, count: 2, ability: "on play, if on top: score 3"}}}
  - {game: folkstyle, blame: cradle, why: one copy of a near fall that scores 11,
     cards: {cradle: {like: near_fall_4, count: 1, points: 11}}}
  - {game: folkstyle, blame: stand_up, why: an escape that draws four cards,
     cards: {stand_up: {like: escape, count: 2, ability: "on play: draw 4"}}}
  - {game: folkstyle, blame: cross_face, why: a defense that also empties half of a hand,
     cards: {cross_face: {like: defense, count: 2, ability: "on play: opponent discards 4"}}}
  - {game: folkstyle, blame: spladle, why: a threat that nothing answers,
     cards: {spladle: {count: 1, position: top, threat: true, answered_by: []}}}
  - {game: folkstyle, blame: shrug, why: a card that does nothing,
     cards: {shrug: {count: 2}}}
  - {game: folkstyle, blame: near_fall_3, why: a slip of the finger on a standard card,
     cards: {near_fall_3: {points: 33}}}
  - {game: folkstyle, blame: duck_under, why: it pays more for being stopped than for scoring,
     cards: {duck_under: {like: takedown, count: 2, ability: "on being stopped: score 6, go to top"}}}
  - {game: freestyle, blame: arm_spin, why: a push-out that scores 6 and that nothing answers,
     cards: {arm_spin: {like: push_out, count: 2, points: 6}}}
  - {game: freestyle, blame: grand_throw, why: a throw that only a Wild stops,
     cards: {grand_throw: {like: throw, count: 2, answered_by: [wild]}}}
  - {game: freestyle, blame: trap_arm, why: its trigger needs an answer that the card does not have,
     cards: {trap_arm: {like: gut_wrench, count: 2, ability: "on being stopped: draw 2"}}}
  - {game: freestyle, blame: lunge, why: a takedown that costs far more than it gives,
     cards: {lunge: {like: takedown, count: 3, gives: 6, ability: "on play: discard 3"}}}
  - {game: freestyle, blame: counter_lift, why: a defense that scores 5,
     cards: {counter_lift: {like: defense, count: 2, points: 5}}}
  - {game: folkstyle_dual, blame: second_beast, why: a Mat Beast that need not wait,
     cards: {second_beast: {like: mat_beast, count: 1, waits: false}}}
  - {game: freestyle_dual, blame: ankle_lace, why: a leg lace that scores 7 and keeps top,
     cards: {ankle_lace: {like: leg_lace, count: 2, points: 7, after: same}}}
  - {game: scuffle, blame: crowd_roar, why: a free card that scores 3,
     cards: {crowd_roar: {like: conduct, count: 2, ability: "on play: score 3"}}}
  - {game: scuffle, blame: big_lift, why: a takedown that scores 9,
     cards: {big_lift: {like: takedown, count: 6, points: 9}}}
  - {game: scuffle, blame: flying_pin, why: a fall from any position,
     cards: {flying_pin: {like: fall, count: 1, position: any}}}
  - {game: scuffle, blame: hip_heist, why: its condition can never hold,
     cards: {hip_heist: {like: escape, count: 6, ability: "on play, if on top: score 2"}}}
  - {game: scuffle, blame: blue_chip, why: an action card that scores by being laid,
     cards: {blue_chip: {like: blue, count: 4, ability: "on play: score 2"}}}
  - {game: scuffle, blame: mind_games, why: a free card that strips a hand,
     cards: {mind_games: {like: conduct, count: 2, ability: "on play: opponent discards 7, go to top"}}}
  - {game: scraplords, blame: iron_ghost, why: no attack can beat it,
     cards: {iron_ghost: {like: tin_scout, count: 2, ability: "always: cap attacks on it at 3"}}}
  - {game: scraplords, blame: colossus, why: attack 7 and defense 12,
     cards: {colossus: {like: crane_queen, count: 2, attack: 7, defense: 12}}}
  - {game: scraplords, blame: rocket_rat, why: it crosses the board as it enters,
     cards: {rocket_rat: {like: rivet_rat, count: 2, value: 6}}}
  - {game: scraplords, blame: war_banner, why: a perk that gives every friend +3 and +3,
     cards: {war_banner: {type: perk, count: 2,
             ability: "in the Back-Lot: friends get attack +3, friends get defense +3"}}}
  - {game: scraplords, blame: harvester, why: it takes any enemy by walking onto it,
     cards: {harvester: {like: axle_runner, count: 2, ability: "always: capture by moving"}}}
  - {game: scraplords, blame: royal_guard, why: it needs a card that the deck does not hold,
     cards: {lost_king: {like: crane_queen, count: 0},
             royal_guard: {like: pipe_bruiser, count: 2, ability: "to activate: needs lost_king in play"}}}
  - {game: scraplords, blame: printing_press, why: a perk that gives every friend three free steps,
     cards: {printing_press: {type: perk, count: 2, ability: "in the Back-Lot: friends get free steps +3"}}}
fair:
  - {game: folkstyle, cards: {single_leg: {like: takedown, count: 2}}}
  - {game: folkstyle, cards: {firemans: {like: takedown, count: 2, points: 4, ability: "on being stopped: lose 1"}}}
  - {game: folkstyle, cards: {low_single: {like: takedown, count: 3, points: 2, ability: "on scoring: opponent shows 2"}}}
  - {game: folkstyle, cards: {sit_out: {like: escape, count: 2, ability: "on play, if behind: score 1"}}}
  - {game: folkstyle, cards: {switch: {like: reversal, count: 2, points: 3}}}
  - {game: folkstyle, cards: {tilt: {like: near_fall_2, count: 1, ability: "on play: opponent shows 1"}}}
  - {game: folkstyle, cards: {down_block: {like: defense, count: 2, ability: "on play: opponent shows 1"}}}
  - {game: folkstyle, cards: {half_nelson: {like: near_fall_3, count: 2, points: 5, ability: "on play: discard 1"}}}
  - {game: folkstyle, cards: {escape: {points: 2}}}
  - {game: folkstyle, cards: {snap: {like: takedown, count: 2, points: 1, ability: "on scoring: draw 1"}}}
  - {game: freestyle, cards: {go_behind: {like: takedown, count: 2, points: 3, ability: "on being stopped: discard 1"}}}
  - {game: freestyle, cards: {step_out: {like: push_out, count: 2, ability: "on play: opponent shows 1"}}}
  - {game: freestyle, cards: {crotch_lift: {like: gut_wrench, count: 2, points: 3}}}
  - {game: freestyle, cards: {hip_toss: {like: chest_wrap, count: 1, points: 3}}}
  - {game: freestyle, cards: {roll_through: {like: reversal, count: 3, ability: "on scoring, if behind: score 1"}}}
  - {game: folkstyle_dual, cards: {double_leg: {like: takedown, count: 2, points: 4, gives: 1}}}
  - {game: freestyle_dual, cards: {head_pinch: {like: leg_lace, count: 2, points: 1, ability: "on play, if behind: score 2"}}}
  - {game: scuffle, cards: {sweep: {like: takedown, count: 6, points: 3, ability: "on being stopped: lose 1"}}}
  - {game: scuffle, cards: {scout: {like: conduct, count: 2, ability: "on play: opponent shows 1"}}}
  - {game: scuffle, cards: {green_tie_up: {like: green, count: 2, ability: "on play, if behind: opponent shows 1"}}}
  - {game: scuffle, cards: {quick_stand: {like: escape, count: 6, ability: "on being stopped: draw 1"}}}
  - {game: scuffle, cards: {arm_bar: {like: near_fall_2, count: 6, ability: "on scoring, if behind: score 1"}}}
  - {game: scuffle, cards: {water_break: {like: conduct, count: 2, ability: "on play, if behind: draw 1"}}}
  - {game: scraplords, cards: {gear_hound: {like: pipe_bruiser, count: 2}}}
  - {game: scraplords, cards: {glass_saw: {like: pipe_bruiser, count: 2, attack: 3, defense: 3}}}
  - {game: scraplords, cards: {gate_keeper: {like: tin_scout, count: 2, ability: "always, if on own gate: defense +1"}}}
  - {game: scraplords, cards: {buddy_bot: {like: tin_scout, count: 4, ability: "always, if beside a friend: attack +1"}}}
  - {game: scraplords, cards: {swiss_wrench: {type: usable_item, count: 2,
                               ability: "when attacking: attack +1; when defending: defense +1"}}}
  - {game: scraplords, cards: {sling_bot: {like: nail_gunner, count: 2, attack: 1, defense: 4, range: 3}}}
  - {game: scraplords, cards: {brawler: {like: boiler_hulk, count: 2, defense: 5, ability: "always, if in a duel: attack +1"}}}
