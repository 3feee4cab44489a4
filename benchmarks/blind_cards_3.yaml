# A third set of new cards for judging the audit's verdict. A model wrote and labelled them from the rules alone,
# without sight of the audit's code or thresholds. The list is frozen: do not edit it, and do not tune on it.
# `blame` is the card that a warning must name. Each entry is audited alone.
faults:
  - {game: folkstyle, blame: granby_roll, why: an escape that scores 12 and that nothing answers,
     cards: {granby_roll: {like: escape, count: 2, points: 12}}}
  - {game: folkstyle, blame: bar_arm, why: a near fall that comes back and scores 3 on every turn on top,
     cards: {bar_arm: {like: near_fall_3, count: 2, ability: "on scoring: return to hand"}}}
  - {game: folkstyle, blame: heavy_hands, why: it strips nearly a whole hand and then any threat is a fall,
     cards: {heavy_hands: {like: momentum, count: 2, ability: "on play: opponent discards 7 at random"}}}
  - {game: folkstyle, blame: chain_shot, why: it follows a takedown in neutral but a takedown leaves its player on top,
     cards: {chain_shot: {count: 2, points: 2, follows: [takedown], position: neutral}}}
  - {game: folkstyle, blame: hip_heist, why: nothing stops an escape so its ability never fires,
     cards: {hip_heist: {like: escape, count: 3, ability: "on being stopped: draw 2"}}}
  - {game: folkstyle, blame: loose_tilt, why: it scores 2 and gives the opponent 6,
     cards: {loose_tilt: {like: near_fall_2, count: 3, gives: 6}}}
  - {game: folkstyle, blame: bulldog, why: one pin that comes back until the opponent has no Defense left,
     cards: {bulldog: {like: pin, count: 1, ability: "on being stopped: return to hand"}}}
  - {game: folkstyle, blame: ride_out, why: it only takes top and can be played only from top,
     cards: {ride_out: {count: 3, position: top, after: top}}}
  - {game: freestyle, blame: grand_amplitude, why: a throw that keeps 15 points even when it is stopped,
     cards: {grand_amplitude: {like: throw, count: 2, points: 15}}}
  - {game: freestyle, blame: edge_drive, why: one push-out that repeats for 20 points with no reply,
     cards: {edge_drive: {like: push_out, count: 1, points: 2, ability: "on play: return to hand, play again at once"}}}
  - {game: freestyle, blame: head_pinch, why: a threat whose only answer needs top while its victim is on the bottom,
     cards: {head_pinch: {count: 2, points: 2, position: neutral, after: top, threat: true, answered_by: [gut_wrench]}}}
  - {game: freestyle, blame: trap_arm_gut, why: it is played only from top so its condition never holds,
     cards: {trap_arm_gut: {like: gut_wrench, count: 2, ability: "on play, if on the bottom: score 2"}}}
  - {game: freestyle, blame: chest_lock, why: a defense that also scores 9 and draws two cards,
     cards: {chest_lock: {like: defense, count: 2, points: 9, ability: "on stopping an attack: draw 2"}}}
  - {game: freestyle, blame: wild_lunge, why: a plain takedown that costs most of its player's hand,
     cards: {wild_lunge: {like: takedown, count: 3, ability: "on play: discard 7 at random"}}}
  - {game: scuffle, blame: lateral_drop, why: a takedown that scores 12 where 15 ends the match,
     cards: {lateral_drop: {like: takedown, count: 6, points: 12}}}
  - {game: scuffle, blame: power_stance, why: an action card that scores 6 with no defence against it,
     cards: {power_stance: {like: blue, count: 4, ability: "on play: score 6"}}}
  - {game: scuffle, blame: riding_time, why: one conduct card that scores and comes back until the technical fall,
     cards: {riding_time: {like: conduct, count: 1, ability: "on play: score 1, return to hand"}}}
  - {game: scuffle, blame: cement_mixer, why: a fall from any position that empties the hand that would stop it,
     cards: {cement_mixer: {like: fall, count: 2, position: any, ability: "on play: opponent discards 9"}}}
  - {game: scuffle, blame: illegal_hold, why: a penalty that comes back and climbs the chart to disqualification alone,
     cards: {illegal_hold: {like: penalty, count: 2, ability: "on play: return to hand"}}}
  - {game: scuffle, blame: miracle_roll, why: a lead of 15 ends the match before its condition can hold,
     cards: {miracle_roll: {like: reversal, count: 6, ability: "on play, if behind by at least 16: score 5"}}}
  - {game: scuffle, blame: bail_out, why: an escape for 1 that gives the opponent 5 even when it is stopped,
     cards: {bail_out: {like: escape, count: 6, ability: "on play: opponent scores 5"}}}
  - {game: scuffle, blame: hand_fight, why: an attack that spends a row card for no points and no change of position,
     cards: {hand_fight: {type: scoring, count: 4, position: neutral, attack: yellow, defend: blue, points: 0}}}
  - {game: scraplords, blame: wrecking_titan, why: it beats any character for one action and almost nothing beats it,
     cards: {wrecking_titan: {type: character, count: 4, attack: 8, defense: 18, value: 2}}}
  - {game: scraplords, blame: gilded_courier, why: its five free steps reach an enemy gate as it is activated,
     cards: {gilded_courier: {like: tin_scout, count: 4, value: 5}}}
  - {game: scraplords, blame: war_forge, why: a free perk that gives all friends 5 attack and 5 defense,
     cards: {war_forge: {type: perk, count: 2, ability: "in the Back-Lot: friends get attack +5, friends get defense +5"}}}
  - {game: scraplords, blame: grappling_hook, why: it steals a bounty for each action and is never used up,
     cards: {grappling_hook: {type: usable_item, count: 2, ability: "as an action: steal 1 bounty card, return this card to your hand"}}}
  - {game: scraplords, blame: junk_emperor, why: it needs nine bounties and eight end the game,
     cards: {junk_emperor: {like: crane_queen, count: 4, attack: 3, ability: "to activate: needs 9 or more bounty cards in your Back-Lot"}}}
  - {game: scraplords, blame: bolted_turret, why: it never leaves its gate so it never scores and that ability never fires,
     cards: {bolted_turret: {like: nail_gunner, count: 2, defense: 5, ability: "always: cannot move; on scoring: draw 2"}}}
  - {game: scraplords, blame: leaky_drone, why: a helpless character that costs three cards and gives the opponent three,
     cards: {leaky_drone: {type: character, count: 4, attack: 0, defense: 1, value: 1, ability: "on activation: discard 3, opponent draws 3"}}}
  - {game: scraplords, blame: slag_golem, why: attacks on it are capped so far below its defense that none can win,
     cards: {slag_golem: {like: crane_queen, count: 4, defense: 7, ability: "always: cap attacks on it at 2"}}}
