# A second set of new cards for judging the audit's verdict. A model wrote and labelled them from the rules and from
# the first set, without sight of the audit's code or thresholds. The list is frozen: do not edit it, and do not
# tune on it. `blame` is the card that a warning must name. Each entry is audited alone.
faults:
  - {game: folkstyle, blame: granby_roll, why: a reversal that scores 7,
     cards: {granby_roll: {like: reversal, count: 2, points: 7}}}
  - {game: folkstyle, blame: sloppy_shot, why: a takedown that scores more for the opponent and ends on the bottom,
     cards: {sloppy_shot: {like: takedown, count: 2, points: 1, ability: "on play: opponent scores 4, go to bottom"}}}
  - {game: folkstyle, blame: boomerang, why: a near fall that comes back to be played again and again,
     cards: {boomerang: {like: near_fall_3, count: 1, ability: "on play: return to hand"}}}
  - {game: freestyle, blame: vice_grip, why: a gut wrench that also takes 5 points away,
     cards: {vice_grip: {like: gut_wrench, count: 2, ability: "on play: opponent loses 5"}}}
  - {game: freestyle, blame: last_stand, why: its condition needs a hand that nobody holds,
     cards: {last_stand: {like: takedown, count: 2, ability: "on play, if holding at least 25 cards: score 4"}}}
  - {game: freestyle, blame: pickpocket, why: a takedown that throws away five of the opponent's cards,
     cards: {pickpocket: {like: takedown, count: 1, ability: "on play: opponent discards 5 at random"}}}
  - {game: scuffle, blame: big_tilt, why: a near fall that scores 8,
     cards: {big_tilt: {like: near_fall_2, count: 6, points: 8}}}
  - {game: scuffle, blame: heckler, why: a free card that takes 3 points away and scores 1,
     cards: {heckler: {like: conduct, count: 2, ability: "on play: opponent loses 3, score 1"}}}
  - {game: scuffle, blame: fumble, why: a takedown that hands the opponent 5 points,
     cards: {fumble: {like: takedown, count: 6, ability: "on play: opponent scores 5"}}}
  - {game: scraplords, blame: rail_gun, why: attack 6 from four tiles away,
     cards: {rail_gun: {like: nail_gunner, count: 2, attack: 6, range: 4}}}
  - {game: scraplords, blame: statue, why: a character that can neither move nor attack nor take a blow,
     cards: {statue: {like: tin_scout, count: 2, defense: 1, ability: "always: cannot move, cannot attack"}}}
  - {game: scraplords, blame: fountain, why: a perk that draws three more cards in every turn,
     cards: {fountain: {type: perk, count: 2, ability: "at start of turn, from the Back-Lot: draw 3"}}}
fair:
  - {game: folkstyle, cards: {ankle_pick: {like: takedown, count: 2, ability: "on being stopped: opponent shows 1"}}}
  - {game: folkstyle, cards: {peterson: {like: reversal, count: 2, points: 1, ability: "on scoring, if behind: score 2"}}}
  - {game: folkstyle, cards: {power_half: {like: near_fall_3, count: 2, points: 4, gives: 1}}}
  - {game: freestyle, cards: {arm_drag: {like: takedown, count: 2, points: 1, ability: "on being stopped: score 1"}}}
  - {game: freestyle, cards: {high_gut: {like: gut_wrench, count: 2, points: 1, ability: "on play: opponent loses 1"}}}
  - {game: freestyle, cards: {whizzer: {like: defense, count: 2, ability: "on play, if behind by at least 6: score 1"}}}
  - {game: scuffle, cards: {inside_trip: {like: takedown, count: 6, ability: "on scoring: opponent shows 2"}}}
  - {game: scuffle, cards: {hip_switch: {like: reversal, count: 6, points: 1, ability: "on scoring, if behind: score 2"}}}
  - {game: scuffle, cards: {yellow_feint: {like: yellow, count: 3, ability: "on stopping an attack: opponent shows 1"}}}
  - {game: scraplords, cards: {mole_bot: {like: tin_scout, count: 2, ability: "always: ignore traps"}}}
  - {game: scraplords, cards: {scrap_mule: {like: boiler_hulk, count: 2, defense: 5, ability: "on being defeated: draw 1"}}}
  - {game: scraplords, cards: {home_guard: {like: pipe_bruiser, count: 2, defense: 4, ability: "always, if in own half: defense +1"}}}