fair:
  - {game: folkstyle, cards: {ankle_pick: {like: takedown, count: 2, points: 2, ability: "on being stopped: draw 1"}}}
  - {game: folkstyle, cards: {head_lever: {like: near_fall_2, count: 2, ability: "on play, if behind: score 1"}}}
  - {game: folkstyle, cards: {inside_trip: {like: takedown, count: 2, points: 4, ability: "on being stopped: go to bottom"}}}
  - {game: folkstyle, cards: {limp_arm: {like: escape, count: 2, ability: "on play: opponent shows 2"}}}
  - {game: folkstyle, cards: {peterson_roll: {like: reversal, count: 2, points: 3, ability: "on being stopped: opponent scores 1"}}}
  - {game: folkstyle, cards: {whizzer: {like: defense, count: 1, ability: "on stopping an attack, if behind by at least 4: score 1"}}}
  - {game: folkstyle, cards: {leg_turk: {like: near_fall_4, count: 2, ability: "on scoring: go to neutral"}}}
  - {game: folkstyle, cards: {knee_slide: {like: escape, count: 2, ability: "on play: your next scoring card scores +1"}}}
  - {game: freestyle, cards: {arm_drag: {like: takedown, count: 2, ability: "on scoring: opponent shows 1"}}}
  - {game: freestyle, cards: {high_gut: {like: gut_wrench, count: 2, points: 3, ability: "on play, if ahead: opponent scores 1"}}}
  - {game: freestyle, cards: {underhook_drive: {like: push_out, count: 2, ability: "on play, if behind: score 1"}}}
  - {game: freestyle, cards: {step_over: {like: reversal, count: 2, points: 3, ability: "on being stopped: lose 1"}}}
  - {game: freestyle, cards: {knee_tap: {like: takedown, count: 2, points: 3, ability: "on being stopped: opponent scores 1"}}}
  - {game: freestyle, cards: {ankle_turn: {like: leg_lace, count: 2, points: 1, ability: "on play: draw 1"}}}
  - {game: scuffle, cards: {high_single: {like: takedown, count: 6, points: 3, ability: "on being stopped: opponent scores 1"}}}
  - {game: scuffle, cards: {collar_tie: {like: yellow, count: 3, ability: "on play: opponent shows 1"}}}
  - {game: scuffle, cards: {quick_stand: {like: escape, count: 6, ability: "on scoring, if behind: score 1"}}}
  - {game: scuffle, cards: {wrist_tilt: {like: near_fall_2, count: 6, ability: "on being stopped: draw 1"}}}
  - {game: scuffle, cards: {heavy_hips: {like: green, count: 3, ability: "on stopping an attack: draw 1"}}}
  - {game: scuffle, cards: {corner_advice: {like: conduct, count: 2, ability: "on play, once a period: opponent shows 2"}}}
  - {game: scuffle, cards: {side_roll: {like: reversal, count: 6, points: 3, ability: "on play: discard 1"}}}
  - {game: scuffle, cards: {late_shot: {like: takedown, count: 3, ability: "on scoring, if in period 3: score 1"}}}
  - {game: scraplords, cards: {yard_warden: {like: tin_scout, count: 2, ability: "always, if in own half: defense +2"}}}
  - {game: scraplords, cards: {salvage_imp: {like: rivet_rat, count: 4, ability: "on being defeated: draw 1"}}}
  - {game: scraplords, cards: {mine_sniffer: {like: axle_runner, count: 2, defense: 4, ability: "always: ignore traps"}}}
  - {game: scraplords, cards: {torch_hand: {type: character, count: 2, attack: 2, defense: 4, value: 1, ability: "on winning a duel: draw 1"}}}
  - {game: scraplords, cards: {hubcap: {type: usable_item, count: 4, ability: "when attacking: attack +1; when defending: defense +1"}}}
  - {game: scraplords, cards: {glass_hammer: {type: character, count: 2, attack: 3, defense: 3, value: 1}}}
  - {game: scraplords, cards: {chain_ganger: {like: pipe_bruiser, count: 4, defense: 4, ability: "always, if beside a friend: defense +2"}}}
  - {game: scraplords, cards: {spare_plating: {type: defense_upgrade, count: 2, ability: "when defending: defense +1, draw 1"}}}
